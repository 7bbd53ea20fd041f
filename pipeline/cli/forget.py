"""`pipeline forget`."""

from typing import TYPE_CHECKING, Annotated

import typer

from pipeline import console, interrupts
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.cli.settings import chosen_database
from pipeline.report.text import harmless
from pipeline.words import counted, listed

if TYPE_CHECKING:
    from pipeline.store.forget import Forgotten

EXAMPLES = examples("forget logs/copy.txt", 'forget "logs/today.txt (earlier 1)"')


def forget(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...", help="A stored file, by its name in the relation sources."
        ),
    ],
    db: options.Database = None,
) -> None:
    """Remove stored files and their hands from the database. No file on the disk is touched."""
    from pipeline.store import forget as store
    from pipeline.store.connection import database_path

    def on_stored() -> None:
        interrupts.state.outcome = ", but they were forgotten"

    interrupts.state.outcome = "; nothing was forgotten"
    path = database_path(chosen_database(db))
    forgotten, notices = store.forget(path, sources, on_stored)
    for notice in notices:
        console.notify(f"{path}: {notice}")
    for each in forgotten:
        if each.is_on_disk:
            console.notify(f"{each.file.source} is still on the disk, so a run can load it again")
        if each.kept:
            console.notify(f"the hands that had left it stay, as {listed(each.kept)}")
    console.say([harmless(_what_went(each)) for each in forgotten])


def _what_went(forgotten: "Forgotten") -> str:
    file = forgotten.file
    if file.holds:
        return f"Forgot {file.source}, and its {file.holds}."
    went = f"Forgot {file.source}: {counted(forgotten.hands, 'hand')} went"
    if file.histories > forgotten.hands:
        return f"{went}. Its other histories are stored from other files too, or never counted."
    return f"{went}."

"""`pipeline show`."""

from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import as_typed, examples
from pipeline.cli.settings import chosen_database
from pipeline.report.text import harmless

EXAMPLES = examples("show 254801234567", "show week1/table.txt:120 --raw")


def show(
    hand: Annotated[
        str, typer.Argument(metavar="ID|FILE:LINE", help="A hand's id, or where it starts.")
    ],
    db: options.Database = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Print the history as the site wrote it.")
    ] = False,
) -> None:
    """Print one stored hand: its seats, streets, actions and pots."""
    from pipeline.query.lookup import counted_copy, find_history, text_of
    from pipeline.store.connection import database_path
    from pipeline.store.reading import own_reading

    path = database_path(chosen_database(db))
    with own_reading(path, notify=console.notify) as connection:
        found = find_history(connection, path, as_typed(hand))
        if raw:
            lines = [harmless(text_of(connection, found).strip("\n"), keep="\n\t")]
        else:
            from pipeline.report.story import story

            lines = story(connection, *counted_copy(connection, found), card=console.card)
    console.say(lines)

"""`pipeline show`."""

from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.options import as_typed, examples
from pipeline.cli.settings import chosen_database

EXAMPLES = examples("show 254801234567 254801234590", "show week1/table.txt:120 --raw")


def show(
    hands: Annotated[
        list[str],
        typer.Argument(metavar="ID|FILE:LINE...", help="A hand's id, or where it starts."),
    ],
    db: options.Database = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Print the history as the site wrote it.")
    ] = False,
) -> None:
    """Print stored hands: their seats, streets, actions and pots."""
    from pipeline.query.show import show_hands
    from pipeline.store.connection import database_path

    show_hands(database_path(chosen_database(db)), list(map(as_typed, hands)), raw)

"""`pipeline report`."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from pipeline import console, interrupts
from pipeline.cli import options
from pipeline.cli.options import as_typed, examples
from pipeline.cli.output import is_stdout, save
from pipeline.cli.settings import chosen_database
from pipeline.errors import UsageError
from pipeline.report.text import harmless
from pipeline.words import quoted

PAGE = Path("report.html")
SIGNATURE = b"Made by pipeline"  # in the footer of each page
EXAMPLES = examples(
    "report",
    "report --db games.duckdb -o games.html",
    "report --player Ann --since 2025-01-01",
    'report --club --title "Friday game"',
)


def _day(text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        raise typer.BadParameter(
            f"found {quoted(text)}, expected a day, such as 2025-01-31"
        ) from None


def _default_page() -> Path:
    """Return report.html, unless that would replace a file that we did not write."""
    if PAGE.is_file() and PAGE.stat().st_size and SIGNATURE not in PAGE.read_bytes():
        raise UsageError(
            f"{PAGE} was not written by pipeline; choose another name with -o, "
            f"or replace it with -o {PAGE}"
        )
    return PAGE


def report(
    db: options.Database = None,
    output: Annotated[Path | None, options.output(f"Where to write. Default: {PAGE}.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this player. Repeatable.")
    ] = None,
    since: Annotated[
        date | None,
        typer.Option(parser=_day, metavar="YYYY-MM-DD", help="Only play from this day on."),
    ] = None,
    until: Annotated[
        date | None,
        typer.Option(parser=_day, metavar="YYYY-MM-DD", help="Only play to the end of this day."),
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The page's heading.")] = None,
    club: Annotated[
        bool, typer.Option("--club", help="A page to share: no hole cards, file names or ids.")
    ] = False,
    memory_limit: options.MemoryLimit = None,
) -> None:
    """Write one HTML page of results and charts."""
    from pipeline.report.page import render
    from pipeline.report.selection import Filters
    from pipeline.store.connection import database_path, spill_folder
    from pipeline.store.reading import own_reading

    output = output or _default_page()
    path = database_path(chosen_database(db))
    names = tuple(dict.fromkeys(map(as_typed, player or [])))
    filters = Filters(names, since, until, club)
    heading = as_typed(title) if title else "Club results" if club else path.name
    interrupts.state.drafts += (spill_folder(path),)
    with own_reading(path, memory_limit, output, console.notify) as connection:
        save([render(connection, heading, filters)], output)
    if not is_stdout(output):
        console.say([f"Wrote {harmless(str(output))}"])

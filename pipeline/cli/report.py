"""`pipeline report`."""

from datetime import datetime
from pathlib import Path

import click

from pipeline import interrupts
from pipeline.cli import console, options
from pipeline.cli.options import as_typed, examples
from pipeline.cli.output import is_stdout, save
from pipeline.cli.settings import chosen_database
from pipeline.report.text import harmless

EXAMPLES = examples(
    "report",
    "report --db games.duckdb -o games.html",
    "report --player Ann --since 2025-01-01",
    'report --club --title "Friday game"',
)
DAY = click.DateTime(["%Y-%m-%d"])


@options.database
@options.output(default="report.html", help="Where to write the page.")
@click.option("--player", multiple=True, metavar="NAME", help="Only this player. Repeatable.")
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="Only play from this day on.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Only play to the end of this day.")
@click.option("--title", metavar="TEXT", help="The page's heading.")
@click.option("--club", is_flag=True, help="To hand round: no hole cards, file names or ids.")
@options.memory_limit
def report(
    db: Path | None,
    output: Path,
    player: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    title: str | None,
    club: bool,
    memory_limit: str | None,
) -> None:
    """Write one HTML page of results and charts."""
    from pipeline.report.page import render
    from pipeline.report.results import Choice
    from pipeline.store.connection import database_path, spill_folder
    from pipeline.store.query import own_reading

    path = database_path(chosen_database(db))
    names = tuple(dict.fromkeys(map(as_typed, player)))
    choice = Choice(names, since.date() if since else None, until.date() if until else None, club)
    heading = as_typed(title) if title else "Club results" if club else path.name
    interrupts.state.drafts += (spill_folder(path),)
    with own_reading(path, memory_limit, output) as connection:
        save([render(connection, heading, choice)], output)
    if not is_stdout(output):
        console.say([f"Wrote {harmless(str(output))}"])

"""`pipeline run`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar, cast

import typer

from pipeline import interrupts
from pipeline.cli import console
from pipeline.cli.options import (
    Columns,
    Database,
    Format,
    MemoryLimit,
    Pattern,
    SeveralRules,
    examples,
)
from pipeline.cli.settings import FILE, chosen_database, read_settings
from pipeline.defaults import DEFAULT_TIES, Ties
from pipeline.errors import UsageError
from pipeline.report.text import as_json

Value = TypeVar("Value")

MAX_MESSAGES = 20
EXAMPLES = examples(
    "run input.txt",
    "run data/ --db games.duckdb --format json",
    "run deals.csv --rules poker --rules deuces-wild",
)


def run(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", readable=False, help="Files and folders; - is stdin."),
    ] = None,
    db: Database = None,
    rules: SeveralRules = None,
    ties: Annotated[Ties, typer.Option(help="How identical hands with bids rank.")] = DEFAULT_TIES,
    form: Format = "table",
    skip_bad_lines: Annotated[
        bool, typer.Option(help="Load the good lines, for a partial result.", show_default=False)
    ] = False,
    allow_shared_cards: Annotated[
        bool, typer.Option(help="Let different players hold the same card.", show_default=False)
    ] = False,
    columns: Columns = None,
    pattern: Pattern = None,
    full_refresh: Annotated[
        bool, typer.Option(help="Load these files even if unchanged.", show_default=False)
    ] = False,
    prune: Annotated[
        bool,
        typer.Option(help="Forget stored files that have left these folders.", show_default=False),
    ] = False,
    memory_limit: MemoryLimit = None,
    quiet: Annotated[
        bool,
        typer.Option(
            "--quiet/--no-quiet", "-q", help="No progress bar or notices.", show_default=False
        ),
    ] = False,
) -> None:
    """Load files of hands, rank them, and print the answers.

    A pipeline.toml in the current folder gives the paths and options that you leave out.
    """
    settings = read_settings()
    saved = settings or {}

    def chosen(name: str, flag: Value, key: str | None = None) -> Value:
        source = context.get_parameter_source(name)
        is_typed = source is not None and source.name == "COMMANDLINE"
        return flag if is_typed else cast(Value, saved.get(key or name, flag))

    inputs = paths or [Path(os.path.expanduser(each)) for each in _several(saved.get("paths"))]
    if not inputs:
        raise UsageError(
            "no PATH to load; name files or folders, as in pipeline run logs, "
            f'or put paths = ["logs"] at the top of {FILE}'
        )
    form, quiet = chosen("form", form, "format"), chosen("quiet", quiet)
    if settings is not None and not quiet:
        console.notify(f"using {FILE}")

    from pipeline.api import Asked, perform
    from pipeline.cli.progress import progress_bar

    asked = Asked(
        chosen("rules", rules),
        chosen("allow_shared_cards", allow_shared_cards),
        chosen("columns", columns),
        chosen("pattern", pattern),
        chosen("ties", ties),
        chosen("skip_bad_lines", skip_bad_lines),
        chosen("full_refresh", full_refresh),
        chosen("prune", prune),
    )
    db, memory_limit = chosen_database(db), chosen("memory_limit", memory_limit)

    def on_stored() -> None:
        interrupts.state.outcome = ", but the run was stored"

    interrupts.state.outcome = "; nothing was stored"
    with progress_bar(quiet) as watch:
        summary = perform(
            [*inputs],
            db,
            asked,
            memory_limit,
            saved.get("players"),
            watch,
            on_stored,
            with_results=form != "json",
        )

    from pipeline.report.summary import FRAMES
    from pipeline.report.terminal import brief_notices, summary_lines

    if not quiet:
        _some(brief_notices(summary.notices), console.notify, "notices")
    if form == "json":
        frames = {name: summary[name].to_dicts() for name in FRAMES}
        console.say([as_json(frames | (summary._overview.as_json() if summary._overview else {}))])
    else:
        console.say(summary_lines(summary, console.style))
    _some(summary.errors, console.complain, 'errors; see pipeline query "from rejects"')
    raise typer.Exit(0 if summary.ok else 1)


def _several(given: str | list[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else given or []


def _some(messages: list[str], tell: Callable[[str], None], kind: str) -> None:
    for message in messages[:MAX_MESSAGES]:
        tell(message)
    if len(messages) > MAX_MESSAGES:
        tell(f"and {len(messages) - MAX_MESSAGES} more {kind}")

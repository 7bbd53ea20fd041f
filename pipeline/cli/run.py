"""`pipeline run`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import click

from pipeline import interrupts
from pipeline.cli import console, options
from pipeline.cli.options import examples
from pipeline.cli.settings import FILE, chosen_database, read_settings
from pipeline.defaults import DEFAULT_TIES, TIE_MODES
from pipeline.errors import UsageError
from pipeline.report.text import as_json

Value = TypeVar("Value")

MAX_MESSAGES = 20
EXAMPLES = examples(
    "run input.txt",
    "run data/ --db games.duckdb --format json",
    "run deals.csv --rules poker --rules deuces-wild",
)


@click.argument(
    "paths",
    nargs=-1,
    type=click.Path(path_type=Path, readable=False),
    metavar="[PATH]...",
    help="Files and folders; - is stdin.",
)
@options.database
@options.several_rules
@click.option(
    "--ties",
    type=click.Choice(TIE_MODES),
    default=DEFAULT_TIES,
    show_default=True,
    help="How identical hands with bids rank.",
)
@options.form
@click.option(
    "--skip-bad-lines/--no-skip-bad-lines", help="Load the good lines, for a partial result."
)
@click.option("--allow-shared-cards/--no-allow-shared-cards", help=options.SHARED_CARDS)
@options.columns
@options.pattern
@click.option("--full-refresh/--no-full-refresh", help="Load these files even if unchanged.")
@click.option("--prune/--no-prune", help="Forget stored files that have left these folders.")
@options.memory_limit
@click.option("--quiet/--no-quiet", "-q", help="No progress bar or notices.")
def run(
    paths: tuple[Path, ...],
    db: Path | None,
    rules: tuple[str, ...],
    ties: str,
    form: str,
    skip_bad_lines: bool,
    allow_shared_cards: bool,
    columns: tuple[str, ...],
    pattern: str | None,
    full_refresh: bool,
    prune: bool,
    memory_limit: str | None,
    quiet: bool,
) -> None:
    """Load files of hands, rank them, and print the answers.

    A pipeline.toml in the current folder gives the paths and options that you leave out.
    """
    settings = read_settings()
    saved = settings or {}

    def chosen(name: str, flag: Value, key: str | None = None) -> Value:
        source = click.get_current_context().get_parameter_source(name)
        is_typed = source == click.ParameterSource.COMMANDLINE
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
    raise SystemExit(0 if summary.ok else 1)


def _several(given: str | list[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else given or []


def _some(messages: list[str], tell: Callable[[str], None], kind: str) -> None:
    for message in messages[:MAX_MESSAGES]:
        tell(message)
    if len(messages) > MAX_MESSAGES:
        tell(f"and {len(messages) - MAX_MESSAGES} more {kind}")

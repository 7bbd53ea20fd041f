"""`pipeline run`."""

import os
from glob import glob
from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline import console, interrupts
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.cli.settings import FILE, chosen_database, may_prune, run_defaults
from pipeline.defaults import DEFAULT_TIES, TIE_MODES
from pipeline.disk import with_home
from pipeline.errors import UsageError
from pipeline.report.text import as_json

MAX_ERRORS = 20
EXAMPLES = examples(
    "run input.txt",
    "run data/ --db games.duckdb --format json",
    "run deals.csv --rules poker --rules deuces-wild",
)


def _use_settings(ctx: typer.Context, paths: list[Path] | None) -> list[Path] | None:
    """Make pipeline.toml the defaults. This runs after --help, and before the other options."""
    ctx.default_map = run_defaults()
    return paths


def _switch(help: str, *flags: str) -> Any:
    """Declare an option that has a --no- form, with which to overrule pipeline.toml."""
    return typer.Option(*flags, help=help, show_default=False)


def run(
    ctx: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Files and folders; - is stdin.",
            readable=False,
            is_eager=True,
            callback=_use_settings,
        ),
    ] = None,
    db: options.Database = None,
    rules: options.SeveralRules = None,
    ties: Annotated[
        str, options.choice(TIE_MODES, help="How identical hands with bids rank.")
    ] = DEFAULT_TIES,
    form: options.Form = "table",
    skip_bad_lines: Annotated[bool, _switch("Load the good lines, for a partial result.")] = False,
    allow_shared_cards: Annotated[bool, _switch(options.SHARED_CARDS)] = False,
    columns: options.Columns = None,
    pattern: options.Pattern = None,
    full_refresh: Annotated[bool, _switch("Load these files even if unchanged.")] = False,
    prune: Annotated[bool, _switch("Forget files that were deleted from these folders.")] = False,
    memory_limit: options.MemoryLimit = None,
    quiet: Annotated[
        bool, _switch("No progress bar, and notices only of removals.", "--quiet/--no-quiet", "-q")
    ] = False,
) -> None:
    """Load files of hands, rank them, and print the answers.

    A pipeline.toml in the current folder gives the paths and options that you leave out.
    """
    saved = ctx.default_map or {}
    inputs = _with_wildcards_expanded(paths or []) or saved.get("paths")
    if not inputs:
        raise UsageError(
            "no PATH to load; name files or folders, as in pipeline run logs, "
            f'or put paths = ["logs"] at the top of {FILE}'
        )
    if saved and not quiet:
        console.notify(f"using {FILE}")

    interrupts.state.outcome = "; nothing was stored"
    from pipeline import steps
    from pipeline.cli.progress import RunWatcher
    from pipeline.options import Options
    from pipeline.report.notices import brief_notices
    from pipeline.report.terminal import summary_lines
    from pipeline.rules import find_all
    from pipeline.store.connection import database_path

    database = database_path(chosen_database(db))
    if prune and _is_from_settings(ctx, "prune") and not may_prune(database):
        console.notify(f"{FILE} cannot prune {database}, which is outside its folder; use --prune")
        prune = False
    asked = Options(
        rules=find_all(rules or []),
        ties=ties,
        skip_bad_lines=skip_bad_lines,
        allow_shared_cards=allow_shared_cards,
        columns=columns or [],
        pattern=pattern,
        full_refresh=full_refresh,
        prune=prune,
        memory_limit=memory_limit,
        aliases=saved.get("players"),
        games=saved.get("games"),
        tournaments=saved.get("tournaments"),
    )
    with RunWatcher(quiet) as watcher:
        report = steps.run(inputs, database, asked, watcher, form)

    if not quiet:
        for notice in brief_notices(report.notices):
            console.notify(notice)
    for removal in report.summary.removals:
        console.notify(removal)
    if form == "json":
        console.say([as_json(report.as_json())])
    else:
        console.say(summary_lines(report, console.style))
    _print_errors(report.summary.errors)
    raise typer.Exit(0 if report.summary.ok else 1)


def _with_wildcards_expanded(paths: list[Path]) -> list[Path]:
    """Windows' shells leave `*.txt` to the program. A pattern that matches nothing stays."""
    if os.name != "nt":
        return paths
    expanded = []
    for path in map(with_home, paths):
        expanded += [path] if os.path.lexists(path) else sorted(glob(path)) or [path]
    return list(map(Path, expanded))


def _is_from_settings(ctx: typer.Context, name: str) -> bool:
    source = ctx.get_parameter_source(name)
    return source is not None and source.name == "DEFAULT_MAP"


def _print_errors(errors: list[str]) -> None:
    for error in errors[:MAX_ERRORS]:
        console.complain(error)
    if len(errors) > MAX_ERRORS:
        more = len(errors) - MAX_ERRORS
        console.complain(f'and {more} more errors; see pipeline query "from rejects"')

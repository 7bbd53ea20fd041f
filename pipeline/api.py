"""`pipeline.run` and `pipeline.connect`."""

import os
from collections.abc import Iterable, Mapping, Sequence

from pipeline import steps
from pipeline.aliases import checked_aliases
from pipeline.corrections import checked_games, checked_tournaments
from pipeline.defaults import DEFAULT_TIES
from pipeline.disk import PathLike
from pipeline.errors import UsageError
from pipeline.options import Columns, Options, column_flags
from pipeline.query import statements
from pipeline.report.summary import Summary
from pipeline.rules import find_all
from pipeline.store.connection import database_path
from pipeline.store.sql import Connection
from pipeline.watcher import Watcher


def run(
    paths: PathLike | Iterable[PathLike] | Mapping[str, object],
    db: PathLike | None = None,
    *,
    rules: PathLike | Iterable[PathLike] | None = None,
    ties: str = DEFAULT_TIES,
    skip_bad_lines: bool = False,
    allow_shared_cards: bool = False,
    full_refresh: bool = False,
    prune: bool = False,
    memory_limit: str | None = None,
    columns: Columns = (),
    pattern: str | None = None,
    players: Mapping[str, str | Sequence[str]] | None = None,
    games: Mapping[str, Mapping[str, object]] | None = None,
    tournaments: Mapping[str, Mapping[str, object]] | None = None,
) -> Summary:
    """Load files, folders or named frames as `pipeline run` does, and return the summary.

    A file with bad lines raises nothing: it is refused, and the summary's `ok` is false.
    A fault in the arguments or the database raises PipelineError.
    """
    if hasattr(paths, "__arrow_c_stream__"):
        raise UsageError('a frame needs a name, which is its source: run({"deals": frame})')
    inputs = paths if isinstance(paths, Mapping) else _several(paths)
    options = Options(
        rules=find_all(_several(rules or ())),
        ties=ties,
        skip_bad_lines=skip_bad_lines,
        allow_shared_cards=allow_shared_cards,
        columns=column_flags(columns),
        pattern=pattern,
        full_refresh=full_refresh,
        prune=prune,
        memory_limit=memory_limit,
        aliases=None if players is None else checked_aliases(players),
        games=None if games is None else checked_games(games),
        tournaments=None if tournaments is None else checked_tournaments(tournaments),
    )
    watcher = Watcher()
    try:
        return steps.run(inputs, db, options, watcher, form=None).summary
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The run was stored." if watcher.is_stored else "Nothing was stored.")
        raise


def connect(db: PathLike | None = None) -> Connection:
    """Open a read-only DuckDB connection that has our SQL functions. `:memory:` has no hands.

    Close it before the next run, because DuckDB lets no one write to a file that is open.
    """
    return statements.connect(database_path(db))


def _several(given: PathLike | Iterable[PathLike]) -> list[PathLike]:
    several = [given] if isinstance(given, str | os.PathLike) else list(given)
    if not all(isinstance(each, str | os.PathLike) for each in several):
        raise UsageError('expected paths, or frames by name, as in run({"deals": frame})')
    return several

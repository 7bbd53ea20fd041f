"""`pipeline.run` and `pipeline.connect`. The readers are imported while a database is made."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.aliases import Alias, checked_aliases
from pipeline.defaults import DEFAULT_TIES, TIE_MODES
from pipeline.disk import PathLike, real_path
from pipeline.errors import UsageError
from pipeline.store.connection import database_path
from pipeline.store.schema import prepare
from pipeline.store.sql import Connection
from pipeline.store.transaction import transaction

if TYPE_CHECKING:
    from pipeline.read import Discovery
    from pipeline.report.summary import Summary
    from pipeline.store.load import Progress
    from pipeline.store.plan import Request

Columns = Mapping[str, object] | str | Iterable[str]
_IMPORTING = threading.Lock()


class Asked(NamedTuple):
    """The options of a run, as they were given."""

    rules: PathLike | Iterable[PathLike] | None
    allow_shared_cards: bool
    columns: Columns | None
    pattern: str | None
    ties: str
    skip_bad_lines: bool
    full_refresh: bool
    prune: bool

    def checked(self) -> "Request":
        from pipeline.read import checked_options
        from pipeline.rules import find_all
        from pipeline.store.plan import Request

        rules, flags = find_all(_several(self.rules or ())), _column_flags(self.columns)
        options = checked_options(rules, self.allow_shared_cards, flags, self.pattern)
        return Request(options, self.ties, self.skip_bad_lines, self.full_refresh, self.prune)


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
) -> "Summary":
    """Load files, folders or named frames as `pipeline run` does, and return the summary.

    A file with bad lines raises nothing: it is refused, and the summary's `ok` is false.
    A fault in the arguments or the database raises PipelineError.
    """
    if ties not in TIE_MODES:
        raise UsageError(f"ties: found {ties!r}, expected {' or '.join(map(repr, TIE_MODES))}")
    if hasattr(paths, "__arrow_c_stream__"):
        raise UsageError('a frame needs a name, which is its source: run({"deals": frame})')
    inputs = paths if isinstance(paths, Mapping) else _several(paths)
    asked = Asked(
        rules, allow_shared_cards, columns, pattern, ties, skip_bad_lines, full_refresh, prune
    )
    aliases = None if players is None else checked_aliases(players)
    stored: list[bool] = []
    try:
        return perform(
            inputs, db, asked, memory_limit, aliases, on_stored=lambda: stored.append(True)
        )
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The run was stored." if stored else "Nothing was stored.")
        raise


def perform(
    inputs: list[PathLike] | Mapping[str, object],
    db: PathLike | None,
    asked: Asked,
    memory_limit: str | None,
    aliases: list[Alias] | None = None,
    watch: Callable[["Discovery"], "Progress"] = lambda _: lambda _: None,
    on_stored: Callable[[], None] = lambda: None,
    with_results: bool = False,
) -> "Summary":
    frames, paths = (inputs, []) if isinstance(inputs, Mapping) else ({}, inputs)
    files = [each for each in paths if os.fspath(each) != "-"]
    has_stdin, path = len(files) < len(paths), database_path(db)
    with ExitStack() as stack:
        # To make the schema takes as long as our imports, so a new database is begun at once.
        # Otherwise the inputs come first: one may be this file, or a pipe from a query of it.
        opening = _prepared(path, memory_limit, on_stored)
        is_new = not os.path.lexists(path) and os.path.isdir(path.parent)
        begun = stack.enter_context(opening) if is_new and not has_stdin else None

        from pipeline.read import saved
        from pipeline.report.summary import summarise
        from pipeline.store.load import load

        request = asked.checked()
        with _discovered(files, path) as found, saved(frames, has_stdin) as found.piped:
            connection, notices = begun or stack.enter_context(opening)
            outcome = load(connection, real_path(path), found, request, watch(found), aliases)
        outcome.notices[:0] = [(str(path), notice) for notice in notices]
        return summarise(connection, outcome, request.ties, with_results)


@contextmanager
def _prepared(
    path: Path, memory_limit: str | None, on_stored: Callable[[], None]
) -> Iterator[tuple[Connection, list[str]]]:
    """The run's transaction, and notices. Python imports the rest while DuckDB makes views."""
    with ThreadPoolExecutor(1) as meanwhile:
        imports = meanwhile.submit(_import_the_rest)
        with transaction(path, memory_limit, on_stored) as connection:
            import_module("numpy")  # all of it, before DuckDB asks for a part
            notices = prepare(connection, path)
            imports.result()
            yield connection, notices


@cache
def _import_the_rest() -> None:
    with _IMPORTING:
        interval = sys.getswitchinterval()
        sys.setswitchinterval(0.0001)  # DuckDB must wait its turn at Python after each statement
        try:
            for module in ("numpy", "pipeline.report.summary", "polars", "numpy.ma"):
                import_module(module)
        finally:
            sys.setswitchinterval(interval)


@contextmanager
def _discovered(files: Iterable[PathLike], database: Path) -> Iterator["Discovery"]:
    from pipeline.read import close_archives, discover

    try:
        found = discover(files)
        # The database is passed over where a folder holds it, and refused where it is named.
        if found.files.pop(real_path(database), False):
            raise UsageError(f"{database} is both an input and the database; choose another --db")
        yield found
    finally:
        close_archives()


def connect(db: PathLike | None = None) -> Connection:
    """A read-only DuckDB connection, with our SQL functions registered. `:memory:` has no hands.

    Close it before the next run: DuckDB lets no one write to a file that is open.
    """
    from pipeline.store import query

    return query.connect(database_path(db))


def _column_flags(columns: Columns | None) -> list[str]:
    """As `--column` takes them."""
    if isinstance(columns, Mapping):
        return [f"{role}={_as_flag(value)}" for role, value in columns.items()]
    return [columns] if isinstance(columns, str) else list(columns or ())


def _several(given: PathLike | Iterable[PathLike]) -> list[PathLike]:
    several = [given] if isinstance(given, str | os.PathLike) else list(given)
    if not all(isinstance(each, str | os.PathLike) for each in several):
        raise UsageError('expected paths, or frames by name, as in run({"deals": frame})')
    return several


def _as_flag(columns: object) -> str:
    return (
        ",".join(map(str, columns)) if isinstance(columns, list | tuple | range) else str(columns)
    )

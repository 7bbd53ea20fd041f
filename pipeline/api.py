"""`pipeline.run` and `pipeline.connect`."""

import os
from collections.abc import Callable, Iterable

from pipeline.disk import PathLike, real_path
from pipeline.errors import UsageError
from pipeline.read import Discovery, Options, discover
from pipeline.report.summary import Summary, summarise
from pipeline.rules import find_all
from pipeline.store.connection import database_path
from pipeline.store.load import Progress, load
from pipeline.store.migration import prepare
from pipeline.store.plan import Request
from pipeline.store.sql import Connection
from pipeline.store.transaction import transaction

TIES = ("shared", "file-order")


def run(
    paths: PathLike | Iterable[PathLike],
    db: PathLike | None = None,
    *,
    rules: PathLike | Iterable[PathLike] | None = None,
    ties: str = "shared",
    skip_bad_lines: bool = False,
    allow_shared_cards: bool = False,
    full_refresh: bool = False,
    prune: bool = False,
    memory_limit: str | None = None,
) -> Summary:
    """Load files and folders as `pipeline run` does, print nothing, and return the summary.

    A file with bad lines raises nothing: it is refused, and the summary's `ok` is false.
    A fault in the arguments or the database raises PipelineError.
    """
    if ties not in TIES:
        raise UsageError(f"ties: found {ties!r}, expected 'shared' or 'file-order'")
    options = Options(find_all(_several(rules or ())), allow_shared_cards)
    request = Request(options, ties, skip_bad_lines, full_refresh, prune)
    stored: list[bool] = []
    try:
        return perform(
            _several(paths), db, request, memory_limit, on_stored=lambda: stored.append(True)
        )
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The run was stored." if stored else "Nothing was stored.")
        raise


def perform(
    paths: Iterable[PathLike],
    db: PathLike | None,
    request: Request,
    memory_limit: str | None,
    watch: Callable[[Discovery], Progress] = lambda _: lambda _: None,
    on_stored: Callable[[], None] = lambda: None,
) -> Summary:
    path, found = database_path(db), discover(paths)
    # The database is passed over where a folder holds it, and refused where it is named.
    if found.files.pop(real_path(path), False):
        raise UsageError(f"{path} is both an input and the database; choose another --db")
    with transaction(path, memory_limit, on_stored) as connection:
        notices = prepare(connection, path)
        outcome = load(connection, real_path(path), found, request, watch(found))
        outcome.notices[:0] = [(str(path), notice) for notice in notices]
        return summarise(connection, outcome, request.ties)


def connect(db: PathLike | None = None) -> Connection:
    """A read-only DuckDB connection, with our SQL functions registered.

    Close it before the next run: DuckDB lets no one write to a file that is open.
    """
    from pipeline.store import query

    return query.connect(database_path(db))


def _several(given: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)

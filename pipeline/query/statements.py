"""Users' own SQL, on a connection that cannot change the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from pipeline import console
from pipeline.errors import UsageError
from pipeline.query import functions, guard, saved
from pipeline.query.doubts import doubts
from pipeline.query.failures import explain_failure
from pipeline.store import sql
from pipeline.store.connection import (
    MEMORY,
    in_memory,
    limit_memory,
    spill_folder,
)
from pipeline.store.contents import contents
from pipeline.store.reading import Notify, Reading, open_to_read, protect_files
from pipeline.store.sql import Connection

Show = Callable[[duckdb.DuckDBPyRelation], None]


def connect(path: Path) -> Connection:
    """Open a read-only connection that has our SQL functions."""
    if path == MEMORY:
        db = in_memory()
        reading = Reading(db, contents(db, path))
    else:
        reading = open_to_read(path)
    # A query may name a Python variable that holds a frame, as in plain DuckDB.
    return _with_functions(reading).execute("set python_enable_replacements = true")


def _with_functions(reading: Reading) -> Connection:
    functions.register(reading.db, reading.stored("store/rule_sets"))
    return reading.db


@contextmanager
def connect_for(
    statements: str, path: Path, output: Path | None, memory_limit: str | None, notify: Notify
) -> Iterator[Reading]:
    """Open a guarded connection for these statements.

    With no database it is in memory, so that our functions work on users' own files.
    """
    if not path.exists() and functions.are_called(statements):
        db = in_memory(spill_folder(path))
        limit_memory(db, memory_limit)
        reading = Reading(db, contents(db, path))
    else:
        reading = open_to_read(path, memory_limit, notify)
    with reading.db as db:
        if output:
            protect_files(reading, path, output)
        if functions.may_be_needed(statements, reading.contents):
            _with_functions(reading)
        guard.lock_settings(db)
        sql.execute(db, "query/cells")
        yield reading


def answer(
    reading: Reading,
    statements: str,
    path: Path,
    show: Show,
    view: str | None = None,
    how_to_save: str = "give its query alone, with --save NAME",
) -> bool:
    """Run the statements, show the last one's result and any doubts, and say if it had a result.

    `view` is a name under which the query is about to be saved.
    """
    try:
        if view is not None:
            saved.check(reading.db, path, view, statements)
        if (result := run_query(reading.db, statements)) is not None:
            show(result)
    except duckdb.Error as error:
        raise explain_failure(error, statements, path, how_to_save) from None
    # The user's settings may have put our schema out of reach, and the result stands anyway.
    with suppress(duckdb.Error, RecursionError):
        for doubt in dict.fromkeys(doubts(reading.db, statements, reading.contents)):
            console.notify(doubt)
    return result is not None


def run_query(db: Connection, statements: str) -> duckdb.DuckDBPyRelation | None:
    """Run the statements, unless one would write a file, and return the last one's result."""
    guard.refuse_writes(statements)
    parsed = db.extract_statements(statements)
    if not parsed:
        raise UsageError('there is no SQL to run; try `pipeline query "from camel_cards"`')
    for statement in parsed:  # IMPORT DATABASE brings in statements from files
        guard.refuse_writes(statement.query)
    return db.sql(_without_tail(statements))


def _without_tail(statements: str) -> str:
    """Cut off the last semicolons and comments, or DuckDB could not build on the query."""
    data = statements.encode()
    end = len(data)
    for start, kind in reversed(duckdb.tokenize(statements)):
        if kind != duckdb.token_type.comment and data[start : start + 1] != b";":
            break
        end = start
    return data[:end].decode()


@contextmanager
def as_relation(rows: list[dict[str, Any]]) -> Iterator[duckdb.DuckDBPyRelation]:
    """Make a relation of our own rows, so that they can be written in a query's formats."""
    import pyarrow as pa

    with sql.execute(in_memory(), "query/cells") as db:
        with sql.given(db, new_rows=pa.Table.from_pylist(rows)):
            db.execute("create table given as from new_rows")
        yield db.table("given")

"""Users' own SQL, on a connection that cannot change the database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from pipeline.errors import PipelineError, UsageError
from pipeline.query import functions, guard
from pipeline.store import sql
from pipeline.store.connection import (
    MEMORY,
    in_memory,
    limit_memory,
    spill_folder,
)
from pipeline.store.contents import contents
from pipeline.store.definitions import public_names
from pipeline.store.reading import Notify, Reading, open_to_read, protect_files
from pipeline.store.sql import Connection

# How DuckDB's messages start. Further on they may quote the user's own text.
NEEDS_TO_WRITE = re.compile(
    r"""Invalid Input Error: Cannot execute statement of type "\w+" on database .* read-only mode"""
    r"|Binder Error: Can only (update|delete from) base table"
    r"|Catalog Error: \S+ is not an? table"
)
LOCKED_SETTING = re.compile(
    r'Invalid Input Error: Cannot (?:change|reset) configuration option "(\w+)"'
)
OUR_ERROR = re.compile(
    r"Invalid Input Error: Python exception occurred while executing the UDF[^:]*: "
    r"(?:PipelineError|UsageError): (.*)"
)


def connect(path: Path) -> Connection:
    """Open a read-only connection that has our SQL functions."""
    if path == MEMORY:
        # A query may name a Python variable that holds a frame, as in plain DuckDB.
        db = in_memory().execute("set python_enable_replacements = true")
        return _with_functions(Reading(db, contents(db, path)))
    return _with_functions(open_to_read(path))


def _with_functions(reading: Reading) -> Connection:
    functions.register(reading.db, reading.stored("store/rule_sets"))
    return reading.db


@contextmanager
def connect_for(
    statements: str, path: Path, output: Path | None, memory_limit: str | None, notify: Notify
) -> Iterator[Connection]:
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
        yield sql.execute(db, "query/cells")


def run_query(db: Connection, statements: str) -> duckdb.DuckDBPyRelation | None:
    """Run the statements, unless one would write a file, and return the last one's result."""
    guard.refuse_writes(statements)
    parsed = db.extract_statements(statements)
    if not parsed:
        raise UsageError('there is no SQL to run; try `pipeline query "from totals"`')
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


def explain_failure(error: Exception, path: Path) -> PipelineError:
    """Turn DuckDB's error into a message for the user, with a hint where we have one."""
    message = str(error)
    if message.startswith("Out of Memory Error"):
        return PipelineError("out of memory; raise --memory-limit, or ask for less at once")
    if ours := OUR_ERROR.match(message):
        return PipelineError(ours[1])
    if setting := LOCKED_SETTING.match(message):
        return PipelineError(
            f"a query cannot change {setting[1]}, because it may write no file except with -o; "
            "use a DuckDB client for that"
        )
    if NEEDS_TO_WRITE.match(message):
        return PipelineError("a query cannot change the database; use a DuckDB client for that")
    if re.match(r"Catalog Error: Table", message):
        if not path.exists():
            message += f"\nThere is no database at {path} yet."
        message += f"\nA run makes these relations: {', '.join(public_names())}."
    return PipelineError(message)

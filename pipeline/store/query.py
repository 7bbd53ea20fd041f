"""Users' own SQL, on a connection that cannot change the database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from pipeline.errors import PipelineError, UsageError
from pipeline.store import functions, schema, sql
from pipeline.store.connection import in_memory, open_to_read
from pipeline.store.ledger import stored_rule_sets
from pipeline.store.sql import Connection

# Read-only does not stop these from writing over any file, the database's included.
WRITES_FILES = (duckdb.StatementType.COPY, duckdb.StatementType.EXPORT)


def connect(path: Path) -> Connection:
    db = open_to_read(path)
    is_ours = schema.stored_version(db, path) is not None
    functions.register(db, stored_rule_sets(db).values() if is_ours else ())
    return db


def connect_for(statements: str, path: Path) -> Connection:
    """The SQL functions work on users' own files even before there is a database."""
    if not path.exists() and re.search(r"(?i)\bhand_(category|strength)\b", statements):
        db = in_memory()
        functions.register(db, ())
    else:
        db = connect(path)
    return sql.execute(db, "query/cells")


def run_query(db: Connection, statements: str) -> duckdb.DuckDBPyRelation | None:
    """The result of the last statement."""
    parsed = db.extract_statements(statements)
    if not parsed:
        raise UsageError('there is no SQL to run; try `pipeline query "from totals"`')
    for statement in parsed:
        explained = statement.type == duckdb.StatementType.EXPLAIN
        if statement.type in WRITES_FILES or (
            explained and re.search(r"(?is)\banaly[sz]e\b.*\b(copy|export)\b", statement.query)
        ):
            raise PipelineError("a query cannot COPY or EXPORT; save its result with -o FILE")
    return db.sql(_without_tail(statements))


def _without_tail(statements: str) -> str:
    """DuckDB cannot build on a query that has a comment after its last semicolon."""
    data = statements.encode()
    end = len(data)
    for start, kind in reversed(duckdb.tokenize(statements)):
        if kind != duckdb.token_type.comment and data[start : start + 1] != b";":
            break
        end = start
    return data[:end].decode()


@contextmanager
def as_relation(rows: list[dict[str, Any]]) -> Iterator[duckdb.DuckDBPyRelation]:
    """Rows of our own, to be written in the formats of a query."""
    with sql.execute(in_memory(), "query/cells") as db:
        sql.offer(db, pa.Table.from_pylist(rows))
        yield db.table("batch")


def protect_files(db: Connection, path: Path, output: Path) -> None:
    """Refuse to write a result over the database, or over a file that was loaded into it."""
    if not output.exists() or not path.exists():
        return
    stored = sql.rows(db, "store/files") if schema.stored_version(db, path) else []
    inputs = {path.resolve().parent / file["source"] for file in stored}
    if output.samefile(path) or output.resolve() in inputs:
        raise UsageError(f"{output} is the database or one of its input files; choose another -o")


def explain_failure(error: Exception, path: Path) -> PipelineError:
    """DuckDB's message, less the Python that it wraps round an error from one of our functions."""
    message = str(error)
    if ours := re.search(r"(?:PipelineError|UsageError): (.*)", message):
        return PipelineError(ours[1])
    if re.search("read-only mode|Can only (update|delete)|is not an? table", message):
        return PipelineError("a query cannot change the database; use a DuckDB client for that")
    if re.match(r"Catalog Error: Table", message):
        if not path.exists():
            message += f"\nThere is no database at {path} yet."
        message += f"\nA run makes these relations: {', '.join(schema.VIEWS)}."
    return PipelineError(message)

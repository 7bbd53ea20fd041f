"""Run the statements in `sql/`.

A statement names its inputs. A value is a parameter, `$name`, and an Arrow table is read by name:
`execute(db, "rank/seats", id=1, new_hands=table)`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any, TypeAlias

import duckdb

from pipeline import layouts
from pipeline.cards import NAMES, RANKS
from pipeline.version import code_digest

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

Connection: TypeAlias = duckdb.DuckDBPyConnection

# A wheel carries the folder inside the package; a checkout has it beside the package.
_PACKAGE = Path(__file__).parent.parent
FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

# DuckDB writes whole groups of this many rows straight to disk, and gives each to a thread.
ROW_GROUP = 122_880

ARROW_TYPES = {bool: "bool", int: "int64", str: "string", type(None): "null"}

# A macro can take no parameter, so these are written into the text, as $LEVEL_SHIFT is.
CONSTANTS = {name: value for name, value in vars(layouts).items() if name.isupper()} | {
    "CARD_NAMES": ",".join(
        name + " " * (len(name) - 1)
        for name in (NAMES.get(n, "") for n in range(1, max(NAMES) + 1))
    ),
    "RANKS": RANKS,
    "HOLDINGS_DIGEST": code_digest("classify/holdings.py") + code_digest("classify/fits.py"),
    "ACTIONS": ",".join(layouts.ACTIONS),
    "STREETS": ",".join(layouts.STREETS),
}
# The code of each action and street, as in $BIG_BLIND and $FLOP.
CONSTANTS |= {
    re.sub("[ -]", "_", name).upper(): code
    for names in (layouts.ACTIONS, layouts.STREETS)
    for code, name in enumerate(names)
}


@cache
def text(name: str) -> str:
    return Template((FOLDER / f"{name}.sql").read_text("utf-8")).safe_substitute(CONSTANTS)


def execute(db: Connection, name: str, /, **inputs: object) -> Connection:
    with given(db, **inputs) as parameters:
        return db.execute(text(name), parameters)


def rows(db: Connection, name: str, /, **inputs: object) -> list[dict[str, Any]]:
    with given(db, **inputs) as parameters:
        result = db.execute(text(name), parameters)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def table(db: Connection, name: str, /, **inputs: object) -> "pa.Table":
    with given(db, **inputs) as parameters:
        return db.sql(text(name), params=parameters).to_arrow_table()


def frame(db: Connection, name: str, /, **inputs: object) -> "pl.DataFrame":
    result = table(db, name, **inputs)
    import polars as pl

    return pl.DataFrame(result)


def insert(db: Connection, table: str, rows: "pa.Table | list[dict[str, Any]]") -> None:
    """Add rows to one of our private tables, matching their columns by name."""
    if len(rows):
        with given(db, new_rows=as_table(rows) if isinstance(rows, list) else rows):
            db.execute(Template(text("load/insert")).substitute(table=table))


def as_table(rows: list[dict[str, Any]]) -> "pa.Table":
    """Left to infer a column's type, Arrow would look for dateutil on disk each time."""
    import pyarrow as pa

    columns = {}
    for name in rows[0]:
        values = [row[name] for row in rows]
        first = next((value for value in values if value is not None), None)
        columns[name] = pa.array(values, ARROW_TYPES.get(type(first)))
    return pa.table(columns)


@contextmanager
def given(db: Connection, /, **inputs: object) -> Iterator[dict[str, object] | None]:
    """Within the block, statements can read the tables among the inputs. It gives the rest."""
    streams = {
        name: _Stream(rows) for name, rows in inputs.items() if hasattr(rows, "__arrow_c_stream__")
    }
    for name, stream in streams.items():
        db.register(name, stream)
    yield {name: value for name, value in inputs.items() if name not in streams} or None
    for stream in streams.values():
        # DuckDB keeps all that was ever registered until the transaction ends, so free the rows.
        del stream.__arrow_c_stream__


class _Stream:
    """Given a table itself, DuckDB would import pyarrow.dataset, which is slow to load."""

    def __init__(self, rows: "pa.Table") -> None:
        self.__arrow_c_stream__ = rows.__arrow_c_stream__
        self.__arrow_c_schema__ = rows.schema.__arrow_c_schema__

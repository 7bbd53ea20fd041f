"""Keep the tables of `sql/derived/tables/` in step with the facts."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import duckdb
from duckdb.func import PythonUDFType
from duckdb.sqltypes import BIGINT, BOOLEAN, VARCHAR

from pipeline.store import sql
from pipeline.store.definitions import Definition, definitions
from pipeline.store.sql import Connection

BATCH_HISTORIES = 40_000  # so that the joins over them stay small in memory
IN_BATCH = (
    "file_id between {first_file} and {last_file} "
    "and history between {first_history} and {last_history}"
)
_NUMBERS = count()


def register_udf(db: Connection) -> None:
    """Give this connection `holding_of`, the function that says what a player's cards make.

    Connections to one file share their UDFs, so each has a name of its own behind a macro.
    """

    def holding_of(rules: Any, cards: Any, boards: Any) -> Any:
        # It is imported only now, so that a new schema need not wait for it.
        from pipeline.classify import holding_udf

        return holding_udf.holding_of(rules, cards, boards)

    name = f"_holding_of{next(_NUMBERS)}"
    returns = duckdb.struct_type(
        {"category": VARCHAR, "holding": VARCHAR, "flush_draw": BOOLEAN, "straight_draw": VARCHAR}
    )
    db.create_function(
        name, holding_of, [VARCHAR, BIGINT, BIGINT], returns, type=PythonUDFType.ARROW
    )
    db.execute(f"create temp macro holding_of(rules, cards, board) as {name}(rules, cards, board)")


def create(db: Connection, table: Definition) -> None:
    """Create a derived table with no rows.

    Only the columns are taken from its query, because planning the query would slow a first run.
    """
    shape = db.sql(table.query())
    columns = (f'"{name}" {kind}' for name, kind in zip(shape.columns, shape.types, strict=True))
    db.execute(f"create or replace table {table.name} ({', '.join(columns)})")


def refresh(db: Connection, first_new: int, grown: Mapping[int, int]) -> None:
    """Bring the derived tables up to date, once a run has stored and removed its histories.

    The new histories are in the files from `first_new` on, and in each `grown` file from its line
    on. A table that goes history by history gains their rows. Any other table is filled again.
    """
    new = {"first_new": first_new, "grown": list(grown), "lines": list(grown.values())}
    rows = sql.rows(db, "store/batches", size=BATCH_HISTORIES, **new)
    for table in definitions():
        if table.is_by_history:
            for row in rows:
                db.execute(f"insert into {table.name} {table.query(IN_BATCH.format_map(row))}")
        elif table.kind == "table":
            _fill(db, table)


def refresh_spellings(db: Connection) -> None:
    """Bring up to date the one derived table that lines and tables of cards have."""
    _fill(db, next(each for each in definitions() if each.name == "_pipeline.spellings"))


def _fill(db: Connection, table: Definition) -> None:
    db.execute(f"delete from {table.name}; insert into {table.name} {table.query()}")

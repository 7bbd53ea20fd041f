"""Run the statements in `sql/`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import duckdb
import pyarrow as pa
from duckdb.func import PythonUDFType
from duckdb.sqltypes import BIGINT

from pipeline.classify.udf import score_udf
from pipeline.rules import RuleSet

if TYPE_CHECKING:
    import polars as pl

Connection: TypeAlias = duckdb.DuckDBPyConnection

# A wheel carries the folder inside the package; a checkout has it beside the package.
_PACKAGE = Path(__file__).parent.parent
FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@cache
def text(name: str) -> str:
    return (FOLDER / f"{name}.sql").read_text("utf-8")


def execute(db: Connection, name: str, **parameters: object) -> Connection:
    return db.execute(text(name), parameters or None)


def rows(db: Connection, name: str, **parameters: object) -> list[dict[str, Any]]:
    result = execute(db, name, **parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def frame(db: Connection, name: str, **parameters: object) -> "pl.DataFrame":
    table = db.sql(text(name), params=parameters or None).to_arrow_table()
    import polars as pl

    return pl.DataFrame(table)


def score(db: Connection, name: str, rules: RuleSet, **parameters: object) -> None:
    """Run a statement that calls `score_hands`, with that UDF playing by these rules."""
    hands = duckdb.list_type(BIGINT)
    db.create_function(
        "score_hands", score_udf(rules), [hands, hands], hands, type=PythonUDFType.ARROW
    )
    execute(db, name, **parameters)
    db.remove_function("score_hands")


def offer(db: Connection, batch: pa.Table) -> "Offer":
    """Let statements read these rows as `batch`."""
    db.register("batch", offered := Offer(batch))
    return offered


class Offer:
    """Given a table itself, DuckDB would import pyarrow.dataset, which is slow to load."""

    def __init__(self, table: pa.Table) -> None:
        self.__arrow_c_stream__ = table.__arrow_c_stream__
        self.__arrow_c_schema__ = table.schema.__arrow_c_schema__

    def withdraw(self) -> None:
        """Free the rows. DuckDB keeps all that was ever registered until the transaction ends."""
        del self.__arrow_c_stream__

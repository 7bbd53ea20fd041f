"""Read the public views into Polars.

A keyword keeps the rows that have one of the given values in that column:
`read(db, "plays", ["player", "net"], source=["a.txt", "b.txt"])`.
Rows come in no fixed order, so sort whatever is shown.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import polars as pl
import pyarrow as pa

from pipeline.store import sql
from pipeline.store.sql import Connection

BATCH_ROWS = 250_000

Row = dict[str, Any]
Values = Sequence[str] | pl.Series


def read(db: Connection, view: str, columns: Sequence[str] = (), **among: Values) -> pl.DataFrame:
    """Return these columns of a public view, or else all of them."""
    return pl.concat(batches(db, view, columns, **among))


def batches(
    db: Connection, view: str, columns: Sequence[str] = (), **among: Values
) -> Iterator[pl.DataFrame]:
    """Yield a public view that may be too large for memory, a batch at a time."""
    wanted = {f"wanted_{column}": _as_table(column, values) for column, values in among.items()}
    with sql.given(db, **wanted):
        rows = db.sql(f"from main.{view}")
        for column in among:
            rows = rows.filter(f"{column} in (from wanted_{column})")
        yield from frames(rows.select(*columns or "*").to_arrow_reader(BATCH_ROWS))


def frames(reader: pa.RecordBatchReader) -> Iterator[pl.DataFrame]:
    """Yield a query's batches. Any other query on the connection would cut them short.

    The first is empty, so that a result with no rows still has its columns.
    """
    yield pl.DataFrame(reader.schema.empty_table())
    for batch in reader:
        yield pl.DataFrame(batch)


def tally(parts: Iterable[pl.DataFrame], keys: Sequence[str], **sums: pl.Expr) -> pl.DataFrame:
    """Group batches by `keys`, without holding them all. Each of `sums` is a sum or a count."""
    subtotals = [part.group_by(keys).agg(**sums) for part in parts]
    return pl.concat(subtotals).group_by(keys).sum()


def read_private(db: Connection, name: str, sources: Values) -> pl.DataFrame:
    """Run a statement of `sql/figures/`, which says of these files what no public view does."""
    return sql.frame(db, f"figures/{name}", wanted=_as_table("source", sources))


def _as_table(column: str, values: Values) -> pa.Table:
    series = values if isinstance(values, pl.Series) else pl.Series(values, dtype=pl.String)
    return series.unique().to_frame(column).to_arrow()

"""What an export gives in place of hands."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pyarrow as pa

from pipeline.histories.columns import Rows, as_table


class Facts(NamedTuple):
    """Facts are rows for one table. The store adds a `file_id` to each."""

    holds: str  # what a user calls such things, as in "tournament summaries"
    table: str
    rows: pa.RecordBatch

    @classmethod
    def of(
        cls, holds: str, table: str, kind: type[tuple[Any, ...]], values: Iterable[tuple[Any, ...]]
    ) -> "Facts":
        """Make facts from named tuples of one kind."""
        rows = Rows(kind)
        rows.extend(values)
        found = as_table([0], [rows]).drop_columns("file_id")
        columns = [column.combine_chunks() for column in found.columns]
        return cls(holds, table, pa.record_batch(columns, found.schema))

    @property
    def nbytes(self) -> int:
        return int(self.rows.nbytes)

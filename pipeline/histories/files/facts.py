"""What an export gives in place of hands."""

from typing import NamedTuple

import pyarrow as pa


class Facts(NamedTuple):
    """Rows for one table. The store adds a `file_id` to each."""

    holds: str  # what a user calls such things, as in "tournament summaries"
    table: str
    rows: pa.RecordBatch

    @property
    def nbytes(self) -> int:
        return int(self.rows.nbytes)

"""What the reader of tables needs of some rows, be they CSV or Arrow."""

from collections.abc import Sequence
from typing import Protocol

import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.read.faults import Faults
from pipeline.read.scan.text import Spans


class Rows(Protocol):
    """Where several columns are asked for, their cells come row by row."""

    @property
    def cell_count(self) -> Ints: ...

    def __len__(self) -> int: ...

    def cells(self, columns: Sequence[int]) -> Spans:
        """To be read as cards or as a bid. A cell that is missing or null is empty."""

    def values(self, columns: Sequence[int]) -> pa.Array:
        """To be kept as text: large strings, perhaps null."""

    def faults(self, needed: int, columns: int) -> Faults:
        """A fresh list, with any row on it that has under `needed` or over `columns` cells."""

    def give_back(self, first: int) -> None:
        """Drop the rows from `first` on. They start the table's next rows instead."""

"""A sheet's cells, whichever kind of workbook held them. Rows and columns count from 0."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from pipeline.sources.faults import FileFault

# A small file can describe a huge sheet, so these are checked before its cells are laid out.
MAX_CELLS = 10_000_000  # Empty cells count, up to the last row and column, as they take memory.
MAX_ROWS, MAX_COLUMNS = 1 << 20, 1 << 14  # Excel and LibreOffice have the same limits.
MAX_TEXT = 100 << 20  # A string's characters count each time that it is used.

# So many cells, beyond so many empty columns, are strays.
MAX_STRAYS = 10
STRAY_GAP = 100

ERROR = "#ERROR"  # This stands for #REF! and the like, which must not pass for an empty seat.
TOO_LARGE = "the workbook is too large to read: {}"
AS_CSV = "save its sheets as CSV, and run those"


class Place(NamedTuple):
    """Where a cell is. It prints as a spreadsheet shows it, such as B7."""

    row: int
    column: int

    def __str__(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


class Tab(NamedTuple):
    """A sheet as its workbook lists it."""

    name: str
    is_hidden: bool


class Sheet(NamedTuple):
    """A sheet as it was saved, before merged cells are filled in."""

    rows: Iterable[list[str]]  # They start at row 1. Each is a new list, and all are as long.
    left: int  # Each row starts at this column, the first that is in use.
    merges: dict[Place, Place]  # The first cell of each merged range gives its last.
    strays: list[Place]  # These cells are left out of the rows.


class Extent:
    """How far a sheet's filled cells reach."""

    def __init__(self) -> None:
        self.filled = Counter[int]()  # Each column has so many cells.
        self._lowest: dict[int, int] = {}  # Each column ends at this row.

    def add(self, row: int, column: int, height: int = 1) -> None:
        """Count a filled cell, or `height` of them from that one down."""
        bottom = row + height - 1
        if row < 0 or column < 0:
            raise ValueError("a cell has no valid address")
        if bottom >= MAX_ROWS or column >= MAX_COLUMNS:
            raise spans_too_much(Place(bottom, column))
        self.filled[column] += height
        self._lowest[column] = max(bottom, self._lowest.get(column, 0))

    def columns(self) -> range:
        """Return the columns to read, which end before any strays. Raises FileFault if too many."""
        ends = [Place(self._lowest[column], column) for column in self._without_strays()]
        if not ends:
            return range(0)
        columns = range(ends[0].column, ends[-1].column + 1)
        lowest = max(ends)
        if (lowest.row + 1) * len(columns) > MAX_CELLS:
            raise spans_too_much(lowest, ends[-1])
        return columns

    def _without_strays(self) -> list[int]:
        """Return the columns in use, in order, except any with a few cells far to the right."""
        columns = sorted(self.filled)
        beyond = self.filled.total()
        few = min(MAX_STRAYS, beyond // 2)
        for count, (column, following) in enumerate(pairwise(columns), 1):
            beyond -= self.filled[column]
            if following - column > STRAY_GAP and beyond <= few:
                return columns[:count]
        return columns


def spans_too_much(*ends: Place) -> FileFault:
    """Return the fault of a sheet that reaches out to these cells."""
    places = " and ".join(map(str, dict.fromkeys(ends)))
    reason = f"a sheet spans too many cells, out to {places}; delete any stray ones, or {AS_CSV}"
    return FileFault(TOO_LARGE.format(reason))


def check_text(size: int) -> None:
    """Raise FileFault if a sheet with so many characters is over the limit."""
    if size > MAX_TEXT:
        reason = f"a sheet's cells hold too much text; delete long text that repeats, or {AS_CSV}"
        raise FileFault(TOO_LARGE.format(reason))

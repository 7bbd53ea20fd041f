"""A sheet's cells, whichever kind of workbook held them. Rows and columns count from 0."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from pipeline.sources.faults import FileFault

# A small file can describe a huge sheet, so these are checked before its cells are laid out.
MAX_CELLS = 10_000_000  # up to the last row and column, for the empty ones take memory too
MAX_ROWS, MAX_COLUMNS = 1 << 20, 1 << 14  # as in Excel and LibreOffice
MAX_TEXT = 100 << 20  # characters, with a string counted each time that it is used
MAX_ADDED_TEXT = 20 << 20  # beyond the size of the sheet as it is written
STRAY_GAP = 100  # empty columns
MAX_STRAYS = 10

ERROR = "#ERROR"  # the text of a cell such as #REF!, which must not pass for an empty seat
TOO_LARGE = "the workbook is too large to read: {}"
AS_CSV = "save its sheets as CSV, and run those"


class Place(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


class Tab(NamedTuple):
    name: str
    is_hidden: bool


class Sheet(NamedTuple):
    rows: Iterable[list[str]]  # from the first; each is a new list, and all are as long
    left: int  # the first column that is in use, where the rows start
    merges: dict[Place, Place]  # the last cell of each range, by its first
    strays: list[Place]  # left out of the rows


def stray_columns(filled: Counter[int]) -> set[int]:
    """Given the number of cells in each column, those that hold a few, far right of the rest."""
    columns = sorted(filled)
    beyond = filled.total()
    for at, (column, following) in enumerate(pairwise(columns), 1):
        beyond -= filled[column]
        if following - column > STRAY_GAP and beyond <= min(MAX_STRAYS, filled.total() // 2):
            return set(columns[at:])
    return set()


def check_span(left: int, rightmost: Place, lowest: Place) -> None:
    width = rightmost.column - left + 1
    if (lowest.row + 1) * width > MAX_CELLS or lowest.row >= MAX_ROWS or width > MAX_COLUMNS:
        raise spans_too_much(lowest, rightmost)


def spans_too_much(*ends: Place) -> FileFault:
    places = " and ".join(map(str, dict.fromkeys(ends)))
    reason = f"a sheet spans too many cells, out to {places}; delete any stray ones, or {AS_CSV}"
    return FileFault(TOO_LARGE.format(reason))


def check_text(size: int, xml_size: int = MAX_TEXT) -> None:
    if size > min(MAX_TEXT, xml_size + MAX_ADDED_TEXT):
        reason = f"a sheet's cells hold too much text; delete long text that repeats, or {AS_CSV}"
        raise FileFault(TOO_LARGE.format(reason))

"""A sheet's rows as a person reads them: merged cells are filled in, and totals are left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.sources.cells import ERROR, Place, Sheet, check_text
from pipeline.spelling import has_cards
from pipeline.words import counted, some_of

LINE_ENDS = re.compile("[\r\n]+")
TOTAL = re.compile(r"(?i)\s*(grand |sub-? ?)?totals?\s*:?\s*")
FIGURE = re.compile(rf"\W*[0-9][\W0-9]*|{ERROR}")
NUMERIC_HAND = re.compile("[2-9]{5}")


class SheetRows(NamedTuple):
    """The text of a sheet's cells. A cell that holds an error has the text `ERROR`."""

    rows: list[list[str]]  # The first is row 1. A row that is blank or passed over is [].
    left: int  # Each row starts at this column, counted from 0.
    notices: list[str]


def tidy_rows(sheet: Sheet) -> SheetRows:
    """Return the rows of a sheet, with notices of what was passed over."""
    rows: list[list[str]] = []
    totals = []
    size = 0
    for number, row in enumerate(_unmerged(sheet), 1):
        size += sum(map(len, row))
        check_text(size)
        if _is_total(row):
            totals.append(str(number))
            row = []
        rows.append([LINE_ENDS.sub(" ", cell) for cell in row] if any(row) else [])

    notices = []
    if totals:
        how_many = counted(len(totals), "Total row")
        notices.append(f"passed over {how_many} (line {some_of(totals, 3)})")
    if strays := [str(place) for place in sheet.strays]:
        how_many = counted(len(strays), "stray cell")
        notices.append(f"passed over {how_many}, far right of the rest ({some_of(strays, 3)})")
    return SheetRows(rows, sheet.left, notices)


def _is_total(row: list[str]) -> bool:
    """Say whether a row has the word Total and otherwise only figures."""
    if not any(map(TOTAL.fullmatch, row)):
        return False
    others = [cell for cell in row if cell.strip() and not TOTAL.fullmatch(cell)]
    # A player may be named Total, and 23456 or 2♣ would pass for a figure.
    may_be_hand_and_bid = len(others) > 1 and any(map(NUMERIC_HAND.fullmatch, others))
    if may_be_hand_and_bid or any(map(has_cards, others)):
        return False
    return all(map(FIGURE.fullmatch, others))


def _unmerged(sheet: Sheet) -> Iterator[list[str]]:
    """Yield the rows with each merged value repeated, unless that makes up a hand or a column."""
    merged: dict[int, tuple[str, int]] = {}  # Each column's merged value, and its last row.
    in_use: set[int] = set()
    for at, row in enumerate(sheet.rows):
        merged = {column: (value, end) for column, (value, end) in merged.items() if end >= at}
        own = [column for column, value in enumerate(row) if value]
        for column in own:
            last = sheet.merges.get(Place(at, sheet.left + column))
            if last is None or column in merged:
                continue
            value = row[column]
            merged[column] = value, last.row
            # Cards across flop, turn and river are one board; a wide heading is one heading.
            if not has_cards(value):
                across = range(column + 1, min(last.column - sheet.left + 1, len(row)))
                merged |= {other: (value, last.row) for other in across if other in in_use}
        in_use.update(own)
        if own:  # A row with no value of its own is only the lower part of a tall row.
            for column, (value, _) in merged.items():
                row[column] = value
        yield row

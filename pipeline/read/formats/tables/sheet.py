"""A sheet as text: a line for each row, from the first, with tabs between the cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.read.faults import Reject
from pipeline.read.formats.tables.header import HAS_CARDS
from pipeline.sources.cells import ERROR, MAX_TEXT, Place, Sheet, check_text
from pipeline.words import counted, some_of

LINE_ENDS = re.compile("[\r\n]+")
TOTAL = re.compile(r"(?i)\s*(grand |sub-? ?)?totals?\s*:?\s*")
FIGURE = re.compile(rf"\W*[0-9][\W0-9]*|{ERROR}")
TOO_MANY_CELLS = re.compile("found [0-9]+ cells, expected .*put quotes")
NUMERIC_HAND = re.compile("[2-9]{5}")


class SheetText(NamedTuple):
    data: bytes
    errors: dict[int, Place]  # by line, the first cell that holds one
    notices: list[str]
    left: int  # the column that each line starts with


def as_text(sheet: Sheet) -> SheetText:
    data, errors, totals = io.BytesIO(), {}, []
    # Over a stream that can be read too, each write would reset a decoder.
    text = io.TextIOWrapper(io.BufferedWriter(data), "utf-8", newline="")
    writer, size = csv.writer(text, delimiter="\t", lineterminator="\n"), 0
    for at, row in enumerate(_unmerged(sheet) if sheet.merges else sheet.rows):
        joined = "".join(row)
        if (size := size + len(joined)) > MAX_TEXT:
            check_text(size)
        if "total" in joined.lower() and _is_total(row):
            totals.append(str(at + 1))
            joined = ""
        elif ERROR in row:
            errors[at + 1] = Place(at, sheet.left + row.index(ERROR))
        if "\n" in joined or "\r" in joined:
            row = [LINE_ENDS.sub(" ", cell) for cell in row]
        writer.writerow(row if joined else ())
    text.flush()
    notices = []
    if totals:
        rows = counted(len(totals), "Total row")
        notices.append(f"passed over {rows} (line {some_of(totals, 3)})")
    if strays := list(map(str, sheet.strays)):
        cells = counted(len(strays), "stray cell")
        notices.append(f"passed over {cells}, far right of the rest ({some_of(strays, 3)})")
    return SheetText(data.getvalue(), errors, notices, sheet.left)


def with_cells(rejects: list[Reject], text: SheetText) -> Iterator[Reject]:
    """The bad lines, in order, in a spreadsheet's terms."""
    lines = text.data.split(b"\n") if rejects else []
    for line, shown, reason in sorted(rejects, key=lambda reject: reject.line or 0):
        if line in text.errors and ERROR in reason:
            reason = f"cell {text.errors[line]} holds an error; correct its formula"
        elif line and TOO_MANY_CELLS.match(reason):
            row = next(csv.reader([lines[line - 1].decode().rstrip("\t")], delimiter="\t"))
            last = Place(line - 1, text.left + len(row) - 1)
            reason = f"cell {last} is under no heading; clear it, or name its column"
        yield Reject(line, shown, reason)


def _is_total(row: list[str]) -> bool:
    """The word, and otherwise only figures. A player named Total has cards."""
    others = [cell for cell in row if cell.strip() and not TOTAL.fullmatch(cell)]
    may_be_hand_and_bid = len(others) > 1 and any(map(NUMERIC_HAND.fullmatch, others))
    return (
        any(map(TOTAL.fullmatch, row))
        and all(map(FIGURE.fullmatch, others))
        and not (may_be_hand_and_bid or any(map(HAS_CARDS.search, others)))
    )


def _unmerged(sheet: Sheet) -> Iterator[list[str]]:
    """A merged cell's value is repeated, except where that would make up a hand or a column."""
    merged: dict[int, tuple[str, int]] = {}  # by column: the value, and its last row
    in_use: set[int] = set()
    added = 0
    for at, row in enumerate(sheet.rows):
        own = [column for column, value in enumerate(row) if value]
        for column in own:
            if last := sheet.merges.get(Place(at, sheet.left + column)):
                value = row[column]
                if merged.get(column, ("", -1))[1] >= at:
                    continue  # under another range, as no spreadsheet would save it
                merged[column] = value, last.row
                # Cards across flop, turn and river are one board; a wide heading is one heading.
                if not HAS_CARDS.search(value):
                    across = range(column + 1, min(last.column - sheet.left + 1, len(row)))
                    merged |= {other: (value, last.row) for other in across if other in in_use}
        in_use.update(own)
        merged = {column: held for column, held in merged.items() if held[1] >= at}
        if own:  # otherwise it is only the lower part of a tall row
            for column, (value, _) in merged.items():
                added += len(value) - len(row[column])
                row[column] = value
            check_text(added, xml_size=0)
        yield row

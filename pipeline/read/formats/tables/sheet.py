"""A sheet as text: a line for each row, from the first, with tabs between the cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.read.faults import Reject
from pipeline.sources.cells import ERROR, Place
from pipeline.sources.sheet_rows import SheetRows

TOO_MANY_CELLS = re.compile("found [0-9]+ cells, expected .*put quotes")


class SheetText(NamedTuple):
    data: bytes
    errors: dict[int, Place]  # by line, the first cell that holds one
    notices: list[str]
    left: int  # the column that each line starts with


def as_text(sheet: SheetRows) -> SheetText:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(sheet.rows)
    errors = {
        at + 1: Place(at, sheet.left + row.index(ERROR))
        for at, row in enumerate(sheet.rows)
        if ERROR in row
    }
    return SheetText(text.getvalue().encode(), errors, sheet.notices, sheet.left)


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

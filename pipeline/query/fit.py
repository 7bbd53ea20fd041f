"""A query's table, made to fit a terminal. No column is left out, and no number is cut."""

import re
import textwrap
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

from pipeline.query.formats import Column, ruled
from pipeline.report.text import harmless, width

GAP = 2  # between columns
NARROWEST = 24  # that a path or a text is squeezed to
RATE_DIGITS = 3
FRACTION = re.compile(r"-?[0-9]*\.([0-9]+)")
PATH = re.compile(r"(?!.*\s/).*/[^/]*\.[A-Za-z]\w*")  # and not a sentence that ends in one


def fitted(columns: list[Column], room: int) -> list[str]:
    columns = [column._replace(cells=_tidied(column)) for column in columns]
    for at, column in enumerate(columns):
        columns[at] = _with_short_paths(column, _width(column) - _excess(columns, room))
    widest = max((each for each in columns if not each.is_number), key=_width, default=None)
    if _excess(columns, room) <= 0:
        return _lines(columns)
    if len(columns) == 1:
        return _lines([_wrapped(columns[0], room)])
    if widest and (left := _width(widest) - _excess(columns, room)) >= NARROWEST:
        squeezed = [_wrapped(each, left) if each is widest else each for each in columns]
        if _excess(squeezed, room) <= 0:
            return _lines(squeezed)
    if len(columns[0].cells) == 1:
        names = Column("column", "varchar", [each.name for each in columns])
        values = Column("value", "varchar", [each.cells[0] for each in columns])
        return _lines([names, _wrapped(values, room - _width(names) - GAP)])
    return [line for part in _parts(columns, room) for line in ("", *_lines(part))][1:]


def _tidied(column: Column) -> list[str]:
    """Give a column's cells as shown. Its numbers get the same places, so their points line up."""
    if column.kind not in ("decimal", "float", "double"):
        return [harmless(cell) for cell in column.cells]
    fractions = [found[1] for cell in column.cells if (found := FRACTION.fullmatch(cell))]
    places = max((len(digits.rstrip("0")) for digits in fractions), default=0)
    if column.kind != "decimal":
        return [_rounded(cell, min(places, RATE_DIGITS)) for cell in column.cells]
    if places == 1 and len(fractions[0]) > 1:
        places = 2  # as money is written
    return [f"{Decimal(c):.{places}f}" if FRACTION.fullmatch(c) else c for c in column.cells]


def _rounded(cell: str, places: int) -> str:
    if cell == "NULL":
        return cell
    number = float(cell)
    if 0 < abs(number) < 0.01:  # a rare thing must not look impossible
        return f"{number:.{RATE_DIGITS}g}"
    return f"{Decimal(cell):.{places}f}" if FRACTION.fullmatch(cell) else cell


def _with_short_paths(column: Column, most: int) -> Column:
    """Drop folders from the front of paths, as long as different files still look different."""
    paths = {cell for cell in column.cells if column.kind == "varchar" and PATH.fullmatch(cell)}
    shown = {path: path for path in paths}
    for kept in range(max((path.count("/") for path in paths), default=0), 0, -1):
        shorter = {path: _tail(path, kept) for path in paths}
        fits = max(map(width, shown.values())) <= max(most, NARROWEST)
        if fits or len(set(shorter.values())) < len(paths):
            break
        shown = shorter
    return column._replace(cells=[shown.get(cell, cell) for cell in column.cells])


def _tail(path: str, parts: int) -> str:
    return min(path, "/".join(["…", *path.split("/")[-parts:]]), key=len)


def _wrapped(column: Column, most: int) -> Column:
    """Wrap a column's long cells, but only at spaces, because text may have numbers in it."""

    def lines(cell: str) -> str:
        letters = max(most, NARROWEST) * len(cell) // width(cell)  # some are two cells wide
        return textwrap.fill(cell, letters, break_long_words=False, break_on_hyphens=False)

    return column._replace(cells=[lines(c) if c and width(c) > most else c for c in column.cells])


def _parts(columns: list[Column], room: int) -> Iterator[list[Column]]:
    """Split a wide table into several. Each repeats the row's number, and its player."""
    numbers = Column("#", "integer", [str(n + 1) for n in range(len(columns[0].cells))])
    players = [each for each in columns if each.name == "player" and _width(each) < room / 2]
    labels = [numbers, *players[:1]]
    part = labels
    for column in columns:
        if not any(column is label for label in labels):
            column = _wrapped(column, -_excess(labels, room) - GAP)
            if part is not labels and _excess([*part, column], room) > 0:
                yield part
                part = labels
            part = [*part, column]
    yield part


def _lines(columns: list[Column]) -> list[str]:
    rows = zip(*(column.cells for column in columns), strict=True)
    split = (zip_longest(*(cell.split("\n") for cell in row), fillvalue="") for row in rows)
    return ruled(columns, [line for lines in split for line in lines])


def _width(column: Column) -> int:
    lines = [harmless(column.name), *(line for cell in column.cells for line in cell.split("\n"))]
    return max(map(width, lines))


def _excess(columns: list[Column], room: int) -> int:
    """Say by how much a table is too wide. Room to spare is negative."""
    return sum(map(_width, columns)) + GAP * (len(columns) - 1) - room

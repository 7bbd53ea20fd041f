"""Excel's workbooks. fastexcel gives the values, but lays a sheet out whole, whatever that takes,
and says nothing of merged cells. So the sheet's XML is looked over first."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import fromstring
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from pipeline.sources import cells
from pipeline.sources.cells import Place, Sheet, Tab

if TYPE_CHECKING:
    import pyarrow as pa

BOOK, LINKS, STRINGS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml"
BATCH_CELLS = 10_000
STRING_COST = 32  # bytes that a shared string takes, besides its text

# A row or a cell, its address if it has one, and the start of what it holds.
TAG = re.compile(
    rb"""<(?:\w+:)?(?:(row)|c)(?=[\s/>])(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]*)([0-9]+))?[^<>]*+>"""
    rb"(?:(?<!/>)(?=\s*<([^/])))?"
)
# A cell outside A1:I999999, or A1:BZ99999. A sheet within either is small, and has no strays.
OUTSIDE = [
    re.compile(rb'<(?:\w++:)?c[\s/>](?!r="%s")' % address)
    for address in (rb"[A-I][0-9]{1,6}", rb"[AB]?[A-Z][0-9]{1,5}")
]
CELL_END = re.compile(rb"</(?:\w+:)?c\s*>")
ERROR_TYPE = re.compile(rb"""t=["']e["']""")
SHARED = re.compile(rb"""t=["']s["'][^<>]*+>\s*<(?:\w+:)?v>([0-9]+)""")
STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)""")


class Book:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}  # case does not count
        self._sheets = fromstring(self._read(BOOK)).findall("{*}sheets/{*}sheet")
        self.tabs = [
            Tab(sheet.attrib["name"], sheet.get("state", "visible") != "visible")
            for sheet in self._sheets
        ]

    def sheet(self, index: int) -> Sheet:
        import fastexcel

        content, errors, merges, strays = self._checked(index)
        sheet = fastexcel.read_excel(content).load_sheet(
            index, header_row=None, skip_rows=0, dtypes="string"
        )
        if not sheet.width:
            return Sheet([], 0, {}, [])
        left = sheet.selected_columns[0].absolute_index
        return Sheet(_rows(sheet.to_arrow(), left, errors), left, merges, strays)

    def _checked(self, index: int) -> tuple[bytes, list[Place], dict[Place, Place], list[Place]]:
        """A workbook that is safe to load this sheet from; the sheet's errors, merges, strays."""
        part = self._part(index)
        xml = self._read(part)
        self._check_text(xml)
        errors: list[Place] = []
        strays: list[Place] = []
        if ERROR_TYPE.search(xml) or all(outside.search(xml) for outside in OUTSIDE):
            lowest, filled, errors = _survey(xml)  # which is slower than loading the sheet
            if far := cells.stray_columns(filled):
                xml, strays = _without(xml, far)
                lowest, filled, errors = _survey(xml)
            if lowest:
                cells.check_span(min(lowest), lowest[max(lowest)], max(lowest.values()))
        merges = {
            Place(int(top) - 1, _column(left)): Place(int(bottom) - 1, _column(right))
            for left, top, right, bottom in map(re.Match.groups, MERGE.finditer(xml))
        }
        with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for name in (BOOK, LINKS, STRINGS, "xl/styles.xml", "_rels/.rels"):
                if name.lower() in self._names:
                    copy.writestr(name, self._read(name))
            copy.writestr(part, xml)
        return content.getvalue(), errors, merges, strays

    def _read(self, name: str) -> bytes:
        return self._archive.read(self._names[name.lower()])

    def _part(self, index: int) -> str:
        attributes = self._sheets[index].attrib
        (link,) = (value for key, value in attributes.items() if key.endswith("}id"))
        targets = {each.get("Id"): each for each in fromstring(self._read(LINKS))}
        return "xl/" + targets[link].attrib["Target"].lstrip("/").removeprefix("xl/")

    def _check_text(self, xml: bytes) -> None:
        """A shared string is stored once, but takes memory for each cell that uses it."""
        if STRINGS.lower() not in self._names:
            return
        cells.check_text(len(strings := self._read(STRINGS)))
        starts = np.fromiter(map(re.Match.start, STRING.finditer(strings)), np.int32)
        cells.check_text(STRING_COST * len(starts))
        sizes = (np.diff(starts, append=len(strings)) - len("<si><t></t></si>")).clip(0)
        used = np.fromiter((int(found[1]) for found in SHARED.finditer(xml)), np.int64)
        cells.check_text(int(sizes[used].sum()), len(xml))


@lru_cache(maxsize=1 << 14)
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(letters.upper()[:-9:-1])) - 1


def _filled(xml: bytes) -> Iterator[tuple[int, int, re.Match[bytes]]]:
    """The row, column and tag of each cell that holds something."""
    row = column = -1
    for tag in TAG.finditer(xml):
        is_row, letters, number, is_filled = tag.groups()
        if is_row:
            row, column = int(number) - 1 if number else row + 1, -1
        else:
            column = _column(letters) if letters else column + 1
            if is_filled:
                yield int(number) - 1 if number else row, column, tag


def _survey(xml: bytes) -> tuple[dict[int, Place], Counter[int], list[Place]]:
    """By column, the lowest cell and the number of cells; and the cells that hold errors."""
    lowest: dict[int, int] = {}
    filled, errors, has_errors = Counter[int](), [], ERROR_TYPE.search(xml)
    for row, column, tag in _filled(xml):
        filled[column] += 1
        if row > lowest.get(column, -1):
            lowest[column] = row
        if has_errors and ERROR_TYPE.search(tag[0]):
            errors.append(Place(row, column))
    return {column: Place(row, column) for column, row in lowest.items()}, filled, errors


def _without(xml: bytes, columns: set[int]) -> tuple[bytes, list[Place]]:
    """With the cells of these columns emptied; and those cells."""
    kept, places, done = [], [], 0
    for row, column, tag in _filled(xml):
        if column in columns and (end := CELL_END.search(xml, tag.end())):
            kept.append(memoryview(xml)[done : tag.end()])
            places.append(Place(row, column))
            done = end.start()
    return b"".join([*kept, memoryview(xml)[done:]]), places


def _rows(batch: "pa.RecordBatch", left: int, errors: list[Place]) -> Iterator[list[str]]:
    step, errors = max(BATCH_CELLS // batch.num_columns, 100), sorted(errors, reverse=True)
    for top in range(0, len(batch), step):
        columns = [[v or "" for v in each.to_pylist()] for each in batch.slice(top, step).columns]
        for at, row in enumerate(map(list, zip(*columns, strict=True)), top):
            while errors and errors[-1].row == at:
                row[errors.pop().column - left] = cells.ERROR
            yield row

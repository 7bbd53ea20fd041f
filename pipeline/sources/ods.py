"""OpenDocument's workbooks. fastexcel would write out every repeated row of every sheet on opening
one, and gives neither merged cells nor errors, so these are read here."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from pipeline.sources import cells
from pipeline.sources.cells import Place, Sheet, Tab

CONTENT = "content.xml"
TABLE = re.compile(rb"<table:table\s(?=[^<]*?table:name=)(?:[^<>\"']|\"[^\"]*\"|'[^']*')*+>")
HIDING_STYLE = re.compile(
    rb"""style:name=["']([^"']*)[^<]*<style:table-properties\s[^<>]*table:display=["']false"""
)
CELLS = ("table:table-cell", "table:covered-table-cell")
VALUES = ("office:date-value", "office:time-value", "office:boolean-value", "office:string-value")
SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
CHUNK_BYTES = 1 << 20


class Book:
    def __init__(self, archive: ZipFile) -> None:
        self._xml = archive.read(CONTENT)
        self._tables = list(TABLE.finditer(self._xml))
        head = self._tables[0].start() if self._tables else 0
        hiding = {name.decode() for name in HIDING_STYLE.findall(self._xml, 0, head)}
        self.tabs: list[Tab] = []

        def add(_: str, table: dict[str, str]) -> None:
            is_hidden = table.get("table:style-name") in hiding
            self.tabs.append(
                Tab(table["table:name"], is_hidden or table.get("table:display") == "false")
            )

        for table in self._tables:
            parser = ParserCreate()
            parser.StartElementHandler = add
            parser.Parse(table[0])

    def sheet(self, index: int) -> Sheet:
        table, reader, parser = self._tables[index], _Reader(len(self._xml)), ParserCreate()
        if not table[0].endswith(b"/>"):
            parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
            parser.CharacterDataHandler = reader.characters
            end = self._xml.index(b"</table:table>", table.end()) + len(b"</table:table>")
            for at in range(table.start(), end, CHUNK_BYTES):
                parser.Parse(self._xml[at : min(at + CHUNK_BYTES, end)], at + CHUNK_BYTES >= end)
        return reader.sheet()


class Run(NamedTuple):
    """Rows that are alike."""

    top: int
    height: int
    columns: tuple[int, ...]
    values: tuple[str, ...]


class _Reader:
    """Keeps only the cells that hold something, and a repeated row only once."""

    def __init__(self, xml_size: int) -> None:
        self._xml_size = xml_size
        self._runs: list[Run] = []
        self._merges: dict[Place, Place] = {}
        self._filled = Counter[int]()
        self._top = self._height = self._column = self._cells = self._text = 0
        self._row: dict[int, str] = {}
        self._cell: dict[str, str] = {}
        self._paragraphs: list[list[str]] = []
        self._open: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in CELLS:
            self._cell, self._paragraphs = attributes, []
        elif tag == "table:table-row":
            self._height = _count(attributes, "table:number-rows-repeated")
            self._column, self._row = 0, {}
        elif tag == "text:p" and self._open[-1] in CELLS:  # and not in a comment or a drawing
            self._paragraphs.append([])
            tag = "shown"
        elif tag in SPACES and "shown" in self._open:
            self._text += (count := _count(attributes, "text:c"))
            cells.check_text(self._text, self._xml_size)
            self.characters(SPACES[tag] * count)
        self._open.append(tag)

    def characters(self, text: str) -> None:
        if "shown" in self._open:
            self._paragraphs[-1].append(text)

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag in CELLS:
            width = _count(self._cell, "table:number-columns-repeated")
            if value := self._value():
                self._add(value, width)
            self._column += width
        elif tag == "table:table-row":
            if row := self._row:
                columns = tuple(row)
                if self._runs and self._runs[-1].columns == columns:
                    columns = self._runs[-1].columns  # to keep one copy
                self._runs.append(Run(self._top, self._height, columns, tuple(row.values())))
            self._top += self._height

    def _value(self) -> str:
        cell = self._cell
        shown = "\n".join(map("".join, self._paragraphs))
        is_formula_error = "table:formula" in cell and shown.startswith(("#", "Err:"))
        if cell.get("calcext:value-type") == "error" or (
            is_formula_error and re.fullmatch(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+", shown)
        ):
            return cells.ERROR
        if "office:value" in cell:  # spelt as fastexcel spells those of Excel
            return f"{float(cell['office:value']):.9f}".rstrip("0").rstrip(".")
        return next((cell[key] for key in VALUES if key in cell), shown)

    def _add(self, value: str, width: int) -> None:
        first, count = Place(self._top, self._column), width * self._height
        self._cells += count
        self._text += count * len(value)
        if self._cells > cells.MAX_CELLS or width > cells.MAX_COLUMNS:
            last = Place(first.row + self._height - 1, first.column + width - 1)
            raise cells.spans_too_much(last)
        cells.check_text(self._text, self._xml_size)
        for column in range(first.column, first.column + width):
            self._row[column] = value
            self._filled[column] += self._height
        down = _count(self._cell, "table:number-rows-spanned")
        across = _count(self._cell, "table:number-columns-spanned")
        if down * across > 1:
            self._merges[first] = Place(first.row + down - 1, first.column + across - 1)

    def sheet(self) -> Sheet:
        far = cells.stray_columns(self._filled)
        if not (used := self._filled.keys() - far):
            return Sheet([], 0, {}, [])
        strays = [
            Place(row, column)
            for run in (self._runs if far else ())
            for column in sorted(far.intersection(run.columns))
            for row in range(run.top, run.top + run.height)
        ]
        runs = [run for run in self._runs if run.columns[0] in used]
        left, right = min(used), max(used)
        widest = next(run for run in reversed(runs) if right in run.columns)
        lowest = Place(runs[-1].top + runs[-1].height - 1, max(used & set(runs[-1].columns)))
        cells.check_span(left, Place(widest.top + widest.height - 1, right), lowest)
        return Sheet(_rows(runs, range(left, right + 1)), left, self._merges, strays)


def _count(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes[key]), 1) if key in attributes else 1


def _rows(runs: list[Run], columns: range) -> Iterator[list[str]]:
    done = 0
    for run in runs:
        yield from ([""] * len(columns) for _ in range(done, run.top))
        values = dict(zip(run.columns, run.values, strict=True))
        row = [values.get(column, "") for column in columns]
        yield from (row.copy() for _ in range(run.height))
        done = run.top + run.height

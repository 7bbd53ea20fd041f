"""OpenDocument's workbooks, which are read here because no library suits them.

fastexcel and python-calamine give no merged cells. odfpy builds a tree of the whole workbook, some
twenty times the size of its XML, so a small file could take all of the memory.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from zipfile import ZipFile

from pipeline.sources import cells
from pipeline.sources.cells import Extent, Place, Sheet, Tab
from pipeline.sources.xml_reader import XmlReader

CONTENT = "content.xml"
TABLE, ROW, PARAGRAPH = "table:table", "table:table-row", "text:p"
CELLS = ("table:table-cell", "table:covered-table-cell")
VALUES = ("office:date-value", "office:time-value", "office:boolean-value", "office:string-value")
SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
SHOWN_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+")


class Book:
    """An .ods file."""

    def __init__(self, archive: ZipFile) -> None:
        self._xml = archive.read(CONTENT)
        self._outline = _outline(self._xml)
        self.tabs = self._outline.tabs

    def sheet(self, index: int) -> Sheet:
        """Read the sheet at this place in `tabs`."""
        span = self._outline.spans[index]
        if span is None:
            return Sheet([], 0, {}, [])
        table = _Table(self._xml[span] + f"</{TABLE}>".encode())
        columns = table.extent.columns()
        strays = [
            Place(row, column)
            for run in table.runs
            for column in run.values
            if column not in columns
            for row in run.rows
        ]
        return Sheet(_rows(table.runs, columns), columns.start, table.merges, sorted(strays))


class _Outline(XmlReader):
    """Finds the sheets, and the bytes of each up to its closing tag. An empty one has None."""

    def __init__(self, xml: bytes) -> None:
        self.tabs: list[Tab] = []
        self.spans: list[slice | None] = []
        self._style: str | None = None
        self._hiding_styles: set[str] = set()
        self._table_at: int | None = None
        self._has_rows = False
        super().__init__(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == ROW:
            self._has_rows = True
        elif tag == "style:style":
            self._style = attributes.get("style:name")
        elif tag == "style:table-properties" and self._style and _hides(attributes):
            self._hiding_styles.add(self._style)
        elif tag == TABLE and "table:name" in attributes and TABLE not in self.parents:
            is_hidden = attributes.get("table:style-name") in self._hiding_styles
            self.tabs.append(Tab(attributes["table:name"], is_hidden or _hides(attributes)))
            self._table_at, self._has_rows = self.offset, False

    def end(self, tag: str) -> None:
        if tag == TABLE and self._table_at is not None and TABLE not in self.parents:
            self.spans.append(slice(self._table_at, self.offset) if self._has_rows else None)
            self._table_at = None


@lru_cache(maxsize=1)
def _outline(xml: bytes) -> _Outline:
    """Return a workbook's outline, which is kept because each of its sheets opens it anew."""
    return _Outline(xml)


class _Run(NamedTuple):
    """Rows that are alike, and the value in each of their filled columns."""

    rows: range
    values: dict[int, str]


class _Table(XmlReader):
    """Reads one sheet. It keeps only the cells that are filled, and a repeated row only once."""

    def __init__(self, xml: bytes) -> None:
        self.runs: list[_Run] = []
        self.merges: dict[Place, Place] = {}
        self.extent = Extent()
        self._run = _Run(range(0), {})
        self._column = 0
        self._cell: dict[str, str] = {}
        self._paragraphs: list[list[str]] = []
        self._is_shown = False  # The parser is in a cell's own text, not a comment or a drawing.
        self._cell_count = self._text_size = self._space_count = 0
        super().__init__(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in CELLS:
            self._cell, self._paragraphs = attributes, []
        elif tag == ROW:
            top, height = self._run.rows.stop, _count(attributes, "table:number-rows-repeated")
            self._run, self._column = _Run(range(top, top + height), {}), 0
        elif tag == PARAGRAPH and self.parents[-1] in CELLS:
            self._paragraphs.append([])
            self._is_shown = True
        elif tag in SPACES and self._is_shown:
            count = _count(attributes, "text:c")
            self._space_count += count
            cells.check_text(self._space_count)
            self.text(SPACES[tag] * count)

    def text(self, text: str) -> None:
        if self._is_shown:
            self._paragraphs[-1].append(text)

    def end(self, tag: str) -> None:
        if tag in CELLS:
            width = _count(self._cell, "table:number-columns-repeated")
            shown = "\n".join(map("".join, self._paragraphs))
            if value := _value(self._cell, shown):
                self._fill(value, width)
            self._column += width
        elif tag == ROW and self._run.values:
            self.runs.append(self._run)
        elif tag == PARAGRAPH and self.parents[-1] in CELLS:
            self._is_shown = False

    def _fill(self, value: str, width: int) -> None:
        """Give the value to the current cell, and to those that repeat it."""
        top, left, height = self._run.rows.start, self._column, len(self._run.rows)
        self._cell_count += width * height
        if self._cell_count > cells.MAX_CELLS:
            raise cells.spans_too_much(Place(top + height - 1, left + width - 1))
        self._text_size += width * height * len(value)
        cells.check_text(self._text_size)
        for column in range(left, left + width):
            self.extent.add(top, column, height)
            self._run.values[column] = value
        down = _count(self._cell, "table:number-rows-spanned")
        across = _count(self._cell, "table:number-columns-spanned")
        if down > 1 or across > 1:
            self.merges[Place(top, left)] = Place(top + down - 1, left + across - 1)


def _hides(attributes: dict[str, str]) -> bool:
    return attributes.get("table:display") == "false"


def _count(attributes: dict[str, str], key: str) -> int:
    """Return an attribute that counts repeats, which is 1 if it is left out."""
    return max(int(attributes[key]), 1) if key in attributes else 1


def _value(cell: dict[str, str], shown: str) -> str:
    """Return a cell's value as text, given its attributes and the text that it shows."""
    is_failed_formula = "table:formula" in cell and SHOWN_ERROR.fullmatch(shown)
    if is_failed_formula or cell.get("calcext:value-type") == "error":
        return cells.ERROR
    if "office:value" in cell:  # A number is spelt as fastexcel spells those of Excel.
        return f"{float(cell['office:value']):.9f}".rstrip("0").rstrip(".")
    return next((cell[key] for key in VALUES if key in cell), shown)


def _rows(runs: list[_Run], columns: range) -> Iterator[list[str]]:
    """Yield these columns of each row, down to the last row that has a value in them."""
    done = 0
    for run in runs:
        if any(column in columns for column in run.values):
            for _ in range(done, run.rows.start):
                yield [""] * len(columns)
            for _ in run.rows:
                yield [run.values.get(column, "") for column in columns]
            done = run.rows.stop

"""Excel's workbooks, whose values fastexcel reads.

fastexcel says nothing of merged cells, and lays a sheet out whole, so that one stray cell can take
gigabytes. Each sheet is therefore surveyed first. openpyxl would not spare the survey: it gives
merges only by laying them out, and it finds no sheet in a file saved as Strict Open XML.
"""

import io
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING
from zipfile import ZipFile

from pipeline.sources import cells
from pipeline.sources.cells import Extent, Place, Sheet, Tab
from pipeline.sources.xml_reader import XmlReader

if TYPE_CHECKING:
    import pyarrow as pa

BOOK = "xl/workbook.xml"
LINKS = "xl/_rels/workbook.xml.rels"
STRINGS = "xl/sharedStrings.xml"
COMMON_PARTS = (BOOK, LINKS, STRINGS, "xl/styles.xml", "_rels/.rels")


class Book:
    """An .xlsx or .xlsm file."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}  # Excel ignores case.
        self._sheets = _Listing(self._read(BOOK), "sheet").found
        self.tabs = [
            Tab(sheet["name"], is_hidden=sheet.get("state", "visible") != "visible")
            for sheet in self._sheets
        ]

    def sheet(self, index: int) -> Sheet:
        """Read the sheet at this place in `tabs`."""
        import fastexcel

        parts = {name: self._read(name) for name in COMMON_PARTS if name.lower() in self._names}
        name = self._part_name(index)
        xml = self._read(name)
        survey = _Survey(xml, _Strings(parts[STRINGS]).sizes if STRINGS in parts else [])
        columns = survey.extent.columns()
        strays = {place: span for place, span in survey.far.items() if place.column not in columns}

        # fastexcel gets a workbook with only the sheet that was surveyed, less its strays.
        parts[name] = _without(xml, list(strays.values()))
        book = fastexcel.read_excel(_zipped(parts))
        sheet = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="string")
        if not sheet.width:
            return Sheet([], 0, {}, [])
        left = sheet.selected_columns[0].absolute_index
        rows = _rows(sheet.to_arrow(), left, survey.errors)
        return Sheet(rows, left, survey.merges, list(strays))

    def _read(self, name: str) -> bytes:
        return self._archive.read(self._names[name.lower()])

    def _part_name(self, index: int) -> str:
        """Return the name of the archive's member that holds a sheet."""
        links = {link["Id"]: link for link in _Listing(self._read(LINKS), "Relationship").found}
        target = links[self._sheets[index]["id"]]["Target"]
        return "xl/" + target.lstrip("/").removeprefix("xl/")


class _Listing(XmlReader):
    """Finds the attributes of each element that has a given name."""

    def __init__(self, xml: bytes, name: str) -> None:
        self.found: list[dict[str, str]] = []
        self._name = name
        super().__init__(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if _bare(tag) == self._name and attributes:
            self.found.append({_bare(key): value for key, value in attributes.items()})


class _Strings(XmlReader):
    """Measures the shared strings. Each is saved once, but takes memory in each cell it fills."""

    def __init__(self, xml: bytes) -> None:
        self.sizes: list[int] = []
        super().__init__(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if _bare(tag) == "si":
            self.sizes.append(0)
            if len(self.sizes) > cells.MAX_CELLS:
                raise ValueError("it has too many strings")

    def text(self, text: str) -> None:
        if len(self.parents) > 1:
            self.sizes[-1] += len(text)


class _Survey(XmlReader):
    """Finds a sheet's extent, merges and errors, and checks how much text its cells share."""

    def __init__(self, xml: bytes, string_sizes: list[int]) -> None:
        self.extent = Extent()
        self.merges: dict[Place, Place] = {}
        self.errors: dict[int, list[int]] = {}  # In each row, these columns hold errors.
        self.far: dict[Place, range] = {}  # Each cell that may be a stray has these bytes in it.
        self._string_sizes = string_sizes
        self._text_size = 0
        self._row = self._column = -1
        self._type: str | None = None
        self._content_at: int | None = None
        self._value = ""
        super().__init__(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        # A row or a cell with no address follows the one before.
        match _bare(tag):
            case "row":
                self._row = int(attributes["r"]) - 1 if "r" in attributes else self._row + 1
                self._column = -1
            case "c":
                if "r" in attributes:
                    self._row, self._column = _place(attributes["r"])
                else:
                    self._column += 1
                self._type, self._content_at = attributes.get("t"), None
            case "f" | "v" | "is":  # These hold a formula, a value and an unshared string.
                self._content_at = self._content_at or self.offset
                self._value = ""
            case "mergeCell":
                first, _, last = attributes["ref"].partition(":")
                self.merges[_place(first)] = _place(last or first)

    def text(self, text: str) -> None:
        if self._type == "s":
            self._value += text

    def end(self, tag: str) -> None:
        if self._content_at is None or _bare(tag) != "c":
            return
        row, column = self._row, self._column
        self.extent.add(row, column)
        if column > cells.STRAY_GAP and self.extent.filled[column] <= cells.MAX_STRAYS:
            self.far[Place(row, column)] = range(self._content_at, self.offset)
        if self._type == "e":
            self.errors.setdefault(row, []).append(column)
        elif self._type == "s" and self._value.strip():
            self._text_size += self._string_sizes[int(self._value)]
            cells.check_text(self._text_size)


@lru_cache(maxsize=256)
def _bare(name: str) -> str:
    """Return an XML name without its prefix, which differs between programs."""
    return name.rpartition(":")[2]


def _place(address: str) -> Place:
    """Return the place of an address such as B7."""
    letters = address.rstrip(digits)
    return Place(int(address[len(letters) :]) - 1, _column(letters))


@lru_cache(maxsize=cells.MAX_COLUMNS)
def _column(letters: str) -> int:
    """Return the column that these letters name, where A is 0."""
    if len(letters) > len("XFD"):
        raise ValueError(f"{letters} is not a column")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ascii_uppercase.index(letter) + 1
    return number - 1


def _without(data: bytes, spans: list[range]) -> bytes:
    """Return the data with these spans cut out."""
    for span in sorted(spans, key=lambda span: span.start, reverse=True):
        data = data[: span.start] + data[span.stop :]
    return data


def _zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _rows(table: "pa.RecordBatch", left: int, errors: dict[int, list[int]]) -> Iterator[list[str]]:
    """Yield the table's rows, with ERROR in the cells whose errors fastexcel left empty."""
    columns = [column.to_pylist() for column in table.columns]
    for at, values in enumerate(zip(*columns, strict=True)):
        row = [value or "" for value in values]
        for column in errors.get(at, ()):
            if column - left < len(row):  # A stray may hold an error too.
                row[column - left] = cells.ERROR
        yield row

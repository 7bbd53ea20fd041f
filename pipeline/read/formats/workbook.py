"""A sheet of a workbook, read as the text that it shows. Other zip archives are not read."""

import io
import re
from collections.abc import Iterator

from pipeline.read.batch import Hands
from pipeline.read.faults import FileFault, NoHands
from pipeline.read.formats import csv, lines, uci
from pipeline.read.formats.advice import SUITLESS
from pipeline.read.formats.format import Format, Input
from pipeline.read.scan.sniff import LineKind
from pipeline.read.source import sheets
from pipeline.read.source.file import Source

NOT_READ = (".xlsb", ".xls", ".numbers")
WORKBOOK_PARTS = (b"xl/", b"opendocument.spreadsheet")
OLE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def _claims(given: Input) -> bool:
    return given.source.magic.startswith((OLE, ZIP))


def _read(given: Input) -> Iterator[Hands]:
    source = given.source
    if source.suffix in NOT_READ or source.magic.startswith(OLE):
        fault = NoHands if source.suffix in NOT_READ + sheets.SUFFIXES else FileFault
        raise fault("this kind of workbook is not read; save it as .xlsx or CSV, with no password")
    is_named_so = source.suffix in sheets.SUFFIXES
    if not is_named_so and not any(part in source.magic for part in WORKBOOK_PARTS):
        fault = FileFault if b"[Content_Types].xml" in source.magic else NoHands
        raise fault("no hands: this is a zip archive; unpack it, or name a workbook .xlsx")
    text: io.BufferedReader = io.BufferedReader(io.BytesIO(_as_text(source)))
    sheet = Input(Source(text, ""), given.options, given.findings, is_about_cards=False)
    if not _has_hands(sheet):
        raise NoHands("no hands: expected cards in its cells, or a column named cards")
    form = next(form for form in (uci.FORMAT, csv.FORMAT, lines.FORMAT) if form.claims(sheet))
    return form.read(sheet)  # type: ignore[return-value]


def _has_hands(sheet: Input) -> bool:
    """Rows of numbers may look like hands with bids, or like UCI's, and be a budget."""
    head = sheet.head
    if head.header or head.kind in (LineKind.SUITED_DEAL, LineKind.SUITED_BID):
        return True
    hands = SUITLESS.findall(head.first.data.decode())
    return any(re.search("[TJQKA]", hand) for hand in hands)


def _as_text(source: Source) -> bytes:
    """A line for each row, from the first, with tabs between the cells."""
    import polars as pl

    book = sheets.open_workbook(source.seekable())
    names = [name for name in book.sheet_names if source.sheet in (None, sheets.as_part(name))]
    if len(names) != 1:
        raise FileFault("the workbook has several sheets; give it to `pipeline run`, as a file")
    with sheets.as_fault():
        sheet = book.load_sheet(names[0], header_row=None, skip_rows=0, dtypes="string")
        if not sheet.width:
            return b""
        cells, errors = sheet.to_arrow_with_errors()
    frame = pl.DataFrame(cells)
    for error in errors.errors if errors else ():  # such as #REF!, which is no empty seat
        row, column = error.offset_position
        frame[row, column] = "#ERROR"
    one_line = frame.select(pl.all().str.replace_all("[\r\n]+", " "))
    return one_line.write_csv(separator="\t", include_header=False).encode()


FORMAT = Format(_claims, _read, sheets.SUFFIXES + NOT_READ, cost=100)

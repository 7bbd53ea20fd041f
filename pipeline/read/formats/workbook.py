"""A sheet of a workbook, read as the text that it shows."""

import io
import re
from collections.abc import Iterator

from pipeline.read.batch import Hands
from pipeline.read.faults import FileFault, Findings, NoHands
from pipeline.read.formats import csv, ledger, lines, uci
from pipeline.read.formats.advice import SUITLESS
from pipeline.read.formats.format import Format, Input
from pipeline.read.formats.tables.sheet import SheetText, as_text, with_cells
from pipeline.read.scan.sniff import LineKind
from pipeline.sources import sheets
from pipeline.sources.cells import ERROR
from pipeline.sources.file import Source

NOT_READ = (".xlsb", ".xls", ".numbers")
WORKBOOK_PARTS = (b"xl/", b"opendocument.spreadsheet")
TABLES = (csv.FORMAT, ledger.FORMAT)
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
        raise fault("no hands: this is a zip archive; `run` takes a .zip, or a workbook .xlsx")
    return _read_sheet(as_text(sheets.read_sheet(source.seekable(), source.sheet)), given)


def _read_sheet(text: SheetText, given: Input) -> Iterator[Hands]:
    findings, data = given.findings, text.data
    if text.errors and _format(_input(data, given, Findings())) not in TABLES:
        # With no table to say which cells matter, such a row could pass for a comment or a title.
        rows = data.split(b"\n")
        for line in text.errors:
            findings.reject(line, rows[line - 1].decode(), ERROR)
            rows[line - 1] = b""
        data = b"\n".join(rows)
    sheet = _input(data, given, findings)
    findings.notices += text.notices
    try:
        yield from _format(sheet).read(sheet)  # type: ignore[misc]
    except NoHands:
        if not findings.rejected:  # otherwise each row of hands had an error
            raise
    findings.rejects = list(with_cells(findings.rejects, text))


def _input(data: bytes, given: Input, findings: Findings) -> Input:
    stream: io.BufferedReader = io.BufferedReader(io.BytesIO(data))
    return Input(Source(stream, ""), given.options, findings, is_about_cards=False)


def _format(sheet: Input) -> Format:
    if ledger.FORMAT.claims(sheet):
        return ledger.FORMAT
    if not _has_hands(sheet):
        raise NoHands("no hands: expected cards in its cells, or a column named cards")
    return next(form for form in (uci.FORMAT, csv.FORMAT, lines.FORMAT) if form.claims(sheet))


def _has_hands(sheet: Input) -> bool:
    """Rows of numbers may look like hands with bids, or like UCI's, and be a budget."""
    head = sheet.head
    if head.header or head.kind in (LineKind.SUITED_DEAL, LineKind.SUITED_BID):
        return True
    hands = SUITLESS.findall(head.first.data.decode())
    return any(re.search("[TJQKA]", hand) for hand in hands)


FORMAT = Format(_claims, _read, sheets.SUFFIXES + NOT_READ, cost=100)

"""Workbooks and zip archives are not read, and get a message that says what to do."""

from typing import NoReturn

from pipeline.read.faults import FileFault, NoHands
from pipeline.read.formats.format import Format, Input

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
WORKBOOK_PARTS = (b"[Content_Types].xml", b"xl/", b"_rels/", b"spreadsheet")
OLE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def _claims(given: Input) -> bool:
    return given.source.magic.startswith((OLE, ZIP))


def _refuse(given: Input) -> NoReturn:
    magic, is_named_so = given.source.magic, given.source.suffix in WORKBOOK_SUFFIXES
    if is_named_so or magic.startswith(OLE) or any(part in magic for part in WORKBOOK_PARTS):
        fault = NoHands if is_named_so else FileFault
        raise fault("this is a spreadsheet workbook; save the sheet as CSV, and run that")
    raise NoHands("no hands: this is a zip archive; unpack it, or if a workbook, save it as CSV")


FORMAT = Format(_claims, _refuse, WORKBOOK_SUFFIXES)

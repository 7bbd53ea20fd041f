"""A sheet of a workbook, as text: a line for each row, with tabs between the cells."""

import csv
from collections.abc import Container
from io import BytesIO, StringIO

from pipeline.sources import sheets
from pipeline.sources.cells import ERROR, Place
from pipeline.sources.faults import FileFault, NoHands, NotRead
from pipeline.sources.sheet_rows import SheetRows
from pipeline.sources.source import Source

NOT_READ = (".xlsb", ".xls", ".numbers")
SUFFIXES = sheets.SUFFIXES + NOT_READ
WORKBOOK_PARTS = (b"xl/", b"opendocument.spreadsheet")
OLE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


class SheetSource(Source):
    encoding = "utf-8"

    def __init__(self, sheet: SheetRows, must_be_tried: bool) -> None:
        text = StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(sheet.rows)
        super().__init__(BytesIO(text.getvalue().encode()))
        self.content, self.must_be_tried = sheet, must_be_tried

    def cell_name(self, line: int, column: int) -> str:
        return str(Place(line - 1, self.content.left + column))

    def rows_with_errors(self) -> dict[int, list[str]]:
        """Give, by its line, each row that has a cell such as #REF!."""
        return {line: row for line, row in enumerate(self.content.rows, 1) if ERROR in row}

    def without(self, lines: Container[int]) -> "SheetSource":
        """Give the same sheet with these rows left blank."""
        rows = [[] if line in lines else row for line, row in enumerate(self.content.rows, 1)]
        return SheetSource(self.content._replace(rows=rows), self.must_be_tried)


def is_workbook(source: Source) -> bool:
    """Say whether it starts as workbooks do, old or new. Other zip archives start so too."""
    return source.magic.startswith((OLE, ZIP))


def open_sheet(workbook: Source) -> SheetSource:
    """Give the sheet that the source names, or the only one. Raises FileFault."""
    if workbook.suffix in NOT_READ or workbook.magic.startswith(OLE):
        raise NotRead(
            "this kind of workbook is not read; save it as .xlsx or CSV, with no password"
        )
    has_parts = any(part in workbook.magic for part in WORKBOOK_PARTS)
    if workbook.suffix not in sheets.SUFFIXES and not has_parts:
        fault = FileFault if b"[Content_Types].xml" in workbook.magic else NoHands
        raise fault("no hands: this is a zip archive; `run` takes a .zip, or a workbook .xlsx")
    workbook.file.seek(0)
    return SheetSource(sheets.read_sheet(workbook.file, workbook.sheet), workbook.must_be_tried)

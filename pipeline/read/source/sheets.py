"""The sheets of a workbook. Where there are several, each is a source: `book.xlsx#March`."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from pipeline.disk import open_input
from pipeline.read.faults import FileFault

if TYPE_CHECKING:
    from fastexcel import ExcelReader

SUFFIXES = (".xlsx", ".xlsm", ".ods")
SHEET = re.compile(rf"(?is)(.*?(?:{'|'.join(map(re.escape, SUFFIXES))}))#(.+)")
MAX_UNPACKED_BYTES = 256 << 20
MAX_CELLS = 50_000_000  # up to a sheet's last row and column, for the empty ones take memory too
TOO_LARGE = "the workbook is too large to read: {}; save its sheets as CSV, and run those"


def split_sheet(path: Path) -> tuple[Path, str | None]:
    """The file that a source is in, and its sheet."""
    match = SHEET.fullmatch(path.name) if "#" in path.name else None
    return (path.with_name(match[1]), match[2]) if match and not path.exists() else (path, None)


def as_part(sheet: str) -> str:
    return re.sub(r"[/\\]", "_", sheet)


def sheets_of(path: Path) -> list[Path]:
    """A workbook that cannot be opened stays whole, and reading it says why."""
    if path.name.lower().endswith(SUFFIXES) and path.is_file():
        with suppress(FileFault, OSError), open_input(path) as file:
            names = open_workbook(file, check_cells=False).sheet_names
            if len(names) > 1:
                return [path.with_name(f"{path.name}#{as_part(name)}") for name in names]
    return [path]


@contextmanager
def as_fault() -> Iterator[None]:
    from fastexcel import FastExcelError

    try:
        yield
    except (FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        gist = str(error).partition("\n")[0]
        raise FileFault(f"cannot read the workbook ({gist}); save it again, or as CSV") from None


def open_workbook(file: IO[bytes], check_cells: bool = True) -> "ExcelReader":
    import fastexcel

    with as_fault(), zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise FileFault(TOO_LARGE.format(f"over {MAX_UNPACKED_BYTES >> 20} MiB once unpacked"))
        for name in archive.namelist() if check_cells else ():
            if name.startswith("xl/worksheets/") and _cells(archive.read(name)) > MAX_CELLS:
                raise FileFault(TOO_LARGE.format(f"a sheet spans over {MAX_CELLS:,} cells"))
        file.seek(0)
        return fastexcel.read_excel(file.read())


def _cells(sheet: bytes) -> int:
    columns = {b"Z", *re.findall(rb'<c r="([A-Z]{2,3})[0-9]+"[^>/]*>', sheet)}
    width = max(sum((c - 64) * 26**at for at, c in enumerate(name[::-1])) for name in columns)
    last = re.match(rb'<c r="[A-Z]+([0-9]{1,9})', sheet[sheet.rfind(b'<c r="') :][:40])
    return int(width * int(last[1])) if last else 0

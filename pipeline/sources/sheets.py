"""The sheets of a workbook. Where there are several, each is a source: `book.xlsx#March`."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from xml.parsers.expat import ExpatError

from pipeline.sources import ods, xlsx
from pipeline.sources.archives import file_size, open_file
from pipeline.sources.cells import AS_CSV, TOO_LARGE
from pipeline.sources.faults import FileFault
from pipeline.sources.sheet_rows import SheetRows, tidy_rows
from pipeline.words import clipped

SUFFIXES = (".xlsx", ".xlsm", ".ods")
SHEET = re.compile(rf"(?is)(.*?(?:{'|'.join(map(re.escape, SUFFIXES))}))#(.+)")
MAX_UNPACKED_BYTES = 256 << 20
HIDDEN = "passed over a hidden sheet; unhide it to load it"
BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
BAD_XML = (ExpatError, LookupError, ValueError, OverflowError)


def split_sheet(path: Path) -> tuple[Path, str | None]:
    """Return the file that a source is in, and its sheet if it names one."""
    match = SHEET.fullmatch(path.name) if "#" in path.name else None
    return (path.with_name(match[1]), match[2]) if match and not path.exists() else (path, None)


def as_part(sheet: str) -> str:
    """Return a sheet's name as it is written in a source, where a slash would mean a folder."""
    return re.sub(r"[/\\]", "_", sheet)


def sheets_of(path: Path, notices: list[tuple[Path, str]]) -> list[Path]:
    """Return a file's sources: its visible sheets if it has several, or else the file itself.

    Each hidden sheet gets a notice. A workbook that cannot be opened is left for reading to refuse.
    """
    with suppress(FileFault, OSError):
        if not path.name.lower().endswith(SUFFIXES) or not file_size(path):
            return [path]
        with open_file(path) as file, _open_workbook(file) as book:
            if len(book.tabs) > 1:
                parts = {
                    path.with_name(f"{path.name}#{as_part(tab.name)}"): tab for tab in book.tabs
                }
                notices += [(part, HIDDEN) for part, tab in parts.items() if tab.is_hidden]
                return [part for part, tab in parts.items() if not tab.is_hidden]
    return [path]


def read_sheet(file: IO[bytes], sheet: str | None) -> SheetRows:
    """Read the sheet that `split_sheet` names, or else the only visible one. Raises FileFault."""
    with _open_workbook(file) as book:
        has_several = len(book.tabs) > 1
        wanted = [
            index
            for index, tab in enumerate(book.tabs)
            if sheet in (None, as_part(tab.name)) and not (tab.is_hidden and has_several)
        ]
        if len(wanted) != 1:
            raise FileFault("the workbook has several sheets; give it to `pipeline run`, as a file")
        found = tidy_rows(book.sheet(wanted[0]))
    if sheet is None and has_several:  # This is so on standard input.
        found.notices.append(HIDDEN)
    return found


@contextmanager
def _open_workbook(file: IO[bytes]) -> Iterator[xlsx.Book | ods.Book]:
    """Open a workbook of either kind. Damage is a FileFault, here or within the block."""
    from fastexcel import FastExcelError

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                size = f"over {MAX_UNPACKED_BYTES >> 20} MiB once unpacked"
                raise FileFault(TOO_LARGE.format(f"{size}; {AS_CSV}"))
            yield ods.Book(archive) if ods.CONTENT in archive.namelist() else xlsx.Book(archive)
    except (FastExcelError, *BAD_ZIP, *BAD_XML) as error:
        gist = clipped(str(error).partition("\n")[0], 100)
        raise FileFault(f"cannot read the workbook ({gist}); save it again, or as CSV") from None

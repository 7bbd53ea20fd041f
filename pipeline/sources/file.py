"""A source on the disk: its checksum, and whether it changed while it was read."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from pipeline.disk import IsDatabase
from pipeline.sources.archives import as_member, file_size, open_file
from pipeline.sources.faults import FileFault, NotRead
from pipeline.sources.sheets import split_sheet
from pipeline.sources.source import PIECE_SIZE, Source, suffix_of

PARTITION = re.compile(r"(\w[^=]*)=(.*)")  # the name of a folder of Parquet files
NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
CHUNK_BYTES = 1 << 20
NOT_A_FILE = "this is not a regular file; to read a pipe, end it with `| pipeline run -`"
Progress = Callable[[int], None]  # It is called with the number of bytes read so far.


class FileSource(Source):
    def __init__(
        self, file: BufferedReader, path: Path, size: int, piece_size: int, sheet: str | None
    ) -> None:
        member = as_member(path)
        self._stream, self._path = file, member.archive if member else path
        self._as_opened = self._state()
        self.size = size if member else self._as_opened[0][0]
        super().__init__(file, member.name if member else path.name, piece_size)
        self.sheet, self.partition = sheet, _partition(path)

    @property
    def position(self) -> int:
        return self._stream.tell()

    def sha256(self) -> str:
        """Give the checksum. This ends any reading of the text."""
        self._stream.seek(0)
        return _sha256(self._stream, self.size, self.sheet, self.partition)

    def _state(self) -> list[tuple[int, ...]]:
        """Give the file's status by descriptor and by name, which differ on Windows."""
        both = os.fstat(self._stream.fileno()), self._path.stat()
        return [(s.st_size, s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for s in both]

    def check_unchanged(self) -> None:
        if self._state() != self._as_opened:
            raise FileFault(
                "the file changed while it was being read; run again once it is written"
            )


@contextmanager
def open_source(path: Path, piece_size: int = PIECE_SIZE) -> Iterator[FileSource]:
    """Open a source. Raises FileFault, here or within the block, if it cannot be read."""
    try:
        path, sheet = split_sheet(path)
        if (size := file_size(path)) is None:
            raise FileFault(NOT_A_FILE)
        with open_file(path, size) as file:
            yield FileSource(file, path, size, piece_size, sheet)
    except IsDatabase:
        raise NotRead("no hands: this is a DuckDB database; name it with --db") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unreadable(error) from None


def checksum(
    path: Path, size: int | None = None, progress: Progress = lambda _: None
) -> str | None:
    """Give a source's checksum, or None if it cannot be read or has another size."""
    if (found := size_of(path)) is not None and size in (None, found):
        path, sheet = split_sheet(path)
        with suppress(OSError, FileFault), open_file(path, found) as file:
            return _sha256(file, found, sheet, _partition(path), progress)
    return None


def _sha256(
    file: BufferedReader,
    size: int,
    sheet: str | None,
    partition: dict[str, str | None],
    progress: Progress = lambda _: None,
) -> str:
    digest, done = hashlib.sha256(), 0
    while chunk := file.read1(min(size + 1, CHUNK_BYTES)):
        digest.update(chunk)
        progress(done := done + len(chunk))
    if sheet or partition:  # the same bytes, but other hands
        digest.update(ascii((sheet, partition)).encode())
    return digest.hexdigest()


def _partition(path: Path) -> dict[str, str | None]:
    """Return the values that the folders above a Parquet file give its rows."""
    if "=" not in str(path) or suffix_of(path.name) != ".parquet":
        return {}
    if member := as_member(path):
        path = Path(member.name)
    keys = list(takewhile(bool, (PARTITION.fullmatch(up.name) for up in path.parents)))
    values = {unquote(key[1]): unquote(key[2]) for key in reversed(keys) if key}
    return {key: None if value == NO_VALUE else value for key, value in values.items()}


def size_of(path: Path) -> int | None:
    """Give a source's size, or None if it is not a file. A sheet has its workbook's size."""
    try:
        return file_size(split_sheet(path)[0])
    except (OSError, FileFault):
        return None


def on_disk(path: Path) -> Path:
    """Return the file that contains a source: itself, its workbook or its archive."""
    member = as_member(path)
    return member.archive if member else split_sheet(path)[0]


def unreadable(error: OSError) -> FileFault:
    fix = "check its permissions" if isinstance(error, PermissionError) else "repair or remove it"
    return FileFault(f"cannot read it: {error.strerror or error}; {fix}")

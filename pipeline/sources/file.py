"""A source on the disk: its checksum, and whether it changed while it was read."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, RawIOBase
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import unquote

from pipeline.disk import IsDatabase
from pipeline.sources.archives import as_member, file_size, open_file
from pipeline.sources.faults import FileFault, NotRead
from pipeline.sources.sheets import split_sheet
from pipeline.sources.source import PIECE_SIZE, Source, suffix_of

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

PARTITION = re.compile(r"(\w[^=]*)=(.*)")  # the name of a folder of Parquet files
NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
CHUNK_BYTES = 1 << 20
NOT_A_FILE = "this is not a regular file; to read a pipe, end it with `| pipeline run -`"
Progress = Callable[[int], None]  # It is called with the number of bytes read so far.


class _Status(NamedTuple):
    size: int
    inode: int
    modified: int
    changed: int


class FileSource(Source):
    """A file or a zip member, as far as it went when it was opened."""

    def __init__(
        self, file: BufferedReader, path: Path, size: int, piece_size: int, sheet: str | None
    ) -> None:
        member = as_member(path)
        self._opened, self._path = file, member.archive if member else path
        self._as_opened = self._state()
        self._is_member = member is not None
        self._first_sha256: str | None = None  # of a file that may grow
        self.size = size if member else self._as_opened[0].size
        self._stream = file if member else _first_bytes(file, self.size)
        super().__init__(self._stream, member.name if member else path.name, piece_size)
        self.sheet, self.partition = sheet, _partition(path)

    @property
    def position(self) -> int:
        return self._stream.tell()

    def allow_growth(self) -> None:
        """Take the checksum before the reading, so that growth can be told from rewriting."""
        if not self._is_member:
            self._first_sha256 = self._sha256()

    def has_grown(self) -> bool:
        both = zip(self._state(), self._as_opened, strict=True)
        return all(now.inode == then.inode and now.size > then.size for now, then in both)

    def checked_sha256(self) -> str:
        """Give the checksum of what was read, or raise FileFault if that has changed since.

        This ends any reading of the text.
        """
        sha256 = self._first_sha256 or self._sha256()
        if self._state() == self._as_opened:
            return sha256
        if self._first_sha256 and self.has_grown() and self._sha256() == sha256:
            return sha256
        raise FileFault("the file changed while it was being read; run again once it is written")

    def _sha256(self) -> str:
        if not self._is_member:
            self._stream.seek(0, os.SEEK_END)  # This drops buffered bytes, which may be outdated.
        self._stream.seek(0)
        return _sha256(self._stream, self.size, self.sheet, self.partition)

    def _state(self) -> list[_Status]:
        """Give the file's status by descriptor and by name, which differ on Windows."""
        both = os.fstat(self._opened.fileno()), self._path.stat()
        return [_Status(s.st_size, s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for s in both]


def _first_bytes(file: BufferedReader, size: int) -> BufferedReader:
    """Give the first `size` bytes of a file that has just been opened, as a file of their own."""
    return BufferedReader(_FirstBytes(cast(RawIOBase, file.raw), size))


class _FirstBytes(RawIOBase):
    """A file that ends after `size` bytes, however long it becomes."""

    def __init__(self, file: RawIOBase, size: int) -> None:
        self._file, self._size = file, size

    def readinto(self, buffer: "WriteableBuffer") -> int | None:
        left = max(0, self._size - self._file.tell())
        return self._file.readinto(memoryview(buffer)[:left])

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            return self._file.seek(self._size + offset)
        return self._file.seek(offset, whence)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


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


def starts_with(path: Path, size: int, sha256: str) -> bool:
    """Say whether a source's first `size` bytes have this checksum."""
    with suppress(OSError, FileFault), open_file(path) as file:
        return _sha256(_first_bytes(file, size), size, None, {}) == sha256
    return False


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

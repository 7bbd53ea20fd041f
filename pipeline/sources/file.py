"""One input, open: its bytes, its checksum, and whether it changed while it was read."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from io import BufferedReader
from itertools import chain, takewhile
from pathlib import Path
from urllib.parse import unquote

from pipeline.disk import IsDatabase
from pipeline.sources.archives import as_member, file_size, open_file
from pipeline.sources.decode import CHUNK_BYTES, utf8_lines, utf8_whole
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.sheets import split_sheet

PARTITION = re.compile(r"(\w[^=]*)=(.*)")  # the name of a folder of Parquet files
NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
MAGIC_BYTES = 4096
OPENING_BYTES = 1 << 16
NOT_A_FILE = "this is not a regular file; to read a pipe, end it with `| pipeline run -`"
Progress = Callable[[int], None]  # is told the bytes read so far


class Source:
    """A stream of bytes, which need not be seekable. A format may look at `magic` and `opening` to
    see whether it is its own, and then reads `text()`, `whole()` or `seekable()`."""

    def __init__(self, stream: BufferedReader, name: str, chunk_bytes: int = CHUNK_BYTES) -> None:
        self._stream, self._chunk_bytes = stream, chunk_bytes
        self.suffix = suffix_of(name)
        self.sheet: str | None = None
        self.partition: dict[str, str | None] = {}
        self.magic = stream.peek(MAGIC_BYTES)[:MAGIC_BYTES]

    @cached_property
    def _text(self) -> tuple[list[bytes], Iterator[bytes]]:
        pieces, first, size = utf8_lines(self._stream, self._chunk_bytes), [], 0
        while size < OPENING_BYTES and (piece := next(pieces, None)) is not None:
            first.append(piece)
            size += len(piece)
        return first, pieces

    @cached_property
    def opening(self) -> bytes:
        """The start of the text."""
        return b"".join(self._text[0])[:OPENING_BYTES]

    def text(self) -> Iterator[bytes]:
        """UTF-8, in pieces of whole lines that end in a line feed. It can be read once."""
        return chain(*self._text)

    def whole(self, most: int) -> bytes:
        return utf8_whole(self.seekable(), most)

    def seekable(self) -> BufferedReader:
        self._stream.seek(0)
        return self._stream


class FileSource(Source):
    def __init__(
        self, file: BufferedReader, path: Path, size: int, chunk_bytes: int, sheet: str | None
    ) -> None:
        member = as_member(path)
        self._stream, self._path = file, member.archive if member else path
        self._as_opened = self._state()
        self.size = size if member else self._as_opened[0][0]
        super().__init__(file, member.name if member else path.name, chunk_bytes)
        self.sheet, self.partition = sheet, _partition(path)

    @property
    def position(self) -> int:
        return self._stream.tell()

    def sha256(self) -> str:
        """Once it has been read."""
        self._stream.seek(0)
        return _sha256(self._stream, self.size, self.sheet, self.partition)

    def _state(self) -> list[tuple[int, ...]]:
        """By descriptor and by name. Each is compared only with itself: on Windows they differ."""
        both = os.fstat(self._stream.fileno()), self._path.stat()
        return [(s.st_size, s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for s in both]

    def check_unchanged(self) -> None:
        if self._state() != self._as_opened:
            raise FileFault(
                "the file changed while it was being read; run again once it is written"
            )


@contextmanager
def open_source(path: Path, chunk_bytes: int = CHUNK_BYTES) -> Iterator[FileSource]:
    """Raises FileFault, here or within the block, if the file cannot be read."""
    try:
        path, sheet = split_sheet(path)
        if (size := file_size(path)) is None:
            raise FileFault(NOT_A_FILE)
        with open_file(path, size) as file:
            yield FileSource(file, path, size, chunk_bytes, sheet)
    except IsDatabase:
        raise NoHands("no hands: this is a DuckDB database; name it with --db") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unreadable(error) from None


def checksum(
    path: Path, size: int | None = None, progress: Progress = lambda _: None
) -> str | None:
    """As `FileSource.sha256`, with less to set up. None if unreadable, or of another size."""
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
    """The values that the folders above a Parquet file give its rows."""
    if "=" not in str(path) or suffix_of(path.name) != ".parquet":
        return {}
    if member := as_member(path):
        path = Path(member.name)
    keys = list(takewhile(bool, (PARTITION.fullmatch(up.name) for up in path.parents)))
    values = {unquote(key[1]): unquote(key[2]) for key in reversed(keys) if key}
    return {key: None if value == NO_VALUE else value for key, value in values.items()}


def size_of(path: Path) -> int | None:
    """None if it is not a file. A sheet has its workbook's size."""
    try:
        return file_size(split_sheet(path)[0])
    except (OSError, FileFault):
        return None


def on_disk(path: Path) -> Path:
    """The file that holds a source: itself, its workbook or its archive."""
    member = as_member(path)
    return member.archive if member else split_sheet(path)[0]


def suffix_of(name: str) -> str:
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]


def unreadable(error: OSError) -> FileFault:
    fix = "check its permissions" if isinstance(error, PermissionError) else "repair or remove it"
    return FileFault(f"cannot read it: {error.strerror or error}; {fix}")

"""The members of a zip archive. Each is a source, `week.zip#a.txt`, and is read as a stream."""

import errno
import os
import re
import stat
import weakref
import zipfile
import zlib
from collections import Counter
from functools import lru_cache
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.disk import open_input
from pipeline.sources.faults import FileFault
from pipeline.words import clipped

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

ZIP = ".zip"
MARK = re.compile(r"(?i)(?<=\.zip)#")
MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 4 << 30
TAIL_BYTES = (1 << 16) + 128  # holds the records that end an archive, and the longest comment
ENCRYPTED = 1  # a flag
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack in unbounded memory
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
UNPACK = "unpack it, and load the folder"


class Member(NamedTuple):
    archive: Path
    name: str

    @property
    def path(self) -> Path:
        return Path(f"{self.archive}#{self.name}")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(ZIP) and path.is_file()


def as_member(path: Path) -> Member | None:
    """None unless it names something inside an archive that is on the disk."""
    text = path.as_posix()
    for mark in MARK.finditer(text) if "#" in text else ():
        if os.path.isfile(archive := text[: mark.start()]) and not os.path.lexists(path):
            return Member(Path(archive), text[mark.end() :])
    return None


def member_names(archive: Path) -> list[str]:
    """Raises FileFault or OSError, as all here do."""
    return sorted(_opened(archive).members, key=lambda name: name.split("/"))


def file_size(path: Path) -> int | None:
    """Of a file, or of a member once unpacked. None for anything else, such as a pipe."""
    if member := as_member(path):
        return _opened(member.archive).info(member.name).file_size
    status = path.stat()
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def open_file(path: Path, size: int | None = None) -> BufferedReader:
    """A file or a member."""
    if member := as_member(path):
        return BufferedReader(_Stream(_opened(member.archive), member.name))
    return open_input(path, size)


class _Archive:
    def __init__(self, path: Path) -> None:
        self.file = open_input(path)
        weakref.finalize(self, self.file.close)
        try:
            _limit_members(_stated_members(self.file))  # before a long list is read
            self.zip = zipfile.ZipFile(self.file)
        except DAMAGE as error:
            raise _damaged(error) from None
        _limit_members(len(self.zip.infolist()))
        files = [info for info in self.zip.infolist() if not info.filename.endswith(("/", "\\"))]
        if sum(info.file_size for info in files) > MAX_UNPACKED_BYTES:
            size = f"{MAX_UNPACKED_BYTES >> 30} GiB"
            raise FileFault(f"the zip archive is over {size} once unpacked; {UNPACK}")
        if any(info.flag_bits & ENCRYPTED for info in files):
            raise FileFault(f"the zip archive is encrypted; {UNPACK}")
        if any(info.compress_type not in METHODS for info in files):
            raise FileFault(f"the zip archive is packed by a method other than Deflate; {UNPACK}")
        self.members = _by_name(files)

    def info(self, name: str) -> zipfile.ZipInfo:
        if name not in self.members:
            raise FileNotFoundError(errno.ENOENT, "it is not in its archive")
        return self.members[name]


def _opened(path: Path) -> _Archive:
    now = path.stat()
    # A forked worker must not share its parent's place in the file.
    return _cached(path, (os.getpid(), now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns))


@lru_cache(maxsize=4)
def _cached(path: Path, state: tuple[int, ...]) -> _Archive:
    return _Archive(path)


def close_archives() -> None:
    """They stay open from one member to the next, until this is called."""
    _cached.cache_clear()


def _stated_members(file: BufferedReader) -> int:
    """By the record that ends the archive, in its long form if it has one."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
    tail = file.read()
    if (end := tail.rfind(b"PK\5\6")) < 0:
        return 0
    long = tail.rfind(b"PK\6\6", max(0, end - 76), end)
    count = tail[long + 32 : long + 40] if long >= 0 else tail[end + 10 : end + 12]
    return int.from_bytes(count, "little")


def _limit_members(count: int) -> None:
    if count > MAX_MEMBERS:
        raise FileFault(f"the zip archive has over {MAX_MEMBERS:,} members; {UNPACK}")


def _by_name(files: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """No name leads out of the archive, and a second `a.txt` is `a~2.txt`."""
    members, seen = {}, Counter[str]()
    for info in files:
        parts = [part for part in re.split(r"[/\\]", info.filename) if part not in ("", ".", "..")]
        name = first = "/".join(parts) or "_"
        while name in members:
            seen[first] += 1
            name = re.sub(r"(?=(\.[^/]*)?\Z)", f"~{seen[first] + 1}", first, count=1)
        members[name] = info
    return members


def _damaged(error: Exception) -> FileFault:
    gist = clipped(str(error), 100) or "it is cut short"
    return FileFault(f"the zip archive is damaged ({gist}); fetch it again")


class _Stream(RawIOBase):
    """A member's bytes. Damage is a FileFault, whoever is reading."""

    def __init__(self, archive: _Archive, name: str) -> None:
        self._archive = archive  # which is open for as long as it is held
        try:
            self._member = archive.zip.open(archive.info(name))
        except DAMAGE as error:
            raise _damaged(error) from None

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        try:
            data = self._member.read(len(view))
        except DAMAGE as error:
            raise _damaged(error) from None
        view[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        try:
            return self._member.seek(offset, whence)
        except DAMAGE as error:
            raise _damaged(error) from None

    def fileno(self) -> int:
        return self._archive.file.fileno()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

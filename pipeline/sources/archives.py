"""The members of a zip archive. Each is a source, `week.zip#a.txt`, and is read as a stream."""

import errno
import os
import re
import stat
import weakref
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.disk import open_input
from pipeline.sources.faults import FileFault, NotRead
from pipeline.words import clipped

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

ZIP = ".zip"
MARK = re.compile(r"(?i)(?<=\.zip)#")
MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 4 << 30
ENCRYPTED_FLAG, UTF8_FLAG = 1, 1 << 11
# In Shift-JIS, Big5 and GBK, a character's second byte may be a backslash. Dividing the name there
# would hide the member if the rest is empty or starts as a hidden name does.
HALF_CHARACTER = re.compile(r"(?<=[^\x00-\x7f])\\(?=[._~]|$)")
UNPACK_IT = "unpack it, and load the folder"
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack in unbounded memory.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class Member(NamedTuple):
    """A file inside a zip archive."""

    archive: Path
    name: str

    @property
    def path(self) -> Path:
        return Path(f"{self.archive}#{self.name}")


def is_archive(path: Path) -> bool:
    """Say whether the path is a file that is named as a zip archive."""
    return path.name.lower().endswith(ZIP) and path.is_file()


def as_member(path: Path) -> Member | None:
    """Return the member that a path names, or None unless its archive is on the disk."""
    text = path.as_posix()
    for mark in MARK.finditer(text):
        archive, name = text[: mark.start()], text[mark.end() :]
        if os.path.isfile(archive) and not os.path.lexists(path):
            return Member(Path(archive), name)
    return None


def member_names(archive: Path) -> list[str]:
    """List an archive's files in the order of a folder's. Raises FileFault or OSError."""
    return sorted(_opened(archive).members, key=lambda name: name.split("/"))


def require_within_limits(archive: Path, names: list[str]) -> None:
    """Raise FileFault if these members are too many or too large to read."""
    opened = _opened(archive)
    if len(names) > MAX_MEMBERS:
        raise FileFault(f"the zip archive has over {MAX_MEMBERS:,} members; {UNPACK_IT}")
    if sum(opened.info(name).file_size for name in names) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES >> 30} GiB"
        raise FileFault(f"the zip archive is over {limit} once unpacked; {UNPACK_IT}")


def require_readable(archive: Path, names: list[str]) -> None:
    """Raise FileFault if one of these members is encrypted, or packed in a way that is not read."""
    opened = _opened(archive)
    for name in names:
        if reason := _why_unreadable(opened.info(name)):
            raise FileFault(f"the zip archive {reason}, so {name} cannot be read; {UNPACK_IT}")


def file_size(path: Path) -> int | None:
    """Return the size of a file or an unpacked member, or None for a pipe or the like."""
    if member := as_member(path):
        return _opened(member.archive).info(member.name).file_size
    status = path.stat()
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def open_file(path: Path, size: int | None = None) -> BufferedReader:
    """Open a file or a member. Raises FileFault or OSError."""
    if member := as_member(path):
        return BufferedReader(_Stream(_opened(member.archive), member.name))
    return open_input(path, size)


def close_archives() -> None:
    """Close the archives, which otherwise stay open from one member to the next."""
    _cached.cache_clear()


class _Archive:
    """An open archive. It closes when nothing refers to it."""

    def __init__(self, path: Path) -> None:
        self.file = open_input(path)
        weakref.finalize(self, self.file.close)
        # A fault refers to this archive, and Windows would not let its file be replaced meanwhile.
        with _damage_as_fault(), ExitStack() as on_failure:
            on_failure.enter_context(self.file)
            self.zip = zipfile.ZipFile(self.file)
            on_failure.pop_all()
        self.members = _by_name([info for info in self.zip.infolist() if not _is_folder(info)])

    def info(self, name: str) -> zipfile.ZipInfo:
        if name not in self.members:
            raise FileNotFoundError(errno.ENOENT, "it is not in its archive")
        return self.members[name]


def _opened(path: Path) -> _Archive:
    """Return the open archive, since listing it again for each member would be slow."""
    now = path.stat()
    # A forked worker must not share its parent's place in the file.
    return _cached(path, (os.getpid(), now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns))


@lru_cache(maxsize=4)
def _cached(path: Path, state: tuple[int, ...]) -> _Archive:
    return _Archive(path)


def _why_unreadable(info: zipfile.ZipInfo) -> str | None:
    """Say why a member cannot be unpacked here, or return None if it can."""
    if info.flag_bits & ENCRYPTED_FLAG:
        return "is encrypted"
    if info.compress_type not in METHODS:
        return "is packed by a method other than Deflate"
    return None


def _is_folder(info: zipfile.ZipInfo) -> bool:
    """A name that ends in a backslash may be a file's, if that is half of a character."""
    name = info.orig_filename
    return name.endswith("/") or (name.endswith("\\") and not info.file_size)


def _written_name(info: zipfile.ZipInfo) -> str:
    """Give a member's name, with `_` for a backslash that may be half of a character."""
    name = info.orig_filename.partition("\0")[0]  # On Windows, `filename` has lost its backslashes.
    return name if info.flag_bits & UTF8_FLAG else HALF_CHARACTER.sub("_", name)


def _by_name(files: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Name the files so that none leads out of the archive, and a second `a.txt` is `a~2.txt`."""
    members = {}
    repeats = Counter[str]()
    for info in files:
        parts = [
            part for part in re.split(r"[/\\]", _written_name(info)) if part not in ("", ".", "..")
        ]
        name = wanted = "/".join(parts) or "_"
        while name in members:
            repeats[wanted] += 1
            folder, slash, file_name = wanted.rpartition("/")
            stem, dot, suffixes = file_name.partition(".")
            name = f"{folder}{slash}{stem}~{repeats[wanted] + 1}{dot}{suffixes}"
        members[name] = info
    return members


@contextmanager
def _damage_as_fault() -> Iterator[None]:
    """Turn the many errors that a damaged archive can raise into one FileFault."""
    try:
        yield
    except DAMAGE as error:
        gist = clipped(str(error), 100) or "it is cut short"
        raise FileFault(f"the zip archive is damaged ({gist}); fetch it again") from None


class _Stream(RawIOBase):
    """A member's bytes. Damage is a FileFault, whoever is reading."""

    def __init__(self, archive: _Archive, name: str) -> None:
        self._archive = archive  # Holding the archive keeps it open.
        if reason := _why_unreadable(archive.info(name)):
            raise NotRead(f"not read, because its zip archive {reason}; {UNPACK_IT}")
        with _damage_as_fault():
            self._member = archive.zip.open(archive.info(name))

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        with _damage_as_fault():
            data = self._member.read(len(view))
        view[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with _damage_as_fault():
            return self._member.seek(offset, whence)

    def fileno(self) -> int:
        return self._archive.file.fileno()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

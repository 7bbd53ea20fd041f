"""Open users' files without ever opening a database that this process holds.

DuckDB guards a database with a POSIX lock, and closing any descriptor of a file drops all of the
process's locks on it. One look at its first bytes would let a second writer in.
"""

import os
import shutil
import stat
import threading
from contextlib import suppress
from io import BufferedReader, FileIO
from pathlib import Path

PathLike = str | os.PathLike[str]

# Held while a database is opened or closed, and while a file that may be one is looked at.
OPENING = threading.RLock()
MAGIC, MAGIC_AT = b"DUCK", 8
PAGE_BYTES = 4096  # a database is a whole number of these
COPY_BYTES = 1 << 20


class IsDatabase(OSError):
    def __init__(self) -> None:
        super().__init__(None, "it is a DuckDB database")


def _own_descriptors(status: os.stat_result) -> list[int]:
    """List this process's descriptors of a file. Windows lists none, and needs no care."""
    for folder in ("/proc/self/fd", "/dev/fd") if os.name == "posix" else ():
        with suppress(OSError):
            return [fd for fd in map(int, os.listdir(folder)) if _is_open_on(fd, status)]
    return []


def _is_open_on(descriptor: int, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), status)
    except OSError:
        return False


def is_held(status: os.stat_result) -> bool:
    """Say whether DuckDB may have the file open here. A descriptor of flock(1) does not count."""

    def belongs_to_flock(descriptor: int) -> bool:
        about = Path(f"/proc/self/fdinfo/{descriptor}")
        return about.exists() and " FLOCK " in about.read_text()

    return not all(map(belongs_to_flock, _own_descriptors(status)))


def is_database(path: PathLike) -> bool:
    """Say whether a file is a DuckDB database, by its first bytes.

    If this process has the file open, they are read through that descriptor.
    """
    with OPENING:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return False
        for descriptor in _own_descriptors(status):
            if _can_read(descriptor):
                return os.pread(descriptor, len(MAGIC), MAGIC_AT) == MAGIC
        with open(path, "rb") as file:
            return file.read(MAGIC_AT + len(MAGIC))[MAGIC_AT:] == MAGIC


def copy_database(path: Path, copy: Path) -> None:
    """Copy a database that this process has open, through the descriptor that holds its lock."""
    with OPENING:
        for descriptor in _own_descriptors(path.stat()):
            if _can_read(descriptor):
                with copy.open("wb") as file:
                    while chunk := os.pread(descriptor, COPY_BYTES, file.tell()):
                        file.write(chunk)
                return
        shutil.copyfile(path, copy)  # Windows has no such descriptor, and keeps the lock anyway.


def _can_read(descriptor: int) -> bool:
    """Tell whether a descriptor is open for reading, as DuckDB's are."""
    with suppress(OSError):
        os.pread(descriptor, 1, 0)
        return True
    return False


def open_input(path: Path, size: int | None = None) -> BufferedReader:
    """Open a file that a user has named. Raises OSError, which may be IsDatabase."""
    if (size or path.stat().st_size) % PAGE_BYTES == 0 and is_database(path):
        raise IsDatabase
    return BufferedReader(FileIO(path))


def real_path(path: PathLike, listings: dict[Path, set[str]] | None = None) -> Path:
    """Return a file's one name: links resolved, and each part spelt as its folder lists it.

    A disk that ignores case opens `Week1/a.txt` as `week1/A.TXT` too. `listings` is a cache.
    """
    listings = {} if listings is None else listings
    root, *names = Path(os.path.realpath(path)).parts
    found = Path(root)
    for name in names:
        with suppress(OSError):
            if found not in listings:
                listings[found] = set(os.listdir(found))
            if name not in listings[found]:
                name = _as_listed(found, name, listings[found])
        found /= name
    return found


def _as_listed(folder: Path, name: str, listed: set[str]) -> str:
    status = os.lstat(folder / name)
    same = [entry for entry in listed if os.path.samestat(os.lstat(folder / entry), status)]
    return min(same, key=lambda entry: (entry.casefold() != name.casefold(), entry), default=name)


def with_home(path: PathLike) -> str:
    """Expand a leading `~`. On Windows, Python would take any `~name.txt` for a user's folder."""
    text = os.fspath(path)
    is_home = os.name != "nt" or Path(text).parts[:1] == ("~",)
    return os.path.expanduser(text) if is_home else text


def as_utf8(path: PathLike) -> str:
    """Spell a path as DuckDB takes it, whatever the locale. Return "" if that is impossible."""
    try:
        return os.fsencode(path).decode()
    except UnicodeError:
        return ""

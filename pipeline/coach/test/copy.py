"""A temporary copy of some folders, which can be put back as it was after a program has run."""

import os
import shutil
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pipeline.errors import UsageError
from pipeline.words import quoted

MAX_FILES = 50_000
MAX_BYTES = 2 << 30


class Copy:
    """A copy keeps each file under its whole path: /home/ann/a is at TEMPORARY/home/ann/a.

    What the user's links lead to is copied too, so every link can lead to a place in the copy.
    """

    def __init__(self, folders: Iterable[Path], temporary: Path) -> None:
        self.temporary = temporary
        self.originals = {self.place(path): path for path in _listed(folders, temporary)}
        self.stamps: dict[Path, tuple[int, ...]] = {}  # of what is as it was copied

    def place(self, original: Path) -> Path:
        """Return where an absolute path lies in the copy."""
        drive = "".join(filter(str.isalnum, original.drive))
        return self.temporary.joinpath(drive, *original.parts[1:])

    def refresh(self) -> None:
        """Remove what is new or changed in the copy, and copy what is missing."""
        self.stamps = dict(self._keep_unchanged(self.temporary))
        for place in sorted(self.originals.keys() - self.stamps.keys()):
            # A file that is gone, or not ours to read, would be missing for the program too.
            with suppress(FileNotFoundError, PermissionError):
                self._copy(self.originals[place], place)
                self.stamps[place] = _stamp(place)

    def _keep_unchanged(self, folder: Path) -> Iterator[tuple[Path, tuple[int, ...]]]:
        """Yield each unchanged path below a folder with its stamp, and remove all others."""
        for place in list(folder.iterdir()):
            stamp = _stamp(place)
            is_folder = stat.S_ISDIR(stamp[0])
            if stamp == self.stamps.get(place):
                yield place, stamp
                if is_folder:
                    yield from self._keep_unchanged(place)
            elif is_folder:
                place.chmod(0o700)
                yield from self._keep_unchanged(place)
                with suppress(OSError):  # It stays if it leads to something that was copied.
                    place.rmdir()
            else:
                place.unlink()

    def _copy(self, original: Path, place: Path) -> None:
        place.parent.mkdir(parents=True, exist_ok=True)
        if _is_link(original):
            target = os.path.relpath(self.place(real(original)), place.parent)
            place.symlink_to(target, target_is_directory=original.is_dir())
        elif original.is_dir():
            place.mkdir(exist_ok=True)
        else:
            shutil.copy2(original, place)  # It keeps the time, so a built project stays built.


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def is_environment(folder: Path) -> bool:
    """Say whether a folder is a Python environment, which works only where it was made."""
    return any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))


def _is_link(path: Path) -> bool:
    """On Windows only an administrator may make a link, so what it leads to takes its place."""
    return os.name != "nt" and os.path.islink(path)


def _stamp(path: Path) -> tuple[int, ...]:
    """Return numbers that change when a file or a link is written, or a folder is replaced."""
    status = path.lstat()
    if stat.S_ISDIR(status.st_mode):
        return (status.st_mode,)
    return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _listed(folders: Iterable[Path], temporary: Path) -> set[Path]:
    """List all that the folders hold or link to, or raise UsageError if that is over the limit."""
    found, files, sizes = set[Path](), Counter[Path](), Counter[Path]()
    # Each path comes with the entry of a first folder that led to it, for the error to name.
    waiting = [(entry, entry) for folder in folders for entry in _entries(folder)]
    while waiting:
        path, entry = waiting.pop()
        if path in found or path == temporary or is_environment(path):
            continue
        if _is_link(path):
            waiting.append((real(path), entry))
        elif os.path.isdir(path):
            waiting += [(each, entry) for each in _entries(path)]
        elif os.path.isfile(path):
            sizes[entry if entry != path else path.parent] += path.stat().st_size
        else:
            continue
        found.add(path)
        files[entry if entry != path else path.parent] += 1
        if len(found) > MAX_FILES:
            raise _too_large(f"{MAX_FILES:,} files", files)
    if sizes.total() > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES >> 30} GiB", sizes)
    return found


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _too_large(limit: str, shares: Counter[Path]) -> UsageError:
    largest = os.path.relpath(shares.most_common(1)[0][0])
    return UsageError(
        f"--input: the program runs in a copy of this folder, which would hold over {limit}, with "
        f"the largest part in {quoted(largest)}; start in a folder that holds only the program "
        "and its input, or leave out --input and let the program read standard input"
    )

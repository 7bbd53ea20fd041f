"""A temporary copy of the current folder, for a program that opens a file of a fixed name."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import UsageError
from pipeline.words import quoted


class Size(NamedTuple):
    files: int
    bytes: int


MAX_FOLDER = Size(200, 8 << 20)  # a larger one is linked
MAX_COPIED = Size(1000, 64 << 20)  # for each run; the rest is linked


class Folder:
    """A folder plans once what to copy, and makes a fresh copy for each run."""

    def __init__(self, path: str, command: Sequence[str]) -> None:
        self.root, self.path = Path.cwd(), path
        case = self._inside(path)
        if case is None:
            raise UsageError(
                f"--input: {quoted(path)} is outside the current folder; "
                "run pipeline in a folder that holds both it and the program"
            )
        if not _can_be_a_file(case):
            raise UsageError(
                f"--input: {quoted(path)} is a folder, or lies under a file; "
                "name the file that the program opens, such as input.txt"
            )
        words = {piece for word in command for piece in (word, *re.split(r"[\s=]", word))}
        scripts = {
            script
            for word in filter(os.path.isfile, words)
            for script in self._names(word)
            if not any(map(_is_environment, script.parents[:-1]))
        }
        beside = [script.parent / case for script in scripts]
        self.cases = {
            name for each in filter(_can_be_a_file, [case, *beside]) for name in self._names(each)
        }
        self.folders = {folder for file in self.cases | scripts for folder in file.parents}
        self.copies = [script for script in scripts if not script.is_symlink()]
        self.links: dict[Path, Path] = {}  # a relative target is in the copy
        self._plan(case)

    def _inside(self, path: str | Path) -> Path | None:
        """Return a path from the current folder, or None if it is outside.

        Links are allowed for.
        """
        whole = Path(os.path.abspath(path))
        for start in reversed([whole, *whole.parents]):
            if _real(start) == self.root:
                return whole.relative_to(start)
        return None

    def _names(self, path: str | Path) -> set[Path]:
        """Return the names by which a file may be opened: as given, and where its links lead."""
        return {name for name in (self._inside(path), self._inside(_real(path))) if name}

    def _plan(self, case: Path) -> None:
        """Decide what to copy: the folders on the way to a case or a script, then small things."""
        settled = self.folders | self.cases | set(self.copies)
        entries = [each for folder in self.folders for each in _entries(folder)]
        wanted = []
        for entry in set(entries) - settled:
            self.links[entry] = self.root / entry
            if contents := _contents(entry):
                wanted.append((os.path.isdir(entry), _size(contents), entry, contents))
        files = size = 0
        for _, more, entry, contents in sorted(wanted):
            if files + more.files > MAX_COPIED.files or size + more.bytes > MAX_COPIED.bytes:
                continue
            files, size = files + more.files, size + more.bytes
            del self.links[entry]
            for each in contents:
                if _is_linked(each):
                    self.links[each] = self.root / each
                elif os.path.isdir(each):
                    self.folders.add(each)
                else:
                    self.copies.append(each)
        for link in filter(os.path.islink, self.links):
            target = _real(link)
            self.links[link] = case if target == _real(case) else self._inside(target) or target

    def fill(self, temporary: Path, case: bytes) -> Path:
        """Make the copy, with the case in it, and return its path.

        The case is written while there is no link yet, so it cannot reach a file of the user.
        """
        copy = temporary / "copy" / self.root.name
        for folder in self.folders:
            (copy / folder).mkdir(parents=True, exist_ok=True)
        for file in self.copies:
            with suppress(OSError):  # gone, or not ours to read
                shutil.copy2(file, copy / file)
        for file in self.cases:
            (copy / file).unlink(missing_ok=True)
            (copy / file).write_bytes(case)
        for link, target in self.links.items():
            with suppress(FileExistsError):
                (copy / link).symlink_to(copy / target)
        return copy

    def moved(self, word: str, copy: Path) -> str:
        """Rewrite a word of the command so that its paths lead into the copy."""
        if os.path.lexists(word) and (os.path.isabs(word) or word.startswith(os.pardir)):
            inside = self._inside(word)
            return os.path.abspath(word) if inside is None else str(copy / inside)
        here = rf"(?<![^\s='\"]){re.escape(str(self.root))}(?=/)"
        return re.sub(here, lambda _: str(copy), word)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _can_be_a_file(path: Path) -> bool:
    return not os.path.isdir(path) and not any(map(os.path.isfile, path.parents))


def _is_environment(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")


def _is_linked(path: Path) -> bool:
    if os.path.islink(path):
        return True
    if os.path.isdir(path):
        return path.name.startswith(".") or _is_environment(path)
    return not os.path.isfile(path)


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _walk(path: Path) -> Iterator[Path]:
    yield path
    if not _is_linked(path):
        for entry in _entries(path):
            yield from _walk(entry)


def _contents(path: Path) -> list[Path]:
    """List a file, or a folder and all that is in it. A large folder gives nothing."""
    found = []
    for each in _walk(path):
        found.append(each)
        if len(found) > MAX_FOLDER.files + 1:
            return []
    return [] if os.path.isdir(path) and _size(found).bytes > MAX_FOLDER.bytes else found


def _size(paths: list[Path]) -> Size:
    total = 0
    for path in paths:
        with suppress(OSError):
            total += path.lstat().st_size
    return Size(len(paths), total)

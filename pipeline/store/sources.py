"""A file's name in the database, and finding stored files again after they have moved."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from pipeline import disk

# A byte that is not UTF-8 is spelt \xe9. Where a name has such text, its backslash is spelt \x5c.
ESCAPE = re.compile(rb"\\x(5c|[89a-f][0-9a-f])")


def source_name(path: Path, home: Path) -> str:
    """`home` is the database's folder."""
    name = (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
    return ESCAPE.sub(rb"\\x5cx\1", os.fsencode(name)).decode(errors="backslashreplace")


def source_path(source: str, home: Path) -> Path:
    return home / os.fsdecode(ESCAPE.sub(lambda x: bytes.fromhex(x[1].decode()), source.encode()))


class Content(NamedTuple):
    size: int | None
    sha256: str | None


def whereabouts(sources: Iterable[str], home: Path) -> dict[str, str | None]:
    """The name that each stored file goes by today, or None if it has left the disk."""
    listings: dict[Path, set[str]] = {}

    def today(source: str) -> str | None:
        path = source_path(source, home)
        try:
            is_there = stat.S_ISREG(path.stat().st_mode)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:  # we may not look, so it may well be there
            return source
        return source_name(disk.real_path(path, listings), home) if is_there else None

    return {source: today(source) for source in sources}


def find_moves(
    absent: Mapping[str, str | None],
    stored: Mapping[str, Content],
    sizes: Mapping[str, int | None],
    sha256_of: Callable[[str], str | None],
) -> dict[str, str]:
    """From a stored file's old name to its name in this run.

    `absent` has the whereabouts of the stored files that the run does not name, and `sizes` has
    the files that it does. A file has moved if its old name now leads to one of those, as through
    a link, or if it has left its place and one of those has newly got its content.
    """
    moves = {old: new for old, new in absent.items() if new is not None and new in sizes}
    left: dict[int | None, dict[str | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    for old, new in absent.items():
        if new is None and stored[old].sha256:
            left[stored[old].size][stored[old].sha256].append(old)
    taken = set(moves.values())
    for new, size in sizes.items():
        if size in left and new not in taken:
            sha256 = sha256_of(new)
            if (twins := left[size][sha256]) and stored.get(new) != (size, sha256):
                moves[old := _most_alike(twins, new)] = new
                twins.remove(old)
    return moves


def _most_alike(names: list[str], name: str) -> str:
    """Of identical files, `week1/b.txt` is the one that became `week-1/b.txt`."""
    return max(names, key=lambda each: PurePath(each).name == PurePath(name).name)

"""A file's name in the database, and the way back from that name to the file."""

import os
import re
from pathlib import Path

from pipeline.disk import real_path, with_home

# A byte that is not UTF-8 is spelt \xe9. Where a name has such text, its backslash is spelt \x5c.
ESCAPE = re.compile(rb"\\x(5c|[89a-f][0-9a-f])")


def source_name(path: Path, home: Path | None = None) -> str:
    """Relative to `home`, the database's folder, when below it."""
    name = path.as_posix()
    if home:
        name = f"{name}/".removeprefix(home.as_posix().rstrip("/") + "/").removesuffix("/") or "."
    return ESCAPE.sub(rb"\\x5cx\1", os.fsencode(name)).decode(errors="backslashreplace")


def given_source(path: str, home: Path) -> str:
    """Give the source's name for a path that the user wrote, which need not exist any more."""
    return source_name(real_path(with_home(path)), home)


def source_path(source: str, home: Path) -> Path:
    return home / os.fsdecode(ESCAPE.sub(lambda x: bytes.fromhex(x[1].decode()), source.encode()))

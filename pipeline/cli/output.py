"""Write to the file that -o names: whole or not at all, and never over a database."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pipeline import console, disk, interrupts
from pipeline.errors import PipelineError, UsageError

STDOUT = Path("-")
DESCRIPTOR = re.compile(r"/(dev|proc/(self|[0-9]+)(/task/[0-9]+)?)/fd/(?P<number>[0-9]+)")
DATABASES_OWN = re.compile(r"(?i)\.wal(\.checkpoint|\.recovery)?$|\.tmp$")


def is_stdout(path: Path) -> bool:
    return path == STDOUT or _descriptor(path) == 1


def save(pieces: Iterable[str], path: Path) -> None:
    if is_stdout(path):
        console.write(pieces)
        return
    with _reporting(path), ExitStack() as stack:
        file = _stream(path) or stack.enter_context(replacing(path)).open("wb")
        stack.enter_context(file)
        if path.suffix.lower() == ".gz":
            import gzip

            # With no name or time in it, the same result makes the same file.
            zipped = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
            zipped.writelines(piece.encode() for piece in pieces)
        else:
            file.writelines(piece.encode() for piece in pieces)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft file to write, which becomes `path` only once it is whole."""
    with _reporting(path):
        target, stream = Path(os.path.realpath(path)), _stream(path)
        folder = Path(tempfile.gettempdir()) if stream else target.parent
        draft = folder / f".pipeline.{os.getpid()}.{os.urandom(4).hex()}.tmp"
        interrupts.state.drafts += (draft,)
        try:
            draft.touch()
            yield draft
            if stream:
                with stream, draft.open("rb") as whole:
                    shutil.copyfileobj(whole, stream)
            else:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _stream(path: Path) -> BinaryIO | None:
    """Open `path` if it cannot be replaced: a device, a pipe, or such as /dev/stderr."""
    _protect_databases(path)
    if (number := _descriptor(path)) is not None:
        # Opening it by name would empty a file that the shell opened with >>.
        return os.fdopen(os.dup(number), "wb")
    return path.open("wb") if path.exists() and not path.is_file() else None


def _descriptor(path: Path) -> int | None:
    for _ in range(40):  # links in a row, as the system allows
        path = Path(os.path.realpath(path.parent), path.name)
        if found := DESCRIPTOR.fullmatch(path.as_posix()):
            return int(found["number"])
        if not os.path.islink(path):
            break
        path = path.parent / os.readlink(path)
    return None


def _protect_databases(path: Path) -> None:
    """Refuse to write over a database, or over its log or spill folder, which have runs in them."""
    target = Path(os.path.realpath(path))
    if target.is_file() and disk.is_database(target):
        raise UsageError(f"{path} is a DuckDB database; choose another -o")
    for own in (target, target.parent):
        database = DATABASES_OWN.sub("", str(own))
        if database != str(own) and os.path.isfile(database) and disk.is_database(database):
            raise UsageError(f"{path} belongs to the database {database}; choose another -o")


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # whoever reads it has had enough
        pass
    except OSError as error:
        raise PipelineError(f"cannot write {path}: {error.strerror or error}; check -o") from None

"""Results go to stdout; notices and errors go to stderr."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from pipeline.errors import PipelineError, UsageError
from pipeline.report.text import harmless
from pipeline.store import is_database

STDOUT = Path("-")
COLOURS = {"strong": "1", "faint": "2", "error": "1;31", "good": "1;32", "warning": "33"}


def is_styled(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def style(text: str, look: str, stream: TextIO | None = None) -> str:
    return f"\x1b[{COLOURS[look]}m{text}\x1b[0m" if is_styled(stream or sys.stdout) else text


def write(pieces: Iterable[str]) -> None:
    """When whoever reads stdout has had enough, that is no fault."""
    try:
        for piece in pieces:
            sys.stdout.write(piece)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(lines: Iterable[str]) -> None:
    write(f"{line}\n" for line in lines)


def notify(message: str) -> None:
    _to_stderr("note:", "warning", message)


def complain(message: str) -> None:
    _to_stderr("error:", "error", message)


def _to_stderr(label: str, look: str, message: str) -> None:
    text = harmless(message, keep="\n\t").replace("\n", "\n" + " " * (len(label) + 1))
    with suppress(BrokenPipeError):
        print(style(label, look, sys.stderr), text, file=sys.stderr, flush=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write that becomes `path` only once it is whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():
            yield path
            return
        if path.exists() and is_database(path):
            raise UsageError(f"{path} is a DuckDB database; choose another -o")
        draft.touch()
        yield draft
        draft.replace(target)
    except OSError as error:
        raise PipelineError(f"cannot write {path}: {error.strerror or error}; check -o") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save(pieces: Iterable[str], path: Path) -> None:
    if path == STDOUT:
        write(pieces)
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)

"""Results go to stdout; notices and errors go to stderr."""

import errno
import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from pipeline.report.text import harmless

COLOURS = {"strong": "1", "faint": "2", "error": "1;31", "good": "1;32", "warning": "33"}
COLOURS |= {"s": "1", "h": "1;31", "d": "1;34", "c": "1;32"}  # the suits of a four-colour deck


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes, and never fail on a letter that a terminal lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_styled(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console would print the codes. Windows Terminal and its like name themselves.
    return os.name != "nt" or any(map(os.environ.get, ("WT_SESSION", "TERM_PROGRAM", "TERM")))


def style(text: str, look: str, stream: TextIO | None = None) -> str:
    return f"\x1b[{COLOURS[look]}m{text}\x1b[0m" if is_styled(stream or sys.stdout) else text


def card(name: str) -> str:
    """Such as `Ah`, in the colour of its suit."""
    return style(name, name[-1])


def write(pieces: Iterable[str]) -> None:
    """When whoever reads stdout has had enough, that is no fault."""
    try:
        for piece in pieces:
            sys.stdout.write(piece)
        sys.stdout.flush()
    except OSError as error:
        _abandon(sys.stdout)
        # Windows reports a closed pipe as an invalid argument.
        if error.errno != errno.EPIPE and (os.name, error.errno) != ("nt", errno.EINVAL):
            raise


def say(lines: Iterable[str]) -> None:
    write(f"{line}\n" for line in lines)


def notify(message: str) -> None:
    _to_stderr("note:", "warning", message)


def complain(message: str) -> None:
    _to_stderr("error:", "error", message)


def _to_stderr(label: str, look: str, message: str) -> None:
    text = harmless(message, keep="\n\t").replace("\n", "\n" + " " * (len(label) + 1))
    try:
        print(style(label, look, sys.stderr), text, file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Send the rest of a broken stream nowhere, or Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

"""From the bytes of a file to pieces of whole lines, in bounded memory."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import IO, cast

import chardet

from pipeline.sources.faults import FileFault
from pipeline.words import CUT_MARK

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SAMPLE_BYTES = 1 << 16
MAX_LINE = 1 << 16
TOO_LONG = "the line is longer than 64 KiB; expected one hand or one deal a line"
LONG_LINE = re.compile(rf"\n([^\n]{{100}})[^\n]{{{MAX_LINE - 99},}}+")
GZIP = b"\x1f\x8b"


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """Give a file's bytes from the start, unpacked if they are gzipped."""
    file.seek(0)
    is_packed = file.read(len(GZIP)) == GZIP
    file.seek(0)
    try:
        yield cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileFault(f"the gzip data is damaged ({error}); fetch the file again") from None


def encoding_of(file: IO[bytes]) -> str:
    """Name a file's encoding, by the first stretch of it that is not plain ASCII."""
    with unpacked(file) as data:
        stretches = iter(lambda: data.read(SAMPLE_BYTES), b"")
        sample = next((each for each in stretches if not each.isascii() or b"\0" in each), b"")
    found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


class _Decoded(TextIOWrapper):
    def close(self) -> None:
        """Leave the file open, because it is read more than once."""


@contextmanager
def decoded(file: IO[bytes], encoding: str) -> Iterator[TextIOWrapper]:
    """Give a file's text from the start, with every line ending in a line feed."""
    with unpacked(file) as data:
        yield _Decoded(data, encoding, errors="replace")


def whole_lines(text: IO[str], size: int) -> Iterator[str]:
    """Give pieces of about this size. A line that is too long is cut, and ends in CUT_MARK."""
    while piece := text.read(size):
        piece += (rest := text.readline(MAX_LINE + 1))
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        if _may_have_long_line(piece):
            piece = LONG_LINE.sub(rf"\n\1{CUT_MARK}", "\n" + piece)[1:]
        yield piece if piece.endswith("\n") else piece + "\n"


def _may_have_long_line(piece: str) -> bool:
    """A line that is too long covers at least one whole stretch of half the limit."""
    half = MAX_LINE // 2
    return any(piece.find("\n", at, at + half) < 0 for at in range(0, len(piece) - half, half))

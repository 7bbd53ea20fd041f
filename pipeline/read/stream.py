"""From the bytes of a file to blocks of whole UTF-8 lines, in bounded memory."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import IO, Self

import numpy as np

from pipeline.cards import Ints, Mask
from pipeline.read.faults import Faults, FileFault
from pipeline.read.text import Spans, Text

CHUNK_BYTES = 1 << 20
MOST_LINE = 1 << 16
CUT = "\uffff".encode()  # ends what is left of a line that was too long
TOO_LONG = "the line is longer than 64 KiB; expected one hand or one deal a line"
BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Block:
    """Whole lines, each ending in a line feed, and the numbers that an editor shows for them."""

    def __init__(self, data: bytes, lines: Ints | int) -> None:
        self.data = data
        self.ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        self.lines = np.arange(lines, lines + len(self.ends)) if isinstance(lines, int) else lines

    @classmethod
    def join(cls, blocks: Iterable[Self]) -> Self:
        blocks = list(blocks)
        if len(blocks) == 1:
            return blocks[0]
        data = b"".join(block.data for block in blocks)
        return cls(data, np.concatenate([block.lines for block in blocks]))

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def spans(self) -> Spans:
        return Spans(Text(self.data), np.concatenate([[0], self.ends + 1])[:-1], self.ends)

    def part(self, start: int, stop: int | None = None) -> "Block":
        """By index, not by line number."""
        stop = len(self) if stop is None else min(stop, len(self))
        if (start, stop) == (0, len(self)):
            return self
        first, last = (int(self.ends[at - 1]) + 1 if at else 0 for at in (start, stop))
        return Block(self.data[first:last], self.lines[start:stop])


def row_faults(rows: Spans, lines: Ints) -> Faults:
    """A fresh list of faults for these rows, with any that were cut already on it."""
    faults = Faults(lines, lambda row: rows.string(row).replace(CUT.decode(), "..."))
    if CUT[:1] in rows.text.data and CUT in rows.text.data:
        data = np.frombuffer(rows.text.data, np.uint8)
        cut: Mask = (data[:-2] == CUT[0]) & (data[1:-1] == CUT[1]) & (data[2:] == CUT[2])
        at = np.flatnonzero(cut)
        faults.add(at.searchsorted(rows.ends) > at.searchsorted(rows.starts), lambda _: TOO_LONG)
    return faults


def blocks(file: IO[bytes], chunk_bytes: int) -> Iterator[Block]:
    return numbered(map(_as_utf8, whole_lines(_line_feeds(_decoded(_chunks(file, chunk_bytes))))))


def numbered(pieces: Iterable[bytes]) -> Iterator[Block]:
    line = 1
    for data in pieces:
        block = Block(data, line)
        line += len(block)
        yield block


def _chunks(file: IO[bytes], size: int) -> Iterator[bytes]:
    zipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    source = gzip.GzipFile(fileobj=file) if zipped else file
    try:
        yield source.read(max(size, 4))
        yield from iter(partial(source.read, size), b"")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileFault(f"the gzip data is damaged ({error}); fetch the file again") from None


def _decoded(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks)
    encoding = next((name for bom, name in BOMS.items() if first.startswith(bom)), None)
    zeros = [byte == 0 for byte in first[:4]]
    if not encoding and zeros in ([False, True] * 2, [True, False] * 2):
        encoding = "utf-16-be" if zeros[0] else "utf-16-le"
    if not encoding:
        return chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
    return map(str.encode, codecs.iterdecode(chain([first], chunks), encoding, "replace"))


def _line_feeds(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """CRLF and CR become LF, even where a chunk ends between the two."""
    after_return = False
    for chunk in filter(None, chunks):
        skip, after_return = after_return and chunk.startswith(b"\n"), chunk.endswith(b"\r")
        chunk = chunk[skip:]
        if b"\r" in chunk:
            data = np.frombuffer(chunk, np.uint8)
            returns = data == ord("\r")
            if after_return + np.count_nonzero(returns[:-1] & (data[1:] == ord("\n"))) == (
                np.count_nonzero(returns)
            ):
                chunk = chunk.translate(None, b"\r") + b"\n" * after_return
            else:
                chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk


def whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            yield _cut_long_lines(rest + chunk[:end])
            rest = b""
        rest += chunk[end : end + MOST_LINE + 1 - len(rest)]
    if rest:
        yield _cut_long_lines(rest + b"\n")


def _cut_long_lines(data: bytes) -> bytes:
    kept, done, at = [], 0, 0
    while len(data) - at > MOST_LINE:
        end = data.rfind(b"\n", at, at + MOST_LINE + 1)
        if end < 0:
            start = data[at : at + 100].decode("ascii", "ignore").replace('"', "")
            kept += [data[done:at], start.encode(), CUT]
            end = done = data.index(b"\n", at)
        at = end + 1
    return b"".join([*kept, data[done:]]) if kept else data


def _as_utf8(data: bytes) -> bytes:
    """A line that is not UTF-8 is Windows-1252."""
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError:
        if data.count(b"\n") > 1:
            return b"".join(map(_as_utf8, data.splitlines(keepends=True)))
        return CUT.join(part.decode("cp1252", "replace").encode() for part in data.split(CUT))
    return data

"""From the bytes of a file to whole UTF-8 lines, in bounded memory."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import chain

import numpy as np

from pipeline.read.faults import FileFault

CHUNK_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 16
CUT = "\uffff".encode()  # ends what is left of a line that was too long
GZIP = b"\x1f\x8b"
BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def utf8_lines(file: BufferedReader, chunk_bytes: int) -> Iterator[bytes]:
    """Pieces of whole lines, each ending in a line feed. The file is read once, front to back."""
    return map(_as_utf8, _whole_lines(_line_feeds(_decoded(_chunks(file, chunk_bytes)))))


def utf8_whole(file: BufferedReader, most: int) -> bytes:
    """With lines of any length. It stops soon after `most` bytes."""
    data = bytearray()
    for chunk in _line_feeds(_decoded(_chunks(file, CHUNK_BYTES))):
        data += chunk
        if len(data) >= most:
            return bytes(data)
    return _as_utf8(bytes(data))


def _chunks(file: BufferedReader, size: int) -> Iterator[bytes]:
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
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


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            yield _cut_long_lines(rest + chunk[:end])
            rest = b""
        rest += chunk[end : end + MAX_LINE_BYTES + 1 - len(rest)]
    if rest:
        yield _cut_long_lines(rest + b"\n")


def _cut_long_lines(data: bytes) -> bytes:
    kept, done, at = [], 0, 0
    while len(data) - at > MAX_LINE_BYTES:
        end = data.rfind(b"\n", at, at + MAX_LINE_BYTES + 1)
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

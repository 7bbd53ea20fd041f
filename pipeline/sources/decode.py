"""From the bytes of a file to whole UTF-8 lines, in bounded memory."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper

from pipeline.sources.faults import FileFault
from pipeline.words import CUT_MARK

CHUNK_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 16
CUT = CUT_MARK.encode()
GZIP = b"\x1f\x8b"
OR_WINDOWS_1252 = "pipeline.windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(OR_WINDOWS_1252, _as_windows_1252)


def utf8_lines(file: BufferedReader, chunk_bytes: int) -> Iterator[bytes]:
    """Pieces of whole lines, each ending in a line feed. The file is read once, front to back."""
    with _as_text(file) as text:
        while piece := text.read(chunk_bytes):
            piece += (rest := text.readline(MAX_LINE_BYTES + 1))
            while rest and not rest.endswith("\n"):  # pass over the rest of a long line
                rest = text.readline(MAX_LINE_BYTES)
            yield _cut_long_lines((piece if piece.endswith("\n") else piece + "\n").encode())


def utf8_whole(file: BufferedReader, most: int) -> bytes:
    """With lines of any length. It stops soon after `most` bytes."""
    data = bytearray()
    with _as_text(file) as text:
        while len(data) < most and (piece := text.read(CHUNK_BYTES)):
            data += piece.encode()
    return bytes(data)


class _Text(TextIOWrapper):
    def close(self) -> None:
        """The file stays open, for its checksum."""


@contextmanager
def _as_text(file: BufferedReader) -> Iterator[TextIOWrapper]:
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
    try:
        encoding = _encoding(source.peek(4)[:4])
        yield _Text(source, encoding, OR_WINDOWS_1252 if encoding == "utf-8-sig" else "replace")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileFault(f"the gzip data is damaged ({error}); fetch the file again") from None


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    # With no BOM, UTF-16 shows by the zero in every other byte.
    by_zeros: dict[tuple[int, ...], str] = {(1, 3): "utf-16-le", (0, 2): "utf-16-be"}
    return by_zeros.get(tuple(at for at, byte in enumerate(start) if not byte), "utf-8-sig")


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

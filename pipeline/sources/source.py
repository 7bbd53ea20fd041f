"""One input, as text in numbered lines."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import IO, NamedTuple

from pipeline.sources.decode import decoded, encoding_of, whole_lines

MAGIC_BYTES = 4096
OPENING_SIZE = 1 << 16
PIECE_SIZE = 1 << 20
SMALL_PIECE = 1 << 15  # for text that Python takes line by line


class Line(NamedTuple):
    number: int  # as an editor shows it
    text: str


class Piece(NamedTuple):
    """Some whole lines, each of which ends in a line feed."""

    first: int  # the number of its first line
    text: str

    @property
    def size(self) -> int:
        return self.text.count("\n")

    def lines(self) -> Iterator[Line]:
        return map(Line._make, enumerate(self.text[:-1].split("\n"), self.first))


class Source:
    """An open input. Each call of `pieces` or `lines` reads it again, and ends the call before."""

    def __init__(self, file: IO[bytes], name: str = "", piece_size: int = PIECE_SIZE) -> None:
        self.file, self.piece_size = file, piece_size
        self.suffix = suffix_of(name)
        self.magic = file.read(MAGIC_BYTES)
        self.sheet: str | None = None  # the one that is meant, if it is a workbook
        self.partition: dict[str, str | None] = {}  # the columns that its folders give it
        # A file that was only found in a folder is passed over unless it is plainly hands.
        self.must_be_tried = True

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.file)

    @cached_property
    def opening(self) -> str:
        """The start of the text, by which a reader knows its own kind of file."""
        with decoded(self.file, self.encoding) as text:
            return text.read(OPENING_SIZE)

    def pieces(self, start: int = 1, most: int = PIECE_SIZE) -> Iterator[Piece]:
        """Give the text from this line on, in pieces of about `most` characters."""
        with decoded(self.file, self.encoding) as text:
            first = 1
            for piece in whole_lines(text, min(most, self.piece_size)):
                count = piece.count("\n")
                if first >= start:
                    yield Piece(first, piece)
                elif first + count > start:
                    yield Piece(start, piece.split("\n", start - first)[-1])
                first += count

    def stretches(self) -> Iterator[str]:
        """Give the whole text in pieces that may end anywhere, however long its lines are."""
        with decoded(self.file, self.encoding) as text:
            yield from iter(lambda: text.read(self.piece_size), "")

    def lines(self, start: int = 1) -> Iterator[Line]:
        for piece in self.pieces(start, SMALL_PIECE):
            yield from piece.lines()

    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces())

    def allow_growth(self) -> None:
        """Let the file grow while it is read. What it gains is left for a later reading."""

    def has_grown(self) -> bool:
        """Say whether the file has become longer since it was opened."""
        return False

    def cell_name(self, line: int, column: int) -> str | None:
        """Give a cell's address, such as B2, if this is a sheet."""
        return None


def suffix_of(name: str) -> str:
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]

"""Blocks of whole lines, with the numbers that an editor shows."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from pipeline.arrays import Ints, Mask
from pipeline.read.faults import Faults
from pipeline.read.scan.text import Spans, Text
from pipeline.sources.decode import CUT

SAMPLE_LINES = 1000
TOO_LONG = "the line is longer than 64 KiB; expected one hand or one deal a line"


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


def numbered(pieces: Iterable[bytes]) -> Iterator[Block]:
    line = 1
    for data in pieces:
        block = Block(data, line)
        line += len(block)
        yield block


def sample(blocks: Iterator[Block]) -> tuple[Block, Iterator[Block]]:
    """The first thousand lines, and all the blocks again."""
    taken, lines = [], 0
    while lines < SAMPLE_LINES and (block := next(blocks, None)) is not None:
        taken.append(block)
        lines += len(block)
    first = Block.join(taken or [Block(b"", 1)])
    return first.part(0, SAMPLE_LINES), chain([first], blocks)

"""Text with a header, whose cells are divided by commas, tabs, semicolons or bars."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from pipeline.read.batch import Hands
from pipeline.read.faults import NoHands
from pipeline.read.formats.format import Format, Input
from pipeline.read.formats.tables.table import NO_ROWS, Table, with_last
from pipeline.read.scan.block import Block, sample
from pipeline.read.scan.grid import Grid


def _read(given: Input) -> Iterator[Hands]:
    header = given.head.header
    assert header
    first, blocks = sample(_from_first_row(given.head.blocks))
    table = Table(header, grid := Grid(first, header.delimiter), given)
    held: list[Block] = []
    for block, is_last in with_last(blocks):
        if not (is_last and block is first):  # a small file is its own sample
            grid = Grid(Block.join([*held, block]), header.delimiter, is_last)
        yield from table.read(grid, is_last)
        held = grid.left_over()


def _from_first_row(blocks: Iterator[Block]) -> Iterator[Block]:
    for block in blocks:
        filled = np.flatnonzero(block.spans.word_count)
        if len(filled):
            return chain([block.part(int(filled[0]))], blocks)
    raise NoHands(NO_ROWS)


FORMAT = Format(lambda given: given.head.header is not None, _read, (".csv", ".tsv"))

"""A table that comes as Arrow batches, whatever held them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import numpy as np
import pyarrow as pa

from pipeline.read.batch import Hands
from pipeline.read.faults import NoHands
from pipeline.read.formats import uci
from pipeline.read.formats.format import Input
from pipeline.read.formats.head import UCI_FIELDS, common_kind
from pipeline.read.formats.tables.columns import tidy_header
from pipeline.read.formats.tables.table import NO_ROWS, Table, with_last
from pipeline.read.scan.arrow_rows import ArrowRows
from pipeline.read.scan.block import SAMPLE_LINES, Block
from pipeline.read.scan.sniff import LineKind

PIECE_BYTES = 2 << 20  # of rows that are read at a time


def read_arrow(batches: Iterable[pa.RecordBatch], given: Input) -> Iterator[Hands]:
    """Rows are numbered from 1."""
    pieces: Iterator[ArrowRows] = filter(len, map(ArrowRows.without_blanks, _pieces(batches)))
    first = next(pieces, None)
    if first is None:
        raise NoHands(NO_ROWS)
    pieces = chain([first], pieces)
    names = [name.strip() or f"column{at}" for at, name in enumerate(first.table.column_names, 1)]
    header, top = tidy_header(names, ",", None), _top(first)
    if (
        len(header.names) in UCI_FIELDS
        and common_kind(_as_lines(top), given.options) is LineKind.UCI
    ):
        yield from uci.read_uci(map(_as_lines, pieces), given)
        return
    table = Table(header, top, given)
    held, lines = first.left_over
    for piece, is_last in with_last(pieces):
        rows = ArrowRows(pa.concat_tables([held, piece.table]), np.append(lines, piece.lines))
        yield from table.read(rows, is_last)
        held, lines = rows.left_over


def _pieces(batches: Iterable[pa.RecordBatch]) -> Iterator[ArrowRows]:
    """Small batches are gathered, so that the work for each column is done seldom."""
    gathered, size, line = [], 0, 1
    for batch, is_last in with_last(batch for batch in batches if len(batch)):
        gathered.append(batch)
        size += batch.nbytes
        if is_last or size >= max(PIECE_BYTES, 2000 * batch.num_columns):
            table = pa.Table.from_batches(gathered)
            with suppress(pa.ArrowException):  # such as dictionaries that cannot be unified
                table = table.combine_chunks()
            yield ArrowRows(table, np.arange(line, line + len(table)))
            gathered, size, line = [], 0, line + len(table)


def _top(rows: ArrowRows) -> ArrowRows:
    return ArrowRows(rows.table.slice(0, SAMPLE_LINES), rows.lines[:SAMPLE_LINES])


def _as_lines(rows: ArrowRows) -> Block:
    """For UCI rows, which are only small numbers."""
    width = rows.table.num_columns
    cells = rows.cells(range(width))
    data = np.frombuffer(cells.text.data.replace(b"\n", b","), np.uint8).copy()
    data[cells.ends[width - 1 :: width]] = ord("\n")
    return Block(data.tobytes(), rows.lines)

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
from pipeline.read.formats.tables.header import Header, tidy_header
from pipeline.read.formats.tables.table import NO_ROWS, Table, with_last
from pipeline.read.scan.arrow_rows import ArrowRows
from pipeline.read.scan.block import SAMPLE_LINES, Block
from pipeline.read.scan.sniff import LineKind

PIECE_BYTES = 2 << 20  # of rows that are read at a time


def read_arrow(batches: Iterable[pa.RecordBatch], given: Input) -> Iterator[Hands]:
    """Rows are numbered from 1."""
    return read_rows(_pieces(batches), given)


def read_rows(rows: Iterable[ArrowRows], given: Input) -> Iterator[Hands]:
    pieces: Iterator[ArrowRows] = filter(len, map(ArrowRows.without_blanks, rows))
    first = next(pieces, None)
    if first is None:
        raise NoHands(NO_ROWS)
    pieces = chain([first], pieces)
    names, top = first.table.column_names, first.part(0, SAMPLE_LINES)
    header = _header(names, given)
    may_be_uci = len(names) in UCI_FIELDS and (given.is_about_cards or header.named("cards"))
    if (
        may_be_uci
        and not header.given
        and common_kind(_as_lines(top), given.options) is LineKind.UCI
    ):
        yield from uci.read_uci(map(_as_lines, pieces), given, header)
        return
    table, held = Table(header, top, given), None
    for piece, is_last in with_last(pieces):
        known = set(names)
        late = [name for name in piece.table.column_names if name not in known]
        names = names + late
        piece = piece.with_columns(names)
        if late:
            table.widen(_header(names, given), piece)
        piece = held.with_columns(names).followed_by(piece) if held else piece
        yield from table.read(piece, is_last)
        held = piece.left_over


def _header(names: list[str], given: Input) -> Header:
    names = [name.strip() or f"column{at}" for at, name in enumerate(names, 1)]
    return tidy_header(names, ",", None, given.options.columns)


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
            yield ArrowRows(table, pa.table({"line": np.arange(line, line + len(table))}))
            gathered, size, line = [], 0, line + len(table)


def _as_lines(rows: ArrowRows) -> Block:
    """For UCI rows, which are only small numbers."""
    width = rows.table.num_columns
    cells = rows.cells(range(width))
    data = np.frombuffer(cells.text.data.replace(b"\n", b","), np.uint8).copy()
    data[cells.ends[width - 1 :: width]] = ord("\n")
    return Block(data.tobytes(), rows.lines)

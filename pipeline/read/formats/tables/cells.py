"""The cells that hold cards, and the joining of several into a hand or a board."""

import numpy as np

from pipeline.read.faults import Faults
from pipeline.read.formats.tables.columns import Columns, Seats, flat
from pipeline.read.formats.tables.header import Header
from pipeline.read.scan.rows import Rows
from pipeline.read.scan.text import Spans, Text
from pipeline.words import quoted

MISSING = b"NA"  # as R writes an empty cell


def cards(rows: Rows, columns: list[int]) -> Spans:
    cells = rows.cells(columns)
    if MISSING[:1] not in cells.text.data or MISSING not in cells.text.data:
        return cells
    words, data = cells.trimmed(), cells.text.bytes
    is_missing = words.ends - words.starts == len(MISSING)
    for at, byte in enumerate(MISSING):
        is_missing &= data.take(words.starts + at, mode="clip") == byte
    return Spans(cells.text, cells.starts, np.where(is_missing, cells.starts, cells.ends))


def joined(rows: Rows, columns: list[int]) -> Spans:
    return by_seat(rows, {0: columns})


def by_seat(rows: Rows, seats: Seats) -> Spans:
    """A span for each seat of each row. Joined cells are copied to a new text."""
    cells = cards(rows, flat(seats))
    if len(flat(seats)) == len(seats) or not len(cells):
        return cells
    sizes = cells.ends - cells.starts + 1
    ends = np.cumsum(sizes)
    offsets = np.arange(ends[-1]) + np.repeat(cells.starts - (ends - sizes), sizes)
    data = np.frombuffer(cells.text.data, np.uint8).take(offsets, mode="clip")
    data[ends - 1] = ord(",")
    ends = ends.take(np.cumsum(np.tile([len(each) for each in seats.values()], len(rows))) - 1)
    data[ends - 1] = ord("\n")
    return Spans(Text(data.tobytes()), np.append(0, ends[:-1]), ends - 1)


def check_parts(rows: Rows, header: Header, columns: Columns, suited: bool, faults: Faults) -> None:
    """Once cells are joined, a hole in the board or two hands taken for one would not show."""
    if len(board := columns.board) > 1:
        is_empty = (cards(rows, board).word_count == 0).reshape(-1, len(board))
        gaps = is_empty[:, :-1] & ~is_empty[:, 1:]
        faults.add(
            gaps.sum(axis=1) > 0,
            lambda row: (
                f"{quoted(header.names[board[gaps[row].argmax()]])} is empty, "
                "but the board goes on after it; fill it in"
            ),
        )
    parts = [at for at in flat(columns.seats) if header.roles[at].part and at not in header.given]
    if parts:
        several = (cards(rows, parts).card_count(suited) > 1).reshape(-1, len(parts))
        faults.add(
            several.sum(axis=1) > 0,
            lambda row: (
                f"{quoted(header.names[parts[several[row].argmax()]])} holds several cards, "
                "expected one; if it is a player's hand, say so with --column player1=NAME"
            ),
        )

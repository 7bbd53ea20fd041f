"""Tables with a `deal` column, in which a row is one player and neighbours play each other."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from pipeline.cards import MAX_PLAYERS
from pipeline.hands import deal
from pipeline.hands.entry import BadLine, Entry, Game
from pipeline.hands.tables.row import Layout, check_cells, extra_of, split_row
from pipeline.sources.findings import Findings
from pipeline.sources.rows import Row
from pipeline.spelling import count_cards

# Programs and spreadsheets write these in a cell that has no value.
NO_VALUE = re.compile(r"(?i)|#?n/?a|nan|null|#error|#[a-z/0]+[!?]")


class Seat(NamedTuple):
    hand: bytes
    name: str | None
    board: bytes  # empty if it is on another row


def deal_id(row: Row, layout: Layout, game: Game) -> str | None:
    """Give the deal that a row names, or None if it has lost it."""
    assert layout.columns.deal is not None
    name = normalize("NFKC", row.value(layout.columns.deal) or "").strip()
    is_shifted = len(row.cells) < layout.needed and count_cards(name, game.shape.suited) > 1
    return None if NO_VALUE.fullmatch(name) or is_shifted else name


def read_seats(
    rows: Iterable[Row], layout: Layout, game: Game, findings: Findings
) -> Iterator[tuple[int, Entry]]:
    """Give each good deal, with its first line.

    A row that names no deal joins both its neighbours' deals, because it may belong to either.
    """
    seated: list[Row] = []
    count, last = 0, None
    for row in rows:
        name = deal_id(row, layout, game)
        if name is not None and last is not None and name != last:
            yield from _read_deal(seated, layout, game, findings)
            seated, count = [], 0
        seated.append(row if name or row.fault else _without_deal(row, layout, game))
        count, last = count + 1, name
        if count > MAX_PLAYERS:  # The rows are let go at once, because there may be millions.
            for each in seated:
                findings.reject(each.line, each.as_text(), deal.CROWDED)
            seated = []
    yield from _read_deal(seated, layout, game, findings)


def _without_deal(row: Row, layout: Layout, game: Game) -> Row:
    """Give a row that names no deal its fault, which may be that a cell is lost or is an error."""
    try:
        check_cells(row, layout, game.shape.suited)
    except BadLine as bad:
        return row._replace(fault=str(bad))
    return row._replace(fault="the deal is missing; give every row its own cell for it")


def _read_deal(
    rows: list[Row], layout: Layout, game: Game, findings: Findings
) -> Iterator[tuple[int, Entry]]:
    """Give the deal that these rows make, or reject them all.

    Without one of its players a deal could have the wrong winner.
    """
    seats: dict[int, Seat] = {}
    faults: dict[int, BadLine] = {}
    for row in rows:
        try:
            seats[row.line] = _read_seat(row, layout, game)
        except BadLine as bad:
            faults[row.line] = bad
    board = next((seat.board for seat in seats.values() if seat.board), b"")
    faults = faults or _faults_together(seats, board, game)
    if faults:
        line = min(faults)
        blame = f"its deal has a bad row, line {line}: {faults[line]}"
        for row in rows:
            findings.reject(row.line, row.as_text(), str(faults.get(row.line, blame)))
    elif rows:
        hands, names, _ = zip(*seats.values(), strict=True)
        extras = [extra_of(row, layout.columns) for row in rows] if layout.columns.extra else ()
        yield rows[0].line, Entry(hands, board=board, names=names, extras=extras)


def _read_seat(row: Row, layout: Layout, game: Game) -> Seat:
    check_cells(row, layout, game.shape.suited)
    (group,), board = split_row(row, layout, game.shape.suited)
    (hand,) = deal.read_group(group, game)
    return Seat(hand, group.name, deal.read_board(board, game))


def _faults_together(seats: dict[int, Seat], board: bytes, game: Game) -> dict[int, BadLine]:
    """Check rows that are each well written against their deal, and give the faults by line."""
    faults = {}
    names: list[str | None] = []
    for line, seat in seats.items():
        try:
            if seat.board not in (board, b""):
                fault = "the board differs from that of the deal's earlier rows"
                raise BadLine(fault, "expected one a deal")
            deal.require_board(board, game)
            deal.check_hand(seat.hand, board, game)
            deal.check_name(seat.name, names)
            names.append(seat.name)
        except BadLine as bad:
            faults[line] = bad
    try:
        deal.check_shared_cards([seat.hand for seat in seats.values()], board, game)
    except BadLine as bad:
        return faults or {min(seats): bad}
    return faults

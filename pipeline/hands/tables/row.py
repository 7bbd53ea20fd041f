"""Read one row of a table: a hand with a bid, a whole deal, or one player of a deal."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

from pipeline.hands.bids import read_bid
from pipeline.hands.cards import read_hand
from pipeline.hands.deal import Group, Parts, read_deal
from pipeline.hands.entry import BadLine, Entry, Game, as_json
from pipeline.hands.evidence import has_letter_cards
from pipeline.hands.players import MARKS, split_players, stretches
from pipeline.hands.tables.columns import Columns, flat
from pipeline.hands.tables.header import Header
from pipeline.sources.cells import ERROR
from pipeline.sources.rows import Row
from pipeline.spelling import SEPARATORS, WORD, count_cards
from pipeline.words import counted, quoted

MISSING = "NA"  # R writes this for an empty cell.


@dataclass(frozen=True)
class Layout:
    """What a table's columns hold."""

    header: Header
    columns: Columns
    cell_name: Callable[[int, int], str | None]  # gives a cell's address, if this is a sheet

    @cached_property
    def needed(self) -> int:
        """The cells that a row must have. Some programs leave out empty ones at its end."""
        return max(self.columns.playing) + 1

    @cached_property
    def is_by_seat(self) -> bool:
        """Whether each player has columns of their own, such as `p1` and `p2`."""
        seats = self.columns.seats  # Seat 0 is a column that names no player, or else `p0`.
        return list(seats) != [0] or self.header.roles[flat(seats)[0]].family.startswith("p")

    @cached_property
    def has_deal_in_a_cell(self) -> bool:
        """Whether the cards of a row may be several players', as those of a line may."""
        return not self.is_by_seat and self.columns.deal is None and self.columns.player is None

    @cached_property
    def single_cards(self) -> list[int]:
        """The columns whose names say that they hold one card, such as `card1`."""
        roles, given = self.header.roles, self.header.given
        return [at for at in flat(self.columns.seats) if roles[at].part and at not in given]


def read_row(row: Row, layout: Layout, game: Game) -> Entry:
    """Turn a row into a hand with a bid, or into a deal. Raises BadLine."""
    check_cells(row, layout, game.shape.suited)
    columns = layout.columns
    if columns.bid is None:
        entry = read_deal(split_row(row, layout, game.shape.suited), game)
    else:
        hand = read_hand(cards_in(row, flat(columns.seats)), game)
        entry = Entry([hand], read_bid(row.cells[columns.bid].strip(SEPARATORS)))
    if not columns.extra:
        return entry
    return entry._replace(extras=[extra_of(row, columns)] * len(entry.hands))


def cards_in(row: Row, columns: list[int]) -> str:
    """Join the cells that make one hand or one board."""
    if len(columns) == 1:
        cell = row.cell(columns[0])
        return "" if MISSING in cell and cell.strip(SEPARATORS) == MISSING else cell
    return ",".join([cards_in(row, [at]) for at in columns])


def extra_of(row: Row, columns: Columns) -> str:
    return as_json({name: row.value(at) for name, at in columns.extra.items()})


def split_row(row: Row, layout: Layout, suited: bool) -> Parts:
    """Split a row into its groups of cards and its board."""
    columns = layout.columns
    board = cards_in(row, columns.board)
    if layout.has_deal_in_a_cell:
        parts = split_players(cards_in(row, columns.seats[0]), suited)
        if columns.board and WORD.search(parts.board):
            raise BadLine("found a board among the cards, expected it in the board column only")
        return Parts(parts.groups, board if columns.board else parts.board)
    if layout.is_by_seat:
        groups = [
            _one_hand(hand, f"Player {seat}", suited)
            for seat, cells in columns.seats.items()
            if WORD.search(hand := cards_in(row, cells))
        ]
        return Parts(groups, board)
    name = "" if columns.player is None else row.value(columns.player) or ""
    return Parts([_one_hand(cards_in(row, columns.seats[0]), name, suited)], board)


def _one_hand(cell: str, name: str, suited: bool) -> Group:
    """Where a cell is one player's, two hands in it must not pass for one hand of Omaha."""
    if MARKS.search(cell):
        hands = [piece for piece in stretches(cell, suited) if count_cards(piece.text, suited) > 1]
        if len(hands) > 1:
            raise BadLine("found several hands in a cell, expected one player's")
    return Group(cell, normalize("NFC", name.strip()) or None)


def check_cells(row: Row, layout: Layout, suited: bool) -> None:
    """Check what would not show once the cells are joined into hands and a board."""
    if row.fault:
        raise BadLine(row.fault)
    names = layout.header.names
    if len(row.cells) != len(names):
        _check_cell_count(row, layout)
    if row.text and "\n" in row.text:
        _check_stray_quotes(row.text, layout)
    if ERROR in row.cells:
        for at in sorted(layout.columns.playing):
            if row.cells[at] == ERROR and (cell := layout.cell_name(row.line, at)):
                raise error_in(cell)
    empty = None
    for at in layout.columns.board if len(layout.columns.board) > 1 else ():
        if not WORD.search(cards_in(row, [at])):
            empty = at
        elif empty is not None:
            fault = f"{quoted(names[empty])} is empty, but the board goes on after it"
            raise BadLine(fault, "fill it in")
    for at in layout.single_cards:
        if count_cards(cards_in(row, [at]), suited) > 1:
            raise BadLine(
                f"{quoted(names[at])} holds several cards, expected one",
                "if it is a player's hand, say so with --column player1=NAME",
            )


def _check_stray_quotes(text: str, layout: Layout) -> None:
    """A stray quote, and another some rows below it, make one cell of all the rows between."""
    first_of_cards = flat(layout.columns.seats)[0]
    lines = (line.split(layout.header.delimiter) for line in text.split("\n"))
    whole = [cells for cells in lines if len(cells) == len(layout.header.names)]
    if sum(has_letter_cards(cells[first_of_cards]) for cells in whole) > 1:
        raise BadLine("a quoted cell runs on over other rows", "close its quote, or remove it")


def error_in(cell: str) -> BadLine:
    return BadLine(f"cell {cell} holds an error", "correct its formula")


def _check_cell_count(row: Row, layout: Layout) -> None:
    count, expected = len(row.cells), len(layout.header.names)
    beyond = [at for at in range(expected, count) if WORD.search(row.cells[at])]
    if count >= layout.needed and not beyond:
        return
    if beyond and (cell := layout.cell_name(row.line, beyond[-1])):
        raise BadLine(f"cell {cell} is under no heading", "clear it, or name its column")
    if row.as_text().lstrip().startswith("#"):
        raise BadLine("found a comment, expected a row", "move comments above the header")
    fault = f"found {counted(count, 'cell')}, expected {expected}, as in the header"
    raise BadLine(fault, "put quotes round a cell that holds the separator" if beyond else "")

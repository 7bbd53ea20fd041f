"""Tables, from CSV or Parquet: a row is a hand with a bid, a deal, or one player of a deal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa

from pipeline.cards import MOST_PLAYERS, Ints, Mask
from pipeline.read import bids, deals
from pipeline.read.columns import BIDS, Header, assign_columns, card_columns
from pipeline.read.faults import Account, Faults, NoHands
from pipeline.read.game import Hands, Layout, Names, Options
from pipeline.read.grid import Grid
from pipeline.read.groups import Groups, split_groups
from pipeline.read.head import sample
from pipeline.read.stream import Block
from pipeline.read.text import Spans
from pipeline.words import quoted


def table_layout(
    header: Header, blocks: Iterator[Block], options: Options, account: Account
) -> Layout:
    for block in blocks:
        filled = np.flatnonzero(block.spans.word_count)
        if len(filled):
            first, rest = sample(chain([block.part(int(filled[0]))], blocks))
            table = Table(header, Grid(first, header.delimiter), options)
            account.notices += table.doubts
            return Layout(table.game, table.batches(rest, account))
    raise NoHands("no hands: the table has a header but no rows")


class Table:
    def __init__(self, header: Header, first_rows: Grid, options: Options) -> None:
        self.header = header
        sizes = [5] + [rules.shape.cards for rules in options.rules if not rules.shape.suited]

        def votes(columns: list[int], suited: bool) -> int:
            cells = _interleaved(first_rows, columns)
            count, clean = cells.card_count(suited), ~cells.has_junk(suited)
            # A suitless hand can be mistaken for an id; a suited one cannot.
            return int((count >= 2 if suited else clean & np.isin(count, sizes)).sum())

        def holds_cards(columns: list[int]) -> bool:
            filled = int(np.count_nonzero(_interleaved(first_rows, columns).word_count))
            return 2 * max(votes(columns, True), votes(columns, False)) > filled

        cards = card_columns(header, holds_cards)
        with_suits, without = votes(cards, True), votes(cards, False)
        has_bid = bool(header.named(*BIDS))
        suited = with_suits > without or (with_suits == without and not has_bid)
        if suited:
            held = first_rows.cells(cards[0]).card_count(suited)
            opponents = len(cards) > 1 or header.named("deal", "board") or np.median(held) > 5
            is_wanted = header.named("bid") or options.names(bids=True, suited=True)
            is_bids = has_bid and bool(is_wanted) and not opponents
        else:
            is_bids = has_bid or not options.names(bids=False, suited=False)
        self.columns = assign_columns(header, cards, is_bids)
        if is_bids:
            self.game = bids.bids_game(first_rows.cells(cards[0]), suited, options)
        else:
            groups = self._groups(first_rows, suited, self._faults(first_rows))
            self.game = deals.showdown_game(groups, suited, options)
        self.doubts = list(self._doubts(first_rows))

    def _doubts(self, rows: Grid) -> Iterator[str]:
        """Signs that the table means something other than what it is read as."""
        for name, column in self.columns.extra.items() if self.game.shape.suited else ():
            cells = rows.cells(column)
            if cells.card_count(suited=True).any() and not cells.has_junk(suited=True).any():
                yield (
                    f"the column {quoted(name)} holds cards, but they do not play; if they should, "
                    "put them in the board column or in one named like player1"
                )
        if self.columns.deal is not None:
            ids = rows.values(self.columns.deal)
            runs = ids.filter(ids != "").rle().struct.field("value")
            for again in runs.filter(runs.is_duplicated())[:1]:
                yield (
                    f"the deal {quoted(again)} comes back after other deals, and only neighbouring "
                    "rows play each other; if it is one deal, sort the table by deal"
                )

    def batches(self, blocks: Iterator[Block], account: Account) -> Iterator[Hands]:
        held: list[Block] = []
        crowded = False  # the first row held is all that is left of an overlong deal
        block = next(blocks, None)
        while block is not None:
            following = next(blocks, None)
            grid = Grid(Block.join([*held, block]), self.header.delimiter, following is None)
            keep, was_crowded, deal, no_id = len(grid), crowded, None, None
            if self.columns.deal is not None and len(grid):
                deal, no_id = self._deals(grid, self.columns.deal)
                if following is not None:
                    crowded = keep - deal[-1] > MOST_PLAYERS or (crowded and deal[-1] == 0)
                    keep = keep - 1 if crowded else int(deal[-1])
            held = grid.hold_back(keep)
            if keep:
                faults = self._faults(grid)
                if deal is not None and no_id is not None:
                    faults.add(no_id[:keep], lambda _: "the deal is missing; give every row one")
                    size = np.bincount(deal, minlength=1)
                    size[0] += MOST_PLAYERS * was_crowded
                    faults.add(size[deal[:keep]] > MOST_PLAYERS, lambda _: deals.CROWDED)
                    deal = deal[:keep]
                hands = self._read(grid, faults, deal)
                account.record(faults)
                yield hands
            block = following

    def _faults(self, grid: Grid) -> Faults:
        return grid.faults(self.columns.needed, len(self.header.names))

    def _deals(self, grid: Grid, column: int) -> tuple[Ints, Mask]:
        """The first row of each row's deal. A row with no deal joins both its neighbours'."""
        ids = grid.values(column)
        has_cards = grid.cells(column).card_count(self.game.shape.suited)
        missing = (ids == "").to_numpy() | (
            (grid.cell_count < self.columns.needed) & (has_cards > 1)
        )
        new = (ids != ids.shift()).fill_null(True).to_numpy() & ~missing
        new[1:] &= ~missing[:-1]
        return np.maximum.accumulate(np.where(new, np.arange(len(grid)), 0)), missing

    def _read(self, grid: Grid, faults: Faults, deal: Ints | None) -> Hands:
        columns, extra = self.columns, self._extra(grid)
        if columns.bid is None:
            groups = self._groups(grid, self.game.shape.suited, faults)
            return deals.read_deals(groups, self.game, faults, extra, deal)
        cards, bid = grid.cells(columns.cards[0]), grid.cells(columns.bid).trimmed()
        return bids.read_bids(cards, bid, self.game, faults, extra)

    def _groups(self, grid: Grid, suited: bool, faults: Faults) -> Groups:
        columns = self.columns
        cells = _interleaved(grid, columns.cards)
        if columns.numbered:
            filled = np.flatnonzero(cells.word_count)
            rows, column = np.divmod(filled, len(columns.cards))
            numbers = [self.header.player_number(index) for index in columns.cards]
            names = None
            if len(filled) < len(cells) or numbers != list(range(1, len(numbers) + 1)):
                names = Names([f"Player {number}" for number in numbers], column)
            groups = Groups(cells[filled], rows, np.ones(len(rows), bool), names=names)
        elif columns.deal is not None:
            names = None
            if columns.player is not None:
                names = Names.of(grid.values(columns.player).to_arrow().cast(pa.large_string()))
            groups = Groups(cells, np.arange(len(grid)), np.ones(len(grid), bool), names=names)
        else:
            groups = split_groups(cells, suited, faults)
        if columns.board is None:
            return groups
        if groups.boards is not None:
            twice = "found a board among the cards, expected it in the board column only"
            faults.add(groups.boards.word_count > 0, lambda _: twice)
        return replace(groups, boards=grid.cells(columns.board))

    def _extra(self, grid: Grid) -> pa.Array | None:
        if not self.columns.extra:
            return None
        import polars as pl

        nulls = self.header.line is None  # only Parquet tells null from empty
        values = {name: grid.values(index, nulls) for name, index in self.columns.extra.items()}
        objects = pl.DataFrame(values).to_struct().struct.json_encode()
        return objects.to_arrow().cast(pa.large_string())


def _interleaved(grid: Grid, columns: list[int]) -> Spans:
    """The cells of some columns, row by row."""
    cells = [grid.cells(column) for column in columns]
    starts = np.stack([cell.starts for cell in cells], axis=1).ravel()
    return Spans(grid.rows.text, starts, np.stack([cell.ends for cell in cells], axis=1).ravel())

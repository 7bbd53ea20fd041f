"""Tables of any origin: a row is a hand with a bid, a deal, or one player of a deal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pyarrow as pa

from pipeline.cards import MAX_PLAYERS, Ints, Mask
from pipeline.read.batch import Hands, Names
from pipeline.read.faults import Faults, NoHands
from pipeline.read.formats.format import Input
from pipeline.read.formats.tables.columns import BIDS, Header, assign_columns, card_columns
from pipeline.read.formats.tables.extra import as_objects
from pipeline.read.scan.groups import Groups, check_single, split_groups
from pipeline.read.scan.rows import Rows
from pipeline.read.validate import bids, deals
from pipeline.words import quoted

NO_ROWS = "no hands: the table has a header but no rows"

T = TypeVar("T")


def with_last(items: Iterable[T]) -> Iterator[tuple[T, bool]]:
    """Each item, and whether it is the last."""
    held: list[T] = []
    for item in items:
        yield from ((earlier, False) for earlier in held)
        held = [item]
    yield from ((last, True) for last in held)


class Table:
    """What the columns mean, as the header and the first rows show."""

    def __init__(self, header: Header, first_rows: Rows, given: Input) -> None:
        if not header.card_candidates():
            raise NoHands(
                f"no hands: found the columns {', '.join(header.names[:20])}; "
                "expected one named cards or hand, or player1, player2 and so on"
            )
        self.header, self.findings, options = header, given.findings, given.options
        self._in_crowded_deal = False  # the next rows go on with a deal that is already too long
        sizes = [5] + [rules.shape.cards for rules in options.rules if not rules.shape.suited]

        def votes(columns: list[int], suited: bool) -> int:
            cells = first_rows.cells(columns)
            count, clean = cells.card_count(suited), ~cells.has_junk(suited)
            # A suitless hand can be mistaken for an id; a suited one cannot.
            return int((count >= 2 if suited else clean & np.isin(count, sizes)).sum())

        def holds_cards(columns: list[int]) -> bool:
            filled = int(np.count_nonzero(first_rows.cells(columns).word_count))
            return 2 * max(votes(columns, True), votes(columns, False)) > filled

        cards = card_columns(header, holds_cards)
        with_suits, without = votes(cards, True), votes(cards, False)
        has_bid = bool(header.named(*BIDS))
        suited = with_suits > without or (with_suits == without and not has_bid)
        if suited:
            held = first_rows.cells(cards[:1]).card_count(suited)
            opponents = len(cards) > 1 or header.named("deal", "board") or np.median(held) > 5
            is_wanted = header.named("bid") or options.names(bids=True, suited=True)
            is_bids = has_bid and bool(is_wanted) and not opponents
        else:
            is_bids = has_bid or not options.names(bids=False, suited=False)
        self.columns = assign_columns(header, cards, is_bids)
        if is_bids:
            self.game = bids.bids_game(first_rows.cells(cards), suited, options)
        else:
            groups = self._groups(first_rows, suited, self._faults(first_rows))
            self.game = deals.showdown_game(groups, suited, options)
        self.findings.notices += self._doubts(first_rows)

    def _doubts(self, rows: Rows) -> Iterator[str]:
        """Signs that the table means something other than what it is read as."""
        if self.game.shape.suited and (extra := self.columns.extra):
            cells = rows.cells(list(extra.values()))
            has_cards = cells.card_count(suited=True).reshape(-1, len(extra)).any(axis=0)
            has_junk = cells.has_junk(suited=True).reshape(-1, len(extra)).any(axis=0)
            for name in np.array(list(extra), object)[has_cards & ~has_junk]:
                yield (
                    f"the column {quoted(name)} holds cards, but they do not play; if they should, "
                    "put them in the board column or in one named like player1"
                )
        if self.columns.deal is not None:
            ids = Names.of(rows.values([self.columns.deal]))
            given = ids.indexes[ids.indexes > 0]
            runs = given[np.diff(given, prepend=0) != 0]
            for again in runs[np.bincount(runs)[runs] > 1][:1]:
                yield (
                    f"the deal {quoted(str(ids.labels[again]))} comes back after other deals, and "
                    "only neighbouring rows play each other; if it is one deal, sort the table by "
                    "deal"
                )

    def read(self, rows: Rows, is_last: bool) -> Iterator[Hands]:
        """Unless these are the last rows, their last deal may go on, and is given back."""
        keep, was_crowded, deal, no_id = len(rows), self._in_crowded_deal, None, None
        if self.columns.deal is not None and len(rows):
            deal, no_id = self._deals(rows, self.columns.deal)
            if not is_last:
                crowded = keep - deal[-1] > MAX_PLAYERS or (was_crowded and deal[-1] == 0)
                # Of a deal that is too long, one row is enough to know where it ends.
                keep, self._in_crowded_deal = keep - 1 if crowded else int(deal[-1]), crowded
        rows.give_back(keep)
        if keep:
            faults = self._faults(rows)
            if deal is not None and no_id is not None:
                faults.add(no_id[:keep], lambda _: "the deal is missing; give every row one")
                size = np.bincount(deal, minlength=1)
                size[0] += MAX_PLAYERS * was_crowded
                faults.add(size[deal[:keep]] > MAX_PLAYERS, lambda _: deals.CROWDED)
                deal = deal[:keep]
            hands = self._hands(rows, faults, deal)
            self.findings.record(faults)
            yield hands

    def _faults(self, rows: Rows) -> Faults:
        return rows.faults(self.columns.needed, len(self.header.names))

    def _deals(self, rows: Rows, column: int) -> tuple[Ints, Mask]:
        """The first row of each row's deal. A row with no deal joins both its neighbours'."""
        import pyarrow.compute as pc

        ids = pc.utf8_trim_whitespace(rows.values([column]).fill_null(""))
        missing: Mask = np.asarray(pc.equal(ids, ""))
        if (short := rows.cell_count < self.columns.needed).any():
            missing |= short & (rows.cells([column]).card_count(self.game.shape.suited) > 1)
        new = np.append(True, np.asarray(pc.not_equal(ids[1:], ids[:-1]), bool)) & ~missing
        new[1:] &= ~missing[:-1]
        return np.maximum.accumulate(np.where(new, np.arange(len(rows)), 0)), missing

    def _hands(self, rows: Rows, faults: Faults, deal: Ints | None) -> Hands:
        columns, extra = self.columns, self._extra(rows)
        if columns.bid is None:
            groups = self._groups(rows, self.game.shape.suited, faults)
            return deals.read_deals(groups, self.game, faults, extra, deal)
        cards, bid = rows.cells(columns.cards), rows.cells([columns.bid]).trimmed()
        return bids.read_bids(cards, bid, self.game, faults, extra)

    def _groups(self, rows: Rows, suited: bool, faults: Faults) -> Groups:
        columns = self.columns
        cells = rows.cells(columns.cards)
        if columns.numbered:
            filled = np.flatnonzero(cells.word_count)
            row, column = np.divmod(filled, len(columns.cards))
            numbers = [self.header.player_number(index) for index in columns.cards]
            names = None
            if len(filled) < len(cells) or numbers != list(range(1, len(numbers) + 1)):
                names = Names([f"Player {number}" for number in numbers], column)
            groups = Groups(cells[filled], row, np.ones(len(row), bool), names=names)
        elif columns.deal is not None:
            names = None if columns.player is None else Names.of(rows.values([columns.player]))
            groups = Groups(cells, np.arange(len(rows)), np.ones(len(rows), bool), names=names)
        else:
            groups = split_groups(cells, suited, faults)
        if columns.numbered or columns.deal is not None:
            check_single(groups.spans, groups.rows, suited, faults)
        if columns.board is None:
            return groups
        if groups.boards is not None:
            twice = "found a board among the cards, expected it in the board column only"
            faults.add(groups.boards.word_count > 0, lambda _: twice)
        return replace(groups, boards=rows.cells([columns.board]))

    def _extra(self, rows: Rows) -> pa.Array | None:
        extra = self.columns.extra
        return as_objects(list(extra), rows.values(list(extra.values()))) if extra else None

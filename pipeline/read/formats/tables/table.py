"""Tables of any origin: a row is a hand with a bid, a deal, or one player of a deal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints, Mask
from pipeline.cards import MAX_PLAYERS
from pipeline.read.batch import Hands, Names
from pipeline.read.faults import Faults, NoHands
from pipeline.read.formats.advice import column_advice
from pipeline.read.formats.format import Input
from pipeline.read.formats.tables import cells as joining
from pipeline.read.formats.tables.columns import assign_columns, card_columns, flat, joins
from pipeline.read.formats.tables.extra import as_objects
from pipeline.read.formats.tables.header import Header
from pipeline.read.scan.groups import Groups, check_single, split_groups
from pipeline.read.scan.rows import Rows
from pipeline.read.scan.text import Spans
from pipeline.read.validate import bids, deals
from pipeline.sources.cells import ERROR
from pipeline.words import clipped, quoted, some_of

NO_ROWS = "no hands: the table has a header but no rows"

T = TypeVar("T")


def with_last(items: Iterable[T]) -> Iterator[tuple[T, bool]]:
    """Each item, and whether it is the last."""
    held: list[T] = []
    for item in items:
        yield from ((earlier, False) for earlier in held)
        held = [item]
    yield from ((last, True) for last in held)


def _no_hands(header: Header, rows: Rows) -> NoHands:
    cells = rows.cells(range(len(header.names)))
    first = [cells.string(index) for index in range(min(len(cells), len(header.names)))]
    fix = column_advice(header.names, first) or (
        "expected cards in one named cards or hand, or player1, player2 and so on"
    )
    names = clipped(", ".join(header.names[:20]), 300)
    return NoHands(f"no hands: found the columns {names}; {fix}")


def _is_error(cells: pa.Array) -> Mask:
    import pyarrow.compute as pc

    return np.asarray(pc.equal(cells, ERROR).fill_null(False), bool)


class Table:
    """What the columns mean, as the header and the first rows show."""

    def __init__(self, header: Header, first_rows: Rows, given: Input) -> None:
        self.header, self.findings, options = header, given.findings, given.options
        if header.given:
            self.findings.flags.add("--column")
        if not header.named("cards"):
            raise _no_hands(header, first_rows)
        self._first_rows = first_rows
        self._in_crowded_deal = False  # the next rows go on with a deal that is already too long
        self._sizes = [5] + [rules.shape.cards for rules in options.rules if not rules.shape.suited]

        seats = card_columns(header, self._holds_cards)
        hands = joining.by_seat(first_rows, seats)
        with_suits, without = self._votes(hands, True), self._votes(hands, False)
        has_bid = bool(header.named("bid"))
        has_suitless = without and (has_bid or options.has_rules_for(bids=False, suited=False))
        is_sure = given.is_about_cards and any(header.roles[at].is_main for at in flat(seats))
        if not (with_suits or has_suitless or is_sure or header.given):
            raise _no_hands(header, first_rows)
        suited = with_suits > without or (with_suits == without and not has_bid)
        if suited:
            has_board = (
                assign_columns(header, seats, False, self._cards_in).board if has_bid else []
            )
            opponents = len(seats) > 1 or has_board or header.named("deal")
            is_named = any(header.roles[at].family == "bid" for at in header.named("bid"))
            is_wanted = is_named or options.has_rules_for(bids=True, suited=True)
            is_bids = has_bid and is_wanted and not opponents
            is_bids = is_bids and bool(np.median(hands.card_count(suited)) <= 5)
        else:
            is_bids = has_bid or not options.has_rules_for(bids=False, suited=False)
        self.columns = assign_columns(header, seats, is_bids, self._cards_in)
        if is_bids:
            self.game = bids.bids_game(hands, suited, options)
        else:
            groups = self._groups(first_rows, suited, self._faults(first_rows))
            self.game = deals.showdown_game(groups, suited, options)
        self.findings.notices += self._doubts(first_rows)
        deal, folders = self.columns.deal, given.source.partition
        if deal is not None and folders and header.names[deal] not in folders:
            self.findings.notices.append(
                "only rows of one file play each other; a deal must not span partitions"
            )

    def widen(self, header: Header, rows: Rows) -> None:
        """For JSON, in which a key may first appear far down. The game stays as it was."""
        self.header, self._first_rows, was = header, rows, self.columns
        seats = card_columns(header, lambda columns: flat(was.seats)[0] in columns)

        def cards_in(columns: list[int]) -> int:
            return self._cards_in(columns) or 3 * bool(set(columns) & set(was.board))

        self.columns = assign_columns(header, seats, was.bid is not None, cards_in)
        self.findings.notices += [n for n in self._doubts(rows) if n not in self.findings.notices]

    def _votes(self, cells: Spans, suited: bool) -> int:
        count = cells.card_count(suited)
        if suited:
            return int((count >= 2).sum())
        # A suitless hand can be mistaken for an id; a suited one cannot.
        return int((count[~cells.has_junk(suited), None] == self._sizes).any(axis=1).sum())

    def _holds_cards(self, columns: list[int]) -> bool:
        if self.header.roles[columns[0]].part is not None:
            cells = joining.joined(self._first_rows, columns)
        else:
            cells = joining.cards(self._first_rows, columns)
        filled = int(np.count_nonzero(cells.word_count))
        return 2 * max(self._votes(cells, True), self._votes(cells, False)) > filled

    def _cards_in(self, columns: list[int]) -> int:
        cells = joining.cards(self._first_rows, columns)
        counts = cells.card_count(suited=True) * ~cells.has_junk(suited=True)
        return int(counts.reshape(-1, len(columns)).sum(axis=1).max(initial=0))

    def _doubts(self, rows: Rows) -> Iterator[str]:
        """Signs that the table means something other than what it is read as."""
        columns = self.columns
        if joined := list(joins(self.header, columns)):
            yield f"read the columns {some_of(joined, 12)}"
        if self.game.shape.suited and (extra := columns.extra):
            cells = joining.cards(rows, list(extra.values()))
            has_cards = cells.card_count(suited=True).reshape(-1, len(extra)).any(axis=0)
            has_junk = cells.has_junk(suited=True).reshape(-1, len(extra)).any(axis=0)
            for name in np.array(list(extra), object)[has_cards & ~has_junk]:
                yield (
                    f"the column {quoted(name)} holds cards, but they do not play; if they should, "
                    "say so with --column, as the board or a player"
                )
        if columns.player is not None and columns.deal is None:
            yield (
                "there is a player column but no deal column, so each hand stands alone; "
                "--column deal=NAME says who plays whom"
            )
        if columns.deal is not None:
            ids = Names.of(rows.values([columns.deal]))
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
            for column in {self.columns.deal, self.columns.player}:
                if column is not None:  # any text would do there, so nothing else refuses this
                    faults.add(
                        _is_error(rows.values([column])), lambda _: f"found {ERROR}; fill it in"
                    )
            if deal is not None and no_id is not None:
                faults.add(
                    no_id[:keep],
                    lambda _: "the deal is missing; give every row its own cell for it",
                )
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

        ids = rows.values([column])
        ids = pc.utf8_trim_whitespace(ids.fill_null("") if ids.null_count else ids)
        missing: Mask = (np.asarray(pc.binary_length(ids)) == 0) | _is_error(ids)
        if (short := rows.cell_count < self.columns.needed).any():
            missing |= short & (rows.cells([column]).card_count(self.game.shape.suited) > 1)
        new = np.append(True, np.asarray(pc.not_equal(ids[1:], ids[:-1]), bool)) & ~missing
        new[1:] &= ~missing[:-1]
        return np.maximum.accumulate(np.where(new, np.arange(len(rows)), 0)), missing

    def _hands(self, rows: Rows, faults: Faults, deal: Ints | None) -> Hands:
        columns, extra = self.columns, self._extra(rows)
        joining.check_parts(rows, self.header, columns, self.game.shape.suited, faults)
        if columns.bid is None:
            groups = self._groups(rows, self.game.shape.suited, faults)
            return deals.read_deals(groups, self.game, faults, extra, deal)
        cards, bid = joining.by_seat(rows, columns.seats), rows.cells([columns.bid]).trimmed()
        return bids.read_bids(cards, bid, self.game, faults, extra)

    def _groups(self, rows: Rows, suited: bool, faults: Faults) -> Groups:
        columns, numbers = self.columns, list(self.columns.seats)
        cells = joining.by_seat(rows, columns.seats)
        is_numbered = any(numbers) or self.header.roles[flat(columns.seats)[0]].family[:1] == "p"
        is_single = columns.deal is not None or columns.player is not None
        if is_numbered:
            filled = np.flatnonzero(cells.word_count)
            row, column = np.divmod(filled, len(numbers))
            names = None
            if len(filled) < len(cells) or numbers != list(range(1, len(numbers) + 1)):
                names = Names([f"Player {number}" for number in numbers], column)
            groups = Groups(cells[filled], row, np.ones(len(row), bool), names=names)
        elif is_single:
            names = None if columns.player is None else Names.of(rows.values([columns.player]))
            groups = Groups(cells, np.arange(len(rows)), np.ones(len(rows), bool), names=names)
        else:
            groups = split_groups(cells, suited, faults)
        if is_numbered or is_single:
            check_single(groups.spans, groups.rows, suited, faults)
        if not columns.board:
            return groups
        if groups.boards is not None:
            twice = "found a board among the cards, expected it in the board column only"
            faults.add(groups.boards.word_count > 0, lambda _: twice)
        return replace(groups, boards=joining.joined(rows, columns.board))

    def _extra(self, rows: Rows) -> pa.Array | None:
        extra = self.columns.extra
        return as_objects(list(extra), rows.values(list(extra.values()))) if extra else None

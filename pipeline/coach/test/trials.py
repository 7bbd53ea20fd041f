"""Files on which a program's errors cannot cancel.

With bids, a stronger hand has a larger bid, so any wrong order gives a smaller total. In showdowns,
the first player wins every deal of a file, or none, so any wrong winner moves the count one way.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.cards import Bytes, Ints, pack_codes
from pipeline.coach.check.mistakes import order_of
from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.deal.boundaries import Pairs, boundaries
from pipeline.coach.deal.dealer import DealShape, as_text, loaded_deals
from pipeline.odds import Dice
from pipeline.read import Game, Hands
from pipeline.rules import RuleSet

MAX_LINES = 1000  # as in the puzzles, for which a program may have made just enough room
LARGE_BIDS = (70_001, 1_000_000_007, 2_000_000_011)  # each fits in 32 bits; their total does not


class Trial(NamedTuple):
    """Hands with bids are held weakest first, and `lines` gives the order that the file has."""

    shape: DealShape
    cards: Bytes
    lines: Ints
    bids: Ints | None = None

    def take(self, rows: Ints) -> "Trial":
        bids = None if self.bids is None else self.bids[rows]
        return Trial(self.shape, self.cards[rows], self.lines[rows], bids)

    def text(self) -> str:
        shown = self.take(np.argsort(self.lines))
        return as_text(self.shape, shown.cards, shown.bids)

    def hands(self) -> Hands:
        rules, players, board = self.shape.rules, self.shape.players, self.shape.board
        cards = pack_codes(self.cards[:, board:].reshape(-1, rules.shape.cards))
        line, seat = np.divmod(np.arange(len(cards)), players)
        boards = pack_codes(self.cards[:, :board])[line]
        sizes = np.full(len(line), players)
        return Hands(Game((rules,)), line, cards, self.bids, seat + 1, sizes, boards)

    def answer(self) -> int:
        sums = Scoreboard([self.hands()]).right_sums(self.shape.rules)
        return next(iter(sums.values())).answer


def trials(rules: RuleSet, seed: int) -> Iterator[Trial]:
    """The small ones come first. The seed adds files of its own, and changes no other."""
    shape, dice = DealShape.of(rules, None), Dice(seed)
    pairs, extra = boundaries(rules), loaded_deals(shape, dice, MAX_LINES)
    return _with_bids(shape, pairs, extra) if rules.shape.bids else _showdowns(shape, pairs, extra)


def _ranked(shape: DealShape, hands: Bytes) -> Bytes:
    """Weakest first, and no two of one strength."""
    return hands[np.unique(order_of(shape.rules)(pack_codes(hands), None), return_index=True)[1]]


def _with_bids(shape: DealShape, pairs: Pairs, extra: Bytes) -> Iterator[Trial]:
    dice, hands = Dice(0), _ranked(shape, np.vstack([pairs.hand(0), pairs.hand(1)]))

    def trial(some: Bytes, lines: Ints) -> Trial:
        return Trial(shape, some, lines, np.arange(1, len(some) + 1) * (MAX_LINES // len(some)))

    def spread(count: int) -> Trial:
        some = hands[np.unique(np.linspace(0, len(hands) - 1, count).astype(int))]
        return trial(some, dice.shuffled(len(some)))

    yield Trial(shape, hands[:1], np.arange(1), np.array([765]))
    yield spread(3)
    yield spread(MAX_LINES)
    for start in range(0, max(len(hands) - 1, 1), MAX_LINES - 1):
        # Two hands that a program takes for equal stay in file order, so try both orders.
        some = hands[start : start + MAX_LINES]
        yield trial(some, -np.arange(len(some)))
        yield trial(some, np.arange(len(some)))
    few = spread(3)
    yield few._replace(bids=np.full(len(few.cards), 28))
    yield few._replace(bids=np.array([1000, 99, 7][: len(few.cards)]))
    yield few._replace(bids=np.array(LARGE_BIDS[-len(few.cards) :]))
    some = _ranked(shape, extra)
    yield trial(some, dice.shuffled(len(some)))


def _showdowns(shape: DealShape, pairs: Pairs, extra: Bytes) -> Iterator[Trial]:
    board, size = shape.board, shape.rules.shape.cards
    swap = np.r_[:board, board + size : board + 2 * size, board : board + size]
    for number, deals in enumerate((pairs.cards[Dice(0).shuffled(len(pairs.cards))], extra)):
        both = np.vstack([deals, deals[:, swap]])
        every = Trial(shape, both, np.arange(len(both)))
        shares = Scoreboard([every.hands()]).shares(shape.rules, order_of(shape.rules))[::2]
        groups = [
            rows for won in (True, False) if len(rows := np.flatnonzero((shares == 1) == won))
        ]
        if number == 0:
            yield from (every.take(rows[:count]) for count in (1, 3) for rows in groups)
        for start in range(0, max(map(len, groups)), MAX_LINES):
            for rows in groups:
                if len(rows) > start:
                    yield every.take(rows[start : start + MAX_LINES])

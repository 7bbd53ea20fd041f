"""Files on which a program's errors cannot cancel.

In a file with bids, the bids all rise with the hands' strength, or all fall, so any wrong order
moves the total the same way. In showdowns, the first player wins every deal of a file, or none, so
any wrong winner moves the count the same way.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Bytes, Ints, pack_codes
from pipeline.cards import CODES
from pipeline.coach.check.mistakes import order_of
from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.deal.boundaries import Pairs, boundaries
from pipeline.coach.deal.dealer import MAX_BID, DealShape, as_text, loaded_deals
from pipeline.coach.puzzles import MAX_LINES, beyond_euler
from pipeline.hands.batch import Hands
from pipeline.hands.entry import Game
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Dice
from pipeline.rules import RuleSet

LARGE_BIDS = (70_001, 1_000_000_007, 2_000_000_011)  # each fits in 32 bits; their total does not
# No two hands of a file share a category, in either part. The jokers tell the parts apart.
PLAIN_HANDS = (
    {"7K7K2": 41, "96Q38": 17, "55A55": 29, "4T844": 23, "Q3Q69": 37},
    {"88288": 613, "A4T62": 859, "33333": 701, "K9K9K": 547, "5Q557": 911, "T6T42": 983},
    {"KK4Q4": 311, "Q9J53": 127, "7J772": 233, "A3A3A": 419},
    {"8J8A3": 97, "64Q92": 353, "TT5K5": 659},
)
PLAIN_SCORES = ((37, 22), (113, 158), (8, 13))  # the deals that player 1 wins and loses


class Trial(NamedTuple):
    """A trial is one file to test a program on.

    Hands with bids are kept weakest first, and `lines` gives their order in the file.
    """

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
        if self.bids is not None:
            return sum(rank * bid for rank, bid in enumerate(self.bids.tolist(), 1))
        sums = Scoreboard([self.hands()]).right_sums(self.shape.rules)
        return next(iter(sums.values())).answer


def trials(rules: RuleSet, seed: int) -> Iterator[Trial]:
    """Give the trials for a rule set, small ones first. The seed only adds files of its own."""
    shape, dice = DealShape.of(rules, None), Dice(seed)
    pairs, extra = boundaries(rules), loaded_deals(shape, dice, MAX_LINES)
    return _with_bids(shape, pairs, extra) if rules.shape.bids else _showdowns(shape, pairs, extra)


def puzzle_trials(rules: RuleSet, seed: int) -> Iterator[Trial]:
    """Give only trials that the puzzles could deal: no large bid, no tie and no A-2-3-4-5."""
    for trial in trials(rules, seed):
        if trial.bids is None:
            if len(rows := np.flatnonzero(~beyond_euler(rules, trial.cards))):
                yield trial.take(rows)
        elif trial.bids.max() <= MAX_BID:
            yield trial


def plain_trials(rules: RuleSet) -> list[Trial]:
    """Return files that categories alone decide. Their text is the same for each part."""
    shape, found = DealShape.of(rules, None), []
    if rules.shape.bids:
        for bids in PLAIN_HANDS:
            cards = np.array([[CODES[card] for card in hand] for hand in bids], np.uint8)
            trial = Trial(shape, cards, np.arange(len(cards)), np.array(list(bids.values())))
            found.append(trial.take(np.argsort(order_of(rules)(pack_codes(cards), None))))
        return found
    deals = Dice(0).draw(shape.deck, MAX_LINES, shape.cards, replace=False)
    deals = deals[~beyond_euler(rules, deals)]
    levels = order_of(rules)(pack_codes(deals.reshape(-1, 5)), None).reshape(-1, 2) >> LEVEL_SHIFT
    is_low = levels.max(axis=1) <= levels.min() + 1  # high card or one pair
    won, lost = (np.flatnonzero(is_low & (levels[:, n] > levels[:, 1 - n])) for n in (0, 1))
    for wins, losses in PLAIN_SCORES:
        rows = np.sort(np.concatenate([won[:wins], lost[:losses]]))
        found.append(Trial(shape, deals[rows], np.arange(len(rows))))
    return found


def _ranked(shape: DealShape, hands: Bytes) -> Bytes:
    """Sort hands weakest first, and keep one of each strength."""
    return hands[np.unique(order_of(shape.rules)(pack_codes(hands), None), return_index=True)[1]]


def _with_bids(shape: DealShape, pairs: Pairs, extra: Bytes) -> Iterator[Trial]:
    """Give the trials of a game with bids."""
    dice, hands = Dice(0), _ranked(shape, np.vstack([pairs.hand(0), pairs.hand(1)]))

    def trial(some: Bytes, lines: Ints, step: int = 1) -> Trial:
        """Make a trial whose bids rise with the hands' strength, or with a step of -1, fall."""
        bids = np.arange(1, len(some) + 1) * (MAX_LINES // len(some))
        return Trial(shape, some, lines, bids[::step])

    def spread(count: int) -> Trial:
        some = hands[np.unique(np.linspace(0, len(hands) - 1, count).astype(int))]
        return trial(some, dice.shuffled(len(some)))

    yield Trial(shape, hands[:1], np.arange(1), np.array([765]))
    yield spread(3)
    yield spread(MAX_LINES)
    for start in range(0, max(len(hands) - 1, 1), MAX_LINES - 1):
        # A program orders hands that it takes for equal by their bids or their lines, upwards or
        # downwards. Each of those four ways is wrong in one of these two files.
        some = hands[start : start + MAX_LINES]
        yield trial(some, -np.arange(len(some)))
        yield trial(some, np.arange(len(some)), step=-1)
    few = spread(3)
    yield few._replace(bids=np.full(len(few.cards), 28))
    yield few._replace(bids=np.array([1000, 99, 7][: len(few.cards)]))
    yield few._replace(bids=np.array(LARGE_BIDS[-len(few.cards) :]))
    some = _ranked(shape, extra)
    yield from (trial(some, dice.shuffled(len(some)), step) for step in (1, -1))


def _showdowns(shape: DealShape, pairs: Pairs, extra: Bytes) -> Iterator[Trial]:
    """Give the trials of a showdown game. The first player wins all of a file, or none."""
    for number, deals in enumerate((pairs.cards[Dice(0).shuffled(len(pairs.cards))], extra)):
        both = np.vstack([deals, shape.swapped(deals)])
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

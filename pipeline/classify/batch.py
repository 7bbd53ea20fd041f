"""`hand.py` for many hands at once: NumPy finds each hand's class, and asks once per class."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.cards import CODES, RANKS, SUITS, Bytes, Ints, Mask, board_sizes, card_codes
from pipeline.classify.hand import (
    Rating,
    as_strength,
    card_value,
    choices,
    classify,
)
from pipeline.layouts import BOARD_SHIFT, LEVEL_SHIFT
from pipeline.rules import RuleSet

# No two multisets of five of these have the same sum, so adding weights identifies a multiset
# of ranks without sorting it. The last is for a wild card.
WEIGHTS = (0, 1, 6, 31, 108, 366, 926, 2286, 5733, 12905, 27316, 44676, 94545, 147031)
SLICE = 1 << 16  # choices scored at a time, to stay in the processor's cache


class Ways(NamedTuple):
    """The ways to choose the cards that play, a row each.

    The matrices sum over the chosen cards. Their floats are exact, for no sum reaches 2**24.
    """

    picks: Ints  # positions among the player's cards and then the board's
    plays: Ints  # the same as bits
    chosen: NDArray[np.float32]
    in_order: NDArray[np.float32]  # gives each chosen card its four bits of a tie-break

    @classmethod
    def of(cls, rules: RuleSet, board_size: int) -> "Ways":
        picks, own = np.array(choices(rules, board_size)), rules.shape.cards
        plays = (1 << np.where(picks < own, picks, picks - own + BOARD_SHIFT)).sum(axis=1)
        in_order = np.zeros((len(picks), own + board_size), np.float32)
        np.put_along_axis(in_order, picks, 16 ** np.arange(rules.hand_size)[::-1], axis=1)
        return cls(picks, plays, np.sign(in_order), in_order)


class Scorer:
    """Scores valid hands under one rule set. `judge` stands in for `classify` to model a bug."""

    def __init__(
        self, rules: RuleSet, judge: Callable[[RuleSet, str, int, bool], Rating] = classify
    ) -> None:
        self.rules = rules
        self.judge = judge
        self.weight = np.zeros(256, np.float32)
        self.suit_bits = np.zeros(256, np.uint8)
        self.value = np.zeros(256, np.float32)
        self.letter = np.zeros(256, np.uint8)
        for card in rules.deck:
            code, wild = CODES[card], rules.is_wild(card)
            self.weight[code] = 2 * WEIGHTS[-1 if wild else RANKS.index(card[0])]
            self.value[code] = card_value(rules, card)
            self.letter[code] = 0 if wild else ord(card[0])
            if rules.suits:
                self.suit_bits[code] = 15 if wild else 1 << SUITS.index(card[1])
        # By class: twice its weight, plus 1 if suited. Zero until the class is first met.
        self.known = np.zeros(2 * 5 * WEIGHTS[-1] + 2, np.int32)
        self.ways = {size: Ways.of(rules, size) for size in rules.board_sizes}

    def score(self, hands: Ints, boards: Ints | None = None) -> tuple[Ints, Ints]:
        """Each hand's strength, and which of its cards play. See `layouts.py`."""
        best = np.empty((2, len(hands)), np.int64)
        cards = card_codes(hands)[:, : self.rules.shape.cards]
        sizes = np.zeros(len(hands), np.int64)
        if boards is not None and self.rules.shape.board:
            cards = np.concatenate([cards, card_codes(boards)[:, :5]], axis=1)
            sizes = board_sizes(boards)
        for size, ways in self.ways.items():
            for some in _slices(sizes == size, SLICE // len(ways.plays)):
                options = self._strengths(cards[some, : ways.chosen.shape[1]], ways)
                strongest = best[0, some] = options.max(axis=0)
                earliest = (options == strongest).argmax(axis=0) if len(options) > 1 else 0
                best[1, some] = ways.plays.take(earliest)
        return best[0], best[1]

    def _strengths(self, cards: Bytes, ways: Ways) -> NDArray[np.int32]:
        """From a row of cards for each hand, to a row of strengths for each way to choose."""
        codes = cards.T.astype(np.intp, order="C")
        classes = (ways.chosen @ self.weight.take(codes)).astype(np.intp)
        if self.rules.suits:
            classes += np.bitwise_and.reduce(self.suit_bits.take(codes)[ways.picks], axis=1) > 0
        strengths: NDArray[np.int32] = self.known.take(classes)
        if not strengths.min(initial=1):
            way, hand = np.nonzero(strengths == 0)
            new, first = np.unique(classes[way, hand], return_index=True)
            self._learn(new, codes[ways.picks[way[first]], hand[first, None]])
            strengths = self.known.take(classes)
        if self.rules.tiebreak == "as-dealt":
            strengths += (ways.in_order @ self.value.take(codes)).astype(np.int32)
        return strengths

    def _learn(self, classes: Ints, examples: Ints) -> None:
        letters = np.sort(self.letter[examples], axis=1).tobytes().decode()
        size, by_group = self.rules.hand_size, self.rules.tiebreak == "by-group"
        strengths = []
        for index, key in enumerate(classes.tolist()):
            ranks = letters[index * size : (index + 1) * size].lstrip("\0")
            level, pairs, values, _ = self.judge(self.rules, ranks, size - len(ranks), key % 2 == 1)
            strengths.append(
                as_strength(level, values, pairs) if by_group else level << LEVEL_SHIFT
            )
        self.known[classes] = strengths


def _slices(wanted: Mask, step: int) -> Iterator[Ints | slice]:
    rows = None if wanted.all() else np.flatnonzero(wanted)
    for start in range(0, len(wanted if rows is None else rows), step):
        yield slice(start, start + step) if rows is None else rows[start : start + step]


@lru_cache(maxsize=32)
def scorer(rules: RuleSet) -> Scorer:
    return Scorer(rules)

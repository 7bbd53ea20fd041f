"""The best five of seven cards in two lookups, in place of 21. The scorer fills both tables.

One table has the strength of each multiset of ranks, as if there were no flush. The other has that
of each set of ranks in one suit. A hand is worth the larger of the two.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Bytes, Ints, Mask
from pipeline.cards import CODES, RANKS, SUITS
from pipeline.classify.hand import LARGEST
from pipeline.classify.multisets import multisets
from pipeline.layouts import LEVEL_SHIFT
from pipeline.rules import RuleSet

# No two multisets of seven of these, with at most four of each, have the same sum.
WEIGHTS = (0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181)
SUIT_COUNTS = 24  # the bit above the sum of weights, from which each suit is counted in four bits
IS_BEFORE = np.triu(np.ones((7, 7), bool), 1)[:, :, None]  # whether one card comes before another
CARD_BITS = (1 << np.arange(7, dtype=np.uint8))[:, None]

Strengths = NDArray[np.int32]


def can_use_tables(rules: RuleSet) -> bool:
    """Say whether any five cards may play, and a flush can only make them better."""
    return (
        (rules.hand_size, len(rules.suits), rules.tiebreak) == (5, len(SUITS), "by-group")
        and rules.plays_freely
        and not (rules.wild or rules.jokers or rules.rainbow or rules.qualifier)
        and (rules.wins == "highest" or not rules.has_flushes)
    )


class SevenCards:
    def __init__(self, rules: RuleSet, strengths: Callable[[Bytes], Strengths]) -> None:
        self.rules = rules
        self.key, self.rank, self.suit = np.zeros((3, 256), np.int64)
        for card in rules.deck:
            code, rank, suit = CODES[card], rules.values[card[0]] - 1, SUITS.index(card[1])
            self.key[code] = WEIGHTS[RANKS.index(card[0])] + (1 << SUIT_COUNTS + 4 * suit)
            self.rank[code], self.suit[code] = rank, suit
        self.value = (self.rank + 1).astype(np.uint8)
        codes = np.array([[CODES[r + s] for s in SUITS] for r in rules.ranks], np.uint8)

        # Suits in turn give no card twice, and no flush.
        hands = codes[multisets(len(codes), 7, 4), np.arange(7) % 4]
        self.by_ranks = np.zeros(7 * WEIGHTS[-1], np.int32)
        self.by_ranks[self.key[hands].sum(axis=1) % (1 << SUIT_COUNTS)] = strengths(hands)
        self.by_suit = np.zeros(1 << len(RANKS), np.int32)
        for size in (5, 6, 7) if rules.has_flushes else ():
            ranks = multisets(len(codes), size, 1)
            self.by_suit[(1 << ranks).sum(axis=1)] = strengths(codes[ranks, 0])
        self._is_flush = np.array([False, *(bool(category.flush) for category in rules.levels)])

    def strengths(self, cards: Bytes) -> Strengths:
        return self._look_up(cards.T.astype(np.intp, order="C"))[0]

    def _look_up(self, codes: Ints) -> tuple[Strengths, Ints, Mask]:
        """Return the strengths, the hands with five of a suit, and which of their cards have it."""
        keys = self.key.take(codes).sum(axis=0)
        strengths = self.by_ranks.take(keys & (1 << SUIT_COUNTS) - 1)
        # Adding 3 to each suit's count sets its top bit if the count is 5 or more.
        five_of = (keys >> SUIT_COUNTS) + 0x3333 & 0x8888
        suited = np.flatnonzero(five_of)
        held = codes[:, suited]
        in_suit = five_of[suited] >> 4 * self.suit.take(held) & 8 > 0
        masks = np.bitwise_or.reduce(in_suit << self.rank.take(held))
        strengths[suited] = np.maximum(strengths[suited], self.by_suit.take(masks))
        return strengths, suited, in_suit

    def score(self, cards: Bytes) -> tuple[Strengths, Bytes]:
        """Return each hand's strength, and a bit for each card that plays, earliest preferred."""
        codes = cards.T.astype(np.intp, order="C")
        strengths, suited, in_suit = self._look_up(codes)
        values = self.value.take(codes)
        values[:, suited] *= in_suit | ~self._is_flush.take(strengths[suited] >> LEVEL_SHIFT)
        # A card plays if the best five need more of its value than the cards before it give.
        needed = _count(self._values_in(strengths)[:, None] == values)
        given = _count((values[:, None] == values) & IS_BEFORE)
        plays: Bytes = ((given < needed) * CARD_BITS).sum(axis=0, dtype=np.uint8)
        return strengths, plays

    def _values_in(self, strengths: Strengths) -> Bytes:
        """Return the values of the five cards in each strength's tie-break."""
        values: Bytes = np.array([strengths >> 4 * at for at in range(5)], np.uint8)
        values &= LARGEST
        if self.rules.wins == "lowest":
            values ^= LARGEST
        values += (values == 0) * np.uint8(self.rules.values.get("A", 1))  # a low ace
        return values


def _count(rows: Mask) -> Bytes:
    counts: Bytes = rows.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts

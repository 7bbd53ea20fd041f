"""`hand.py` for many hands at once: NumPy finds each hand's class, and asks once per class."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipeline.cards import CODES, RANKS, SUITS, Bytes, Ints, card_codes
from pipeline.classify.hand import (
    HandClass,
    Verdict,
    as_strength,
    card_value,
    choices,
    classify,
)
from pipeline.rules import RuleSet

# No two multisets of five of these have the same sum, so adding weights identifies a multiset
# of ranks without sorting it. The last is for a wild card.
WEIGHTS = (0, 1, 6, 31, 108, 366, 926, 2286, 5733, 12905, 27316, 44676, 94545, 147031)
CHOICE_BITS = 10
SLICE = 1 << 18  # choices scored at a time, to stay in the processor's cache
BOARD_SHIFT = 8


class Scorer:
    """Scores valid hands under one rule set. `judge` stands in for `classify` to model a bug."""

    def __init__(
        self, rules: RuleSet, judge: Callable[[RuleSet, str, int, bool], Verdict] = classify
    ) -> None:
        self.rules = rules
        self.judge = judge
        self.weight = np.zeros(256, np.int32)
        self.suit_bits = np.zeros(256, np.uint8)
        self.value = np.zeros(256, np.int32)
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
        self.choices = {size: np.array(choices(rules, size)) for size in rules.board_sizes}
        own = rules.shape.cards
        self.plays = {
            size: (1 << np.where(picks < own, picks, picks - own + BOARD_SHIFT)).sum(axis=1)
            for size, picks in self.choices.items()
        }

    def score(self, hands: Ints, boards: Ints | None = None) -> tuple[Ints, Ints]:
        """Each hand's strength, and a bit for each card that plays: own, then board from bit 8."""
        own = card_codes(hands)[:, : self.rules.shape.cards]
        if boards is None or not self.rules.shape.board:
            strengths = self._strengths(own.T, self.choices[0])[0]
            return strengths.astype(np.int64), np.full(len(hands), self.plays[0][0])
        strengths64, plays = np.empty((2, len(hands)), np.int64)
        cards = np.concatenate([own, card_codes(boards)[:, :5]], axis=1)
        sizes = 3 + (boards >> 24 > 0) + (boards >> 32 > 0)
        for size, picks in self.choices.items():
            rows = np.flatnonzero(sizes == size)
            step = SLICE // len(picks)
            for start in range(0, len(rows), step):
                some = rows[start : start + step]
                options = self._strengths(cards[some].T, picks).astype(np.int64)
                # Subtracting the choice's index makes the earliest of equals the greatest.
                options <<= CHOICE_BITS
                options -= np.arange(len(picks))[:, None]
                best = options.max(axis=0)
                choice = -best % (1 << CHOICE_BITS)
                strengths64[some] = best + choice >> CHOICE_BITS
                plays[some] = self.plays[size][choice]
        return strengths64, plays

    def _strengths(self, cards: Bytes, picks: Ints) -> NDArray[np.int32]:
        """From a row per card position and a column per hand, to a row per choice."""
        codes = cards.astype(np.intp, order="C")
        classes = self.weight.take(codes)[picks].sum(axis=1, dtype=np.int32)
        if self.rules.suits:
            classes += np.bitwise_and.reduce(self.suit_bits.take(codes)[picks], axis=1) > 0
        strengths: NDArray[np.int32] = self.known.take(classes)
        if not strengths.all():
            choice, hand = np.nonzero(strengths == 0)
            new, first = np.unique(classes[choice, hand], return_index=True)
            self._learn(new, codes[picks[choice[first]], hand[first, None]])
            strengths = self.known.take(classes)
        if self.rules.tiebreak == "as-dealt":
            shifts = 4 * np.arange(self.rules.hand_size, dtype=np.int32)[::-1, None]
            strengths += (self.value.take(codes)[picks] << shifts).sum(axis=1, dtype=np.int32)
        return strengths

    def _learn(self, classes: NDArray[np.int32], examples: Ints) -> None:
        letters = np.sort(self.letter[examples], axis=1).tobytes().decode()
        size, by_group = self.rules.hand_size, self.rules.tiebreak == "by-group"
        strengths = []
        for index, key in enumerate(classes.tolist()):
            ranks = letters[index * size : (index + 1) * size].lstrip("\0")
            verdict = self.judge(self.rules, *HandClass(ranks, size - len(ranks), key % 2 == 1))
            strengths.append(as_strength(verdict.level, verdict.values if by_group else ()))
        self.known[classes] = strengths


@lru_cache(maxsize=32)
def scorer(rules: RuleSet) -> Scorer:
    return Scorer(rules)

"""`hand.py` for many hands at once: NumPy finds each hand's class, and asks once per class."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Bytes, Ints, Mask, board_sizes, card_codes
from pipeline.cards import CODES, RANKS, SUITS
from pipeline.classify.hand import Rating, as_strength, card_value, choices, classify
from pipeline.classify.seven import SevenCards, Strengths, can_use_tables
from pipeline.layouts import BOARD_SHIFT, LEVEL_SHIFT
from pipeline.rules import RuleSet

# No two multisets of five of these have the same sum, so adding weights identifies a multiset
# of ranks without sorting it. The last is for a wild card.
WEIGHTS = (0, 1, 6, 31, 108, 366, 926, 2286, 5733, 12905, 27316, 44676, 94545, 147031)
CLASSES = 2 * 5 * WEIGHTS[-1] + 2  # a class is twice its weight, plus 1 if suited
SLICE = 1 << 16  # choices scored at a time, to stay in the processor's cache
WORTH_TABLES = 100_000  # seven-card hands, after which it is quicker to make tables for them
NOT_IN_RATINGS = ("name", "hole", "use_hole", "cards", "low")  # these only choose the cards


class Ways(NamedTuple):
    """These are the ways to choose a certain number of cards to play, a row each.

    The matrices sum over the chosen cards. Their floats are exact, because no sum reaches 2**24.
    """

    picks: Ints  # positions among the player's cards and then the board's
    is_picked: NDArray[np.float32]  # 1 for each card that plays
    in_order: NDArray[np.float32]  # gives each chosen card its four bits of a tie-break

    @classmethod
    def of(cls, picks: Ints, cards: int) -> "Ways":
        in_order = np.zeros((len(picks), cards), np.float32)
        np.put_along_axis(in_order, picks, 16 ** np.arange(picks.shape[1])[::-1], axis=1)
        return cls(picks, np.sign(in_order), in_order)


class Scorer:
    """A scorer scores valid hands under one rule set. Another `judge` can model a bug."""

    def __init__(
        self, rules: RuleSet, judge: Callable[[RuleSet, str, int, bool], Rating] = classify
    ) -> None:
        self.rules = rules
        self.judge = judge
        self.weight = np.zeros(256, np.float32)
        self.suit_bits = np.zeros(256, np.uint8)
        self.value = np.zeros(256, np.float32)
        self.letter = np.zeros(256, np.uint8)
        # A wild card has every suit, or in a rainbow game none.
        wild_suits = 0 if rules.rainbow else 0b1111
        for card in rules.deck:
            code, wild = CODES[card], rules.is_wild(card)
            self.weight[code] = 2 * WEIGHTS[-1 if wild else RANKS.index(card[0])]
            self.value[code] = card_value(rules, card)
            self.letter[code] = 0 if wild else ord(card[0])
            if rules.suits:
                self.suit_bits[code] = wild_suits if wild else 1 << SUITS.index(card[1])
        rating = {key: value for key, value in rules.keys.items() if key not in NOT_IN_RATINGS}
        self.known = _known(repr(rating), judge, rules.hand_size)
        self.ways = cache(self._ways)
        self._sevens = 0

    def _ways(self, own: int, board: int) -> tuple[list[Ways], Ints]:
        """Return the `Ways` for each number of cards, and a bit for each card of each way."""
        every = choices(self.rules, own, board)
        sizes = dict.fromkeys(map(len, every))
        ways = [Ways.of(np.array([c for c in every if len(c) == n]), own + board) for n in sizes]
        return ways, np.array([sum(1 << at for at in choice) for choice in every])

    def score(self, hands: Ints, boards: Ints | None = None) -> tuple[Ints, Ints]:
        """Return each hand's strength, and which of its cards play. See `layouts.py`."""
        best, own = np.empty((2, len(hands)), np.int64), self.rules.shape.cards
        cards = card_codes(hands)[:, :own]
        sizes = np.zeros(len(hands), np.int64)
        if boards is not None and self.rules.shape.board:
            cards = np.concatenate([cards, card_codes(boards)[:, :5]], axis=1)
            sizes = board_sizes(boards)
        for size in self.rules.board_sizes:
            wanted = sizes == size
            if not (count := int(np.count_nonzero(wanted))):
                continue
            tables = self._tables_for(own + size, count)
            bits = self.ways(own, size)[1]
            for some in _slices(wanted, SLICE // (4 if tables else len(bits))):
                held = cards[some, : own + size]
                if tables:
                    best[:, some] = tables.score(held)
                    continue
                options = self._options(held, own)
                strongest = best[0, some] = options.max(axis=0)
                best[1, some] = bits.take(
                    (options == strongest).argmax(axis=0) if len(bits) > 1 else 0
                )
        if self.rules.shape.board:
            best[1] = best[1] & (1 << own) - 1 | best[1] >> own << BOARD_SHIFT
        return best[0], best[1]

    def strengths(self, cards: Bytes, own: int) -> Strengths:
        """Return the strength of each row of codes: `own` of the player's, then the board's."""
        if tables := self._tables_for(cards.shape[1], len(cards)):
            best = np.empty(len(cards), np.int32)
            for start in range(0, len(cards), step := SLICE // 4):
                best[start : start + step] = tables.strengths(cards[start : start + step])
            return best
        return self._by_choices(cards, own)

    def _by_choices(self, cards: Bytes, own: int) -> Strengths:
        best = np.empty(len(cards), np.int32)
        step = SLICE // len(self.ways(own, cards.shape[1] - own)[1])
        for start in range(0, len(cards), step):
            best[start : start + step] = self._options(cards[start : start + step], own).max(axis=0)
        return best

    def _tables_for(self, cards: int, hands: int) -> SevenCards | None:
        if cards != 7 or self.judge is not classify or not can_use_tables(self.rules):
            return None
        self._sevens += hands
        return self.tables if self._sevens >= WORTH_TABLES else None

    @cached_property
    def tables(self) -> SevenCards:
        def strengths(cards: Bytes) -> Strengths:
            return self._by_choices(cards, self.rules.hole or cards.shape[1])

        return SevenCards(self.rules, strengths)

    def _options(self, cards: Bytes, own: int) -> Strengths:
        """Return a row of the hands' strengths for each way to choose the cards that play."""
        codes = cards.T.astype(np.intp, order="C")
        options = [self._by_way(codes, ways) for ways in self.ways(own, len(codes) - own)[0]]
        return options[0] if len(options) == 1 else np.concatenate(options)

    def _by_way(self, codes: Ints, ways: Ways) -> Strengths:
        rules, known = self.rules, self.known[ways.picks.shape[1]]
        classes = (ways.is_picked @ self.weight.take(codes)).astype(np.intp)
        if rules.rainbow:
            suits = self.suit_bits.take(codes)[ways.picks]
            classes += np.bitwise_or.reduce(suits, axis=1) == suits.sum(axis=1)
        elif rules.has_flushes:
            classes += np.bitwise_and.reduce(self.suit_bits.take(codes)[ways.picks], axis=1) > 0
        strengths: Strengths = known.take(classes)
        if not strengths.all():
            way, hand = np.nonzero(strengths == 0)
            new, first = np.unique(classes[way, hand], return_index=True)
            known[new] = self._classify(new, codes[ways.picks[way[first]], hand[first, None]])
            strengths = known.take(classes)
        if rules.tiebreak == "as-dealt":
            strengths += (ways.in_order @ self.value.take(codes)).astype(np.int32)
        return strengths

    def _classify(self, classes: Ints, examples: Ints) -> list[int]:
        letters = np.sort(self.letter[examples], axis=1).tobytes().decode()
        size, by_group = examples.shape[1], self.rules.tiebreak == "by-group"
        strengths = []
        for index, key in enumerate(classes.tolist()):
            ranks = letters[index * size : (index + 1) * size].lstrip("\0")
            level, pairs, values, _ = self.judge(self.rules, ranks, size - len(ranks), key % 2 == 1)
            strength = as_strength(level, values, pairs) if by_group else level << LEVEL_SHIFT
            strengths.append(strength or -1)  # cards that cannot play together are known too
        return strengths


@lru_cache(maxsize=64)
def _known(rating: str, judge: object, hand_size: int) -> Strengths:
    """Return the cache of strengths, by number of cards and class. A class not yet met has 0.

    Games that rate the cards alike, as hold'em and Omaha do, share it.
    """
    return np.zeros((hand_size + 1, CLASSES), np.int32)


def _slices(wanted: Mask, step: int) -> Iterator[Ints | slice]:
    rows = None if wanted.all() else np.flatnonzero(wanted)
    for start in range(0, len(wanted if rows is None else rows), step):
        yield slice(start, start + step) if rows is None else rows[start : start + step]


@lru_cache(maxsize=64)
def scorer(rules: RuleSet) -> Scorer:
    return Scorer(rules)


def scores(rules: RuleSet, hands: Ints, boards: Ints | None) -> tuple[Ints, Ints]:
    """Give each hand's strength under a rule set, and which of its cards play."""
    return scorer(rules).score(hands, boards)


def low_scores(rules: RuleSet, hands: Ints, boards: Ints | None) -> tuple[Ints, Ints]:
    """Give `scores` for the low half of a split pot. Both are 0 for a hand with no low."""
    if not (low := rules.low_half):
        return np.zeros_like(hands), np.zeros_like(hands)
    strengths, plays = scorer(low).score(hands, boards)
    counts = is_low(low, strengths)
    return strengths * counts, plays * counts


def is_low(low: RuleSet, strengths: Ints | Strengths) -> Mask:
    """Mark the strengths that qualify as a low."""
    return strengths >> LEVEL_SHIFT > (1 if low.qualifier else 0)  # Level 1 is then "no low".

"""Pairs of hands at the boundaries of a rule set, where programs go wrong. No seed changes them.

A program that orders each hand rightly against its nearest neighbours orders them all rightly. So
where there are few enough kinds of hand, every kind meets its neighbours. Elsewhere the pairs are
picked from many loaded deals, one for each way in which a deal can be decided.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Bytes, Ints, pack_codes
from pipeline.cards import CODES, RANK_MASK
from pipeline.classify.batch import scorer
from pipeline.coach.deal.dealer import DealShape, loaded_deals
from pipeline.coach.deal.ladder import ladder
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Dice
from pipeline.rules import RuleSet

LOADED = 100_000


class Pairs(NamedTuple):
    """Each row is a board, if there is one, and two hands. The second is not the stronger."""

    rules: RuleSet
    cards: Bytes
    strengths: Ints  # a column for each hand
    plays: Ints  # the same, of which cards make the hand

    @classmethod
    def of(cls, rules: RuleSet, cards: Bytes) -> "Pairs":
        """Score deals of two hands, and put the stronger hand of each first."""
        board, size = DealShape(rules, 2).board, rules.shape.cards
        hands = cards[:, board:].reshape(-1, 2, size)
        boards = np.repeat(pack_codes(cards[:, :board]), 2)
        scores = scorer(rules).score(pack_codes(hands.reshape(-1, size)), boards)
        strengths, plays = (each.reshape(-1, 2) for each in scores)
        turn = strengths[:, 0] < strengths[:, 1]
        hands, strengths, plays = (
            np.where(turn.reshape(-1, *[1] * (each.ndim - 1)), each[:, ::-1], each)
            for each in (hands, strengths, plays)
        )
        return cls(
            rules, np.hstack([cards[:, :board], hands.reshape(-1, 2 * size)]), strengths, plays
        )

    def hand(self, which: int) -> Bytes:
        size = self.rules.shape.cards
        return self.cards[:, -2 * size :].reshape(-1, 2, size)[:, which]

    def take(self, rows: Ints) -> "Pairs":
        return Pairs(self.rules, self.cards[rows], self.strengths[rows], self.plays[rows])


def boundaries(rules: RuleSet) -> Pairs:
    """Return the pairs of hands that are hardest to order under a rule set."""
    dice, size = Dice(0), rules.shape.cards
    is_plain = not rules.shape.board and size == rules.hand_size
    if rules.shape.bids or (is_plain and not rules.suits):
        return _picked(Pairs.of(rules, _neighbours(rules, dice)), _all_kinds)
    loaded = _picked(Pairs.of(rules, loaded_deals(DealShape(rules, 2), dice, LOADED)), _all_kinds)
    if not is_plain:
        return loaded
    some = loaded.cards[dice.shuffled(len(loaded.cards))[:1000]]
    return Pairs.of(rules, np.vstack([ladder(rules, dice), some]))


def essentials(rules: RuleSet) -> Pairs:
    """Return a few dozen of the boundaries, none of them a tie."""
    pairs = boundaries(rules)
    gaps = pairs.strengths[:, 0] - pairs.strengths[:, 1]
    return _picked(pairs.take(np.argsort(gaps, kind="stable")[(gaps == 0).sum() :]), _main_kinds)


def _picked(pairs: Pairs, kinds: Callable[[Pairs], Iterator[list[Ints]]]) -> Pairs:
    """Keep the first pair of each kind. A kind is the values of a few features."""
    firsts = []
    for features in kinds(pairs):
        key = np.zeros(len(pairs.cards), np.int64)
        for feature in features:
            key = key * (int(feature.max(initial=0)) + 1) + feature
        firsts.append(np.unique(key, return_index=True)[1])
    return pairs.take(np.unique(np.concatenate(firsts)))


def _decision(pairs: Pairs) -> tuple[Ints, Ints, Ints]:
    """Return each hand's level, the card that breaks the tie (from 1), and its two values."""
    levels = pairs.strengths >> LEVEL_SHIFT
    shifts = np.arange(pairs.rules.hand_size)[::-1] * 4
    values = pairs.strengths[:, :, None] >> shifts & 15
    differs = (values[:, 0] != values[:, 1]) & (levels[:, :1] == levels[:, 1:])
    at, is_decided = differs.argmax(axis=1), differs.any(axis=1)
    return levels.T, (at + 1) * is_decided, values[np.arange(len(at)), :, at].T * is_decided


def _wilds(rules: RuleSet, hands: Bytes) -> Ints:
    """Return, for each hand, a bit for each position that has a wild card."""
    is_wild = np.isin(hands, [CODES[card] for card in rules.deck if rules.is_wild(card)])
    return is_wild @ (1 << np.arange(hands.shape[1]))


def _near_misses(pairs: Pairs) -> Ints:
    """Mark each weaker hand that is nearly a straight or a flush.

    The mark is 1 to 4 for a run that wraps, such as Q-K-A-2-3, and 5 for four of a suit.
    """
    rules, hands = pairs.rules, pairs.hand(1)
    found = np.zeros(len(hands), np.int64)
    if rules.has_flushes:
        most = np.max([(hands >> 4 == suit).sum(axis=1) for suit in range(1, 5)], axis=0)
        found[most == rules.hand_size - 1] = 5
    if rules.has_straights:
        held = np.bitwise_or.reduce(1 << (hands & RANK_MASK).astype(np.int64), axis=1)
        for over in range(1, rules.hand_size):
            run = rules.ranks[-over:] + rules.ranks[: rules.hand_size - over]
            found[held == sum(1 << CODES[rank] for rank in set(run))] = over
    return found


def _main_kinds(pairs: Pairs) -> Iterator[list[Ints]]:
    """Give the features by which the essential pairs are picked."""
    (high, low), at, (over, under) = _decision(pairs)
    is_next = (high - low <= 1).astype(np.int64)
    yield [high * is_next, low * is_next, at]
    yield [over * (over - under == 1)]
    yield [_near_misses(pairs)]
    wilds = np.bitwise_count(_wilds(pairs.rules, pairs.hand(0))).astype(np.int64)
    yield [wilds, high * (wilds > 0)]


def _all_kinds(pairs: Pairs) -> Iterator[list[Ints]]:
    """Give the features by which all the boundaries are picked."""
    levels, at, (over, under) = _decision(pairs)
    yield from _main_kinds(pairs)
    yield [*levels, at, over, over - under == 1]
    for which in (0, 1):
        hands, level = pairs.hand(which), levels[which]
        ranks, wilds = (hands & RANK_MASK).astype(np.int64), _wilds(pairs.rules, hands)
        yield [level, pairs.plays[:, which], np.sign(at)]
        yield [*levels, pairs.strengths[:, which] >> 4 * pairs.rules.hand_size - 4 & 15]
        if not pairs.rules.shape.board and hands.shape[1] <= 5:
            yield [wilds, *(ranks[:, :, None] == ranks[:, None]).argmax(axis=2).T]  # as in XYXYZ
        if pairs.rules.shape.bids and hands.shape[1] <= 5 and which == 0:
            yield list(np.sort(ranks, axis=1).T)


def _neighbours(rules: RuleSet, dice: Dice) -> Bytes:
    """Pair each hand with the next in strength, in a mixed order. They share no deck."""
    shape = DealShape(rules, 1)
    deck, size = shape.deck, shape.cards
    if rules.suits or size > 5:
        hands = loaded_deals(shape, dice, LOADED)
    else:
        hands = deck[
            np.arange(len(deck) ** size)[:, None] // len(deck) ** np.arange(size) % len(deck)
        ]
    hands = hands[np.argsort(scorer(rules).score(pack_codes(hands))[0], kind="stable")]
    return np.hstack([np.roll(hands, -1, axis=0), hands])[dice.shuffled(len(hands))]

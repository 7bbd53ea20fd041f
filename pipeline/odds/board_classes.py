"""The boards of a deal, counted class by class: thousands of classes, for millions of boards.

Where at most two hole cards play, a flush needs three of a suit on the board, so only one suit can
matter. First count each multiset of the missing ranks as if there were no flush. Then, for each
suit in which someone can make one, take out the boards with enough of it, and count those again.
"""

from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pipeline.cards import CODES, RANK_MASK, RANKS, SUITS, Bytes, Ints
from pipeline.classify.batch import scorer
from pipeline.classify.multisets import multisets, tallies
from pipeline.odds.finishes import Deal, Outcomes, following, low_strengths
from pipeline.rules import RuleSet

KINDS = len(RANKS)
SUIT_CODES = [CODES["A" + suit] - CODES["A"] for suit in SUITS]
COMB = np.array([[comb(n, k) for k in range(6)] for n in range(5)], np.float32)
ROWS = len(COMB) * np.arange(KINDS)  # where each rank's start in `_choices`


def applies(deal: Deal) -> bool:
    return _fits(deal.rules)


@lru_cache(maxsize=64)
def _fits(rules: RuleSet) -> bool:
    def is_simple(half: RuleSet) -> bool:
        is_usual = (half.hand_size, len(half.suits), half.tiebreak) == (5, len(SUITS), "by-group")
        return is_usual and not (half.wild or half.jokers or half.rainbow)

    low = rules.low_half
    return (
        rules.shape.board
        and rules.hole_counts[-1] <= 2
        and is_simple(rules)
        and (rules.wins == "highest" or not rules.has_flushes)  # a flush can only be better
        and (low is None or (is_simple(low) and not low.has_flushes))
    )


def outcomes(deal: Deal) -> Outcomes:
    rules, missing, low = deal.rules, deal.missing[-1], deal.rules.low_half
    left = np.zeros((len(SUITS), KINDS), np.int64)  # by suit and rank, whether it may still come
    deck = deal.deck.astype(np.intp)
    left[(deck >> 4) - 1, (deck & RANK_MASK) - 1] = 1
    board, in_all = _ranks(deal.board), left.sum(axis=0)
    high = np.array([_without_flush(rules, _ranks(hand), board, False) for hand in deal.hands])
    classes, weights = [np.arange(high.shape[1])], [_ways(in_all, missing)]
    flushes = []

    for suit, code in enumerate(SUIT_CODES) if rules.has_flushes else ():
        suited = _ranks(bytes(card for card in deal.board if card & ~RANK_MASK == code))
        hands = [_in_one_suit(hand, code) for hand in deal.hands]
        own = [
            min(sum(c & ~RANK_MASK == code for c in h), rules.hole_counts[-1]) for h in deal.hands
        ]
        if max(own) < rules.hole_counts[0]:
            continue
        for more in range(max(5 - max(own) - len(suited), 0), missing + 1):
            if not len(sets := _sets(left[suit].tobytes(), more)):
                continue
            rest = _ways(in_all - left[suit], missing - more)
            classes.append(_joined(more, missing - more).take(sets, axis=0).ravel())
            weights.append(rest[None].repeat(len(sets), axis=0).ravel())
            flushes.append(
                {
                    at: _in_suit(rules, hand, suited, more).take(sets)
                    for at, hand in enumerate(hands)
                    if own[at] + len(suited) + more >= 5
                }
            )

    every, weight = np.concatenate(classes), np.concatenate(weights)
    plain = end = len(classes[0])
    weight[:plain] -= np.bincount(every[plain:], weight[plain:], plain)
    high = high.take(every, axis=1, mode="clip")  # which spares it a check
    for which, strengths in zip(classes[1:], flushes, strict=True):
        part = slice(end, end := end + len(which))
        for at, flush in strengths.items():
            by_set = high[at, part].reshape(len(flush), -1)
            np.maximum(by_set, flush[:, None], out=by_set)
    lows = None
    if low:
        lows = np.array(
            [_without_flush(low, _ranks(h), board, True).take(every) for h in deal.hands]
        )
    return Outcomes(high, lows, weight)


def _ranks(cards: bytes) -> bytes:
    return bytes(sorted(card & RANK_MASK for card in cards))


@lru_cache(maxsize=1 << 13)
def _in_one_suit(hand: bytes, suit: int) -> bytes:
    """The hand with this suit as the first and all else as the second, so that more are alike."""
    return bytes(sorted(c & RANK_MASK | SUIT_CODES[c & ~RANK_MASK != suit] for c in hand))


def _ways(left: Ints, size: int, most: int = 4) -> NDArray[np.float64]:
    """For each multiset of ranks, its ways to be dealt when so many of each rank are left."""
    ways: NDArray[np.float32] = _choices(size, most).take(ROWS + left, axis=0).prod(axis=0)
    return ways.astype(float)


@cache
def _choices(size: int, most: int) -> NDArray[np.float32]:
    """A row for each rank and number left of it: the ways to choose each multiset's cards of it."""
    counts = tallies(multisets(KINDS, size, most), KINDS)
    return np.concatenate([COMB.take(of_rank, axis=1) for of_rank in counts.T])


@lru_cache(maxsize=1 << 10)
def _sets(left: bytes, size: int) -> Ints:
    """The indexes of the sets of ranks that can still come in a suit."""
    return np.flatnonzero(_ways(np.frombuffer(left, np.int64), size, 1))


@cache
def _joined(suited: int, others: int) -> Ints:
    """By set of suited ranks and multiset of others, the index of the multiset of them all."""
    whole, one, other = (
        (8 ** multisets(KINDS, size, most)).sum(axis=1)
        for size, most in ((suited + others, 4), (suited, 1), (others, 4))
    )
    order = np.argsort(whole)
    # Five of a rank is no multiset, and has no ways to be dealt, so any index will do.
    at: Ints = order.take(np.searchsorted(whole, one[:, None] + other, sorter=order), mode="clip")
    return at


def _strengths(rules: RuleSet, cards: Bytes, as_low: bool) -> NDArray[np.int32]:
    """0 where a rank is not in the deck."""
    strengths = np.zeros(len(cards), np.int32)
    real = np.isin(cards & RANK_MASK, [CODES[rank] for rank in rules.ranks]).all(axis=1)
    own = rules.shape.cards
    strengths[real] = (
        low_strengths(rules, cards[real], own)
        if as_low
        else scorer(rules).strengths(cards[real], own)
    )
    return strengths


@lru_cache(maxsize=1 << 10)
def _without_flush(rules: RuleSet, hand: bytes, board: bytes, as_low: bool) -> NDArray[np.int32]:
    ranks = following(hand + board, multisets(KINDS, 5 - len(board), 4).astype(np.uint8) + 1)
    suits = np.resize(np.array(SUIT_CODES, np.uint8), ranks.shape[1])  # in turn, they make no flush
    return _strengths(rules, ranks | suits, as_low)


@lru_cache(maxsize=1 << 12)
def _in_suit(rules: RuleSet, hand: bytes, board: bytes, more: int) -> NDArray[np.int32]:
    """The hand's strength with only the board's suited cards, for each set of `more` of them."""
    ranks = following(board, multisets(KINDS, more, 1).astype(np.uint8) + 1)
    return _strengths(rules, following(hand, ranks | np.uint8(SUIT_CODES[0])), False)

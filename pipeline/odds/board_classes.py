"""The boards of a deal, counted class by class: thousands of classes, for millions of boards.

Where at most two hole cards play, a flush needs three of a suit on the board, so only one suit can
matter. First count each multiset of the missing ranks as if there were no flush. Then, for each
suit in which someone can make one, take out the boards with enough of it, and count those again.
"""

from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pipeline.cards import CODES, RANKS, SUITS, Bytes, Ints
from pipeline.classify.batch import scorer
from pipeline.classify.multisets import multisets, tallies
from pipeline.odds.finishes import Deal, Outcomes, following, low_strengths
from pipeline.rules import RuleSet

KINDS = len(RANKS)
SUIT_CODES = [CODES["A" + suit] - CODES["A"] for suit in SUITS]
RANK_BITS = 15  # of a card's code
COMB = np.array([[comb(n, k) for k in range(6)] for n in range(5)], float)


def applies(deal: Deal) -> bool:
    return _suits_rules(deal.rules)


@lru_cache(maxsize=64)
def _suits_rules(rules: RuleSet) -> bool:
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
    left[(deck >> 4) - 1, (deck & RANK_BITS) - 1] = 1
    board = _ranks(deal.board)
    high = np.stack([_without_flush(rules, _ranks(hand), board, False) for hand in deal.hands])
    weights = [_ways(left.sum(axis=0), missing)]
    highs, classes = [high], [np.arange(high.shape[1])]

    for suit, code in enumerate(SUIT_CODES) if rules.has_flushes else ():
        suited = _ranks(bytes(card for card in deal.board if card & ~RANK_BITS == code))
        hands = [_in_one_suit(hand, code) for hand in deal.hands]
        own = max(sum(card & ~RANK_BITS == SUIT_CODES[0] for card in hand) for hand in hands)
        if own < rules.hole_counts[0]:
            continue
        least = max(5 - min(own, rules.hole_counts[-1]) - len(suited), 0)
        for more in range(least, missing + 1):
            sets = np.flatnonzero(_ways(left[suit], more, 1))
            rest = _ways(left.sum(axis=0) - left[suit], missing - more)
            which = _joined(more, missing - more)[sets].ravel()
            weights.append(np.tile(rest, len(sets)))
            weights[0] = weights[0] - np.bincount(which, weights[-1], len(weights[0]))
            flushes = np.stack([_in_suit(rules, hand, suited, more)[sets] for hand in hands])
            highs.append(np.maximum(high.take(which, axis=1), flushes.repeat(len(rest), axis=1)))
            classes.append(which)

    lows = None
    if low:
        lows = np.stack([_without_flush(low, _ranks(hand), board, True) for hand in deal.hands])
        lows = lows.take(np.concatenate(classes), axis=1)
    return Outcomes(np.hstack(highs), lows, np.concatenate(weights))


def _ranks(cards: bytes) -> bytes:
    return bytes(sorted(card & RANK_BITS for card in cards))


def _in_one_suit(hand: bytes, suit: int) -> bytes:
    """The hand with this suit as the first and all else as the second, so that more are alike."""
    return bytes(sorted(c & RANK_BITS | SUIT_CODES[c & ~RANK_BITS != suit] for c in hand))


def _ways(left: Ints, size: int, most: int = 4) -> NDArray[np.float64]:
    """For each multiset of ranks, its ways to be dealt when so many of each rank are left."""
    ways: NDArray[np.float64] = COMB[left].ravel().take(_groups(size, most)).prod(axis=0)
    return ways


@cache
def _groups(size: int, most: int) -> Ints:
    """A column for each multiset, of where each of its ranks and their count stand in `_ways`."""
    counts = tallies(multisets(KINDS, size, most), KINDS)
    ranks = np.argsort(-counts, axis=1, kind="stable")[:, :size]
    return np.ascontiguousarray((ranks * COMB.shape[1] + np.take_along_axis(counts, ranks, 1)).T)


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
    real = np.isin(cards & RANK_BITS, [CODES[rank] for rank in rules.ranks]).all(axis=1)
    own = rules.shape.cards
    strengths[real] = (
        low_strengths(rules, cards[real], own)
        if as_low
        else scorer(rules).strengths(cards[real], own)
    )
    return strengths


@lru_cache(maxsize=1 << 11)
def _without_flush(rules: RuleSet, hand: bytes, board: bytes, as_low: bool) -> NDArray[np.int32]:
    ranks = following(hand + board, multisets(KINDS, 5 - len(board), 4).astype(np.uint8) + 1)
    suits = np.resize(np.array(SUIT_CODES, np.uint8), ranks.shape[1])  # in turn, they make no flush
    return _strengths(rules, ranks | suits, as_low)


@lru_cache(maxsize=1 << 12)
def _in_suit(rules: RuleSet, hand: bytes, board: bytes, more: int) -> NDArray[np.int32]:
    """The hand's strength with only the board's suited cards, for each set of `more` of them."""
    ranks = following(board, multisets(KINDS, more, 1).astype(np.uint8) + 1)
    return _strengths(rules, following(hand, ranks | np.uint8(SUIT_CODES[0])), False)

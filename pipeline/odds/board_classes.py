"""The boards of a deal, counted class by class: thousands of classes, for millions of boards.

Where at most two hole cards play, a flush needs three of a suit on the board, so only one suit can
matter. First count each multiset of the missing ranks as if there were no flush. Then, for each
suit in which someone can make one, take out the boards on which it wins, and count those again
by their ranks in that suit.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Bytes, Ints, Mask
from pipeline.cards import CODES, RANK_MASK, RANKS, SUITS
from pipeline.classify.batch import scorer
from pipeline.classify.multisets import multisets, tallies
from pipeline.odds.finishes import Deal, Outcomes, following, low_strengths
from pipeline.rules import RuleSet

KINDS = len(RANKS)
RANK_CODES = [CODES[rank] for rank in RANKS]
SUIT_CODES = [CODES["A" + suit] - CODES["A"] for suit in SUITS]
COMB = np.array([[comb(n, k) for k in range(6)] for n in range(5)], np.float32)
ROWS = len(COMB) * np.arange(KINDS)  # where each rank's rows start in `_choices`


def applies(deal: Deal) -> bool:
    """Say whether a deal's boards can be counted by class."""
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


class Suited(NamedTuple):
    """These are the boards that add enough cards of one suit to give someone a flush."""

    classes: Ints  # a row for each set of ranks in the suit, a column for each multiset of others
    ways: NDArray[np.float64]  # to deal each column
    flushes: NDArray[np.int32]  # by hand and row; 0 for none


def outcomes(deal: Deal) -> Outcomes:
    """Return the outcomes of one pot, which any of the hands may win."""
    rules, low, board = deal.rules, deal.rules.low_half, _ranks(deal.board)
    left = np.zeros((len(SUITS), KINDS), bool)  # by suit and rank, whether it may still come
    deck = deal.deck.astype(np.intp)
    left[(deck >> 4) - 1, (deck & RANK_MASK) - 1] = True
    plain = np.array([_without_flush(rules, _ranks(hand), board, False) for hand in deal.hands])
    best, ways = plain.max(axis=0), _ways(left.sum(axis=0), deal.missing[-1])
    highs, weights, classes = [plain], [ways], [np.arange(len(ways))]
    for some in _suited(deal, left) if rules.has_flushes else ():
        # Where no flush wins, the board stays with its ranks.
        moved = (best.take(some.classes) < some.flushes.max(axis=0)[:, None]) * some.ways
        ways -= np.bincount(some.classes.ravel(), moved.ravel(), len(ways))
        if low:  # The low depends on the other ranks too.
            highs.append(some.flushes.repeat(len(some.ways), axis=1))
            weights.append(moved.ravel())
            classes.append(some.classes.ravel())
        else:
            highs.append(some.flushes)
            weights.append(moved @ np.ones(len(some.ways)))
    lows = None
    if low:
        lows = np.array([_without_flush(low, _ranks(hand), board, True) for hand in deal.hands])
        lows = lows.take(np.concatenate(classes), axis=1)
    return Outcomes(np.concatenate(highs, axis=1), lows, np.concatenate(weights))


def _suited(deal: Deal, left: Mask) -> Iterator[Suited]:
    """Give the boards on which someone has a flush, by suit and by number of suited cards."""
    rules, missing, in_all = deal.rules, deal.missing[-1], left.sum(axis=0)
    least, most = rules.hole_counts[0], rules.hole_counts[-1]
    for suit, code in enumerate(SUIT_CODES):
        *hands, board = (_ranks_in(code, cards) for cards in (*deal.hands, deal.board))
        own = [min(len(hand), most) for hand in hands]
        if max(own) < least:
            continue
        others = (in_all - left[suit]).tobytes()
        for more in range(max(5 - max(own) - len(board), 0), missing + 1):
            sets = _sets(left[suit].tobytes(), more)
            flushes = np.zeros((len(hands), len(sets)), np.int32)
            for at, hand in enumerate(hands):
                if own[at] >= max(least, 5 - len(board) - more):
                    flushes[at] = _in_suit(rules, hand, board, more).take(sets)
            classes = _joined(more, missing - more).take(sets, axis=0)
            yield Suited(classes, _ways_of_few(others, missing - more), flushes)


def _ranks(cards: bytes) -> bytes:
    return bytes(sorted(card & RANK_MASK for card in cards))


def _ranks_in(suit: int, cards: bytes) -> bytes:
    return bytes(sorted([card & RANK_MASK for card in cards if card & ~RANK_MASK == suit]))


def _ways(left: Ints, size: int, most: int = 4) -> NDArray[np.float64]:
    """Count the ways to deal each multiset of ranks, given how many of each rank are left."""
    ways: NDArray[np.float32] = _choices(size, most).take(ROWS + left, axis=0).prod(axis=0)
    return ways.astype(float)


@lru_cache(maxsize=1 << 12)
def _ways_of_few(left: bytes, size: int) -> NDArray[np.float64]:
    return _ways(np.frombuffer(left, np.int64), size)


@cache
def _choices(size: int, most: int) -> NDArray[np.float32]:
    """Tabulate the ways to choose each multiset's cards of a rank, by rank and number left."""
    counts = tallies(multisets(KINDS, size, most), KINDS)
    return np.concatenate([COMB.take(of_rank, axis=1) for of_rank in counts.T])


@lru_cache(maxsize=1 << 10)
def _sets(left: bytes, size: int) -> Ints:
    """Return the indexes of the sets of ranks that can still come in a suit."""
    return np.flatnonzero(_ways(np.frombuffer(left, bool).astype(np.int64), size, 1))


@cache
def _joined(suited: int, others: int) -> Ints:
    """Tabulate which multiset each set of suited ranks makes with each multiset of others."""
    whole, one, other = (
        (8 ** multisets(KINDS, size, most)).sum(axis=1)
        for size, most in ((suited + others, 4), (suited, 1), (others, 4))
    )
    order = np.argsort(whole)
    # Five of a rank is no multiset, and has no ways to be dealt, so any index will do.
    at: Ints = order.take(np.searchsorted(whole, one[:, None] + other, sorter=order), mode="clip")
    return at


def _strengths(rules: RuleSet, cards: Bytes, own: int, as_low: bool) -> NDArray[np.int32]:
    """Return the strength of each row of cards, or 0 if one of its ranks is not in the deck."""
    strengths = np.zeros(len(cards), np.int32)
    absent = [CODES[rank] for rank in RANKS if rank not in rules.ranks]
    real = ~np.isin(cards & RANK_MASK, absent).any(axis=1) if absent else slice(None)
    strengths[real] = (
        low_strengths(rules, cards[real], own)
        if as_low
        else scorer(rules).strengths(cards[real], own)
    )
    return strengths


@lru_cache(maxsize=1 << 10)
def _without_flush(rules: RuleSet, hand: bytes, board: bytes, as_low: bool) -> NDArray[np.int32]:
    """Return a hand's strength with each multiset of missing ranks, ignoring flushes."""
    ranks = following(hand + board, multisets(KINDS, 5 - len(board), 4).astype(np.uint8) + 1)
    suits = np.resize(np.array(SUIT_CODES, np.uint8), ranks.shape[1])  # in turn, they make no flush
    return _strengths(rules, ranks | suits, len(hand), as_low)


@lru_cache(maxsize=1 << 12)
def _in_suit(rules: RuleSet, hand: bytes, board: bytes, more: int) -> NDArray[np.int32]:
    """Return the strength of a hand and board in one suit, with each set of `more` of it."""
    sets = multisets(KINDS, more, 1).astype(np.uint8) + 1
    can_come = _sets(np.array([code not in hand + board for code in RANK_CODES]).tobytes(), more)
    cards = following(hand + board, sets[can_come]) | np.uint8(SUIT_CODES[0])
    strengths = np.zeros(len(sets), np.int32)
    strengths[can_come] = _strengths(rules, cards, len(hand), False)
    return strengths

"""The odds of each category: exact, counted class by class, or else estimated from a sample."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Bytes, Ints
from pipeline.cards import CODES, MAX_CARDS
from pipeline.classify.batch import scorer
from pipeline.classify.multisets import multisets, tallies
from pipeline.defaults import SAMPLES
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds.dice import Dice
from pipeline.rules import RuleSet

PIECE = 1 << 18  # hands scored at a time

# A hand of each class, as a row of card codes, and how many hands each class has.
Classes = Iterator[tuple[Bytes, Ints]]


class Odds(NamedTuple):
    category: str
    hands: int | None  # None if the probability is an estimate
    probability: float
    exact: bool


@lru_cache(maxsize=64)
def odds(rules: RuleSet) -> list[Odds]:
    """Return a row per category, worst first. A game with a board is counted with a full one."""
    own = rules.shape.cards
    cards = own + rules.board_sizes[-1]
    exact = rules.plays_freely and cards <= MAX_CARDS
    counts = np.zeros(len(rules.levels) + 1, np.int64)
    for hands, sizes in _classes(rules, cards) if exact else _sample(rules, cards):
        np.add.at(counts, scorer(rules).strengths(hands, own) >> LEVEL_SHIFT, sizes)
    return [
        Odds(category.name, hands if exact else None, hands / int(counts.sum()), exact)
        for category, hands in zip(rules.levels, counts[1:].tolist(), strict=True)
    ]


def _sample(rules: RuleSet, cards: int) -> Classes:
    deck = np.frombuffer(rules.codes, np.uint8)
    yield Dice(0).draw(deck, SAMPLES, cards, replace=not rules.suits), np.ones(SAMPLES, np.int64)


def _classes(rules: RuleSet, cards: int) -> Classes:
    """Give every class of hands. All wild cards count as alike.

    A hand is a set of cards, or in a deck without suits, a sequence of them.
    """
    wild = [CODES[card] for card in rules.deck if rules.is_wild(card)]
    natural = [rank for rank in rules.ranks if rank not in rules.wild]
    suits = list(rules.suits) or [""]
    codes = np.array([[CODES[r + s] for s in suits] for r in natural], np.uint8)
    for wilds in range(cards + 1):
        ways = comb(len(wild), wilds) if rules.suits else comb(cards, wilds) * len(wild) ** wilds
        classes = _natural(rules, codes.reshape(-1, len(suits)), cards - wilds, wilds)
        for hands, sizes in classes if ways else ():
            added = np.full((len(hands), wilds), wild[0] if wild else 0, np.uint8)
            yield np.hstack([hands, added])[sizes > 0], sizes[sizes > 0] * ways


def _natural(rules: RuleSet, codes: Bytes, size: int, wilds: int) -> Classes:
    """Give the classes of `size` cards that are not wild. `codes` has a row for each rank."""
    kinds, suits = codes.shape
    flush = rules.hand_size - wilds  # natural cards of one suit that make one
    if not rules.suits:
        ranks = multisets(kinds, size, size)
        orders = np.array([factorial(n) for n in range(size + 1)])
        yield codes[ranks, 0], orders[size] // orders[tallies(ranks, kinds)].prod(axis=1)
    elif rules.rainbow or (
        rules.has_flushes and (2 * flush <= size or flush * suits < size + suits)
    ):
        yield from _suit_by_suit(codes, size)
    else:
        yield from _by_ranks(codes, size, flush if rules.has_flushes else size + 1)


def _by_ranks(codes: Bytes, size: int, flush: int) -> Classes:
    """Give the classes where at most one suit can have `flush` cards, so no other matters."""
    kinds, suits = codes.shape
    ranks = multisets(kinds, size, suits)
    sizes, keys = _suitings(ranks, kinds, suits), (8**ranks).sum(axis=1)
    order = np.argsort(keys)
    for count in range(flush, size + 1):
        suited, rest = multisets(kinds, count, 1), multisets(kinds, size - count, suits - 1)
        first, second = np.divmod(np.arange(len(suited) * len(rest)), max(len(rest), 1))
        ways = suits * _suitings(rest, kinds, suits - 1)[second]
        others = codes[rest, 1 + np.arange(size - count) % max(suits - 1, 1)]
        yield np.hstack([codes[suited, 0][first], others[second]]), ways
        key = (8**suited).sum(axis=1)[first] + (8**rest).sum(axis=1)[second]
        np.subtract.at(sizes, order[np.searchsorted(keys, key, sorter=order)], ways)
    yield codes[ranks, np.arange(size) % suits], sizes  # suits in turn make no flush


def _suitings(ranks: Ints, kinds: int, suits: int) -> Ints:
    """Count the ways to give suits to each multiset of ranks."""
    ways = np.array([comb(suits, n) for n in range(MAX_CARDS + 1)])
    product: Ints = ways[tallies(ranks, kinds)].prod(axis=1)
    return product


def _suit_by_suit(codes: Bytes, size: int) -> Classes:
    """Give each hand whose suits are in order of length, to stand for its swaps of suits."""
    kinds, suits = codes.shape
    for lengths in multisets(size + 1, suits, suits).tolist():
        if sum(lengths) == size:
            parts = [codes[multisets(kinds, n, 1), suit] for suit, n in enumerate(lengths)]
            shape, swaps = [len(part) for part in parts], len(set(permutations(lengths)))
            for start in range(0, prod(shape), PIECE):
                picks = np.unravel_index(np.arange(start, min(start + PIECE, prod(shape))), shape)
                hands = np.hstack([part[pick] for part, pick in zip(parts, picks, strict=True)])
                yield hands, np.full(len(hands), swaps)


def inversions(rows: list[Odds]) -> list[tuple[Odds, list[Odds]]]:
    """List each category that outranks rarer ones, with those rarer ones."""
    found = [
        (row, [weaker for weaker in rows[:index] if 0 < (weaker.hands or 0) < (row.hands or 0)])
        for index, row in enumerate(rows)
    ]
    return [(row, rarer) for row, rarer in found if rarer]

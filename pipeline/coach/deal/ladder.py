"""Every kind of suited hand, against the nearest below, above and equal that a deck allows."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Bytes, pack_codes
from pipeline.cards import CODES, JOKER
from pipeline.classify.batch import scorer
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Dice
from pipeline.rules import RuleSet

LEAST_A_CATEGORY = 100  # deals, so that a rare hand comes in many suits and orders
TIES_A_CATEGORY = 200
REACH = 400  # kinds to try in turn, when the nearest need cards that the hand holds


class Kind(NamedTuple):
    ranks: tuple[str, ...]  # or jokers
    is_suited: bool


def ladder(rules: RuleSet, dice: Dice) -> Bytes:
    """Return a row for each deal of two hands that are neighbours in strength."""
    chance = _chance(dice)
    examples = {kind: cards for kind in _kinds(rules) if (cards := _deal(rules, kind, [], chance))}
    strengths = scorer(rules).score(pack_codes(_codes(list(examples.values()))))[0]
    order = np.argsort(strengths, kind="stable")
    kinds, levels = list(examples), (strengths[order] >> LEVEL_SHIFT).tolist()
    kinds, sizes = [kinds[at] for at in order], Counter(levels)
    deals, has_met_above = [], set()

    def meet(at: int, others: range) -> int | None:
        """Deal one kind against the first of the others that the deck allows, and return which."""
        first = _deal(rules, kinds[at], [], chance)
        for other in others[:REACH]:
            if second := _deal(rules, kinds[other], first, chance):
                deals.append(first + second)
                return other
        return None

    for at in reversed(range(len(kinds))):
        size = sizes[levels[at]]
        for _ in range(max(LEAST_A_CATEGORY // size, 1)):
            has_met_above.add(meet(at, range(at - 1, -1, -1)))
        if at not in has_met_above:
            meet(at, range(at + 1, len(kinds)))
        if at % (size // TIES_A_CATEGORY + 1) == 0:
            meet(at, range(at, at + 1))
    return _codes(deals).reshape(-1, 2 * rules.hand_size)


def _chance(dice: Dice) -> Iterator[int]:
    while True:
        yield from dice.below(1 << 30, 1 << 16).tolist()


def _codes(rows: list[list[str]]) -> Bytes:
    return np.array([[CODES[card] for card in row] for row in rows], np.uint8)


def _kinds(rules: RuleSet) -> Iterator[Kind]:
    symbols = [*rules.ranks, JOKER] if rules.jokers else list(rules.ranks)
    for ranks in combinations_with_replacement(symbols, rules.hand_size):
        if ranks.count(JOKER) <= rules.jokers:
            yield Kind(ranks, False)
            if rules.has_flushes:
                yield Kind(ranks, True)


def _deal(rules: RuleSet, kind: Kind, taken: list[str], chance: Iterator[int]) -> list[str]:
    """Deal a hand of this kind in a mixed order, or no cards if the deck cannot.

    Half of the unsuited hands are nearly suited.
    """
    ranks = sorted(kind.ranks, key=lambda _: next(chance))
    if ranks.count(JOKER) + taken.count(JOKER) > rules.jokers:
        return []
    suits = sorted(rules.suits, key=lambda _: next(chance))
    plain = [rank for rank in ranks if rank != JOKER and rank not in rules.wild]
    if kind.is_suited:
        suits.sort(key=lambda suit: any(rank + suit in taken for rank in plain))
    is_near, odd_one = next(chance) % 2, plain[next(chance) % len(plain)] if plain else None
    cards: list[str] = []
    for rank in ranks:
        free = [rank + suit for suit in suits if rank + suit not in taken + cards]
        if rank == JOKER:
            cards.append(JOKER)
        elif not free or (kind.is_suited and rank in plain and free[0][1] != suits[0]):
            return []
        elif rank in plain and (kind.is_suited or (is_near and rank != odd_one)):
            cards.append(free[0])
        else:
            cards.append(free[-1 if rank == odd_one else next(chance) % len(free)])
    is_suited = len({card[1] for card in cards if not rules.is_wild(card)}) == 1
    if is_suited and not kind.is_suited and len(plain) > 1 and len(suits) > 1 and next(chance) % 8:
        return _deal(rules, kind, taken, chance)
    return cards

"""Exact odds of each category, counted class by class rather than hand by hand."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from pipeline.classify.hand import HandClass, classify
from pipeline.rules import RuleSet


class Odds(NamedTuple):
    category: str
    hands: int | None
    probability: float | None


def odds(rules: RuleSet) -> list[Odds]:
    """A row per category, weakest first. Games with a board have no counts."""
    if rules.shape.board:
        return [Odds(category.name, None, None) for category in rules.categories]
    counts: Counter[int] = Counter()
    for hand_class, hands in class_sizes(rules):
        if hands:
            counts[classify(rules, *hand_class).level] += hands
    total = counts.total()
    return [
        Odds(category.name, counts[level], counts[level] / total)
        for level, category in enumerate(rules.categories, 1)
    ]


def class_sizes(rules: RuleSet) -> Iterator[tuple[HandClass, int]]:
    """How many hands each class has: sets of cards, or with no suits, ordered hands."""
    natural = sorted(set(rules.ranks) - set(rules.wild))
    wild_cards = sum(map(rules.is_wild, rules.deck))
    suits = len(rules.suits)
    for wilds in range(rules.hand_size + 1):
        for hand in combinations_with_replacement(natural, rules.hand_size - wilds):
            ranks, sizes = "".join(hand), Counter(hand).values()
            if not suits:
                orders = factorial(rules.hand_size) // prod(map(factorial, [wilds, *sizes]))
                yield HandClass(ranks, wilds, False), orders * wild_cards**wilds
                continue
            ways = prod(comb(suits, size) for size in sizes)
            suited = 1 if not hand else suits if max(sizes) == 1 else 0
            yield HandClass(ranks, wilds, True), suited * comb(wild_cards, wilds)
            yield HandClass(ranks, wilds, False), (ways - suited) * comb(wild_cards, wilds)


def inversions(rows: list[Odds]) -> list[tuple[Odds, list[Odds]]]:
    """Each category that outranks rarer ones, with those."""
    found = [
        (row, [weaker for weaker in rows[:index] if 0 < (weaker.hands or 0) < (row.hands or 0)])
        for index, row in enumerate(rows)
    ]
    return [(row, rarer) for row, rarer in found if rarer]

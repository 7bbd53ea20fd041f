"""The rules of every game, for one hand. Nothing else decides what a hand is worth."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pipeline.cards import JOKER
from pipeline.layouts import LEVEL_SHIFT, PAIRS_SHIFT
from pipeline.rules import Pattern, RuleSet


class HandClass(NamedTuple):
    """A class is all that a hand's category depends on. There are a few thousand of them."""

    ranks: str  # of the cards that are not wild, sorted as text
    wilds: int
    suited: bool  # the cards that are not wild share a suit; in a rainbow game, they share none


class Rating(NamedTuple):
    """A rating is what a class of hands is worth. The greater rating is the better one."""

    level: int  # of the category; 1 is the worst
    pairs: int  # of equal cards: larger groups have more, which decides in a mixed category
    values: tuple[int, ...]  # of `ranks`; a low ace is 0
    ranks: str  # what the cards stand for, in the order that they compare by group


UNPLAYABLE = Rating(0, 0, (), "")
LARGEST = 15  # in four bits. Where the lowest hand wins, pairs and values count down from it.


@lru_cache(maxsize=1 << 16)
def classify(rules: RuleSet, ranks: str, wilds: int, suited: bool, filled: int = 0) -> Rating:
    """Return the best rating that a class of hands can have.

    `filled` counts the wild cards that already stand for a rank.
    """
    if not wilds:
        return _rate(rules, ranks, suited, filled)
    # A wild card may take another suit, which is the better choice where a flush is bad.
    may_break = rules.wins == "lowest" and len(rules.suits) > 1 and not rules.rainbow
    filled += rules.counts_wilds
    return max(
        classify(rules, "".join(sorted(ranks + rank)), wilds - 1, suited and not may_break, filled)
        for rank in rules.ranks
    )


def _rate(rules: RuleSet, ranks: str, suited: bool, wilds: int) -> Rating:
    """Rate a hand in which every wild card already stands for a rank."""
    high_first = sorted(ranks, key=rules.values.__getitem__, reverse=True)
    order = "".join(sorted(high_first, key=ranks.count, reverse=True))
    sizes = tuple(map(ranks.count, dict.fromkeys(order)))
    all_differ = len(sizes) == len(ranks)
    if rules.rainbow and not (suited and all_differ):
        return UNPLAYABLE
    straight = rules.straights.get(frozenset(ranks), "") if all_differ else ""
    flush = suited and all_differ and not rules.rainbow
    position = _position(rules, Pattern(sizes, order[0], high_first[0], straight[:1], flush, wilds))

    pairs = sum([size * (size - 1) // 2 for size in sizes])
    if rules.categories[position - 1].straight:
        order = straight
    values = [rules.values[rank] for rank in order]
    if order is straight and values[-1] > values[0]:
        values[-1] = 0
    if rules.wins == "highest":
        return Rating(position, pairs, tuple(values), order)

    is_whole = len(sizes) == rules.hand_size
    if rules.qualifier and not (is_whole and values[0] <= rules.values[rules.qualifier]):
        return Rating(1, 0, (), order)  # all hands with no low are alike
    level = len(rules.levels) + 1 - position
    return Rating(level, LARGEST - pairs, tuple(LARGEST - value for value in values), order)


@lru_cache(maxsize=1 << 12)
def _position(rules: RuleSet, hand: Pattern) -> int:
    """Return the position of the last category that the hand meets. Validation ensures one."""
    return max(at for at, category in enumerate(rules.categories, 1) if category.is_met_by(hand))


def class_of(rules: RuleSet, cards: Sequence[str]) -> HandClass:
    natural = [card for card in cards if not rules.is_wild(card)]
    suits = len({card[1:] for card in natural})
    suited = bool(rules.suits) and (suits == len(natural) if rules.rainbow else suits <= 1)
    ranks = "".join(sorted([card[0] for card in natural]))
    return HandClass(ranks, len(cards) - len(natural), suited)


def card_value(rules: RuleSet, card: str) -> int:
    """Return what a card is worth when hands compare as dealt. A joker is the lowest card."""
    value = 0 if card == JOKER else rules.values[card[0]]
    return value if rules.wins == "highest" else LARGEST - value


def as_strength(level: int, values: Iterable[int], pairs: int = 0) -> int:
    """Pack a level and the values that break its ties into one sortable integer."""
    key = 0
    for value in values:
        key = key << 4 | value
    return level << LEVEL_SHIFT | pairs << PAIRS_SHIFT | key


def as_dealt(rules: RuleSet, level: int, cards: Sequence[str]) -> int:
    """Return the strength of a hand of this level, when ties are broken card by card."""
    return as_strength(level, [card_value(rules, card) for card in cards])


def strength(rules: RuleSet, cards: Sequence[str]) -> int:
    """Return the strength of exactly the cards that play. The larger is the stronger."""
    rating = classify(rules, *class_of(rules, cards))
    if rules.tiebreak == "by-group":
        return as_strength(rating.level, rating.values, rating.pairs)
    return as_dealt(rules, rating.level, cards)


def choices(rules: RuleSet, own: int, board_size: int) -> list[tuple[int, ...]]:
    """List the ways to pick the cards that play from a player's and then the board's.

    The ways that use the earliest cards come first.
    """
    least, most = rules.hole_counts[0], rules.hole_counts[-1]
    return [
        choice
        for size in (range(rules.hand_size, 0, -1) if rules.rainbow else [rules.hand_size])
        for choice in combinations(range(own + board_size), size)
        if size - (rules.hand_size - least) <= sum(at < own for at in choice) <= most
    ]


def best_cards(rules: RuleSet, cards: Sequence[str], board: Sequence[str] = ()) -> list[str]:
    held = [*cards, *board]
    hands = ([held[at] for at in choice] for choice in choices(rules, len(cards), len(board)))
    return max(hands, key=lambda hand: strength(rules, hand))

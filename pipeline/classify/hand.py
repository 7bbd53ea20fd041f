"""The rules of every game, for one hand. Nothing else decides what a hand is worth."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pipeline.cards import JOKER
from pipeline.layouts import LEVEL_SHIFT, PAIRS_SHIFT
from pipeline.rules import RuleSet


class HandClass(NamedTuple):
    """All that a category depends on. There are a few thousand of these."""

    ranks: str  # of the cards that are not wild, sorted as text
    wilds: int
    suited: bool  # the cards that are not wild share a suit


class Rating(NamedTuple):
    """What a class of hands amounts to. The greater rating is the better one."""

    level: int  # of the category; 1 is the weakest
    pairs: int  # of equal cards: larger groups have more, which tells in a mixed category
    values: tuple[int, ...]  # of `ranks`; a low ace is 0
    ranks: str  # what the cards stand for, in the order that they compare by group


@lru_cache(maxsize=1 << 16)
def classify(rules: RuleSet, ranks: str, wilds: int, suited: bool) -> Rating:
    """The strongest category that the hand meets, with each wild card at its best."""
    if wilds:
        tries = ["".join(sorted(ranks + rank)) for rank in rules.ranks]
        return max([classify(rules, tried, wilds - 1, suited) for tried in tries])

    high_first = sorted(ranks, key=rules.values.__getitem__, reverse=True)
    by_group = "".join(sorted(high_first, key=ranks.count, reverse=True))
    sizes = tuple(map(ranks.count, dict.fromkeys(by_group)))
    all_differ = len(sizes) == len(ranks)
    straight = rules.straights.get(frozenset(ranks), "") if all_differ else ""
    level = _level(rules, sizes, suited and all_differ, straight[:1], high_first[0])

    if not rules.category(level).straight:
        pairs = sum([size * (size - 1) // 2 for size in sizes])
        return Rating(level, pairs, tuple(map(rules.values.__getitem__, by_group)), by_group)
    *values, last = map(rules.values.__getitem__, straight)
    return Rating(level, 0, (*values, 0 if last > values[0] else last), straight)


@lru_cache(maxsize=1 << 12)
def _level(rules: RuleSet, sizes: tuple[int, ...], flush: bool, straight_to: str, top: str) -> int:
    """The strongest category met. Validation has made sure that there is one."""
    groups = tuple(size for size in sizes if size > 1)
    return max(
        level
        for level, category in enumerate(rules.categories, 1)
        if category.groups in (None, groups)
        and (flush or not category.flush)
        and (straight_to or not category.straight)
        and category.top in (None, straight_to if category.straight else top)
    )


def class_of(rules: RuleSet, cards: Sequence[str]) -> HandClass:
    natural = [card for card in cards if not rules.is_wild(card)]
    suited = bool(rules.suits) and len({card[1] for card in natural}) <= 1
    ranks = "".join(sorted([card[0] for card in natural]))
    return HandClass(ranks, len(cards) - len(natural), suited)


def card_value(rules: RuleSet, card: str) -> int:
    """What the card itself is worth when hands compare as dealt. A joker is worth least."""
    return 0 if card == JOKER else rules.values[card[0]]


def as_strength(level: int, values: Iterable[int], pairs: int = 0) -> int:
    key = 0
    for value in values:
        key = key << 4 | value
    return level << LEVEL_SHIFT | pairs << PAIRS_SHIFT | key


def as_dealt(rules: RuleSet, level: int, cards: Sequence[str]) -> int:
    """The strength of a hand of this level, when ties are broken card by card."""
    return as_strength(level, [card_value(rules, card) for card in cards])


def strength(rules: RuleSet, cards: Sequence[str]) -> int:
    """The worth of exactly the cards that play. A larger strength is a stronger hand."""
    rating = classify(rules, *class_of(rules, cards))
    if rules.tiebreak == "by-group":
        return as_strength(rating.level, rating.values, rating.pairs)
    return as_dealt(rules, rating.level, cards)


def choices(rules: RuleSet, board_size: int) -> list[tuple[int, ...]]:
    """Each way to pick the cards that play from a player's and then the board's, earliest first."""
    own = rules.shape.cards
    return [
        choice
        for choice in combinations(range(own + board_size), rules.hand_size)
        if sum(position < own for position in choice) in rules.hole_counts
    ]


def best_cards(rules: RuleSet, cards: Sequence[str], board: Sequence[str] = ()) -> list[str]:
    held = [*cards, *board]
    hands = ([held[position] for position in choice] for choice in choices(rules, len(board)))
    return max(hands, key=lambda hand: strength(rules, hand))

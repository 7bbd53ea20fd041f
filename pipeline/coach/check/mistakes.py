"""The known mistakes. Each orders hands wrongly, or sums wrongly, in one or more ways."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Ints
from pipeline.cards import RANKS, unpack
from pipeline.classify.batch import Scorer, scorer
from pipeline.classify.hand import Rating, as_dealt, as_strength, card_value, class_of, classify
from pipeline.rules import RuleSet, builtin

# An order takes hands and their boards, and gives their strengths.
Order = Callable[[Ints, Ints | None], Ints]


class Sums(NamedTuple):
    """These are the sums that a solver might report.

    `answer` is the right one: the total winnings, or the first player's wins.
    """

    answer: int
    bids: int = 0
    hands: int = 0
    splits: int = 0
    others: Sequence[int] = ()  # the other players' wins


@dataclass(frozen=True)
class Mistake:
    id: str
    advice: str
    orders: Sequence[Order] = ()  # none if the hands are put in the right order
    answers: Callable[[Sums], Sequence[int]] = lambda sums: [sums.answer]


def order_of(rules: RuleSet) -> Order:
    """Return the right order of hands under a rule set."""
    return lambda hands, boards: scorer(rules).score(hands, boards)[0]


def mistakes(rules: RuleSet) -> list[Mistake]:
    """List the mistakes that could be made under these rules."""
    if not rules.shape.bids:
        return list(_showdown_mistakes(rules))
    return [*_joker_mistakes(rules), *_order_mistakes(rules), *_sum_mistakes()]


def _highest_full_hand_wins(rules: RuleSet) -> bool:
    """Say whether the highest full hand wins, as the mistakes in breaking ties assume."""
    return rules.wins == "highest" and not rules.rainbow


def _by_hand(strength: Callable[[list[str]], int]) -> Order:
    """Make an order from a function that gives one hand's strength."""
    return lambda hands, _: np.array([strength(unpack(hand)) for hand in hands.tolist()], np.int64)


def _level(rules: RuleSet, cards: Sequence[str]) -> int:
    return classify(rules, *class_of(rules, cards)).level


def _joker_mistakes(rules: RuleSet) -> Iterator[Mistake]:
    camel, joker = builtin("camel"), builtin("camel-joker")
    if rules is camel:
        advice = "This is the total with J as a joker (part 2); here J is a plain jack."
        yield Mistake("other-part", advice, [order_of(joker)])
    if replace(rules, name=joker.name).definition != joker.definition:
        return
    tame = replace(rules, wild="")
    level_of = {category.name: level for level, category in enumerate(rules.categories, 1)}

    def substituted(highest: bool, all_jokers: str, cards: list[str]) -> int:
        counts = Counter(card for card in cards if card != "J")
        options = sorted(counts, key=rules.ranks.index, reverse=True) if highest else list(counts)
        copied = max(options, key=counts.__getitem__, default=all_jokers)
        return as_dealt(rules, _level(rules, cards), [copied if c == "J" else c for c in cards])

    def commonest(in_a_draw: str, cards: list[str]) -> int:
        draw = [card for card in cards if cards.count(card) == max(map(cards.count, cards))]
        is_j = {"any": "J" in draw, "first": draw[0] == "J", "only": set(draw) == {"J"}}[in_a_draw]
        return as_dealt(rules, _level(tame if is_j else rules, cards), cards)

    def miscalled(jokers: int, category: str, wrong: str, cards: list[str]) -> int:
        level = _level(rules, cards)
        if cards.count("J") == jokers and level == level_of[category]:
            level = level_of[wrong]
        return as_dealt(rules, level, cards)

    yield Mistake(
        "other-part",
        "This is the total without jokers (part 1); here J is wild.",
        [order_of(camel)],
    )
    yield Mistake(
        "joker-keeps-jack-strength",
        "J is wild, but still beats T in a tie-break. Make it the weakest card, below 2.",
        [order_of(replace(rules, ranks=RANKS))],
    )
    yield Mistake(
        "joker-not-wild",
        "J is the weakest card, but is not wild. Let it stand for what gives the best category.",
        [order_of(tame)],
    )
    yield Mistake(
        "joker-substituted-in-tiebreak",
        "The tie-break reads the card that J stands for. It must read J itself, the weakest card.",
        [_by_hand(partial(substituted, *way)) for way in product((True, False), "AJ")],
    )
    yield Mistake(
        "joker-counted-as-commonest",
        "When J is the commonest card, nothing is substituted. Take the jokers out, then add them "
        "to the commonest of the rest.",
        [_by_hand(partial(commonest, way)) for way in ("any", "first", "only")],
    )
    yield Mistake(
        "two-pair-plus-joker",
        "Two pair and a joker is scored as three of a kind. It is a full house.",
        [_by_hand(partial(miscalled, 1, "full house", "three of a kind"))],
    )
    yield Mistake(
        "five-jokers",
        "JJJJJ is scored as high card. It is five of a kind.",
        [_by_hand(partial(miscalled, 5, "five of a kind", "high card"))],
    )


def _order_mistakes(rules: RuleSet) -> Iterator[Mistake]:
    def sorted_first(cards: list[str]) -> int:
        in_order = sorted(cards, key=partial(card_value, rules), reverse=True)
        return as_dealt(rules, _level(rules, cards), in_order)

    def groups_first(cards: list[str]) -> int:
        in_order = sorted(cards, key=lambda c: (cards.count(c), card_value(rules, c)), reverse=True)
        return as_dealt(rules, _level(rules, cards), in_order)

    def as_text(cards: list[str]) -> int:
        return as_strength(_level(rules, cards), [sorted(RANKS).index(c[0]) for c in cards])

    if (
        rules.tiebreak == "as-dealt"
        and _highest_full_hand_wins(rules)
        and rules.shape.cards == rules.hand_size
    ):
        yield Mistake(
            "sorted-cards",
            "Each hand is sorted before the tie-break. Compare the cards in the order dealt.",
            [_by_hand(sorted_first)],
        )
        by_groups = [_by_hand(groups_first)]
        if rules.wild:
            by_groups.append(order_of(replace(rules, tiebreak="by-group")))
        yield Mistake(
            "groups-first",
            "Ties are broken as in poker, the larger groups first. Compare the cards in the order "
            "dealt.",
            by_groups,
        )
        # With straights, another order of ranks would change the categories too.
        has_straights = any(category.straight or category.top for category in rules.categories)
        by_text = replace(rules, ranks="".join(sorted(rules.ranks)))
        yield Mistake(
            "ascii-order",
            "The tie-break compares text, in which A < J < K < Q < T. "
            f"Compare by position in {rules.ranks}.",
            [_by_hand(as_text) if has_straights else order_of(by_text)],
        )
    advice = "The strongest hand has rank 1. Give rank 1 to the weakest."
    yield Mistake("reversed", advice, [lambda hands, boards: -order_of(rules)(hands, boards)])
    # Reading a sorted list backwards turns identical hands round too.
    yield Mistake("reversed", advice, answers=lambda s: [(s.hands + 1) * s.bids - s.answer])


def _sum_mistakes() -> Iterator[Mistake]:
    yield Mistake(
        "zero-based",
        "Ranks start at 0. The weakest hand has rank 1, so add 1 to each index.",
        answers=lambda sums: [sums.answer - sums.bids],
    )
    yield Mistake(
        "overflow-32",
        "The total has overflowed 32 bits. Sum it in a 64-bit or larger integer.",
        answers=lambda sums: [sums.answer % 2**32, (sums.answer + 2**31) % 2**32 - 2**31],
    )


def _showdown_mistakes(rules: RuleSet) -> Iterator[Mistake]:
    def comparing(values: Callable[[Rating], Sequence[int]]) -> Order:
        def judge(rules: RuleSet, ranks: str, wilds: int, suited: bool) -> Rating:
            rating = classify(rules, ranks, wilds, suited)
            padded = [*values(rating), *[0] * rules.hand_size]
            return rating._replace(values=tuple(padded[: rules.hand_size]))

        misjudge = Scorer(rules, judge)
        return lambda hands, boards: misjudge.score(hands, boards)[0]

    def grouped(rating: Rating) -> list[int]:
        return [value for value in rating.values if rating.values.count(value) > 1]

    if rules.has_wheel:
        wheel = "-".join("A" + rules.ranks[: rules.hand_size - 1])
        yield Mistake(
            "no-wheel",
            f"The ace is never low. It may also start the lowest straight, {wheel}.",
            [order_of(replace(rules, ace_low=False))],
        )
    if rules.tiebreak == "by-group" and _highest_full_hand_wins(rules):
        yield Mistake(
            "kickers-ignored",
            "The comparison stops before the kickers. Go on through every card, high to low.",
            [
                comparing(lambda rating: grouped(rating) or rating.values[:1]),
                comparing(lambda rating: grouped(rating) or rating.values),
                comparing(lambda rating: rating.values[:1]),
                comparing(grouped),
            ],
        )
        yield Mistake(
            "high-card-before-group",
            "Within a category, cards compare high to low whatever their groups. Compare the "
            "larger groups first, then the kickers.",
            [comparing(lambda rating: sorted(rating.values, reverse=True))],
        )
    yield Mistake(
        "splits-counted-as-wins",
        "Split pots are counted as wins. Count only the deals won outright.",
        answers=lambda sums: [sums.answer + sums.splits],
    )
    yield Mistake(
        "other-player",
        "These are another player's wins. Count those of the first player.",
        answers=lambda sums: sums.others,
    )

"""The Python behind the SQL functions. Each method takes columns and gives one."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa

from pipeline import rules as rule_sets
from pipeline.cards import NAMES, show
from pipeline.classify.batch import scorer
from pipeline.hands.arguments import read_arguments, read_some_cards
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Deal, equities, read_range
from pipeline.odds.ranges import CARD, RANK, Range, is_starting_hand
from pipeline.rules import RuleSet, builtin
from pipeline.store.rule_sets import Row, as_rule_set

# Hands of other games are too many to read one by one, so their usual spellings are known on sight.
_OTHER_GAME = re.compile(f"(?i)(?:(?:{CARD.pattern}|JK) ?){{3,}}|{RANK}{{3,}}")


class Udfs:
    """The UDFs of one connection. They know its stored rule sets by name."""

    def __init__(self, stored: Iterable[Row]) -> None:
        by_name = {row["rules"]: row for row in stored}

        @cache
        def find(name: str) -> RuleSet:
            return as_rule_set(by_name[name]) if name in by_name else rule_sets.find(name)

        self._find = find

    def category(
        self, cards: pa.ChunkedArray, rules: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        return pa.array(_evaluate(self._find, cards, rules, board)[1], pa.string())

    def strength(
        self, cards: pa.ChunkedArray, rules: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        return pa.array(_evaluate(self._find, cards, rules, board)[0])

    def equity(
        self, hands: pa.ChunkedArray, rules: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        rows = zip(
            hands.to_pylist(),
            [None if name is None else self._find(name) for name in rules.to_pylist()],
            board.to_pylist(),
            strict=True,
        )
        return pa.array([_equities(*row) for row in rows], pa.list_(pa.float64()))

    def spelt(self, cards: pa.ChunkedArray) -> pa.Array:
        codes = (read_some_cards(builtin("poker"), text) for text in cards.to_pylist())
        return pa.array([show(NAMES[code] for code in hand) for hand in codes], pa.string())

    def in_ranges(self, hands: pa.ChunkedArray, ranges: pa.ChunkedArray) -> pa.Array:
        rows = zip(hands.to_pylist(), ranges.to_pylist(), strict=True)
        return pa.array([_in_range(hand, text) for hand, text in rows], pa.bool_())


@lru_cache(maxsize=1 << 16)
def _in_range(hand: str | None, text: str | None) -> bool | None:
    """Tell whether a hand is in a range.

    The answer is None for a hand of another game, and where it depends on suits that are not given.
    """
    if text is None:
        return None
    wanted = read_range(text)
    if hand is None or _OTHER_GAME.fullmatch(hand) or not (meant := _card_pairs(hand)):
        return None
    if meant <= wanted:
        return True
    return False if meant.isdisjoint(wanted) else None


@lru_cache(maxsize=1 << 13)
def _card_pairs(hand: str) -> Range:
    """Give each pair of cards that a hand may be: four for `AKs`, and one for `Ah Kh`."""
    if is_starting_hand(hand):
        return read_range(hand)
    cards = read_some_cards(builtin("poker"), hand)
    return frozenset([bytes(sorted(cards))] if len(cards) == len(set(cards)) == 2 else [])


def _equities(
    hands: list[str | None] | None, rules: RuleSet | None, board: str | None
) -> list[float] | None:
    if hands is None or None in hands or rules is None or board is None:
        return None
    *held, shared = (read_some_cards(rules, str(text)) for text in (*hands, board))
    deal = Deal(rules, tuple(held), shared)
    deal.check()
    return [row.equity for row in equities(deal)]


def _evaluate(
    find: Callable[[str], RuleSet],
    cards: pa.ChunkedArray,
    names: pa.ChunkedArray,
    boards: pa.ChunkedArray,
) -> tuple[np.ndarray, np.ndarray]:
    """Give each hand's strength and category. DuckDB passes no row that has a null."""
    strengths, categories = np.zeros(len(cards), np.int64), np.empty(len(cards), object)
    distinct = names.combine_chunks().dictionary_encode()
    for index, name in enumerate(distinct.dictionary.to_pylist()):
        rules, rows = find(name), np.flatnonzero(np.asarray(distinct.indices) == index)
        hands = read_arguments(rules, cards.take(rows).to_pylist(), boards.take(rows).to_pylist())
        strengths[rows] = scorer(rules).score(hands.cards, hands.board)[0]
        by_level = np.array([None, *(category.name for category in rules.levels)], object)
        categories[rows] = by_level[strengths[rows] >> LEVEL_SHIFT]
    return strengths, categories

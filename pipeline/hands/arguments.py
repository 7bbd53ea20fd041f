"""Hands that arrive as strings: on the command line, or as arguments of SQL functions."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pipeline.cards import JOKER
from pipeline.errors import PipelineError
from pipeline.hands.batch import Hands, as_hands
from pipeline.hands.cards import check_deck, read_cards
from pipeline.hands.deal import Group, Parts, read_deal
from pipeline.hands.entry import BadLine, Game
from pipeline.rules import RuleSet
from pipeline.spelling import CARD, LONG_CARD, RANK, SUIT, count_cards, plainly
from pipeline.words import quoted

WHERE_THE_BOARD_GOES = "give --board, or in SQL a third argument"


def read_arguments(
    rules: RuleSet, hands: Sequence[str], boards: Sequence[str] | None = None
) -> Hands:
    """Check each hand on its own, with its board. The first bad one is an error."""
    game, entries = Game((rules,)), []
    for at, hand in enumerate(hands):
        parts = Parts([Group(hand)], boards[at] if boards else "")
        try:
            entries.append((at, read_deal(parts, game, WHERE_THE_BOARD_GOES)))
        except BadLine as bad:
            raise PipelineError(f"{quoted(hand)} is no {rules.name} hand: {bad}") from None
    return as_hands(game, entries)


@lru_cache(maxsize=1 << 12)
def read_some_cards(rules: RuleSet, text: str) -> bytes:
    """Give the codes of any number of cards, such as a hand that is still being dealt."""
    try:
        cards = read_cards(text, rules.shape.suited)
        check_deck(cards, Game((rules,)))
    except BadLine as bad:
        raise PipelineError(f"in {quoted(text)}, {bad}") from None
    return cards


def count_suited(text: str) -> int:
    """Count the suited cards and jokers. With no suit in the text, `JK` is a jack and a king."""
    return count_cards(text) if re.search(f"(?i){CARD}|{LONG_CARD}", text) else 0


def has_joker(text: str) -> bool:
    return count_suited(text) > 0 and JOKER in plainly(text)


def is_one_card(text: str) -> bool:
    return bool(re.fullmatch(f"(?i){RANK}{SUIT}?", text))

"""What the arguments of `pipeline equity` mean: the game, and which hands are ranges."""

import re
from typing import NamedTuple

from pipeline.cards import NAMES, show
from pipeline.errors import PipelineError
from pipeline.hands.arguments import count_suited, read_some_cards
from pipeline.odds.range_equity import takes_ranges
from pipeline.odds.ranges import Range, looks_like_range, read_range
from pipeline.rules import BOARD_GAMES, RuleSet, builtin
from pipeline.words import quoted


class Player(NamedTuple):
    name: str
    cards: bytes | None  # None for a range
    hands: Range


def likely_rules(hands: list[str], board: str) -> str:
    """Guess the name of the rule set from the hands and the board."""
    if any(_is_range(builtin("poker"), hand) for hand in hands):
        return "holdem"
    sizes = {count_suited(hand) for hand in hands}
    # Hands of a size that no game with a board has are stud hands so far.
    is_stud = not board and min(sizes) > 2 and (len(sizes) > 1 or min(sizes) not in BOARD_GAMES)
    return "stud" if is_stud else BOARD_GAMES.get(min(sizes), "holdem")


def read_player(rules: RuleSet, text: str) -> Player:
    if takes_ranges(rules):
        # Where a hand is two cards, `AhKh,AsKs` can only be a choice of hands.
        lists_hands = [count_suited(part) for part in re.split("[,;]", text)].count(2) > 1
        if lists_hands or _is_range(rules, text):
            return Player(" ".join(text.split()), None, read_range(text))
    try:
        cards = read_some_cards(rules, text)
    except PipelineError as fault:
        if not _parses(text) or takes_ranges(rules):
            raise
        raise PipelineError(
            f"{fault}. {quoted(text)} would be a range in hold'em, but {rules.name} takes none"
        ) from None
    return Player(show(NAMES[code] for code in cards), cards, frozenset([bytes(sorted(cards))]))


def _is_range(rules: RuleSet, text: str) -> bool:
    """Say whether a text is meant as a range. Whatever can be read as cards is not."""
    try:
        read_some_cards(rules, text)
    except PipelineError:
        return looks_like_range(text)
    return False


def _parses(text: str) -> bool:
    try:
        return looks_like_range(text) and bool(read_range(text))
    except PipelineError:
        return False

"""What one line or row says, and the game that it is read for."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pipeline.rules import RuleSet, Shape

# This writes the other columns of a row, as `hands.extra` has them.
as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Game:
    """What a file's hands were dealt as: the rule sets that score them, all of one shape."""

    rule_sets: tuple[RuleSet, ...]
    allow_shared_cards: bool = False
    width: int = 0  # the cards on a line whose players are not marked off
    is_board_first: bool = False  # as in `2c7d9hJs4s AcAd KhKs`

    @cached_property
    def shape(self) -> Shape:
        return self.rule_sets[0].shape

    @cached_property
    def deck(self) -> frozenset[int]:
        """The codes of the cards that every rule set has."""
        return frozenset.intersection(*(frozenset(rules.codes) for rules in self.rule_sets))

    @cached_property
    def board_sizes(self) -> range:
        """The numbers of cards on a board that every rule set allows."""
        return max((rules.board_sizes for rules in self.rule_sets), key=lambda sizes: sizes.start)


class Entry(NamedTuple):
    """A hand with its bid, or a deal. A hand is its cards' codes, in the order dealt."""

    hands: Sequence[bytes]
    bid: int = 0
    board: bytes = b""
    names: Sequence[str | None] = ()  # one for each hand, or none at all
    extras: Sequence[str] = ()  # likewise: a table's other columns, as JSON


class BadLine(Exception):
    """What is wrong with a line or a row, and how to mend it."""

    def __init__(self, fault: str, fix: str = "") -> None:
        super().__init__(f"{fault}; {fix}" if fix else fault)
        self.fault = fault

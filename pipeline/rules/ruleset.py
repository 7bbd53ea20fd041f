"""What a rule set is. The fields are the keys of a rule file."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from pipeline.cards import BOARD_SIZES, JOKER, RANKS, SUITS


@dataclass(frozen=True)
class Category:
    name: str
    groups: tuple[int, ...] | None = None
    straight: bool = False
    flush: bool = False
    top: str | None = None


class Shape(NamedTuple):
    """What a file must look like for a rule set to fit it."""

    bids: bool
    suited: bool
    board: bool
    cards: int

    def __str__(self) -> str:
        cards = f"{self.cards} {'suited' if self.suited else 'suitless'} cards"
        if self.bids:
            return f"{cards} and a bid"
        return f"{cards} a player{' and a board' if self.board else ''}"


# Compared by identity, which keeps it cheap as a cache key. Compare `definition` for meaning.
@dataclass(frozen=True, eq=False)
class RuleSet:
    name: str
    categories: tuple[Category, ...]
    description: str = ""
    scoring: Literal["bids", "showdown"] = "showdown"
    hand_size: int = 5
    ranks: str = RANKS
    suits: str = SUITS
    wild: str = ""
    jokers: int = 0
    ace_low: bool = False
    tiebreak: Literal["as-dealt", "by-group"] = "by-group"
    hole: int | None = None
    use_hole: tuple[int, int] | None = None

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """Build from keys that are known to be sound."""

        def frozen(table: Mapping[str, Any]) -> dict[str, Any]:
            return {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}

        categories = [Category(**frozen(category)) for category in keys["categories"]]
        return cls(**frozen({**keys, "categories": categories}))

    @cached_property
    def definition(self) -> str:
        """Everything that bears on a result, as JSON."""
        return json.dumps({k: v for k, v in asdict(self).items() if k != "description"})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()

    @cached_property
    def shape(self) -> Shape:
        cards = self.hole or self.hand_size
        return Shape(self.scoring == "bids", bool(self.suits), self.hole is not None, cards)

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """The cards in play. A suitless deck has any number of each."""
        cards = tuple(rank + suit for rank in self.ranks for suit in self.suits or [""])
        return cards + (JOKER,) * self.jokers

    @cached_property
    def values(self) -> dict[str, int]:
        """Of each rank, from 1 for the weakest."""
        return {rank: value for value, rank in enumerate(self.ranks, 1)}

    @cached_property
    def hole_counts(self) -> range:
        """How many of a player's own cards may play."""
        if self.hole is None:
            return range(self.hand_size, self.hand_size + 1)
        least, most = self.use_hole or (0, self.hole)
        return range(least, min(most, self.hand_size) + 1)

    @cached_property
    def board_sizes(self) -> range:
        if self.hole is None:
            return range(1)
        return range(max(BOARD_SIZES[0], self.hand_size - self.hole_counts[-1]), BOARD_SIZES.stop)

    @cached_property
    def straights(self) -> dict[frozenset[str], str]:
        """The ranks of each straight, and their order from the top card down."""
        size = self.hand_size
        runs = [self.ranks[low : low + size] for low in range(len(self.ranks) - size + 1)]
        if self.ace_low and runs and "A" in self.ranks and "A" not in runs[0][:-1]:
            runs.insert(0, "A" + runs[0][:-1])
        return {frozenset(run): run[::-1] for run in runs}

    @property
    def has_wheel(self) -> bool:
        """Whether a low ace makes a difference."""
        longer = len(self.straights) > len(self.ranks) - self.hand_size + 1
        return self.ace_low and longer and any(category.straight for category in self.categories)

    def is_wild(self, card: str) -> bool:
        return card == JOKER or card[0] in self.wild

    def category(self, level: int) -> Category:
        return self.categories[level - 1]

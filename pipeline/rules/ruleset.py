"""What a rule set is. The fields are the keys of a rule file."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, Self

from pipeline.cards import BOARD_SIZES, CODES, JOKER, RANKS, SUITS


class Pattern(NamedTuple):
    """A pattern is all that a category can ask about the cards that play."""

    sizes: tuple[int, ...]  # of each group of equal ranks, largest first
    group_rank: str  # of the largest group; of two such, the higher
    top: str  # the highest rank
    straight_to: str = ""  # the top of the straight, if there is one
    flush: bool = False
    wilds: int = 0


@dataclass(frozen=True)
class Category:
    name: str
    groups: tuple[int, ...] | None = None
    straight: bool | None = None
    flush: bool | None = None
    top: str | None = None
    group_rank: str | None = None
    wilds: tuple[int, int] | None = None
    size: int | None = None

    def is_met_by(self, hand: Pattern) -> bool:
        return (
            self.groups in (None, tuple(size for size in hand.sizes if size > 1))
            and (hand.flush or not self.flush)
            and bool(hand.straight_to or not self.straight)
            and self.top in (None, hand.straight_to if self.straight else hand.top)
            and (self.group_rank is None or hand.group_rank in self.group_rank)
            and (self.wilds is None or self.wilds[0] <= hand.wilds <= self.wilds[1])
            and self.size in (None, sum(hand.sizes))
        )


NO_LOW = Category("no low")


class Shape(NamedTuple):
    """A shape is what a file must look like for a rule set to fit it."""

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
    cards: int | None = None
    wins: Literal["highest", "lowest"] = "highest"
    qualifier: str = ""
    rainbow: bool = False
    low: "RuleSet | None" = None

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """Build a rule set from keys that are known to be sound."""

        def frozen(table: Mapping[str, Any]) -> dict[str, Any]:
            return {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}

        categories = [Category(**frozen(category)) for category in keys["categories"]]
        low = cls.from_keys(keys["low"]) if keys.get("low") else None
        return cls(**frozen({**keys, "categories": categories, "low": low}))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Unpickle equal rule sets as one object, because caches go by identity."""
        return _from_definition, (self.definition,)

    @cached_property
    def keys(self) -> dict[str, Any]:
        """Return the keys that bear on a result.

        Defaults are left out, so that a new key changes no old rules.
        """
        keys = {
            f.name: getattr(self, f.name)
            for f in fields(self)
            if getattr(self, f.name) != f.default
        }
        keys.pop("description", None)
        keys["categories"] = [
            {key: value for key, value in vars(category).items() if value or value == ()}
            for category in self.categories
        ]
        return keys | ({"low": self.low.keys} if self.low else {})

    @cached_property
    def definition(self) -> str:
        return json.dumps(self.keys)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()

    @cached_property
    def shape(self) -> Shape:
        cards = self.hole or self.cards or self.hand_size
        return Shape(self.scoring == "bids", bool(self.suits), self.hole is not None, cards)

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """Return the cards in play. A suitless deck has any number of each."""
        cards = tuple(rank + suit for rank in self.ranks for suit in self.suits or [""])
        return cards + (JOKER,) * self.jokers

    @cached_property
    def codes(self) -> bytes:
        """Return the code of each card in the deck."""
        return bytes(CODES[card] for card in self.deck)

    @cached_property
    def values(self) -> dict[str, int]:
        """Return the value of each rank, from 1 for the weakest."""
        return {rank: value for value, rank in enumerate(self.ranks, 1)}

    @cached_property
    def hole_counts(self) -> range:
        """Return how many of a player's own cards may play."""
        if self.hole is None:
            return range(self.hand_size, self.hand_size + 1)
        least, most = self.use_hole or (0, self.hole)
        return range(least, min(most, self.hand_size) + 1)

    @cached_property
    def board_sizes(self) -> range:
        if self.hole is None:
            return range(1)
        needed = [half.hand_size - half.hole_counts[-1] for half in (self, self.low_half) if half]
        return range(max(BOARD_SIZES[0], *needed), BOARD_SIZES.stop)

    @cached_property
    def straights(self) -> dict[frozenset[str], str]:
        """Map the ranks of each straight to their order, from the top card down."""
        size = self.hand_size
        runs = [self.ranks[low : low + size] for low in range(len(self.ranks) - size + 1)]
        if self.ace_low and runs and "A" in self.ranks and "A" not in runs[0][:-1]:
            runs.insert(0, "A" + runs[0][:-1])
        return {frozenset(run): run[::-1] for run in runs}

    @property
    def has_wheel(self) -> bool:
        """Say whether a low ace makes a straight that there would not otherwise be."""
        longer = len(self.straights) > len(self.ranks) - self.hand_size + 1
        return self.ace_low and longer and self.has_straights

    def is_wild(self, card: str) -> bool:
        return card == JOKER or card[0] in self.wild

    @cached_property
    def levels(self) -> tuple[Category, ...]:
        """Return the categories from worst to best."""
        if self.wins == "highest":
            return self.categories
        worst_first = self.categories[::-1]
        return (NO_LOW, *worst_first) if self.qualifier else worst_first

    def category(self, level: int) -> Category:
        return self.levels[level - 1]

    @cached_property
    def has_straights(self) -> bool:
        return any(category.straight for category in self.categories)

    @cached_property
    def has_flushes(self) -> bool:
        return bool(self.suits) and any(category.flush for category in self.categories)

    @cached_property
    def counts_wilds(self) -> bool:
        return any(category.wilds for category in self.categories)

    @cached_property
    def plays_freely(self) -> bool:
        """Say whether any of a player's and the board's cards may make the hand."""
        return not self.hole or self.hole_counts == range(min(self.hole, self.hand_size) + 1)

    @cached_property
    def low_half(self) -> "RuleSet | None":
        """Return the rules for a low half: the order of `low`, with this game's cards."""
        if not self.low:
            return None
        ranks = "".join(rank for rank in self.low.ranks if rank in self.ranks)
        return replace(
            self.low,
            ranks=ranks,
            wild="".join(rank for rank in ranks if rank in self.wild + self.low.wild),
            qualifier=self.qualifier or self.low.qualifier,
            cards=None if self.hole else self.shape.cards,
            **{key: getattr(self, key) for key in ("suits", "jokers", "hole", "use_hole")},
        )


@lru_cache(maxsize=64)
def _from_definition(definition: str) -> RuleSet:
    return RuleSet.from_keys(json.loads(definition))

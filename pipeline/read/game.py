"""Which rule sets a file is played under."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from pipeline.cards import Ints
from pipeline.read.faults import FileFault
from pipeline.rules import RuleSet, Shape, defaults
from pipeline.words import listed


@dataclass(frozen=True)
class Options:
    rules: Sequence[RuleSet] = ()  # those that the user named
    allow_shared_cards: bool = False

    def names(self, *, bids: bool, suited: bool) -> bool:
        return any((r.shape.bids, r.shape.suited) == (bids, suited) for r in self.rules)


@dataclass(frozen=True)
class Game:
    rule_sets: tuple[RuleSet, ...]
    allow_shared_cards: bool = False
    width: int = 0  # cards on a line whose players are not marked off

    @property
    def shape(self) -> Shape:
        return self.rule_sets[0].shape


class Names(NamedTuple):
    """A player's name for each of some hands: `labels[indexes[hand]]`. None is no name."""

    labels: Sequence[str | None]
    indexes: Ints

    @classmethod
    def of(cls, names: pa.Array, tidy: Callable[[str], str] = str.strip) -> "Names":
        distinct = names.dictionary_encode()
        labels: dict[str | None, int] = {None: 0}
        tidied = [
            labels.setdefault(normalize("NFC", tidy(name)) or None, len(labels))
            for name in distinct.dictionary.to_pylist()
        ]
        return cls(list(labels), np.array(tidied, np.int64).take(distinct.indices.to_numpy()))

    def take(self, hands: Ints | slice) -> "Names":
        return Names(self.labels, self.indexes[hands])


class Hands(NamedTuple):
    """A batch of valid hands. The columns that a game lacks are None."""

    line: Ints
    cards: Ints
    bid: Ints | None = None
    seat: Ints | None = None
    players: Ints | None = None  # in the hand's deal
    board: Ints | None = None
    player: Names | None = None
    extra: pa.Array | None = None


class Layout(NamedTuple):
    """A file whose first lines have been understood. Nothing more is read until `batches` is."""

    game: Game | None  # None if every hand history was skipped
    batches: Iterator[Hands]


def choose_rules(
    options: Options, votes: Callable[[Shape], int], *, bids: bool, suited: bool
) -> tuple[RuleSet, ...]:
    """The rule sets of the shape that most sampled lines have. Named ones win a draw."""
    candidates = [
        rules.shape
        for rules in (*options.rules, *defaults())
        if (rules.shape.bids, rules.shape.suited) == (bids, suited)
    ]
    shapes = list(dict.fromkeys(candidates))
    tally = {shape: votes(shape) if len(shapes) > 1 else 1 for shape in shapes}
    shape = max(tally, key=tally.__getitem__)
    named = [rules for rules in options.rules if tally.get(rules.shape) == tally[shape] > 0]
    if len({rules.shape for rules in named}) > 1:
        raise FileFault(
            f"its lines fit {listed(rules.name for rules in named)}, which deal different numbers "
            "of cards; name only one, or put | between the players"
        )
    return fitting(options.rules, shape) or fitting(defaults(), shape)


def fitting(rule_sets: Sequence[RuleSet], shape: Shape) -> tuple[RuleSet, ...]:
    return tuple(rules for rules in rule_sets if rules.shape == shape)

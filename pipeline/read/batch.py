"""What the reader is told, and the batches that it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints, Mask
from pipeline.rules import RuleSet, Shape


@dataclass(frozen=True)
class Options:
    rules: Sequence[RuleSet] = ()  # those that the user named
    allow_shared_cards: bool = False
    columns: Sequence[str] = ()  # each is ROLE=COLUMNS
    pattern: str | None = None

    @property
    def flags(self) -> dict[str, str]:
        """Those that say how a file is laid out, if given."""
        both = {"--column": " ".join(self.columns), "--pattern": self.pattern}
        return {flag: value for flag, value in both.items() if value}

    def has_rules_for(self, *, bids: bool, suited: bool) -> bool:
        return any((r.shape.bids, r.shape.suited) == (bids, suited) for r in self.rules)


@dataclass(frozen=True)
class Game:
    """What some hands were dealt as: the rule sets that score them, which all have one shape."""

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
        distinct = (names.fill_null("") if names.null_count else names).dictionary_encode()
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

    game: Game
    line: Ints
    cards: Ints
    bid: Ints | None = None
    seat: Ints | None = None
    players: Ints | None = None  # in the hand's deal
    board: Ints | None = None
    player: Names | None = None
    extra: pa.Array | None = None
    mucked: Mask | None = None

    @property
    def nbytes(self) -> int:
        return sum(getattr(column, "nbytes", 0) for column in self)


class Facts(NamedTuple):
    """What a file gives in place of hands. The store adds a `file_id` to each row, and runs
    `sql/load/insert_TABLE.sql`, which reads them as `new_TABLE`."""

    holds: str  # what a user calls such things, as in "tournament summaries"
    table: str
    rows: pa.RecordBatch

    @property
    def nbytes(self) -> int:
        return int(self.rows.nbytes)

"""Many valid hands of one file, in columns, as the store takes them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Ints, Mask
from pipeline.cards import pack
from pipeline.hands.entry import Entry, Game

FEWEST_IN_BULK = 300  # The plain functions are as quick as Polars on fewer lines.


class Names(NamedTuple):
    """A player's name for each of some hands: `labels[indexes[hand]]`. None is no name."""

    labels: Sequence[str | None]
    indexes: Ints

    @classmethod
    def of(cls, names: Iterable[str | None]) -> Self:
        labels: dict[str | None, int] = {}
        indexes = [labels.setdefault(name, len(labels)) for name in names]
        return cls(list(labels), np.array(indexes, np.int64))


class Hands(NamedTuple):
    """A row for each hand. The columns that a game or a file lacks are None."""

    game: Game
    line: Ints
    cards: Ints
    bid: Ints | None = None
    seat: Ints | None = None
    players: Ints | None = None  # in the hand's deal
    board: Ints | None = None
    player: Names | None = None
    extra: NDArray[np.object_] | None = None
    mucked: Mask | None = None

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it takes."""
        extra = 0 if self.extra is None else sum(map(len, self.extra))
        return extra + sum(getattr(column, "nbytes", 0) for column in self)

    def names(self) -> Names:
        return self.player or Names([None], np.zeros(len(self.line), np.int64))


def as_hands(game: Game, entries: Sequence[tuple[int, Entry]]) -> Hands:
    """Lay out entries, each of which comes with its line."""
    sizes = np.array([len(entry.hands) for _, entry in entries], np.int64)

    def for_each_hand(values: Sequence[Any]) -> Ints:
        return np.array(values, np.int64).repeat(sizes)

    line = for_each_hand([line for line, _ in entries])
    cards = np.array([pack(hand) for _, entry in entries for hand in entry.hands], np.int64)
    extras = [extra for _, entry in entries for extra in entry.extras]
    hands = Hands(game, line, cards, extra=np.array(extras, object) if extras else None)
    if game.shape.bids:
        return hands._replace(bid=for_each_hand([entry.bid for _, entry in entries]))
    names = [name for _, entry in entries for name in entry.names or [None] * len(entry.hands)]
    boards = [pack(entry.board) for _, entry in entries]
    return hands._replace(
        seat=np.arange(1, len(line) + 1) - (sizes.cumsum() - sizes).repeat(sizes),
        players=sizes.repeat(sizes),
        board=for_each_hand(boards) if game.shape.board else None,
        player=Names.of(names) if any(names) else None,
    )


def merged(one: Hands, other: Hands) -> Hands:
    """Join two batches of one game, in the order of their lines."""
    if not len(one.line) or not len(other.line):
        return one if len(one.line) else other
    order = np.concatenate([one.line, other.line]).argsort(kind="stable")
    columns: dict[str, Any] = {
        name: np.concatenate([column, getattr(other, name)])[order]
        for name, column in one._asdict().items()
        if isinstance(column, np.ndarray)
    }
    if one.player or other.player:
        first, second = one.names(), other.names()
        indexes = np.concatenate([first.indexes, second.indexes + len(first.labels)])
        columns["player"] = Names([*first.labels, *second.labels], indexes[order])
    return Hands(one.game, **columns)

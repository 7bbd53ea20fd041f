"""Random deals, as card codes and as the lines of a file."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.cards import BOARD_SIZES, CODES, MAX_PLAYERS, NAMES, Bytes, Ints
from pipeline.errors import UsageError
from pipeline.odds import Dice
from pipeline.rules import RuleSet

BATCH = 1 << 16
MAX_BID = 1000


class DealShape(NamedTuple):
    """A deal is a row of card codes: the board, then each player's cards."""

    rules: RuleSet
    players: int

    @classmethod
    def of(cls, rules: RuleSet, players: int | None) -> "DealShape":
        if rules.shape.bids:
            if players not in (None, 1):
                raise UsageError(f"--players: {rules.name} has one hand a line; leave it out")
            return cls(rules, 1)
        shape, most = cls(rules, 2 if players is None else players), MAX_PLAYERS
        if rules.suits:
            most = min(most, (len(rules.deck) - shape.board) // rules.shape.cards)
        if not 1 <= shape.players <= most:
            raise UsageError(
                f"--players: found {shape.players}, but the {rules.name} deck serves 1 to {most}"
            )
        return shape

    @property
    def board(self) -> int:
        return BOARD_SIZES[-1] if self.rules.shape.board else 0

    @property
    def cards(self) -> int:
        return self.board + self.players * self.rules.shape.cards

    @property
    def deck(self) -> Bytes:
        return np.array([CODES[card] for card in self.rules.deck], np.uint8)


def deal(shape: DealShape, count: int, seed: int) -> Iterator[str]:
    """The text of a file, in pieces. A larger count gives the same file, and then more."""
    dice = Dice(seed)
    for cards in _deals(shape, dice):
        bids = 1 + dice.below(MAX_BID, len(cards)) if shape.rules.shape.bids else None
        yield as_text(shape, cards[:count], None if bids is None else bids[:count])
        count -= len(cards)
        if count <= 0:
            return


def _deals(shape: DealShape, dice: Dice) -> Iterator[Bytes]:
    deck, size, rules = shape.deck, shape.cards, shape.rules
    if rules.shape.bids and not rules.suits and size <= 5:
        # As in the puzzle, no hand comes twice until every hand has come once.
        every = dice.shuffled(len(deck) ** size)
        yield deck[every[:, None] // len(deck) ** np.arange(size) % len(deck)]
    while True:
        yield dice.draw(deck, BATCH, size, replace=not rules.suits)


def as_text(shape: DealShape, cards: Bytes, bids: Ints | None) -> str:
    """Fill in a template line for each row. A zero byte is padding, and is dropped."""
    rules = shape.rules
    gap, slot = (" ", "..") if rules.suits else ("", ".")
    hands = [gap.join([slot] * rules.shape.cards)] * shape.players
    if shape.board:
        labelled = [f"P{seat}: {hand}" for seat, hand in enumerate(hands, 1)]
        line = "  ".join([f"Board: {gap.join([slot] * shape.board)}", *labelled])
    else:
        line = (" " if rules.shape.cards == 5 else " | ").join(hands)
    digits = 0 if bids is None else len(str(bids.max(initial=1)))
    template = np.frombuffer(f"{line}{' ' * bool(digits)}{'0' * digits}\n".encode(), np.uint8)

    lines = np.tile(template, (len(cards), 1))
    names = np.array([NAMES.get(code, "") for code in range(256)], f"S{len(slot)}")
    lines[:, template == ord(".")] = np.ascontiguousarray(names[cards]).view(np.uint8)
    if bids is not None:
        leading = bids[:, None] // 10 ** np.arange(digits)[::-1]
        lines[:, -1 - digits : -1] = np.where(leading > 0, leading % 10 + ord("0"), 0)
    return lines.tobytes().replace(b"\0", b"").decode()

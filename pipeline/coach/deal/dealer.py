"""Random deals, as card codes and as the lines of a file."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Bytes, Ints, Mask
from pipeline.cards import BOARD_SIZES, CODES, JOKER, MAX_PLAYERS, NAMES, RANKS
from pipeline.coach.puzzles import beyond_euler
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
        return np.frombuffer(self.rules.codes, np.uint8)

    def swapped(self, deals: Bytes) -> Bytes:
        """Give deals of two players with each one's cards in the other's seat."""
        board, second = self.board, self.board + self.rules.shape.cards
        return deals[:, np.r_[:board, second : self.cards, board:second]]


def deal(shape: DealShape, count: int, seed: int) -> Iterator[str]:
    """Give the text of a file, in pieces. A larger count gives the same file, and then more."""
    dice = Dice(seed)
    for cards in _deals(shape, dice):
        bids = 1 + dice.below(MAX_BID, len(cards)) if shape.rules.shape.bids else None
        yield as_text(shape, cards[:count], None if bids is None else bids[:count])
        count -= len(cards)
        if count <= 0:
            return


def deal_for_euler(shape: DealShape, count: int, seed: int) -> Iterator[str]:
    """Give the text of a file with no tie and no low ace, as in Euler's problem."""
    deals = next(_deals(shape, Dice(seed)))
    yield as_text(shape, deals[~beyond_euler(shape.rules, deals)][:count], None)


def _deals(shape: DealShape, dice: Dice) -> Iterator[Bytes]:
    deck, size, rules = shape.deck, shape.cards, shape.rules
    if rules.shape.bids and not rules.suits and size <= 5:
        # As in the puzzle, no hand comes twice until every hand has come once.
        every = dice.shuffled(len(deck) ** size)
        yield deck[every[:, None] // len(deck) ** np.arange(size) % len(deck)]
    while True:
        yield dice.draw(deck, BATCH, size, replace=not rules.suits)


def loaded_deals(shape: DealShape, dice: Dice, count: int) -> Bytes:
    """Deal cards so that rare hands and close calls are common.

    Each deal draws first on a few neighbouring ranks in a few suits, and perhaps the wild cards.
    """
    rules = shape.rules
    copies = 1 if rules.suits else shape.cards
    names = list(rules.deck) * copies
    order = [rank for rank in (rules.ranks if rules.suits else RANKS) if rank in rules.ranks]
    rank = np.array([order.index(card[0]) if card != JOKER else 0 for card in names])
    suit = np.array([rules.suits.find(card[1:]) for card in names])
    wild = np.array([rules.is_wild(card) for card in names])

    def outside_a_run(values: Ints, size: int, longest: int) -> Mask:
        start, length = dice.below(size, count, 1), 1 + dice.below(longest, count, 1)
        is_outside: Mask = (np.arange(size) - start) % size >= length
        return is_outside[:, values % size]

    suits = max(len(rules.suits), 1)
    late = outside_a_run(rank, len(order), len(order)) | outside_a_run(suit, suits, 2 * suits)
    late &= ~(wild & (dice.below(3, count, 1) == 0))
    keys = (late.astype(np.int64) << 40) + dice.below(1 << 40, count, len(names))
    # With its position in the low bits a key can be sorted as it is, which is far quicker.
    drawn = np.sort(keys << 16 | np.arange(len(names)), axis=1)[:, : shape.cards] & 0xFFFF
    # Half are shuffled. In the rest the first draws make the first player's hand.
    first_hand = np.roll(np.arange(min(shape.board + 3, shape.cards)), 2 if shape.board else 0)
    places = np.concatenate([first_hand, np.arange(len(first_hand), shape.cards)])
    keys = np.where(dice.below(2, count, 1), places, dice.below(1 << 40, count, shape.cards))
    drawn = np.take_along_axis(drawn, keys.argsort(axis=1, kind="stable").argsort(axis=1), axis=1)
    deals: Bytes = np.array([CODES[card] for card in names], np.uint8)[drawn]
    return deals


def as_text(shape: DealShape, cards: Bytes, bids: Ints | None) -> str:
    """Write deals as lines, by filling in a template. A zero byte is padding, and is dropped."""
    rules = shape.rules
    gap, slot = (" ", "..") if rules.suits else ("", ".")
    hands = [gap.join([slot] * rules.shape.cards)] * shape.players
    if shape.board:
        labelled = [f"P{seat}: {hand}" for seat, hand in enumerate(hands, 1)]
        line = "  ".join([f"Board: {gap.join([slot] * shape.board)}", *labelled])
    else:
        line = (" " if rules.shape.cards == 5 else " | ").join(hands)
    digits = 0 if bids is None else len(str(bids.max(initial=1)))
    if digits:
        line += " " + "0" * digits
    template = np.frombuffer(f"{line}\n".encode(), np.uint8)

    lines = np.tile(template, (len(cards), 1))
    names = np.array([NAMES.get(code, "") for code in range(256)], f"S{len(slot)}")
    lines[:, template == ord(".")] = np.ascontiguousarray(names[cards]).view(np.uint8)
    if bids is not None:
        leading = bids[:, None] // 10 ** np.arange(digits)[::-1]
        lines[:, -1 - digits : -1] = np.where(leading > 0, leading % 10 + ord("0"), 0)
    return lines.tobytes().replace(b"\0", b"").decode()

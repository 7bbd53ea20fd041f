"""Seeded chance that is the same in every release."""

import numpy as np

from pipeline.arrays import Bytes, Ints


class Dice:
    """Dice use raw PCG64 output, the one stream that NumPy promises never to change."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def below(self, limit: int, *shape: int) -> Ints:
        return (self._bits.random_raw(shape) % np.uint64(limit)).astype(np.int64)

    def shuffled(self, count: int) -> Ints:
        return np.argsort(self.below(1 << 62, count), kind="stable")

    def draw(self, deck: Bytes, deals: int, cards: int, replace: bool = False) -> Bytes:
        """Draw a row of cards for each deal."""
        if replace:
            return deck[self.below(len(deck), deals, cards)]
        decks, rows = np.tile(deck, (deals, 1)), np.arange(deals)
        for at in range(cards):
            pick = at + self.below(len(deck) - at, deals)
            decks[:, at], decks[rows, pick] = decks[rows, pick], decks[:, at].copy()
        return decks[:, :cards]

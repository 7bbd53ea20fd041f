"""Counting marked bytes between offsets, without a loop over either."""

from functools import cached_property

import numpy as np

from pipeline.arrays import Ints, Mask

LOW_BITS = (np.uint64(1) << np.arange(64, dtype=np.uint64)) - np.uint64(1)


class Marks:
    """Some bytes of a buffer, as a bitmap with a running count every 64 bits."""

    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        packed = np.packbits(mask, bitorder="little")
        self._words = np.zeros(len(packed) // 8 + 1, "<u8")
        self._words.view(np.uint8)[: len(packed)] = packed
        self._earlier = np.zeros(len(self._words) + 1, np.int64)
        np.cumsum(np.bitwise_count(self._words), out=self._earlier[1:])

    def __len__(self) -> int:
        return int(self._earlier[-1])

    @cached_property
    def offsets(self) -> Ints:
        return np.flatnonzero(self.mask)

    def before(self, offsets: Ints) -> Ints:
        """How many marks precede each offset, which is also the index of the next mark."""
        word = offsets >> 6
        bits = self._words.take(word)
        bits &= LOW_BITS.take(offsets & 63)
        counts: Ints = self._earlier.take(word)
        counts += np.bitwise_count(bits)
        return counts

    def between(self, starts: Ints, ends: Ints) -> Ints:
        if not len(self):
            return np.zeros(len(starts), np.int64)
        return self.before(ends) - self.before(starts)

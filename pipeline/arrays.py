"""Many hands at once, in NumPy. `cards.py` has their codes, and is quick to import."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]


def card_codes(hands: Ints) -> Bytes:
    """Return a row of eight codes for each hand, padded with zeros."""
    return np.ascontiguousarray(hands, "<i8").view(np.uint8).reshape(-1, 8)


def pack_codes(codes: Bytes) -> Ints:
    """Pack each row of card codes into one integer."""
    padded = np.zeros((len(codes), 8), np.uint8)
    padded[:, : codes.shape[1]] = codes
    return padded.view("<i8").ravel()


def board_sizes(boards: Ints) -> Ints:
    """Count the cards in each valid board: none, or three to five."""
    return (boards > 0) * 3 + (boards >= 1 << 24) + (boards >= 1 << 32)

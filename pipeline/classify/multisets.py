"""Every multiset of ranks, as arrays, for the tables and counts that go class by class."""

from functools import cache

import numpy as np

from pipeline.arrays import Ints


@cache
def multisets(kinds: int, size: int, most: int) -> Ints:
    """Return a sorted row for each way to take `size` things of `kinds` kinds.

    A row has at most `most` of one kind.
    """
    if size and not most:
        return np.zeros((0, size), np.int64)
    rows = np.zeros((1, 0), np.int64)
    for column in range(size):
        least = rows[:, -1] if column else np.zeros(1, np.int64)
        if column >= most:
            least = least + (rows[:, -most] == least)
        row, kind = np.nonzero(np.arange(kinds) >= least[:, None])
        rows = np.column_stack([rows[row], kind])
    return rows


def tallies(rows: Ints, kinds: int) -> Ints:
    """Count how many of each kind each row has."""
    counts: Ints = (rows[:, :, None] == np.arange(kinds)).sum(axis=1)
    return counts

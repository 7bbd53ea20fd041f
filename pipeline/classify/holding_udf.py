"""The UDF that names what a player's cards make with the board, for the table of holdings."""

import numpy as np
import pyarrow as pa

from pipeline.classify.fits import fits
from pipeline.classify.holdings import Holding, holding
from pipeline.rules import builtin

WORD = pa.dictionary(pa.int8(), pa.string())
HOLDING = pa.struct(
    {"category": WORD, "holding": WORD, "flush_draw": pa.bool_(), "straight_draw": WORD}
)


def holding_of(rules: pa.ChunkedArray, cards: pa.ChunkedArray, boards: pa.ChunkedArray) -> pa.Array:
    """Return the `Holding` of each row's cards and board, under the built-in that it names."""
    names = rules.combine_chunks().dictionary_encode()
    games, hands, shared = names.indices.to_numpy(), cards.to_numpy(), boards.to_numpy()
    found: list[Holding] = []
    at = np.empty(len(games), np.int64)
    for index, name in enumerate(names.dictionary.to_pylist()):
        game, rows = builtin(name), games == index
        different, which = fits(game, hands[rows], shared[rows])
        at[rows] = len(found) + which
        found += [holding(game, fit) for fit in different]
    return pa.array(found, HOLDING).take(at)

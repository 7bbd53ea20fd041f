"""The Arrow UDF that the load calls."""

from collections.abc import Callable

import pyarrow as pa

from pipeline.classify.batch import scorer
from pipeline.rules import RuleSet

PLAYS_BITS = 16


def score_udf(rules: RuleSet) -> Callable[[pa.ChunkedArray, pa.ChunkedArray], pa.Array]:
    """`score_hands(cards, boards)`: for each hand, its strength, then 16 bits for what plays.

    It takes and gives lists. DuckDB passes a UDF only 2,048 rows a call, and with a hand a row,
    its threads would spend longer waiting for Python than Python spends scoring.
    """

    def score_hands(cards: pa.ChunkedArray, boards: pa.ChunkedArray) -> pa.Array:
        lists = cards.combine_chunks()
        shared = boards.combine_chunks().values.to_numpy() if rules.shape.board else None
        strengths, plays = scorer(rules).score(lists.values.to_numpy(), shared)
        return type(lists).from_arrays(lists.offsets, strengths << PLAYS_BITS | plays)

    return score_hands

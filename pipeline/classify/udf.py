"""The Arrow UDF that the load calls."""

from collections.abc import Callable

import pyarrow as pa

from pipeline.classify.batch import scorer
from pipeline.rules import RuleSet

PLAYS_BITS = 16


def score_udf(rules: RuleSet) -> Callable[[pa.ChunkedArray, pa.ChunkedArray], pa.Array]:
    """`score_hand(cards, board)`: the strength, then 16 bits for the cards that play."""

    def score_hand(cards: pa.ChunkedArray, board: pa.ChunkedArray) -> pa.Array:
        boards = board.to_numpy() if rules.shape.board else None
        strengths, plays = scorer(rules).score(cards.to_numpy(), boards)
        return pa.array(strengths << PLAYS_BITS | plays)

    return score_hand

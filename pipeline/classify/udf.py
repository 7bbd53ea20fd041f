"""The Arrow UDF that the load calls."""

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa

from pipeline.classify.batch import scorer
from pipeline.rules import RuleSet

PLAYS_BITS = 16


def score_udf(rule_sets: Mapping[int, RuleSet]) -> Callable[..., pa.Array]:
    """`score_hand(rules_id, cards, board)`: the strength, then 16 bits for the cards that play.

    A statement passes one rule set at a time.
    """

    def score_hand(
        rules_id: pa.ChunkedArray, cards: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        rules = rule_sets[rules_id[0].as_py()]
        boards = np.asarray(board) if rules.shape.board else None
        strengths, plays = scorer(rules).score(np.asarray(cards), boards)
        return pa.array(strengths << PLAYS_BITS | plays)

    return score_hand

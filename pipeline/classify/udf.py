"""The Arrow UDF that the load calls."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import pyarrow as pa

from pipeline.classify.batch import scorer
from pipeline.layouts import PLAYS_BITS
from pipeline.rules import RuleSet

Column: TypeAlias = pa.ChunkedArray


def score_udf(rule_sets: Mapping[int, RuleSet]) -> Callable[[Column, Column, Column], pa.Array]:
    """`score_hands(rules_id, cards, boards)`: each hand's score. One statement has one rules_id.

    It takes and gives lists. DuckDB passes a UDF only 2,048 rows a call, and with a hand a row,
    its threads would spend longer waiting for Python than Python spends scoring.
    """

    def score_hands(rules_id: Column, cards: Column, boards: Column) -> pa.Array:
        rules, lists = rule_sets[rules_id[0].as_py()], cards.combine_chunks()
        shared = boards.combine_chunks().values.to_numpy() if rules.shape.board else None
        strengths, plays = scorer(rules).score(lists.values.to_numpy(), shared)
        return type(lists).from_arrays(lists.offsets, strengths << PLAYS_BITS | plays)

    return score_hands

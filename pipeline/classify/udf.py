"""The Arrow UDFs that the load calls."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.classify.batch import low_scores, scorer
from pipeline.classify.fits import fits
from pipeline.classify.holdings import Holding, holding
from pipeline.layouts import PLAYS_BITS
from pipeline.rules import RuleSet, builtin

Column: TypeAlias = pa.ChunkedArray


def score_udf(
    rules_of: Callable[[Any], RuleSet], low: bool
) -> Callable[[Column, Column, Column], pa.Array]:
    """`score_hands(rules_id, cards, boards)`, or with `low`, `score_lows`: each hand's score.

    It is 0 for cards never seen, and for a hand with no low. A statement has one rules_id.

    They take and give lists. DuckDB passes a UDF only 2,048 rows a call, and with a hand a row,
    its threads would spend longer waiting for Python than Python spends scoring.
    """

    def scores(rules: RuleSet, hands: Ints, boards: Ints) -> Ints:
        strengths, plays = (
            low_scores(rules, hands, boards) if low else scorer(rules).score(hands, boards)
        )
        return strengths << PLAYS_BITS | plays

    def score_lists(rules_id: Column, cards: Column, boards: Column) -> pa.Array:
        rules, lists = rules_of(rules_id[0].as_py()), cards.combine_chunks()
        hands = lists.values.to_numpy()
        shared = boards.combine_chunks().values.to_numpy() if rules.shape.board else hands
        found, seen = np.zeros_like(hands), slice(None) if hands.all() else hands != 0
        found[seen] = scores(rules, hands[seen], shared[seen])
        return type(lists).from_arrays(lists.offsets, found)

    return score_lists


WORD = pa.dictionary(pa.int8(), pa.string())
HOLDING = pa.struct(
    {"category": WORD, "holding": WORD, "flush_draw": pa.bool_(), "straight_draw": WORD}
)


def holding_of(rules: Column, cards: Column, boards: Column) -> pa.Array:
    """`holding_of(rules, cards, board)`: a `Holding`, under the built-in of that name."""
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

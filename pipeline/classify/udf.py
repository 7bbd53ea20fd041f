"""The UDF that classifies hands: a hand goes in, and its `type_key` and `card_key` come out.

    classify_hand(rules_id, cards, board)  ->  {type_key: 3, card_key: 0xCC566, plays: 0b11111}

That is KK677 in Camel Cards: two pair, and then the values of its cards, which the views show as
[12, 12, 5, 6, 6]. The rules themselves are in `classify/hand.py`. `sql/rank/bids.sql` calls the UDF
and ranks by the two keys. Cards come as they are stored, in one integer with a byte for each, and
a board of 0 is no board. `rules_id` must be the same for all the rows of a statement.
"""

from collections.abc import Callable

import duckdb
import numpy as np
import pyarrow as pa
from duckdb.func import PythonUDFType
from duckdb.sqltypes import BIGINT, INTEGER

from pipeline.arrays import Ints
from pipeline.classify.batch import low_scores, scores
from pipeline.layouts import LEVEL_SHIFT
from pipeline.rules import RuleSet

# The hand with the larger keys is the stronger, in a low game too.
FIELDS = {
    "type_key": INTEGER,  # the level of its category: 1 for the weakest
    "card_key": INTEGER,  # breaks ties in the category, with a hex digit for each card compared
    "plays": INTEGER,  # a bit for each card that plays, such as the best five of seven
}


def register(db: duckdb.DuckDBPyConnection, rules_of: Callable[[int], RuleSet]) -> None:
    """Give SQL `classify_hand`, and `classify_low` for the low half of a hi-lo game."""
    for name, score in (("classify_hand", scores), ("classify_low", low_scores)):
        db.create_function(
            name,
            _udf(rules_of, score),
            parameters=[INTEGER, BIGINT, BIGINT],
            return_type=duckdb.struct_type(FIELDS),
            type=PythonUDFType.ARROW,
        )


def _udf(
    rules_of: Callable[[int], RuleSet], score: Callable[[RuleSet, Ints, Ints], tuple[Ints, Ints]]
) -> Callable[..., pa.StructArray]:
    """Make the UDF from `score`, which applies `classify/hand.py` to many hands at once."""

    def classify(rules_id: pa.Array, cards: pa.Array, board: pa.Array) -> pa.StructArray:
        """Give the keys of each row's hand. DuckDB passes up to 2,048 rows, as Arrow columns."""
        strengths = plays = np.zeros(0, np.int64)
        if len(cards):  # DuckDB leaves out the rows with a null, which may be all of them.
            rules = rules_of(rules_id[0].as_py())
            strengths, plays = score(rules, cards.to_numpy(), board.to_numpy())
        # A strength is the two keys in one integer.
        type_keys, card_keys = strengths >> LEVEL_SHIFT, strengths & ((1 << LEVEL_SHIFT) - 1)
        columns = np.array([type_keys, card_keys, plays], np.int32)
        return pa.StructArray.from_arrays(list(columns), list(FIELDS))

    return classify

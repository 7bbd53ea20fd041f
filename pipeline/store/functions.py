"""The SQL functions `hand_category` and `hand_strength`."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import count

import numpy as np
import pyarrow as pa
from duckdb.func import PythonUDFType
from duckdb.sqltypes import BIGINT, VARCHAR

from pipeline import rules as rule_sets
from pipeline.classify.batch import scorer
from pipeline.layouts import LEVEL_SHIFT
from pipeline.read import read_arguments
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.catalogue import Row, as_rule_set
from pipeline.store.sql import Connection

_NUMBERS = count()


def are_called(statements: str) -> bool:
    return bool(re.search(r"(?i)\bhand_(category|strength)\b", statements))


def register(db: Connection, stored: Iterable[Row]) -> None:
    """A stored rule set goes by its name, so these agree with the stored results."""
    by_name = {row["rules"]: row for row in stored}

    @cache
    def find(name: str) -> RuleSet:
        return as_rule_set(by_name[name]) if name in by_name else rule_sets.find(name)

    def category(
        cards: pa.ChunkedArray, rules: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        return pa.array(_evaluate(find, cards, rules, board)[1], pa.string())

    def strength(
        cards: pa.ChunkedArray, rules: pa.ChunkedArray, board: pa.ChunkedArray
    ) -> pa.Array:
        return pa.array(_evaluate(find, cards, rules, board)[0])

    create = partial(db.create_function, parameters=[VARCHAR] * 3, type=PythonUDFType.ARROW)
    # Connections to one file share their UDFs, so each needs names of its own.
    own = f"_udf{next(_NUMBERS)}"
    create(f"{own}_category", category, return_type=VARCHAR)
    create(f"{own}_strength", strength, return_type=BIGINT)
    db.execute(sql.text("query/functions").replace("_udf", own))


def _evaluate(
    find: Callable[[str], RuleSet],
    cards: pa.ChunkedArray,
    names: pa.ChunkedArray,
    boards: pa.ChunkedArray,
) -> tuple[np.ndarray, np.ndarray]:
    """Strengths and categories. DuckDB passes no row that has a null."""
    strengths, categories = np.zeros(len(cards), np.int64), np.empty(len(cards), object)
    distinct = names.combine_chunks().dictionary_encode()
    for index, name in enumerate(distinct.dictionary.to_pylist()):
        rules, rows = find(name), np.flatnonzero(np.asarray(distinct.indices) == index)
        hands = read_arguments(rules, cards.take(rows).to_pylist(), boards.take(rows).to_pylist())
        strengths[rows] = scorer(rules).score(hands.cards, hands.board)[0]
        by_level = np.array([None, *(category.name for category in rules.levels)], object)
        categories[rows] = by_level[strengths[rows] >> LEVEL_SHIFT]
    return strengths, categories

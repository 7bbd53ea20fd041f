"""Classify and rank new hands. The UDF gives each a score, and `sql/score/` does the rest."""

from collections.abc import Iterable, Mapping

import duckdb
import numpy as np
import pyarrow as pa
from duckdb.func import PythonUDFType
from duckdb.sqltypes import BIGINT, INTEGER, VARCHAR

from pipeline.classify.udf import score_udf
from pipeline.rules import RuleSet, builtin
from pipeline.store import sql
from pipeline.store.sql import Connection

LIST_HANDS = 2048


def register(db: Connection, rule_sets: Mapping[int, RuleSet]) -> None:
    """Stored rule sets go by id. Pots are judged by the game that was played, which is a built-in
    that need not be stored, so that goes by name."""
    hands = duckdb.list_type(BIGINT)
    for half, low in (("hands", False), ("lows", True)):
        for name, key, udf in (
            (f"score_{half}", INTEGER, score_udf(rule_sets.__getitem__, low)),
            (f"score_{half}_as_played", VARCHAR, score_udf(builtin, low)),
        ):
            db.create_function(name, udf, [key, hands, hands], hands, type=PythonUDFType.ARROW)


def score(db: Connection, statement: str, rules_id: int, hands: pa.Table) -> None:
    """Hands in deals are scored on their way in, while the next are being read."""
    sql.execute(db, statement, id=rules_id, new_hands=_in_lists(hands))


def score_as_played(db: Connection, rules: str, hands: pa.Table) -> None:
    sql.execute(db, "histories/strengths", rules=rules, new_hands=_in_lists(hands))


def sum_deals(db: Connection, first_new: int, grown: Iterable[int]) -> None:
    sql.execute(db, "score/standings", first_new=first_new, last_new=None)
    for file_id in grown:
        sql.execute(db, "load/forget_standings", id=file_id)
        sql.execute(db, "score/standings", first_new=file_id, last_new=file_id)


def rank_bids(db: Connection, first_new: int, rules_ids: Iterable[int], ties: str) -> None:
    """Hands with bids are scored once all are stored, since most of a large file's are repeats."""
    sql.execute(db, "score/distinct_hands", first_new=first_new)
    for rules_id in rules_ids:
        sql.execute(db, "score/classify_with_udf", id=rules_id)
        sql.execute(db, "score/rank_hands")
        for step in ("store_ranks", "store_totals"):
            sql.execute(db, f"score/{step}", id=rules_id)
    if ties == "file-order":
        for step in ("file_order", "file_order_totals"):
            sql.execute(db, f"score/{step}", first_new=first_new)


def _in_lists(hands: pa.Table) -> pa.Table:
    """As the UDF takes them."""

    def listed(batch: pa.RecordBatch) -> pa.RecordBatch:
        offsets = np.append(np.arange(0, len(batch), LIST_HANDS), len(batch)).astype(np.int32)
        lists = [pa.ListArray.from_arrays(offsets, column) for column in batch.columns]
        return pa.RecordBatch.from_arrays(lists, batch.schema.names)

    return pa.Table.from_batches(
        list(map(listed, hands.combine_chunks().to_batches(sql.ROW_GROUP)))
    )

"""Classify and rank new hands, by the statements in `sql/rank/`, which call the UDF."""

from collections.abc import Iterable, Mapping

import pyarrow as pa

from pipeline.classify import udf
from pipeline.rules import BUILTINS, RuleSet, builtin
from pipeline.store import rows, sql
from pipeline.store.sql import Connection

# A history's pots go by the game that was played, which is a built-in that need not be stored.
# Stored rule sets count from 1, so the UDF knows these by negative ids.
PLAYED_IDS = {name: -number for number, name in enumerate(BUILTINS, 1)}


def register(db: Connection, rule_sets: Mapping[int, RuleSet]) -> None:
    """Give the connection the UDF. `rule_sets` are the stored ones by id, and may grow later."""

    def rules_of(rules_id: int) -> RuleSet:
        return rule_sets[rules_id] if rules_id > 0 else builtin(BUILTINS[-rules_id - 1])

    udf.register(db, rules_of)


def rank_bids(db: Connection, rules_ids: Iterable[int]) -> None:
    """Rank the new files with bids and total their winnings, once all their hands are stored."""
    for rules_id in rules_ids:
        sql.execute(db, "rank/bids", id=rules_id)
    sql.execute(db, "rank/file_order")
    sql.execute(db, "rank/totals")


def classify_as_played(db: Connection, rules: str, hands: pa.Table) -> None:
    """Classify the hands at some histories' showdowns under the built-in game of that name."""
    sql.execute(db, "histories/strengths", id=PLAYED_IDS[rules], new_hands=hands)


def sum_deals(db: Connection, first_new: int, grown: Iterable[int]) -> None:
    """Store each player's wins and splits in the new files, and again in those that have grown."""
    sql.execute(db, "rank/standings", first_new=first_new, last_new=None)
    for file_id in grown:
        rows.forget(db, [file_id], ["standings"])
        sql.execute(db, "rank/standings", first_new=file_id, last_new=file_id)

"""Whether the stored PokerNow ledgers agree with the hands."""

from datetime import datetime

import polars as pl

from pipeline.report.views import Row
from pipeline.store import sql
from pipeline.store.sql import Connection


class Ledgers:
    """The check of every stored ledger, because a ledger and its log may come in different runs."""

    def __init__(self, db: Connection, fact_files: pl.DataFrame) -> None:
        self._db = db
        self._are_stored = fact_files["has_ledger"].any()  # the check is slow to plan
        self.faults: list[Row] = sql.rows(db, "figures/ledger_faults") if self._are_stored else []

    def verdicts(self) -> dict[datetime, str]:
        """Say `agrees` or `differs` of each session that has a ledger."""
        if not self._are_stored:
            return {}
        differing = {fault["source"] for fault in self.faults}
        return {
            night["session"]: "differs" if night["source"] in differing else "agrees"
            for night in sql.rows(self._db, "figures/ledger_nights")
        }

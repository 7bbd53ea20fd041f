"""Whether the stored PokerNow ledgers agree with the hands."""

from datetime import datetime
from decimal import Decimal

import polars as pl

from pipeline.histories import Text, bets_so_far
from pipeline.report.views import Row
from pipeline.store import sql
from pipeline.store.sql import Connection


class Ledgers:
    """The check of every stored ledger, because a ledger and its log may come in different runs."""

    def __init__(self, db: Connection, fact_files: pl.DataFrame) -> None:
        self._db = db
        self._are_stored = fact_files["has_ledger"].any()  # the check is slow to plan
        self.faults: list[Row] = sql.rows(db, "figures/ledger_faults") if self._are_stored else []
        for hand in sql.rows(db, "figures/unfinished_hands") if self.faults else ():
            source = hand.pop("source")
            faults = [fault for fault in self.faults if fault["source"] == source]
            if any(_are_just_bets(faults, bets) for bets in bets_so_far(Text(**hand))):
                self.faults = [fault for fault in self.faults if fault["source"] != source]

    def verdicts(self) -> dict[datetime, str]:
        """Say `agrees` or `differs` of each session that has a ledger."""
        if not self._are_stored:
            return {}
        differing = {fault["source"] for fault in self.faults}
        return {
            night["session"]: "differs" if night["source"] in differing else "agrees"
            for night in sql.rows(self._db, "figures/ledger_nights")
        }


def _are_just_bets(faults: list[Row], bets: dict[str | None, Decimal]) -> bool:
    """Say whether a ledger is short by exactly these bets, as when it is saved in mid-hand."""
    short = [fault["net"] - (fault["ledger_net"] or 0) for fault in faults]
    theirs = [sum(bets.get(site_id, 0) for site_id in fault["ids"]) for fault in faults]
    return short == theirs and sum(short) == sum(bets.values())

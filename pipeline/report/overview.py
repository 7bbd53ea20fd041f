"""What became of a folder of hand histories: how many loaded, and whether their payouts agree."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from pipeline.store import sql
from pipeline.store.sql import Connection

if TYPE_CHECKING:
    import polars as pl

Row = dict[str, Any]


@dataclass(frozen=True)
class Overview:
    sources: frozenset[str]  # the files that hold histories
    earlier: int  # versions of files, whose hands are kept
    hands: dict[str, int]  # loaded, omitted and repeated
    omitted: dict[str, int]  # by reason
    payouts: dict[str, int]  # by verdict
    differing: list[Row]
    leaderboard: "pl.DataFrame | None"

    def as_json(self) -> Row:
        return {
            "hands": self.hands,
            "omitted": self.omitted,
            "payouts": self.payouts,
            "differing": self.differing,
            "leaderboard": [] if self.leaderboard is None else self.leaderboard.to_dicts(),
        }


def choose(
    db: Connection, files: list[str], since: date | None = None, until: date | None = None
) -> None:
    """The hands that later statements cover."""
    days = {"since": pa.array([since], pa.date32()), "until": pa.array([until], pa.date32())}
    wanted = pa.table({"source": pa.array(files, pa.string())})
    sql.execute(db, "summary/chosen", wanted=wanted, days=pa.table(days))


def overview_of(
    db: Connection, files: list[str], kept: list[str], for_json: bool = False
) -> Overview | None:
    """None if none of these sources holds histories. Only JSON has the leaderboard."""
    wanted = pa.table({"source": pa.array(files + kept, pa.string())})
    sources = {row["source"] for row in sql.rows(db, "summary/history_files", wanted=wanted)}
    if not sources:
        return None
    outcomes: dict[str, dict[str, int]] = {"loaded": {}, "omitted": {}, "repeated": {}}
    for row in sql.rows(db, "summary/outcomes", wanted=wanted):
        outcomes[row["outcome"]][row["detail"]] = row["hands"]
    if for_json:
        choose(db, files + kept)
    return Overview(
        frozenset(sources.difference(kept)),
        len(kept),
        {outcome: sum(counts.values()) for outcome, counts in outcomes.items()},
        outcomes["omitted"],
        dict.fromkeys(("agrees", "differs", "unchecked"), 0) | outcomes["loaded"],
        sql.rows(db, "summary/differing", wanted=wanted),
        sql.frame(db, "summary/leaderboard") if for_json else None,
    )

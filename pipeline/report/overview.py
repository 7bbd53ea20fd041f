"""What became of some files of hand histories: how many loaded, and whether the payouts agree."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.selection import PLACE, Selection
from pipeline.report.sums import SUMS, with_known_sums
from pipeline.report.views import Row

VERDICTS = ("agrees", "differs", "unchecked")


@dataclass(frozen=True)
class Overview:
    sources: frozenset[str]  # the files that hold histories
    earlier: int  # versions of files, whose hands are kept
    hands: dict[str, int]  # loaded, omitted and repeated
    omitted: dict[str, int]  # by reason, the commonest first
    payouts: dict[str, int]  # by verdict
    differing: list[Row]


def overview_of(selection: Selection, history_files: list[str], kept: list[str]) -> Overview | None:
    """Count the hands of the selected files. Return None if none is among `history_files`."""
    sources = sorted(set(selection.files).intersection(history_files))
    if not sources:
        return None
    db = selection.db
    histories = views.read(db, "histories", [*PLACE, "hand_id", "verdict"], source=sources)
    omissions = views.read(db, "omissions", ["reason"], source=sources)
    reasons = (
        omissions.group_by(pl.col("reason").str.split(":").list.first())
        .len("hands")
        .sort("hands", "reason", descending=[True, False])
    )
    return Overview(
        sources=frozenset(sources).difference(kept),
        earlier=len(kept),
        hands={"loaded": len(histories), "omitted": len(omissions), "repeated": selection.repeated},
        omitted=dict(reasons.rows()),
        payouts={verdict: len(histories.filter(verdict=verdict)) for verdict in VERDICTS},
        differing=histories.filter(verdict="differs").drop("verdict").sort(PLACE).to_dicts(),
    )


def leaderboard_of(selection: Selection) -> pl.DataFrame:
    """Sum each player's plays by game, for a run's JSON. Heroes come first, then the busiest."""
    keys = ["site", "currency", "tournament", "rules", "player"]
    plays = (
        batch.with_columns(pl.col("tournament").is_not_null())
        for batch in selection.plays([*keys, "hero", "net", "expected_net", "net_bb"])
    )
    net_bb = pl.col("net_bb")
    players = views.tally(plays, keys, **SUMS, blinds=net_bb.sum(), rated=net_bb.count())
    return (
        with_known_sums(players)
        .select(
            *keys,
            "hero",
            "hands",
            "net",
            bb_per_100=(100 * (pl.col("blinds") / pl.col("rated"))).fill_nan(None),
            luck=pl.col("luck").fill_null(0),
        )
        .sort("site", "currency", "rules", "player", "tournament", nulls_last=True)
        .sort(
            ["hero", "hands", pl.col("net").abs()],
            descending=True,
            nulls_last=True,
            maintain_order=True,
        )
    )

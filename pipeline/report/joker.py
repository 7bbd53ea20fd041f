"""What the joker rule changes: the hands that move up a category, and who gains and loses most."""

from typing import NamedTuple

import polars as pl

from pipeline.report import views
from pipeline.report.views import Row
from pipeline.store import sql
from pipeline.store.sql import Connection

MAX_HANDS = 5
MOVE = ("level_before", "level_after")


class JokerEffect(NamedTuple):
    hands: int
    moves: list[Row]  # from one category to another, the commonest first
    movers: list[Row]  # the hands that gain most, and those that lose most


def joker_effect(db: Connection) -> JokerEffect | None:
    """Compare camel with camel-joker. Return None if no hand was played under both."""
    counts, movers = [], []
    reader = db.sql(sql.text("figures/joker_effect")).to_arrow_reader(views.BATCH_ROWS)
    for batch in views.frames(reader):
        counts.append(batch.group_by(MOVE).len("hands"))
        movers.append(_biggest_movers(batch))
    moves = views.tally(counts, MOVE, hands=pl.col("hands").sum())
    if moves.is_empty():
        return None
    changes = moves.filter(pl.col("level_before") != pl.col("level_after"))
    return JokerEffect(
        hands=int(moves["hands"].sum()),
        moves=changes.sort("hands", *MOVE, descending=[True, False, False]).to_dicts(),
        movers=_biggest_movers(pl.concat(movers)).to_dicts(),
    )


def _biggest_movers(hands: pl.DataFrame) -> pl.DataFrame:
    gain = pl.col("gain")
    order = [-gain.abs(), pl.col("source"), pl.col("line")]
    ends = [hands.filter(side).bottom_k(MAX_HANDS, by=order) for side in (gain > 0, gain < 0)]
    return pl.concat(ends).sort(order)

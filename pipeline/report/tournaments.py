"""A hero's tournaments: what they paid and won, in all and by the cost of an entry."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.charts import Chart, chart, end_labels
from pipeline.report.selection import Selection
from pipeline.report.sums import known_sum, same_as
from pipeline.report.views import Row

HANDS_A_TOURNAMENT = 30  # a guess, for one that has only a summary
ENTRANT = ("site", "player", "currency")

# A quotient of decimals has only as many places as they do, and money has four.
MANY_PLACES = pl.Decimal(38, 12)

IS_SETTLED = pl.col("net").is_not_null()


def _settled_sum(column: str) -> pl.Expr:
    """Sum a column where the result is known, because a lone buy-in would pass for a loss."""
    return known_sum(pl.col(column).filter(IS_SETTLED))


SUMS = {
    "played": pl.len(),
    "unsettled": pl.col("net").null_count(),
    "unsummarised": (~IS_SETTLED & pl.col("entrants").is_null()).sum(),
    "cashes": (IS_SETTLED & (pl.col("prize") > 0)).sum(),
    "entries": _settled_sum("entries"),
    "buy_in": _settled_sum("buy_in"),
    "prize": _settled_sum("prize"),
    "net": _settled_sum("net"),
}
ROI = pl.col("net").cast(MANY_PLACES) / pl.when(pl.col("buy_in") != 0).then("buy_in")


@dataclass(frozen=True)
class Entrant:
    """One player's tournaments at a site, in one currency."""

    total: Row  # whose sums are of the tournaments with a known result
    tournaments: pl.DataFrame  # in the order of play

    @property
    def hands(self) -> int:
        """Estimate the hands played, by which these results are ordered among the cash games."""
        return int(self.tournaments["hands"].fill_null(0).replace(0, HANDS_A_TOURNAMENT).sum())


@dataclass(frozen=True)
class EntrantDetails:
    """What the page adds to an entrant's results."""

    entrant: Entrant
    chart: Chart | None
    by_buy_in: list[Row]  # the most played first


def read_tournaments(selection: Selection, hands: pl.DataFrame) -> pl.DataFrame | None:
    """Read the tournaments of `hands`, and those with a summary in the selected files, if any."""
    keys = ["site", "tournament"]
    summarised = views.read_private(selection.db, "summarised", selection.files)
    wanted = pl.concat([hands.select(keys).drop_nulls("tournament"), summarised])
    if wanted.is_empty():
        return None  # which saves planning a large view
    return (
        views.read(selection.db, "tournaments")
        .join(wanted, keys, "semi")
        .filter(selection.filters.is_in_days(pl.col("started_at")))
        .sort("started_at", *keys, "player", nulls_last=True)
    )


def entrants_of(tournaments: pl.DataFrame) -> list[Entrant]:
    """Sum up each player's tournaments. Whoever played most comes first."""
    is_play_money = pl.col("currency") == "chips"
    kind = pl.when(is_play_money).then(pl.lit("play money")).otherwise(pl.lit("cash"))
    totals = (
        tournaments.group_by(ENTRANT, maintain_order=True)
        .agg(**SUMS)
        .with_columns(roi=ROI, kind=kind)
        .sort("played", descending=True, maintain_order=True)
    )
    return [
        Entrant(total, tournaments.filter(same_as(total, *ENTRANT))) for total in totals.to_dicts()
    ]


def entrant_details(entrant: Entrant) -> EntrantDetails:
    """Work out an entrant's section of the page."""
    settled = entrant.tournaments.filter(IS_SETTLED)
    cost = (pl.col("buy_in").cast(MANY_PLACES) / pl.col("entries")).round(2)
    by_buy_in = (
        settled.group_by(cost=cost)
        .agg(**SUMS)
        .with_columns(roi=ROI)
        .sort("played", "cost", descending=[True, False])
    )
    return EntrantDetails(entrant, _profit(settled), by_buy_in.to_dicts())


def _profit(tournaments: pl.DataFrame) -> Chart | None:
    played = len(tournaments)
    if played < 2:
        return None
    profit = [("Profit", tournaments["net"].cum_sum().to_list())]
    return chart(profit, range(1, played + 1), end_labels("no.", played, tournaments["started_at"]))

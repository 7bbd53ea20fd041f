"""A hero's tournaments: what they paid and won, in all and by the cost of an entry."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.charts import Chart, chart, end_labels
from pipeline.report.selection import Selection
from pipeline.report.spots import Spots, with_hands
from pipeline.report.sums import IS_PLAY_MONEY, known_sum, same_as
from pipeline.report.tournament_play import TournamentPlay, play_of
from pipeline.report.views import Row

HANDS_A_TOURNAMENT = 30  # a guess, for one that has only a summary
MAX_BEST = 5
ENTRANT = ("site", "player", "currency")

# A quotient of decimals has only as many places as they do, and money has four.
MANY_PLACES = pl.Decimal(38, 12)

IS_SETTLED = pl.col("net").is_not_null()
HIDES_BOUNTIES = IS_SETTLED & pl.col("bounties").is_null()


def _settled_sum(column: str) -> pl.Expr:
    """Sum a column where the result is known, because a lone buy-in would pass for a loss."""
    return known_sum(pl.col(column).filter(IS_SETTLED))


SUMS = {
    "played": pl.len(),
    "unsettled": pl.col("net").null_count(),
    "unsummarised": (~IS_SETTLED & pl.col("entrants").is_null()).sum(),
    "cashes": pl.col("in_the_money").filter(IS_SETTLED).sum(),
    "finishes": pl.col("in_the_money").filter(IS_SETTLED).count(),
    "bounties": pl.when(~HIDES_BOUNTIES.any()).then(_settled_sum("bounties")),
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
    play: TournamentPlay | None

    @property
    def settled(self) -> pl.DataFrame:
        return self.tournaments.filter(IS_SETTLED)

    def by_format(self) -> list[Row]:
        """Sum the known results by format, with knockouts apart. The most played comes first."""
        words = pl.col("format").fill_null("unknown"), pl.when("knockout").then(pl.lit("knockout"))
        label = pl.concat_str(words, separator=", ", ignore_nulls=True)
        formats = self.settled.group_by(label=label).agg(**SUMS).with_columns(roi=ROI)
        return formats.sort("played", "label", descending=[True, False]).to_dicts()

    def by_buy_in(self, most: int) -> list[Row]:
        """Sum the known results by the cost of an entry, in order, in at most so many rows."""
        cost = (pl.col("buy_in").cast(MANY_PLACES) / pl.col("entries")).round(2)
        costs = self.settled.with_columns(cost=cost)
        # With too many costs for a row each, neighbours are joined.
        step = -(-costs["cost"].n_unique() // most) or 1
        rows = costs.group_by((pl.col("cost").rank("dense") - 1) // step).agg(
            least=pl.col("cost").min(), most=pl.col("cost").max(), **SUMS
        )
        return rows.with_columns(roi=ROI).sort("least").to_dicts()

    @property
    def hands(self) -> int:
        """Estimate the hands played, by which these results are ordered among the cash games."""
        return int(self.tournaments["hands"].fill_null(0).replace(0, HANDS_A_TOURNAMENT).sum())


@dataclass(frozen=True)
class EntrantDetails:
    """What the page adds to an entrant's results."""

    entrant: Entrant
    chart: Chart | None
    best: list[Row]  # the finishes with the largest prizes
    spots: list[Row]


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


def entrants_of(
    selection: Selection, tournaments: pl.DataFrame, spots: Spots, with_play: int
) -> list[Entrant]:
    """Sum up each player's tournaments, and for the first `with_play`, how they played.

    Real money comes first, and then whoever played most.
    """
    is_play_money = pl.col("currency") == "chips"
    kind = pl.when(is_play_money).then(pl.lit("play money")).otherwise(pl.lit("cash"))
    totals = (
        tournaments.group_by(ENTRANT, maintain_order=True)
        .agg(**SUMS)
        .with_columns(roi=ROI, kind=kind)
        .sort(IS_PLAY_MONEY, "played", descending=[False, True], maintain_order=True)
    )
    entrants = []
    for number, total in enumerate(totals.to_dicts()):
        own = tournaments.filter(same_as(total, *ENTRANT))
        play = play_of(selection, total["player"], own, spots) if number < with_play else None
        entrants.append(Entrant(total, own, play))
    return entrants


def entrant_details(selection: Selection, entrant: Entrant) -> EntrantDetails:
    """Work out an entrant's section of the page."""
    paid = entrant.tournaments.filter(pl.col("prize") > 0)
    best = paid.sort("prize", descending=True, maintain_order=True).head(MAX_BEST).to_dicts()
    spots = with_hands(selection, entrant.play.spots if entrant.play else [])
    return EntrantDetails(entrant, _profit(entrant.settled), best, spots)


def _profit(tournaments: pl.DataFrame) -> Chart | None:
    played = len(tournaments)
    if played < 2:
        return None
    profit = [("Profit", tournaments["net"].cum_sum().to_list())]
    return chart(profit, range(1, played + 1), end_labels("no.", played, tournaments["started_at"]))

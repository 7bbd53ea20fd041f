"""A club's cash games: its members by net, and its nights."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import polars as pl

from pipeline.report import views
from pipeline.report.charts import Chart, chart, end_labels
from pipeline.report.selection import PLACE, Selection
from pipeline.report.sums import BOOK, same_as
from pipeline.report.views import Row
from pipeline.store import sql

LEADERS = 5
MAX_WINS = 4
MAX_NIGHT_ROWS, ROWS_A_HEADING = 7000, 5  # These keep the page under 1 MB.


class Nights(NamedTuple):
    """What is known of the stored PokerNow cash games."""

    games: pl.DataFrame  # each session's `chip` and `has_gaps`
    payments: pl.DataFrame  # the rows of `settlements`, in order


def read_nights(selection: Selection, hands: pl.DataFrame) -> Nights:
    """Read the nights, unless none of the `hands` is PokerNow's, which saves planning the views."""
    if hands.filter(site="PokerNow", kind="cash").is_empty():
        session = hands.select("session").clear()
        games = session.with_columns(chip=pl.lit(1), has_gaps=False)
        return Nights(games, session.with_columns(payer=pl.lit(""), payee=pl.lit("")))
    payments = views.read(selection.db, "settlements")
    if players := selection.filters.players:
        payments = payments.filter(pl.any_horizontal(pl.col("payer", "payee").is_in(players)))
    in_order = payments.sort("session", "payer", -pl.col("amount"), "payee")
    return Nights(sql.frame(selection.db, "figures/nights"), in_order)


@dataclass(frozen=True)
class Club:
    total: Row  # its book, and its hands
    people: pl.DataFrame  # the biggest winner first, each with a `place`
    nets: pl.DataFrame  # of each session and player
    nights: pl.DataFrame  # in order, each with its top winner, its ledger's verdict and `has_gaps`
    payments: pl.DataFrame  # of those nights

    @property
    def is_priced(self) -> bool:
        """Say whether the user has given any of its chips a price, so that its nets are money."""
        return bool((self.nights["chip"] != 1).any())

    @property
    def currency(self) -> str | None:
        return None if self.is_priced else str(self.total["currency"])

    def top_and_bottom(self, most: int) -> list[Row]:
        """List as many of the biggest winners as of the biggest losers, and any heroes between."""
        people = self.people.drop_nulls("net") if len(self.people) > most else self.people
        if len(people) <= most:
            return people.to_dicts()
        half = most // 2
        between = people[half:-half].filter("hero").head(half // 2)
        return pl.concat([people.head(half), between, people.tail(half)]).to_dicts()


@dataclass(frozen=True)
class ClubDetails:
    """What the page adds to a club's results."""

    club: Club
    chart: Chart | None
    wins: list[Row]
    nights: list[Row]  # those shown, the latest first, each with its `results` and `payments`


def club_of(
    total: Row,
    people: pl.DataFrame,
    nets: pl.DataFrame,
    dealt: pl.DataFrame,
    known: Nights,
    verdicts: dict[datetime, str],
) -> Club:
    """Gather one book's `people`, their `nets` by session, and the hands `dealt` in each."""
    in_book = same_as(total, *BOOK)
    nets = nets.filter(in_book).drop_nulls("session")
    nights = (
        nets.sort("net", "player", descending=[True, False], nulls_last=True)
        .group_by("session")
        .agg(players=pl.len(), winner=pl.col("player").first(), won=pl.col("net").first())
        .join(dealt.filter(in_book), "session")
        .join(
            known.games if total["site"] == "PokerNow" else known.games.clear(), "session", "left"
        )
        .sort("session")
    )
    payments = known.payments.filter(pl.col("session").is_in(nights["session"].implode()))
    ledgers = pl.Series("ledger", [verdicts.get(night) for night in nights["session"]], pl.String)
    return Club(total, people.filter(in_book), nets, nights.with_columns(ledgers), payments)


def club_details(selection: Selection, clubs: list[Club]) -> list[ClubDetails]:
    """Work out each club's section of the page."""
    if not clubs:
        return []
    members = pl.concat(club.people.select(*BOOK, "player") for club in clubs)
    candidates = [
        _biggest_wins(batch.join(members, [*BOOK, "player"], "semi", nulls_equal=True))
        for batch in selection.cash_plays(["player", "net"])
    ]
    wins = selection.with_cards(_biggest_wins(pl.concat(candidates)))
    listed = views.read(selection.db, "sessions", [*BOOK, "session", "player", "ledger_net"])
    return [
        ClubDetails(
            club,
            _night_by_night(club),
            wins.filter(same_as(club.total, *BOOK)).to_dicts(),
            _in_full(club, listed, MAX_NIGHT_ROWS // len(clubs)),
        )
        for club in clubs
    ]


def _in_full(club: Club, listed: pl.DataFrame, most: int) -> list[Row]:
    """Give the latest nights their results and payments, for as long as `most` rows last."""
    nets = club.nets.join(listed, [*BOOK, "session", "player"], "left", nulls_equal=True)
    results = nets.sort(-pl.col("net"), "player", nulls_last=True).rows_by_key(
        "session", named=True
    )
    payments = club.payments.rows_by_key("session", named=True)
    nights = []
    for night in club.nights.reverse().iter_rows(named=True):
        own = {"results": results[night["session"]], "payments": payments.get(night["session"], [])}
        most -= ROWS_A_HEADING + len(own["results"]) + len(own["payments"])
        if most < 0:
            break
        nights.append(night | own)
    return nights


def _biggest_wins(plays: pl.DataFrame) -> pl.DataFrame:
    """Keep each book's biggest wins of one hand, the biggest first."""
    wins = plays.filter(pl.col("net") > 0).sort(-pl.col("net"), *PLACE, "player")
    return wins.filter(pl.int_range(pl.len()).over(BOOK) < MAX_WINS)


def _night_by_night(club: Club) -> Chart | None:
    """Chart the leaders' running totals."""
    nights = club.nights.select("session")
    if len(nights) < 2:
        return None
    totals = []
    for player in club.people["player"].head(LEADERS):
        own = nights.join(club.nets.filter(player=player), "session", "left").sort("session")
        totals.append((player, own["net"].fill_null(0).cum_sum().to_list()))
    labels = end_labels("night", len(nights), nights["session"])
    return chart(totals, range(1, len(nights) + 1), labels)

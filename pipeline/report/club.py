"""A club's cash games: its members by net, and its nights."""

from dataclasses import dataclass
from datetime import datetime

import polars as pl

from pipeline.report.charts import Chart, chart, end_labels
from pipeline.report.selection import PLACE, Selection
from pipeline.report.sums import BOOK, same_as
from pipeline.report.views import Row

LEADERS = 5
MAX_WINS = 4


@dataclass(frozen=True)
class Club:
    total: Row  # its book, and its hands
    people: pl.DataFrame  # the biggest winner first, each with a `place`
    nets: pl.DataFrame  # of each session and player
    nights: pl.DataFrame  # in order, each with its top winner and its ledger's verdict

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


def club_of(
    total: Row,
    people: pl.DataFrame,
    nets: pl.DataFrame,
    dealt: pl.DataFrame,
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
        .sort("session")
    )
    ledgers = pl.Series("ledger", [verdicts.get(night) for night in nights["session"]], pl.String)
    return Club(total, people.filter(in_book), nets, nights.with_columns(ledgers))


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
    return [
        ClubDetails(club, _night_by_night(club), wins.filter(same_as(club.total, *BOOK)).to_dicts())
        for club in clubs
    ]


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

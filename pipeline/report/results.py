"""Who won what: the figures of hand histories that the summary and the page share.

The data chooses the form, book by book. A hero gets their own results (`player.py`). PokerNow, or
a book with no hero, gets a club's (`club.py`). Tournament chips are no money, so tournaments are
summed by their prizes (`tournaments.py`).
"""

from dataclasses import dataclass
from datetime import datetime

import polars as pl

from pipeline.report import views
from pipeline.report.club import Club, Nights, club_of, read_nights
from pipeline.report.player import Player, players_of
from pipeline.report.selection import Selection
from pipeline.report.spots import Spots
from pipeline.report.sums import BOOK, IS_PLAY_MONEY, SUMS, with_known_sums
from pipeline.report.tournaments import Entrant, entrants_of, read_tournaments

MAX_SECTIONS = 6  # of each form, which keeps the page under 1 MB
MONEY = pl.Decimal(38, 4)


@dataclass(frozen=True)
class Results:
    players: list[Player]
    clubs: list[Club]
    entrants: list[Entrant]
    left_out: int  # players and clubs beyond MAX_SECTIONS
    dealt: pl.DataFrame  # the hands of each session
    names: frozenset[str]  # of all who have results, whatever --player says

    @property
    def tournament_hands(self) -> int:
        return int(self.dealt.filter(kind="tournament")["hands"].sum())


def results_of(
    selection: Selection, ledger_verdicts: dict[datetime, str], is_for_page: bool
) -> Results:
    """Work out the results. The page has more: a club's heroes, and how every entrant played."""
    filters, spots = selection.filters, Spots(selection)
    hands = selection.hands()
    dealt = _hands_by_session(hands.filter(filters.is_played_in_days))
    tournaments = None if filters.club else read_tournaments(selection, hands)
    nights = read_nights(selection, hands)
    sessions = _sums_by_session(selection, nights)
    people = _people(sessions, all_are_clubs=filters.club)
    names = frozenset(people["player"]).union(() if tournaments is None else tournaments["player"])

    is_wanted = pl.col("player").is_in(filters.players) if filters.players else pl.lit(True)
    people, entrants = people.filter(is_wanted), []
    if tournaments is not None:
        with_play = MAX_SECTIONS if is_for_page else 1
        entrants = entrants_of(selection, tournaments.filter(is_wanted), spots, with_play)
    featured = people if filters.players else people.filter("hero")
    if filters.club or not is_for_page:
        featured = featured.remove("is_club")
    featured = featured.sort(IS_PLAY_MONEY, "hands", descending=[False, True], maintain_order=True)

    books = _club_books(people, dealt)
    nets = with_known_sums(sessions)
    return Results(
        players=players_of(selection, featured.head(MAX_SECTIONS), spots),
        clubs=[
            club_of(book, people, nets, dealt, nights, ledger_verdicts)
            for book in books.head(MAX_SECTIONS).to_dicts()
        ],
        entrants=entrants,
        left_out=len(featured[MAX_SECTIONS:]) + len(books[MAX_SECTIONS:]),
        dealt=dealt,
        names=names,
    )


def _hands_by_session(hands: pl.DataFrame) -> pl.DataFrame:
    time = pl.col("played_at")
    return hands.group_by(*BOOK, "session").agg(
        hands=pl.len(), first_at=time.min(), last_at=time.max()
    )


def _sums_by_session(selection: Selection, nights: Nights) -> pl.DataFrame:
    """Tally the cash plays of each book, session and named player, with chips at their price."""
    columns = ["player", "anonymous", "hero", "net", "expected_net"]
    named = (batch.remove("anonymous") for batch in selection.cash_plays(columns))
    sums = views.tally(named, [*BOOK, "session", "player"], **SUMS)
    chips = nights.games.select("session", "chip", site=pl.lit("PokerNow"))
    return (
        sums.join(chips, ["site", "session"], "left")
        .with_columns((pl.col("net", "luck") * pl.col("chip").fill_null(1)).cast(MONEY))
        .drop("chip")
    )


def _people(sessions: pl.DataFrame, all_are_clubs: bool) -> pl.DataFrame:
    """Sum up each book's players, the biggest winner first."""
    people = sessions.group_by(*BOOK, "player").agg(
        pl.col(*SUMS).sum(), sessions=pl.col("session").count()
    )
    has_hero = pl.col("hero").any().over(BOOK)
    return (
        with_known_sums(people)
        .sort(-pl.col("net"), "player", *BOOK, nulls_last=True)
        .with_columns(
            place=1 + pl.int_range(pl.len()).over(BOOK),
            is_club=pl.col("site").eq_missing("PokerNow") | ~has_hero | all_are_clubs,
        )
    )


def _club_books(people: pl.DataFrame, dealt: pl.DataFrame) -> pl.DataFrame:
    """List the books that are clubs, the most played first."""
    return (
        dealt.join(people.filter("is_club"), BOOK, "semi", nulls_equal=True)
        .group_by(BOOK)
        .agg(pl.col("hands").sum())
        .sort(BOOK)
        .sort(IS_PLAY_MONEY, "hands", descending=[False, True], maintain_order=True)
    )

"""Who won what: the figures of hand histories that the summary and the page share.

The data chooses the form, book by book. A hero gets their own results (`player.py`). PokerNow, or
a book with no hero, gets a club's (`club.py`). Tournament chips are no money, so tournaments are
summed by their prizes (`tournaments.py`).
"""

from dataclasses import dataclass
from datetime import datetime

import polars as pl

from pipeline.report import views
from pipeline.report.club import Club, club_of
from pipeline.report.player import Player, players_of
from pipeline.report.selection import Selection
from pipeline.report.sums import BOOK, SUMS, with_known_sums
from pipeline.report.tournaments import Entrant, entrants_of, read_tournaments

MAX_SECTIONS = 6  # of each form, which keeps the page under 1 MB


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
    selection: Selection, ledger_verdicts: dict[datetime, str], with_club_members: bool
) -> Results:
    """Work out the results. `with_club_members` gives a club's heroes their own results too."""
    filters = selection.filters
    hands = selection.hands()
    dealt = _hands_by_session(hands.filter(filters.is_played_in_days))
    tournaments = None if filters.club else read_tournaments(selection, hands)
    entrants = [] if tournaments is None else entrants_of(tournaments)
    sessions = _sums_by_session(selection)
    people = _people(sessions, all_are_clubs=filters.club)
    names = frozenset(people["player"]) | {entrant.total["player"] for entrant in entrants}

    if filters.players:
        entrants = [each for each in entrants if each.total["player"] in filters.players]
        people = people.filter(pl.col("player").is_in(filters.players))
    featured = people if filters.players else people.filter("hero")
    if filters.club or not with_club_members:
        featured = featured.remove("is_club")
    featured = featured.sort("hands", descending=True, maintain_order=True)

    books = _club_books(people, dealt)
    nets = with_known_sums(sessions)
    return Results(
        players=players_of(selection, featured.head(MAX_SECTIONS)),
        clubs=[
            club_of(book, people, nets, dealt, ledger_verdicts)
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


def _sums_by_session(selection: Selection) -> pl.DataFrame:
    """Tally the cash plays of each book, session and player who has a name."""
    columns = ["player", "anonymous", "hero", "net", "expected_net"]
    named = (batch.remove("anonymous") for batch in selection.cash_plays(columns))
    return views.tally(named, [*BOOK, "session", "player"], **SUMS)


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
        .sort("hands", descending=True, maintain_order=True)
    )

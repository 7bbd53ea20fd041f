"""Who won what: the figures that the summary and the report share.

The data chooses the form. Money is added up only within a site, kind and currency. There a hero
gets their own results, and PokerNow, or hands with no hero, get a club's.
"""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from pipeline.report.ledgers import ledger_verdicts
from pipeline.report.overview import Row, choose
from pipeline.store import sql
from pipeline.store.sql import Connection

if TYPE_CHECKING:
    import polars as pl

BOOK = ("site", "kind", "currency")
HANDS_A_TOURNAMENT = 30  # a guess, for one that has only a summary
MAX_SECTIONS = 6  # of each form, which keeps the page under 1 MB


class Choice(NamedTuple):
    """What the reader asked for. With `players`, they take the place of the heroes."""

    players: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    club: bool = False  # every site is a club, and nothing is one player's own


@dataclass(frozen=True)
class Own:
    """One player's cash games."""

    total: Row
    stakes: list[Row]
    rates: Row  # in their most played game: each flag's rate and chances
    others: Row | None  # the same, of all other players pooled


@dataclass(frozen=True)
class Club:
    total: Row
    people: "pl.DataFrame"  # the biggest winner first, each with a `place`
    nights: list[Row]  # each with `nets`, by player and best first, and its ledger's verdict

    def ends(self, most: int) -> list[Row]:
        """As many of the biggest winners as of the biggest losers, and any heroes between."""
        people = self.people.drop_nulls("net") if len(self.people) > most else self.people
        if len(people) <= most:
            return people.to_dicts()
        half = most // 2
        between = people[half:-half].filter("hero").head(half // 2)
        return [*people[:half].to_dicts(), *between.to_dicts(), *people[-half:].to_dicts()]


@dataclass(frozen=True)
class Entered:
    """One player's tournaments at a site, in one currency."""

    total: Row  # whose sums are of the tournaments with a known result
    tournaments: list[Row]

    @property
    def weight(self) -> int:
        """How much play it is, in hands, to order it among cash games."""
        return sum(row["hands"] or HANDS_A_TOURNAMENT for row in self.tournaments)


@dataclass(frozen=True)
class Results:
    own: list[Own]
    clubs: list[Club]
    entered: list[Entered]
    left_out: int  # players and clubs beyond MAX_SECTIONS
    dealt: "pl.DataFrame"  # the hands of each session
    names: frozenset[str]  # of all who have results, whether chosen or not

    @property
    def tournament_hands(self) -> int:
        return int(self.dealt.filter(kind="tournament")["hands"].sum())


def results_of(
    db: Connection, files: list[str], ledgers: list[Row] | None, choice: Choice, is_brief: bool
) -> Results:
    """In brief, a club's heroes have their rows in its table and no results of their own."""
    import polars as pl

    choose(db, files, choice.since, choice.until)
    dealt, people = sql.frame(db, "summary/dealt"), sql.frame(db, "summary/people")
    has_tournaments = not choice.club and sql.rows(db, "summary/has_tournaments")
    tournaments = sql.rows(db, "summary/tournaments") if has_tournaments else []
    names = frozenset(people["player"]) | {row["player"] for row in tournaments}

    is_club = pl.col("site").eq_missing("PokerNow") | ~pl.col("hero").any().over(BOOK) | choice.club
    people = people.with_columns(is_club=is_club, place=1 + pl.int_range(pl.len()).over(BOOK))
    if choice.players:
        people = people.filter(pl.col("player").is_in(choice.players))
        tournaments = [row for row in tournaments if row["player"] in choice.players]
    subjects = people if choice.players else people.filter("hero")
    subjects = subjects.remove(pl.col("is_club") & (is_brief or choice.club))
    subjects = subjects.sort("hands", descending=True, maintain_order=True)
    clubs = (
        dealt.join(people.filter("is_club"), BOOK, "semi", nulls_equal=True)
        .group_by(BOOK)
        .agg(pl.col("hands").sum())
        .sort(-pl.col("hands"), *BOOK)
    )
    return Results(
        _own(db, subjects.head(MAX_SECTIONS).with_row_index("number")),
        _clubs(db, clubs.head(MAX_SECTIONS).with_row_index("number"), people, dealt, ledgers),
        _entered(tournaments),
        sum(max(len(each) - MAX_SECTIONS, 0) for each in (subjects, clubs)),
        dealt,
        names,
    )


def _own(db: Connection, subjects: "pl.DataFrame") -> list[Own]:
    if not len(subjects):
        return []
    sql.execute(db, "summary/own_plays", subjects=subjects.to_arrow())
    stakes = sql.rows(db, "summary/stakes")
    rates = {(row["number"], row["is_own"]): row for row in sql.rows(db, "summary/rates")}
    return [
        Own(
            total,
            [row for row in stakes if row["number"] == number],
            rates[number, True],
            rates.get((number, False)),
        )
        for number, total in enumerate(subjects.to_dicts())
    ]


def _clubs(
    db: Connection,
    clubs: "pl.DataFrame",
    people: "pl.DataFrame",
    dealt: "pl.DataFrame",
    ledgers: list[Row] | None,
) -> list[Club]:
    if not len(clubs):
        return []
    nets: dict[tuple[int, object], dict[str, Decimal | None]] = {}
    for row in sql.rows(db, "summary/nights", clubs=clubs.to_arrow()):
        nets.setdefault((row["number"], row["session"]), {})[row["player"]] = row["net"]
    verdicts = ledger_verdicts(db, ledgers)

    def club(total: Row) -> Club:
        number = total["number"]
        members, sessions = (
            frame.join(clubs[number], BOOK, "semi", nulls_equal=True, maintain_order="left")
            for frame in (people, dealt)
        )
        nights = [
            night | {"nets": nets[key], "ledger": verdicts.get(night["session"])}
            for night in sessions.to_dicts()
            if (key := (number, night["session"])) in nets
        ]
        return Club(total, members, nights)

    return list(map(club, clubs.to_dicts()))


def _entered(tournaments: list[Row]) -> list[Entered]:
    groups: dict[tuple[str, str, str], list[Row]] = {}
    for row in tournaments:
        groups.setdefault((row["site"], row["player"], row["currency"]), []).append(row)
    entered = []
    for (site, player, currency), rows in groups.items():
        kind = "play money" if currency == "chips" else "cash"
        total = {"site": site, "player": player, "kind": kind, "currency": currency}
        entered.append(Entered(total | sums_of(rows), rows))
    return sorted(entered, key=lambda each: -len(each.tournaments))


def sums_of(tournaments: list[Row]) -> Row:
    """A buy-in whose result is not known would pass for a loss, so it is in no sum."""
    known = [row for row in tournaments if row["net"] is not None]
    sums: Row = {
        name: sum(row[name] for row in known) if known else None
        for name in ("entries", "buy_in", "prize", "net")
    }
    return sums | {
        "played": len(tournaments),
        "unsettled": len(tournaments) - len(known),
        "cashes": sum(row["prize"] > 0 for row in known),
        "roi": sums["net"] / sums["buy_in"] if sums["buy_in"] else None,
    }

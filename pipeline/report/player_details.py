"""What the page adds to a player's results: a graph, sessions, positions and notable hands."""

import math
from dataclasses import dataclass

import polars as pl

from pipeline.cards import RANKS
from pipeline.report import views
from pipeline.report.charts import MAX_POINTS, Chart, chart, end_labels
from pipeline.report.player import Player, plays_of
from pipeline.report.selection import PLACE, Selection
from pipeline.report.spots import with_hands
from pipeline.report.sums import BOOK, WIN_RATE, known_sum, same_as
from pipeline.report.views import Row

MAX_HANDS = 4
MAX_SESSIONS = 12
LEAST_HANDS = 30  # for more than a player's totals and biggest pots
LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")  # which act after UTG, UTG+1 and so on

NET = pl.col("net")
CURVES = {
    "Net": NET,
    "Expected": pl.col("expected_net").fill_null(0),
    "At showdown": pl.when("showdown").then(NET).otherwise(0),
    "Without showdown": pl.when("showdown").then(0).otherwise(NET),
}


@dataclass(frozen=True)
class PlayerDetails:
    player: Player
    is_brief: bool
    chart: Chart | None
    grid: list[list[Row]]  # empty in a game without two hole cards
    positions: list[Row]
    sessions: list[Row]
    pots: list[Row]
    beats: list[Row]
    spots: list[Row]


def player_details(selection: Selection, players: list[Player]) -> list[PlayerDetails]:
    """Work out each player's section of the page."""
    if not players:
        return []
    names = [player.total["player"] for player in players]
    sums = ["net", "net_bb", "expected_net", "big_blind"]
    columns = ["position", "starting_hand", "showdown", *sums]
    plays = plays_of(selection, names, columns)
    pots = views.read(selection.db, "histories", [*PLACE, "pot"], source=plays["source"])
    plays = plays.join(pots, PLACE)
    return [_details(selection, player, plays) for player in players]


def _details(selection: Selection, player: Player, plays: pl.DataFrame) -> PlayerDetails:
    own = plays.filter(same_as(player.total, *BOOK, "player"))
    settled = own.drop_nulls("net")
    pots = _largest(settled.filter((NET > 0) | pl.col("showdown")), pl.col("pot"))
    expected = pl.col("expected_net")
    beats = _largest(settled.filter(expected > 0, NET < 0), expected - NET)
    notable = selection.with_cards(pl.concat([pots, beats])).to_dicts()
    return PlayerDetails(
        player=player,
        is_brief=len(own) < LEAST_HANDS,
        chart=_hand_by_hand(settled),
        grid=_starting_hands(own),
        positions=_by_position(settled).to_dicts(),
        sessions=_latest_sessions(own).to_dicts(),
        pots=notable[: len(pots)],
        beats=notable[len(pots) :],
        spots=with_hands(selection, player.spots),
    )


def _largest(plays: pl.DataFrame, size: pl.Expr) -> pl.DataFrame:
    return plays.sort(-size, *PLACE, nulls_last=True).head(MAX_HANDS)


def _hand_by_hand(plays: pl.DataFrame) -> Chart | None:
    """Chart the running totals, at evenly spaced hands that include the first and the last."""
    hands = len(plays)
    if hands < 2:
        return None
    turn, step = pl.col("turn"), hands // MAX_POINTS + 1
    points = (
        plays.sort("played_at", *PLACE, nulls_last=True)
        .select("played_at", **{label: amount.cum_sum() for label, amount in CURVES.items()})
        .with_row_index("turn", offset=1)
        .filter((turn == 1) | ((hands - turn) % step == 0))
    )
    totals = [(label, points[label].to_list()) for label in CURVES]
    return chart(totals, points["turn"].to_list(), end_labels("hand", hands, points["played_at"]))


def _by_position(plays: pl.DataFrame) -> pl.DataFrame:
    """Sum the results by position, in the order of acting before the flop."""
    order = {position: number for number, position in enumerate(LATE_POSITIONS, 1)}
    return (
        plays.drop_nulls("position")
        .group_by("position")
        .agg(hands=pl.len(), net=NET.sum(), **WIN_RATE)
        .sort(pl.col("position").replace_strict(order, default=0), "position")
    )


def _latest_sessions(plays: pl.DataFrame) -> pl.DataFrame:
    minute = pl.col("played_at").dt.truncate("1m")
    length = minute.max() - minute.min()
    return (
        plays.drop_nulls("session")
        .group_by("session")
        .agg(minutes=length.dt.total_minutes(), hands=pl.len(), net=known_sum(NET))
        .sort("session", descending=True)
        .head(MAX_SESSIONS)
    )


def _starting_hands(plays: pl.DataFrame) -> list[list[Row]]:
    """Lay out the big blinds won by starting hand: aces first, suited hands above the diagonal."""
    blinds = pl.col("blinds").abs()
    won = pl.col("net_bb").sum().round(9)  # so that the order of adding cannot tip a half
    found = (
        plays.drop_nulls("starting_hand")
        .group_by("starting_hand")
        .agg(hands=pl.len(), blinds=won)
        .with_columns(size=(blinds / blinds.max()).fill_nan(0))
        .rows_by_key("starting_hand", named=True, unique=True)
    )
    if not found:
        return []
    ranks = RANKS[::-1]

    def cell(down: int, across: int) -> Row:
        high, low = sorted((down, across))
        name = ranks[high] + ranks[low]
        if high != low:
            name += "s" if down < across else "o"
        row = found.get(name, {"hands": 0, "blinds": 0.0, "size": 0.0})
        return row | {"starting_hand": name, "shade": round(55 * math.sqrt(row["size"]))}

    return [[cell(down, across) for across in range(len(ranks))] for down in range(len(ranks))]

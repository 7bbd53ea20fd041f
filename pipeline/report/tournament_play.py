"""How a hero plays in their tournaments: in all, by the depth of the stacks, and in spins."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.player import STATISTICS, Rate, count_flags, rates_of
from pipeline.report.selection import PLACE, Selection
from pipeline.report.spots import Spots
from pipeline.report.sums import WIN_RATE, same_as
from pipeline.report.views import Row

EVENT = ("site", "tournament")
BLINDS = pl.col("effective_bb")
# These are the depths of the view `spots`.
DEPTH = (
    pl.when(BLINDS < 10).then(pl.lit("under 10"))
    .when(BLINDS < 20).then(pl.lit("10 to 20"))
    .when(BLINDS <= 40).then(pl.lit("20 to 40"))
    .when(BLINDS > 40).then(pl.lit("over 40"))
)  # fmt: skip
DEPTH_FLAGS = ("vpip", "pfr", "three_bet", "shove")


@dataclass(frozen=True)
class TournamentPlay:
    rules: str  # the most played game, which all but `spins` are of
    rates: dict[str, Rate]  # by flag
    others: dict[str, Rate]  # the same, of their opponents pooled
    depths: list[Row]  # the shortest first, each with a Rate for each of DEPTH_FLAGS
    spins: Row | None  # how many have hands, and the chips won and expected in each
    spots: list[Row]


def play_of(
    selection: Selection, name: str | None, tournaments: pl.DataFrame, spots: Spots
) -> TournamentPlay | None:
    """Work out how a player played in these tournaments, if any of their hands are selected."""
    if name is None or not tournaments["hands"].sum():
        return None
    events = tournaments.select(*EVENT, "format").unique(EVENT)
    sums = ["net", "net_bb", "expected_net", "big_blind"]
    columns = ["rules", "player", "effective_bb", *sums, *STATISTICS]
    flags, parts = [], []
    for batch in selection.tournament_plays(columns):
        plays = batch.join(events, EVENT, nulls_equal=True)
        flags.append(count_flags([plays], [name], ["rules"]))
        parts.append(plays.filter(player=name))
    own = pl.concat(parts)
    if own.is_empty():
        return None
    game = own.group_by("rules").len().sort("len", "rules").row(-1, named=True)
    in_game = pl.concat(flags).filter(rules=game["rules"])
    is_own = same_as({"player": name}, "player")
    hero = {"site": own["site"][0], "kind": "tournament", "rules": game["rules"], "player": name}
    return TournamentPlay(
        rules=game["rules"],
        rates=rates_of(in_game.filter(is_own)),
        others=rates_of(in_game.remove(is_own)),
        depths=_by_depth(selection, name, own.filter(rules=game["rules"])),
        spins=_spins(own.filter(format="spin")),
        spots=spots.differing(hero, game["len"]),
    )


def _by_depth(selection: Selection, name: str, plays: pl.DataFrame) -> list[Row]:
    decisions = views.read(
        selection.db, "decisions", [*PLACE, "shove"], player=[name], street=["preflop"]
    )
    shoves = decisions.group_by(PLACE).agg(pl.col("shove").any())
    depths = (
        plays.join(shoves, PLACE, "left")
        .group_by(depth=DEPTH)
        .agg(
            pl.col(DEPTH_FLAGS).sum(),
            pl.col(DEPTH_FLAGS).count().name.suffix("_chances"),
            hands=pl.len(),
            least=BLINDS.min(),
            **WIN_RATE,
        )
        .drop_nulls("depth")
        .sort("least")
    )
    return [
        row | {flag: Rate(row[flag], row[f"{flag}_chances"]) for flag in DEPTH_FLAGS}
        for row in depths.to_dicts()
    ]


def _spins(plays: pl.DataFrame) -> Row | None:
    """Average the chips of a spin. Its prize is drawn by lot, so they say more than its money."""
    if plays.is_empty():
        return None
    spins = plays.group_by(EVENT).agg(pl.col("net", "expected_net").sum().cast(pl.Float64))
    return {
        "played": len(spins),
        "won": spins["net"].mean(),
        "expected": spins["expected_net"].mean(),
    }

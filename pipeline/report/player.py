"""One player's cash games: their results by stake, and how they play beside the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from pipeline.report import views
from pipeline.report.selection import Selection
from pipeline.report.spots import Spots
from pipeline.report.sums import BOOK, LUCK, WIN_RATE, known_sum, same_as
from pipeline.report.views import Row

GAME = ("rules", "betting")
STAKE = (*GAME, "big_blind")

# The flags of `plays` that are shown, each with its name and meaning.
STATISTICS = {
    "vpip": ("VPIP", "put chips in by choice"),
    "pfr": ("PFR", "raised before the flop"),
    "three_bet": ("3-bet", "raised the first raise"),
    "fold_to_three_bet": ("Fold to 3-bet", "after raising first"),
    "steal": ("Steal", "raised first from CO, BTN or SB"),
    "cbet": ("C-bet", "bet the flop as the raiser"),
    "fold_to_cbet": ("Fold to c-bet", "on the flop"),
    "check_raise": ("Check-raise", "on the flop"),
    "went_to_showdown": ("WTSD", "went from flop to showdown"),
    "won_at_showdown": ("W$SD", "won at showdown"),
}

RESULTS = WIN_RATE | {
    "hands": pl.len(),
    "net": known_sum(pl.col("net")),
    "luck": known_sum(LUCK),
    "rake": known_sum(pl.col("rake_paid")),
}


class Rate(NamedTuple):
    """How often something was done, of the times that it could have been."""

    times: int
    chances: int


@dataclass(frozen=True)
class Player:
    total: Row  # the player, their book, and their RESULTS in it
    stakes: list[Row]  # the most played first
    game: Row  # the most played, which the rates are of
    rates: dict[str, Rate]  # by flag
    others: dict[str, Rate]  # the same, of all other players pooled
    spots: list[Row]  # in that game


def players_of(selection: Selection, people: pl.DataFrame, spots: Spots) -> list[Player]:
    """Work out the results of each of `people`, which has a player and a book in each row."""
    if people.is_empty():
        return []
    columns = [*STAKE, "net", "net_bb", "expected_net", "rake_paid"]
    plays = plays_of(selection, people["player"].to_list(), columns)
    batches = selection.cash_plays([*GAME, "player", *STATISTICS])
    flags = count_flags(batches, people["player"].to_list(), [*BOOK, *GAME])
    return [_player(person, plays, flags, spots) for person in people.to_dicts()]


def plays_of(selection: Selection, names: list[str], columns: list[str]) -> pl.DataFrame:
    """Read the cash plays of a few players."""
    return pl.concat(selection.cash_plays(["player", *columns], player=names))


def _player(person: Row, plays: pl.DataFrame, flags: pl.DataFrame, spots: Spots) -> Player:
    own = plays.filter(same_as(person, *BOOK, "player"))
    game = _by_most_played(own, GAME).row(0, named=True)
    in_game = flags.filter(same_as(person, *BOOK), same_as(game, *GAME))
    is_own = same_as(person, "player")
    return Player(
        total=person | own.select(**RESULTS).row(0, named=True),
        stakes=_by_most_played(own, STAKE).to_dicts(),
        game=game,
        rates=rates_of(in_game.filter(is_own)),
        others=rates_of(in_game.remove(is_own)),
        spots=spots.differing(person | game, game["hands"]) if person["hero"] else [],
    )


def _by_most_played(plays: pl.DataFrame, keys: tuple[str, ...]) -> pl.DataFrame:
    results = plays.group_by(keys).agg(**RESULTS).sort(keys, nulls_last=True)
    return results.sort("hands", descending=True, maintain_order=True)


def count_flags(batches: Iterable[pl.DataFrame], names: list[str], keys: list[str]) -> pl.DataFrame:
    """Count each flag's times and chances, by `keys` and player. All but `names` are pooled."""
    player = pl.col("player")
    plays = (batch.with_columns(pl.when(player.is_in(names)).then(player)) for batch in batches)
    times = {flag: pl.col(flag).sum() for flag in STATISTICS}
    chances = {f"{flag}_chances": pl.col(flag).count() for flag in STATISTICS}
    return views.tally(plays, [*keys, "player"], **times, **chances)


def rates_of(flags: pl.DataFrame) -> dict[str, Rate]:
    """Add up some rows of `count_flags`."""
    return {
        flag: Rate(int(flags[flag].sum()), int(flags[f"{flag}_chances"].sum()))
        for flag in STATISTICS
    }

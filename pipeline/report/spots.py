"""Where a hero differs from the other players by more than chance explains."""

import math
from functools import cached_property

import polars as pl

from pipeline.layouts import ACTIONS, STREETS
from pipeline.report import views
from pipeline.report.selection import PLACE, Selection
from pipeline.report.sums import same_as
from pipeline.report.views import Row
from pipeline.store import sql

MAX_SPOTS = 8
LEAST_CHANCES = 20  # on each side, for a spot to be compared
FALSE_ALARMS = 0.01  # the share of heroes who are shown a spot though they play as the others do
WHOSE = ("site", "kind", "rules", "player")
SPOT = ("street", "position", "facing", "depth")


class Spots:
    """The view `spots`, which is read once and only if it is needed. It covers all stored hands."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection

    @cached_property
    def _rows(self) -> pl.DataFrame:
        chances = pl.min_horizontal("chances", "pool_chances")
        return views.read(self._selection.db, "spots").filter(chances >= LEAST_CHANCES)

    def differing(self, hero: Row, hands: int) -> list[Row]:
        """List the spots in which a hero differs most, each by its most telling action.

        `hero` has the columns of WHOSE. A page for some days has none, because they cover all days.
        """
        filters = self._selection.filters
        if hands < LEAST_CHANCES or filters.since or filters.until:
            return []
        compared = self._rows.filter(same_as(hero, *WHOSE)).to_dicts()
        bar = FALSE_ALARMS / max(len(compared), 1)  # Bonferroni's correction
        clear = [row for row in compared if _p_value(row) < bar]
        # With two actions, their gaps are equal. The one that the hero does more is easier to read.
        clear.sort(key=lambda row: (-round(abs(row["z"]), 6), -row["z"], str(row)))
        by_spot: dict[tuple[str, ...], Row] = {}
        for row in clear:
            by_spot.setdefault(tuple(row[column] for column in SPOT), row)
        return list(by_spot.values())[:MAX_SPOTS]


def _p_value(row: Row) -> float:
    """Give the chance of so large a gap by luck alone. Unlike z, a G-test suits rare actions."""
    sides = (row["rate"], row["chances"]), (row["pool_rate"], row["pool_chances"])
    shared = sum(rate * chances for rate, chances in sides) / sum(chances for _, chances in sides)
    gain = sum(
        chances * seen * math.log(seen / expected)
        for rate, chances in sides
        for seen, expected in ((rate, shared), (1 - rate, 1 - shared))
        if seen > 0
    )
    return math.erfc(math.sqrt(max(gain, 0)))


def with_hands(selection: Selection, spots: list[Row]) -> list[Row]:
    """Give each spot a few `hands` that show the habit, with their cards."""
    if not spots:
        return []
    wanted = (
        pl.DataFrame(spots, dict.fromkeys([*WHOSE, *SPOT, "action"], pl.String) | {"z": pl.Float64})
        .with_columns(
            pl.col("street").replace_strict(STREETS, range(len(STREETS))),
            pl.col("action").replace_strict(ACTIONS, range(len(ACTIONS))),
        )
        .with_row_index("number")
    )
    found = sql.frame(selection.db, "figures/spot_hands", wanted=wanted.to_arrow())
    found = found.with_columns(player=pl.lit(spots[0]["player"])).sort("played_at", *PLACE)
    hands = selection.with_cards(found).reverse()
    return [spot | {"hands": hands.filter(number=n).to_dicts()} for n, spot in enumerate(spots)]

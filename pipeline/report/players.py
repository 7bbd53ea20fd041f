"""The figures of the report's pages for hero, or else for the most frequent players."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from pipeline.cards import RANKS
from pipeline.report.overview import GAME, Overview, Row
from pipeline.store import sql
from pipeline.store.sql import Connection

PLAYER_PAGES = 4
MAX_POINTS = 400
MAX_HANDS = 4
LEAST_HANDS = 10  # for any player but the first


class Curve(NamedTuple):
    """In per cent of the chart, from its top left."""

    net: str
    expected_net: str
    ticks: list[tuple[float, float]]  # each amount, and its height
    first: Row
    last: Row


@dataclass(frozen=True)
class PlayerFigures:
    row: Row  # of the leaderboard
    curve: Curve
    grid: list[list[Row]]  # empty in a game without two hole cards
    positions: list[Row]
    pots: list[Row]
    beats: list[Row]


def player_figures(db: Connection, overview: Overview) -> list[PlayerFigures]:
    board = overview.leaderboard
    chosen = (board.filter("hero") if board["hero"].any() else board).with_row_index("number")
    chosen = chosen.filter((pl.col("hands") >= LEAST_HANDS) | (pl.col("number") == 0))
    chosen = chosen.drop_nulls("net").head(PLAYER_PAGES)
    if not len(chosen):
        return []
    sql.execute(db, "report/own_hands", chosen=chosen.select("number", "player", *GAME).to_arrow())
    frames = (
        sql.frame(db, "report/own_curve", most=MAX_POINTS),
        sql.frame(db, "report/own_starting_hands"),
        sql.frame(db, "report/own_positions"),
        sql.frame(db, "report/own_extremes", most=MAX_HANDS),
    )

    def figures(row: Row) -> PlayerFigures:
        curve, starts, positions, extremes = (f.filter(number=row["number"]) for f in frames)
        pots, beats = (extremes.filter(kind=kind).to_dicts() for kind in ("pot", "beat"))
        return PlayerFigures(row, _curve(curve), _grid(starts), positions.to_dicts(), pots, beats)

    return list(map(figures, chosen.to_dicts()))


def _curve(points: pl.DataFrame) -> Curve:
    lines = [[0.0, *points[name].cast(pl.Float64)] for name in ("net", "expected_net")]
    least, most = min(map(min, lines)), max(map(max, lines))
    rough = (most - least or 1) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    low = math.floor(least / step)
    high = max(math.ceil(most / step), low + 1)

    def height(amount: float) -> float:
        return round(float(100 * (high - amount / step) / (high - low)), 1)

    across = [0, *(100 * points["turn"] / points["turn"][-1])]
    net, expected = (
        " ".join(f"{x:.2f},{height(y)}" for x, y in zip(across, line, strict=True))
        for line in lines
    )
    ticks = [(n * step, height(n * step)) for n in range(low, high + 1)]
    return Curve(net, expected, ticks, points.row(0, named=True), points.row(-1, named=True))


def _grid(starts: pl.DataFrame) -> list[list[Row]]:
    """Aces first, with suited hands above the diagonal."""
    found = {row["starting_hand"]: row for row in starts.to_dicts()}
    most = max((abs(row["blinds"]) for row in found.values()), default=0) or 1
    ranks = RANKS[::-1]

    def cell(down: int, across: int) -> Row:
        high, low = sorted((down, across))
        name = ranks[high] + ranks[low] + ("" if high == low else "s" if down < across else "o")
        row = found.get(name, {"starting_hand": name, "hands": 0, "blinds": 0.0})
        return row | {"shade": round(55 * math.sqrt(abs(row["blinds"]) / most))}

    return [[cell(d, a) for a in range(len(ranks))] for d in range(len(ranks))] if found else []

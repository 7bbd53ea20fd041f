"""Running totals, scaled to a chart."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

import polars as pl

MAX_POINTS = 400


class Line(NamedTuple):
    label: str
    points: str  # in per cent of the chart, from its top left
    total: Decimal


class Chart(NamedTuple):
    lines: list[Line]
    ticks: list[tuple[float, float]]  # each amount, and its height
    ends: tuple[str, str]  # the labels of the first and last turns


def end_labels(noun: str, turns: int, times: pl.Series) -> tuple[str, str]:
    """Label a chart's ends, as in `2025-03-01` and `hand 300, 2025-03-14`."""
    start, end = (str(time.date()) if time else "" for time in (times[0], times[-1]))
    return start, f"{noun} {turns:,}, {end}".removesuffix(", ")


def chart(
    totals: Iterable[tuple[str, Sequence[Decimal]]], turns: Sequence[int], ends: tuple[str, str]
) -> Chart:
    """Scale the running totals to a chart. Each starts from 0, and has a value at each turn."""
    kept = range(len(turns) - 1, -1, -(len(turns) // (MAX_POINTS + 2) + 1))[::-1]
    series = [(label, [Decimal(), *(sums[at] for at in kept)]) for label, sums in totals]
    amounts = [float(amount) for _, sums in series for amount in sums]
    rough = (max(amounts) - min(amounts) or 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    low = math.floor(min(amounts) / step)
    high = max(math.ceil(max(amounts) / step), low + 1)

    def height(amount: Decimal | float) -> float:
        return round(float(100 * (high - float(amount) / step) / (high - low)), 1)

    across = [0, *(100 * turns[at] / turns[-1] for at in kept)]

    def points(sums: list[Decimal]) -> str:
        return " ".join(f"{x:.2f},{height(y)}" for x, y in zip(across, sums, strict=True))

    return Chart(
        [Line(label, points(sums), sums[-1]) for label, sums in series],
        [(n * step, height(n * step)) for n in range(low, high + 1)],
        ends,
    )

"""Each hand's mean share of the pot, over the ways in which a deal can finish."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.odds import board_classes, finishes
from pipeline.odds.finishes import Deal, Outcomes

MAX_EXACT = 2_000_000  # ways to finish
SAMPLES = 200_000
CONFIDENCE = 3.3  # standard errors: a sample misses by more one time in a thousand


class Equity(NamedTuple):
    equity: float
    win: float  # the chance of all of the pot
    tie: float  # and of a part of it
    exact: bool
    error: float | None


def equities(
    deal: Deal,
    samples: int = SAMPLES,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Equity]:
    """`progress` is told the part that is done."""
    ways = finishes.count(deal)
    exact = ways <= MAX_EXACT or board_classes.applies(deal)
    if board_classes.applies(deal):
        outcomes = iter([board_classes.outcomes(deal)])
    else:
        outcomes = finishes.every(deal) if exact else finishes.sample(deal, samples, seed)
    total, done = ways if exact else samples, 0
    sums = np.zeros((4, len(deal.hands)))
    for some in outcomes:
        shares = _shares(some, slice(None))
        sums += [
            x @ some.weights for x in (shares, shares == 1, (shares > 0) & (shares < 1), shares**2)
        ]
        progress((done := done + int(some.weights.sum())) / total)
    mean, win, tie, square = sums / total
    # A share that no sample had may still be that likely.
    errors = np.maximum(CONFIDENCE * np.sqrt(np.maximum(square - mean**2, 0) / total), 7 / total)
    return [
        Equity(*each, exact, None if exact else error)
        for each, error in zip(
            zip(mean.tolist(), win.tolist(), tie.tolist(), strict=True),
            errors.tolist(),
            strict=True,
        )
    ]


def pot_equities(deal: Deal, pots: Sequence[Sequence[int]]) -> list[list[float]]:
    """For each pot, the equity of each of the hands that may win it. Every hand's cards are out."""
    return _pot_equities(_in_usual_suits(deal), tuple(map(tuple, pots)))


@lru_cache(maxsize=1 << 16)
def _pot_equities(deal: Deal, pots: tuple[tuple[int, ...], ...]) -> list[list[float]]:
    by_class = board_classes.applies(deal)
    sums, total = [np.zeros(len(pot)) for pot in pots], 0.0
    for some in [board_classes.outcomes(deal)] if by_class else finishes.every(deal):
        total += some.weights.sum()
        for pot, gained in zip(pots, sums, strict=True):
            gained += (
                _shares(some, slice(None) if len(pot) == len(deal.hands) else list(pot))
                @ some.weights
            )
    return [(gained / total).tolist() for gained in sums]


def _in_usual_suits(deal: Deal) -> Deal:
    """Swapping suits changes no equity, so give all such deals one form, to be counted once."""
    parts = (*deal.hands, deal.board, deal.dead)
    if not board_classes.applies(deal):
        return deal
    held = [[0] * len(parts) for _ in range(4)]
    for at, part in enumerate(parts):
        for code in part:
            held[(code >> 4) - 1][at] |= 1 << (code & 15)
    usual = {suit + 1: to << 4 for to, suit in enumerate(sorted(range(4), key=held.__getitem__), 1)}
    *hands, board, dead = (bytes(sorted(usual[c >> 4] | c & 15 for c in part)) for part in parts)
    return Deal(deal.rules, tuple(hands), board, dead)


def _shares(outcomes: Outcomes, players: slice | list[int]) -> NDArray[np.float64]:
    """A row for each player, of their share of the pot in each outcome."""

    def among_the_best(strengths: NDArray[np.int32]) -> NDArray[np.float64]:
        is_best = strengths == strengths.max(axis=0)
        shares: NDArray[np.float64] = is_best / is_best.sum(axis=0, dtype=np.int8)
        return shares

    high = among_the_best(outcomes.high[players])
    if outcomes.low is None:
        return high
    low = outcomes.low[players]
    return np.where(low.any(axis=0), (high + among_the_best(low)) / 2, high)

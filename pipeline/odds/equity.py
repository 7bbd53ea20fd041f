"""Each hand's mean share of the pot, over the ways in which a deal can finish."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.defaults import SAMPLES
from pipeline.odds import board_classes, finishes
from pipeline.odds.finishes import Deal, Outcomes

MAX_EXACT = 2_000_000  # ways to finish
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
    """Return each hand's equity. `progress` is called with the fraction that is done."""
    ways = finishes.count(deal)
    exact = ways <= MAX_EXACT or board_classes.applies(deal)
    if board_classes.applies(deal):
        outcomes = iter([board_classes.outcomes(deal)])
    else:
        outcomes = finishes.every(deal) if exact else finishes.sample(deal, samples, seed)

    def reported() -> Iterator[Outcomes]:
        done = 0
        for some in outcomes:
            yield some
            progress((done := done + int(some.weights.sum())) / (ways if exact else samples))

    return tally(reported(), exact)


def tally(outcomes: Iterable[Outcomes], exact: bool) -> list[Equity]:
    """Return each hand's weighted mean over all the outcomes, or over a sample of them."""
    sums, spreads, total, total_of_squares = np.zeros((3, 1)), np.zeros((2, 1)), 0.0, 0.0
    for some in outcomes:
        shares = _shares(some)
        kinds = shares, shares == 1, (shares > 0) & (shares < 1)
        sums = sums + [x @ some.weights for x in kinds]
        total += some.weights.sum()
        if not exact:
            spreads = spreads + [x @ some.weights**2 for x in (shares, shares**2)]
            total_of_squares += float(some.weights @ some.weights)
    mean, win, tie = sums / total
    errors = np.zeros(len(mean))
    if not exact:
        size = total**2 / total_of_squares  # of an evenly weighted sample that is as good
        plain, square = spreads / total_of_squares
        variance = np.maximum(square - 2 * mean * plain + mean**2, 0)
        # An outcome that was never sampled may still have a chance of 7 / size, as e^-7 is 0.001.
        errors = np.maximum(CONFIDENCE * np.sqrt(variance / size), 7 / size)
    return [
        Equity(*each, exact, None if exact else error)
        for each, error in zip(
            zip(mean.tolist(), win.tolist(), tie.tolist(), strict=True),
            errors.tolist(),
            strict=True,
        )
    ]


def pot_equities(deal: Deal, pot: Sequence[int]) -> list[float]:
    """Return the equity of each hand that may win a pot. The others' cards are dead."""
    if len(pot) == 1:
        return [1.0]
    dead = b"".join(hand for at, hand in enumerate(deal.hands) if at not in pot)
    deal = Deal(deal.rules, tuple(deal.hands[at] for at in pot), deal.board, deal.dead + dead)
    # After the flop there are so few boards that it is quicker to take them one by one.
    by_class = deal.missing[-1] > 2 and board_classes.applies(deal)
    won, total = np.zeros(len(pot)), 0.0
    for some in [board_classes.outcomes(deal)] if by_class else finishes.every(deal):
        total += some.weights.sum()
        won += _won(some)
    return list((won / total).tolist())


def _won(outcomes: Outcomes) -> NDArray[np.float64]:
    """Return each player's weighted sum of `_shares`, by a quicker way if there is no low."""
    if outcomes.low is None:
        is_best = outcomes.high == outcomes.high.max(axis=0)
        winners = is_best.view(np.int8).sum(axis=0, dtype=np.int8)
        won: NDArray[np.float64] = is_best.astype(float) @ (outcomes.weights / winners)
    else:
        won = _shares(outcomes) @ outcomes.weights
    return won


def _shares(outcomes: Outcomes) -> NDArray[np.float64]:
    """Return a row for each player, with their share of the pot in each outcome."""

    def among_the_best(strengths: NDArray[np.int32]) -> NDArray[np.float64]:
        is_best = strengths == strengths.max(axis=0)
        shares: NDArray[np.float64] = is_best / is_best.view(np.int8).sum(axis=0, dtype=np.int8)
        return shares

    high = among_the_best(outcomes.high)
    if outcomes.low is None:
        return high
    low = outcomes.low
    return np.where(low.any(axis=0), (high + among_the_best(low)) / 2, high)

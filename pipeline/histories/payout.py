"""Hold what a history says was paid out against what its players paid in."""

from itertools import accumulate
from typing import NamedTuple

from pipeline.histories.amounts import MAX_AMOUNT, show_amount
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.pots import Pots, build_pots
from pipeline.histories.record import History
from pipeline.histories.replay import Replay

MAX_RAKE = 0.5  # of the pot, where the rake is only what was not paid out
MAX_POT_RAKE = 0.125  # of each pot, where the shares are known: less than a winner's quarter
MAX_POT = 25 * MAX_AMOUNT


class Payout(NamedTuple):
    pots: Pots
    rake: int | None
    collected: list[int] | None  # by each player, from the pot


def payout(history: History, replay: Replay) -> Payout:
    """Return the pots, the rake and what each player collects. Raise Omitted unless they add up."""
    pots = build_pots(replay)
    pot = sum(pots.amounts)
    # Each amount is in range, but there may be any number of them.
    if pot + sum(map(abs, history.outside.values())) > MAX_POT:
        raise Omitted(Why.OUT_OF_RANGE, f"the pot is over {show_amount(MAX_POT)}")
    players = range(len(history.names))
    if history.finishing_stacks is not None:
        collected = [
            end - left for end, left in zip(history.finishing_stacks, replay.left, strict=True)
        ]
    elif history.says_who_won:
        collected = [0] * len(players)
        for who, chips in history.collected.items():
            collected[who] = chips
    else:
        return Payout(pots, None, None)

    if history.collects_uncalled:
        collected = [collected[who] - replay.returned[who] for who in players]
    paid_out, rake = sum(collected), history.rake
    if (history.finishing_stacks is None and not history.collects_uncalled) and (
        (paid_out > pot or _ends_with_return(history, replay, pots))
        if rake is None
        else paid_out + rake != pot
    ):
        # Some sites leave an uncalled bet in the pot, or return a blind that was called in part.
        collected = [
            collected[who] + history.returned.get(who, 0) - replay.returned[who] for who in players
        ]
    left_over = pot - sum(collected)
    # The site's total may be before or after the rake.
    is_as_stated = history.pot is None or history.pot - paid_out in (0, rake)
    if rake is not None:
        is_raked = left_over == rake
    elif history.has_usual_rake:
        is_raked = is_usual_rake(left_over, pot, history.chip)
    else:
        is_raked = 0 <= left_over <= pot * MAX_RAKE
    if min(collected) < 0 or not (is_as_stated and is_raked):
        said = "" if history.pot is None else f", the total is given as {show_amount(history.pot)}"
        raise Omitted(
            Why.UNBALANCED,
            f"the bets make a pot of {show_amount(pot)}{said}, and "
            f"{show_amount(paid_out + (rake or 0))} is paid out",
        )
    if history.shares and left_over and not _pays_each_pot(history.shares, pots, history.chip):
        raise Omitted(
            Why.CUT_SHORT, f"{show_amount(left_over)} is not paid out, and is too much to be rake"
        )
    return Payout(pots, left_over, collected)


def is_usual_rake(chips: int, pot: int, chip: int) -> bool:
    return 0 <= chips <= pot * MAX_POT_RAKE + chip


def _pays_each_pot(shares: list[tuple[int, int]], pots: Pots, chip: int) -> bool:
    """Tell whether the shares cover each pot in turn, from the main pot or from the last.

    A lost share of a small side pot would pass for rake on the whole, but not on that pot.
    """
    least = [(pot - chip) * (1 - MAX_POT_RAKE) for pot in pots.amounts]
    for order in least, least[::-1]:
        left = (chips for _, chips in shares)
        if all(any(paid >= due for paid in accumulate(left)) for due in order):
            return True
    return False


def _ends_with_return(history: History, replay: Replay, pots: Pots) -> bool:
    """Tell whether the last share is an uncalled bet, which some sites pay like a side pot."""
    if not history.shares:
        return False
    *others, (who, chips) = history.shares
    return chips == replay.returned[who] and _pays_each_pot(others, pots, history.chip)

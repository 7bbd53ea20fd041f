"""PHH's antes and blinds, which are listed apart from the actions."""

from collections.abc import Callable
from enum import Enum, auto

from pipeline.histories.amounts import MAX_AMOUNT
from pipeline.histories.builder import Builder
from pipeline.histories.faults import Omitted
from pipeline.histories.payout import payout
from pipeline.histories.record import Move
from pipeline.histories.replay import Replay


class Joining(Enum):
    """A way to read a negative blind, which is posted to join the game.

    PHH does not say how much of it is a bet.
    """

    USUAL = auto()  # a whole big blind is, and the rest is dead
    LIVE = auto()
    DEAD = auto()


def best_reading(build: Callable[[Builder, Joining], None]) -> Joining:
    """Return the first reading by which the chips add up with the fewest winners.

    A wrong reading leaves chips over, which look like another winner's.
    """
    winners = {}
    for joining in Joining:
        trial = Builder()
        build(trial, joining)
        try:
            collected = payout(trial.history, Replay(trial.history)).collected
        except Omitted:
            continue
        winners[joining] = sum(map(bool, collected or ()))
    return min(winners, key=winners.__getitem__, default=Joining.USUAL)


def post(
    hand: Builder, antes: list[int], blinds: list[int], least_bet: int, joining: Joining
) -> None:
    history, count = hand.history, len(hand.history.names)
    # The lists start with the small blind, which between two players is the button's.
    order = [1, 0] if count == 2 else range(count)
    left = [MAX_AMOUNT if stack is None else stack for stack in history.stacks]
    if not history.antes_are_dead:  # what no one can match is not taken
        able = sorted(min(ante, left[who]) for who, ante in zip(order, antes, strict=True))
        antes = [min(ante, able[-2] if count > 1 else 0) for ante in antes]
    for who, due in zip(order, antes, strict=True):
        if posted := min(abs(due), left[who]):
            hand.post(who, Move.ANTE, posted)
            left[who] -= posted

    has_blinds = any(blind > 0 for blind in blinds[:2])
    stake = max([0, *(blinds[:2] if has_blinds else blinds)])
    if has_blinds and count > 1 and left[order[1]] <= blinds[1]:
        stake = max(stake, least_bet)  # the list may give only what the big blind had left
    history.big_blind = stake or None
    for at, (who, due) in enumerate(zip(order, blinds, strict=True)):
        live = posted = min(abs(due), left[who])
        if due < 0 and joining is Joining.DEAD:
            live = 0
        elif due < 0 and joining is Joining.USUAL and stake:
            live = min(posted, stake) if -due >= stake else 0
        if posted > live:
            hand.post(who, Move.DEAD_BLIND, posted - live)
        if live:
            is_big = at == 1 or due < 0 or not has_blinds
            blind = Move.BIG_BLIND if is_big else Move.STRADDLE_TO if at else Move.SMALL_BLIND
            hand.post(who, blind, live)

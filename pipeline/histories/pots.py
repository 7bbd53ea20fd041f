"""Divide what the players paid into the main pot and the side pots."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from pipeline.histories.replay import Replay


class Pots(NamedTuple):
    amounts: list[int]  # the main pot first
    reach: dict[int, int]  # for each player who is left, how many of those pots they may win


def build_pots(replay: Replay) -> Pots:
    """Close a pot at the stake of each player who is all in.

    Such a player can win only as much from each other player as they put in themselves. Dead money,
    such as antes and the site's own chips, is in the main pot.
    """
    whole = sum(replay.paid) + replay.history.added
    if not replay.all_in:
        return Pots([whole], dict.fromkeys(replay.live, 1))
    stakes = replay.stakes()
    caps = {who: stakes[who] if who in replay.all_in else inf for who in replay.live}
    *closed_at, _ = sorted(set(caps.values()))  # the last pot takes all that is left
    above = [int(sum(stake - cap for stake in stakes if stake > cap)) for cap in closed_at]
    main, *sides = (more - less for more, less in pairwise([whole, *above, 0]))
    amounts = [main, *filter(None, sides)]  # the last is empty if no one bet above the all-ins
    reach = {who: 1 + sum(cap > end for end in closed_at) for who, cap in caps.items()}
    return Pots(amounts, {who: min(count, len(amounts)) for who, count in reach.items()})

"""What a hold'em player's own cards make with the board, in the words that players use."""

from functools import lru_cache
from typing import NamedTuple

from pipeline.rules import RuleSet

PAIRS = ("top pair", "second pair", "low pair")
DRAWS = (None, "gutshot", "open-ended")


class Fit(NamedTuple):
    """A fit is all that the holding of two cards on a board depends on. `fits.py` counts it."""

    level: int  # of the best hand's category
    is_river: int
    is_the_board: int  # the board has four of a kind, or is itself the best hand
    is_pocket_pair: int
    high_matches: int  # the board's cards of the higher card's rank
    low_matches: int
    ranks_above: int  # the board's, above the card that it matches, or above a pocket pair
    has_four_of_a_suit: int  # with the board, in the suit of either card
    straight_ranks: int  # that would make a straight, and would not with the board alone


class Holding(NamedTuple):
    category: str
    holding: str | None = None
    flush_draw: bool | None = None
    straight_draw: str | None = None


@lru_cache(maxsize=1 << 13)
def holding(rules: RuleSet, fit: Fit) -> Holding:
    """Name what a fit amounts to. In Omaha that is only the category."""
    category = rules.levels[fit.level - 1].name
    if rules.shape.cards != 2:
        return Holding(category)
    flush_draw = bool(fit.has_four_of_a_suit and not fit.is_river)
    if any(reached.straight for reached in rules.levels[: fit.level]):
        return Holding(category, "the board" if fit.is_the_board else category, flush_draw)
    straight_draw = None if fit.is_river else DRAWS[min(fit.straight_ranks, 2)]
    return Holding(category, _pairing(fit), flush_draw, straight_draw)


def _pairing(fit: Fit) -> str:
    matches = fit.high_matches, fit.low_matches
    if fit.is_pocket_pair:
        if any(matches):
            return "set"
        return "pocket pair" if fit.ranks_above else "overpair"
    if 2 in matches:
        return "trips"
    if all(matches):
        return "two pair"
    return PAIRS[min(fit.ranks_above, 2)] if any(matches) else "no pair"

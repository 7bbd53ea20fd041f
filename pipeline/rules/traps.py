"""Rules that are valid, but seldom mean what their writer meant."""

from collections.abc import Iterator
from itertools import pairwise

from pipeline.cards import RANKS
from pipeline.rules.ruleset import RuleSet


def traps(rules: RuleSet) -> Iterator[str]:
    """Give a warning for each rule that its writer probably did not mean."""
    steps = [RANKS.index(b) - RANKS.index(a) for a, b in pairwise(rules.ranks)]
    is_reversed = len(steps) > 1 and sum(step < 0 for step in steps) >= max(len(steps) - 1, 2)
    if is_reversed and rules.wins == "highest" and len(rules.categories) > 1:
        yield (
            "reversed ranks do not make a low game, because a pair still beats no pair; "
            'for lowball, put the ranks back in order and set wins = "lowest"'
        )
    for category in rules.categories:
        for key in ("flush", "straight"):
            if getattr(category, key) is False:
                yield (
                    f"in {category.name}, {key} = false asks for nothing, and does not rule out a "
                    f"{key}; give those a later category of their own, with {key} = true"
                )
        if category.top and category.groups and sum(category.groups) < rules.hand_size:
            yield (
                f"in {category.name}, top reads the highest card, which may be a kicker; for the "
                f'rank of the group, use group_rank = "{category.top}"'
            )

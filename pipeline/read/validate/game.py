"""Which rule sets a file is played under."""

from collections.abc import Callable, Sequence

from pipeline.read.batch import Options
from pipeline.read.faults import FileFault
from pipeline.rules import RuleSet, Shape, defaults
from pipeline.words import listed


def choose_rules(
    options: Options, votes: Callable[[Shape], int], *, bids: bool, suited: bool
) -> tuple[RuleSet, ...]:
    """The rule sets of the shape that most sampled lines have. Named ones win a draw."""
    candidates = [
        rules.shape
        for rules in (*options.rules, *defaults())
        if (rules.shape.bids, rules.shape.suited) == (bids, suited)
    ]
    shapes = list(dict.fromkeys(candidates))
    tally = {shape: votes(shape) if len(shapes) > 1 else 1 for shape in shapes}
    shape = max(tally, key=tally.__getitem__)
    named = [rules for rules in options.rules if tally.get(rules.shape) == tally[shape] > 0]
    if len({rules.shape for rules in named}) > 1:
        raise FileFault(
            f"its lines fit {listed(rules.name for rules in named)}, which deal different numbers "
            "of cards; name only one, or put | between the players"
        )
    return fitting(options.rules, shape) or fitting(defaults(), shape)


def fitting(rule_sets: Sequence[RuleSet], shape: Shape) -> tuple[RuleSet, ...]:
    return tuple(rules for rules in rule_sets if rules.shape == shape)

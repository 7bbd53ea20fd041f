"""The values of those columns that have only a few."""

from pipeline.cards import MAX_PLAYERS
from pipeline.layouts import ACTIONS, STREETS
from pipeline.rules import BUILTINS, builtin

HOLDINGS = (
    *("no pair", "low pair", "second pair", "pocket pair", "top pair", "overpair", "two pair"),
    *("trips", "set", "straight", "flush", "full house", "four of a kind", "straight flush"),
    *("royal flush", "the board"),
)
POSITIONS = ("SB", "BB", "UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN")
FIXED = {
    "action": ACTIONS,
    "depth": ("under 10", "10 to 20", "20 to 40", "over 40"),
    "facing": ("nothing", "limpers", "a bet", "a raise", "a reraise"),
    "format": ("spin", "sit and go", "scheduled"),
    "opener": POSITIONS,
    "pot_type": ("limped", "raised", "3-bet", "4-bet"),
    "flop_holding": HOLDINGS,
    "holding": HOLDINGS,
    "kind": ("cash", "play money", "tournament"),
    "position": POSITIONS,
    "street": STREETS,
}
OF_ONE_RELATION = {
    ("decisions", "action"): ACTIONS[:5],
    ("spots", "action"): ACTIONS[:5],
    ("spots", "position"): (*POSITIONS, "in position", "out of position"),
}
WITH_BIDS = ("camel_cards", "rankings", "totals")


def fixed_values(relation: str, column: str) -> tuple[str, ...]:
    """List the values of a column, if no database can have others."""
    values = OF_ONE_RELATION.get((relation, column)) or FIXED.get(column, ())
    if column in ("position", "opener"):  # Only a very large table has these.
        return (*values, *(f"UTG+{number}" for number in range(4, MAX_PLAYERS)))
    return values


def usual_values(relation: str, column: str) -> tuple[str, ...]:
    """List the values that a column has under the built-in rule sets."""
    has_bids = relation in WITH_BIDS
    if column == "rules":
        return tuple(name for name in BUILTINS if builtin(name).shape.bids == has_bids)
    if column in ("category", "joker_category"):
        return tuple(level.name for level in builtin("camel" if has_bids else "poker").levels)
    return OF_ONE_RELATION.get((relation, column)) or FIXED.get(column, ())

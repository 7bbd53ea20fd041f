"""The built-in rule sets: TOML files that a user could have written."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.rules.ruleset import RuleSet

FOLDER = Path(__file__).parent / "builtin"
# No rule file may have the name of one of these games.
RESERVED = (
    "camel",
    "camel-joker",
    "poker",
    "poker-ace-high",
    "poker-joker",
    "deuces-wild",
    "holdem",
    "omaha",
    "short-deck",
)
# A user's rule set with any other of these names is called my-NAME, so adding one breaks no file.
BUILTINS = (
    *RESERVED,
    "short-deck-trips",
    "omaha-5",
    "omaha-6",
    "omaha-hi-lo",
    "omaha-5-hi-lo",
    "stud",
    "stud-hi-lo",
    "razz",
    "ace-to-five",
    "deuce-to-seven",
    "badugi",
)
DEFAULTS = ("camel", "camel-joker", "poker", "holdem", "omaha", "omaha-5", "omaha-6", "stud")
# The usual game with a board, by the number of cards in a player's hand.
BOARD_GAMES = {2: "holdem", 4: "omaha", 5: "omaha-5", 6: "omaha-6"}


@cache
def builtin_keys(name: str) -> dict[str, Any]:
    """Read a built-in's keys, with those it inherits. They are cached, so do not change them."""
    keys = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    if "low" in keys:
        keys["low"] = builtin_keys(keys["low"])
    return (builtin_keys(keys.pop("extends")) if "extends" in keys else {}) | keys


@cache
def builtin(name: str) -> RuleSet:
    """Give a built-in rule set. A test validates them all, so a run need not take the time."""
    return RuleSet.from_keys(builtin_keys(name))


def defaults() -> list[RuleSet]:
    return [builtin(name) for name in DEFAULTS]


def is_built_in(rules: RuleSet) -> bool:
    return rules.name in BUILTINS and rules.definition == builtin(rules.name).definition

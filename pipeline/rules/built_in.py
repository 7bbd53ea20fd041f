"""The built-in rule sets: TOML files that a user could have written."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.rules.ruleset import RuleSet

FOLDER = Path(__file__).parent / "builtin"
# No rule file may bear these names. It may bear a later one, for it may be older than that.
FIRST_BUILTINS = (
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
BUILTINS = (
    *FIRST_BUILTINS,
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


@cache
def builtin_keys(name: str) -> dict[str, Any]:
    """Not to be changed, for they are kept."""
    keys = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    if "low" in keys:
        keys["low"] = builtin_keys(keys["low"])
    return (builtin_keys(keys.pop("extends")) if "extends" in keys else {}) | keys


@cache
def builtin(name: str) -> RuleSet:
    """Unvalidated, which spares every run some time. A test validates them."""
    return RuleSet.from_keys(builtin_keys(name))


def defaults() -> list[RuleSet]:
    return [builtin(name) for name in DEFAULTS]


def is_built_in(rules: RuleSet) -> bool:
    return rules.name in BUILTINS and rules.definition == builtin(rules.name).definition

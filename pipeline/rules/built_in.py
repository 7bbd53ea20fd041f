"""The built-in rule sets: TOML files that a user could have written."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.rules.ruleset import RuleSet

FOLDER = Path(__file__).parent / "builtin"
BUILTINS = (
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
DEFAULTS = ("camel", "camel-joker", "poker", "holdem", "omaha")


def builtin_keys(name: str) -> dict[str, Any]:
    keys = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    return (builtin_keys(keys.pop("extends")) if "extends" in keys else {}) | keys


@cache
def builtin(name: str) -> RuleSet:
    """Unvalidated, which spares every run some time. A test validates them."""
    return RuleSet.from_keys(builtin_keys(name))


def defaults() -> list[RuleSet]:
    return [builtin(name) for name in DEFAULTS]


def is_built_in(rules: RuleSet) -> bool:
    return rules.name in BUILTINS and rules.definition == builtin(rules.name).definition

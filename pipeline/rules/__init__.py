"""Rule sets, by built-in name or from a user's file."""

import os
from collections.abc import Iterable
from pathlib import Path

from pipeline.errors import UsageError, did_you_mean
from pipeline.rules.built_in import BOARD_GAMES, BUILTINS, builtin, defaults, is_built_in
from pipeline.rules.ruleset import NO_LOW, Category, Pattern, RuleSet, Shape
from pipeline.rules.traps import traps
from pipeline.words import quoted

__all__ = [
    "BOARD_GAMES",
    "BUILTINS",
    "NO_LOW",
    "Category",
    "Pattern",
    "RuleSet",
    "Shape",
    "builtin",
    "defaults",
    "find",
    "find_all",
    "is_built_in",
    "traps",
]


def find(name_or_file: str | os.PathLike[str]) -> RuleSet:
    """Return the built-in rule set of this name, or read one from this file."""
    name = os.fspath(name_or_file)
    if name in BUILTINS:
        return builtin(name)
    if os.path.isfile(name) or name.lower().endswith(".toml"):
        from pipeline.rules.files import read_rule_file

        return read_rule_file(Path(name))
    raise UsageError(
        f"no rule set is called {quoted(name)}{did_you_mean(name, BUILTINS)}; "
        f"give a TOML rule file or one of {', '.join(BUILTINS)}"
    )


def find_all(names: Iterable[str | os.PathLike[str]]) -> list[RuleSet]:
    """Return the rule sets that are named, each once."""
    found: dict[str, RuleSet] = {}
    for name in names:
        rules = find(name)
        if found.setdefault(rules.name, rules).definition != rules.definition:
            raise UsageError(
                f"{os.fspath(name)}: name: another rule file is called {rules.name} too; "
                "give each its own name"
            )
    return list(found.values())

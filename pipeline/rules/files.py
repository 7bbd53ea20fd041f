"""Read a user's rule file, and what it extends."""

import json
import os
import tomllib
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from pipeline.disk import open_input
from pipeline.errors import UsageError, did_you_mean
from pipeline.rules.built_in import BUILTINS, RESERVED, builtin, builtin_keys
from pipeline.rules.ruleset import Category, RuleSet
from pipeline.rules.validate import impossible_values
from pipeline.words import clipped, decoded, quoted

MAX_BYTES = 1 << 20
EXAMPLES = {
    key: f', as in {key} = "{text}"'
    for key, text in {
        "wild": "2J",
        "ranks": "6789TJQKA",
        "suits": "HS",
        "top": "9",
        "qualifier": "8",
        "group_rank": "JQKA",
    }.items()
}
LOW_OF_A_LOW = 'the rules for a low half cannot split the pot again; use such as "ace-to-five"'
MODEL = TypeAdapter(RuleSet)

Keys = dict[str, Any]


def read_rule_file(path: Path) -> RuleSet:
    rules = _read(path, as_low=False)
    if rules.name.lower() in RESERVED:
        raise UsageError(f"{path}: name: {rules.name} is a built-in rule set; choose another name")
    # A built-in's name always means the built-in, so the user's rule set steps aside.
    return replace(rules, name=f"my-{rules.name}") if rules.name.lower() in BUILTINS else rules


def _read(path: Path, as_low: bool) -> RuleSet:
    """Read a rule file. Its oldest ancestor is checked first, so a fault names the right file."""
    keys, files = _ancestry(path)
    for file, own in reversed(files):
        if as_low and own.get("low"):
            raise UsageError(f"{file}: low: {LOW_OF_A_LOW}")
        if "low" in own:
            own["low"] = _low_keys(file, own["low"])
        dropped = _not_inherited(own)
        keys = {key: value for key, value in keys.items() if key not in dropped} | own
        rules = _checked(file, keys, "categories" in own)
    return rules


def _not_inherited(own: Keys) -> set[str]:
    """Name the keys that a file with these keys does not take from the one that it extends."""
    names = {"name", "description"}
    # A game has its cards in the hand or has a board, so giving one takes the other away.
    if "hole" in own:
        names.add("cards")
    if "cards" in own:
        names |= {"hole", "use_hole"}
    if "low" in own and not own["low"]:
        names.add("qualifier")
    return names


def _low_keys(path: Path, low: object) -> Keys | None:
    if low == "":
        return None
    rules = builtin(str(low)) if low in BUILTINS else _read(_named_file(path, "low", low), True)
    if rules.low:
        raise UsageError(f"{path}: low: {LOW_OF_A_LOW}")
    return rules.keys


def _ancestry(path: Path) -> tuple[Keys, list[tuple[Path, Keys]]]:
    """Follow `extends`. Give the keys of the built-in at the root, and each file's, child first."""
    files, seen = [], set()
    while True:
        seen.add(os.path.realpath(path))
        files.append((path, own := _parse(path)))
        parent = own.pop("extends", None)
        if parent is None:
            return {}, files
        if parent in BUILTINS:
            return builtin_keys(parent), files
        child, path = path, _named_file(path, "extends", parent)
        if os.path.realpath(path) in seen:
            raise UsageError(f"{child}: extends: the files extend each other in a loop; break it")


def _checked(path: Path, keys: Keys, own_categories: bool) -> RuleSet:
    try:
        rules = MODEL.validate_json(json.dumps(keys, default=str), strict=True, extra="forbid")
    except ValidationError as error:
        faults = dict.fromkeys(f"{path}: {_describe(fault)}" for fault in error.errors()[:10])
        raise UsageError("\n".join(faults)) from None
    rules = _tidy(rules)
    for key, fault in impossible_values(rules, own_categories):
        raise UsageError(f"{path}: {key}: {fault}")
    return rules


def _parse(path: Path) -> dict[str, Any]:
    try:
        with open_input(path) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: cannot read the rule file: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path}: a rule file may have 1 MiB at most; is this the right file?")
    try:
        return tomllib.loads(decoded(data))
    except UnicodeError:
        raise UsageError(f"{path}: the rule file is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}; write keys as key = value") from None


def _named_file(path: Path, key: str, name: object) -> Path:
    if isinstance(name, str) and name.lower().endswith(".toml"):
        if not os.path.isfile(file := path.parent / name):
            raise UsageError(f"{path}: {key}: there is no file {file}; correct it")
        return file
    raise UsageError(
        f"{path}: {key}: no rule set is called {quoted(str(name))}"
        f"{did_you_mean(str(name), BUILTINS)}; give a .toml file or one of {', '.join(BUILTINS)}"
    )


def _describe(fault: ErrorDetails) -> str:
    where = fault["loc"]
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in where)[1:]
    if fault["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
        known = [field.name for field in fields(Category if len(where) > 1 else RuleSet)]
        known += [] if len(where) > 1 else ["extends"]
        hint = did_you_mean(str(where[-1]), known)
        return f"{key}: unknown key{hint}; the keys are {', '.join(known)}"
    for pair in {"use_hole", "wilds"}.intersection(where):
        key = key[: key.index(pair) + len(pair)]
        return f"{key}: expected two whole numbers, the least and the most, as in [2, 2]"
    if fault["type"] == "missing":
        fix = 'add it, or inherit it with extends = "poker"' if key == "categories" else "add it"
        return f"{key}: this key is missing; {fix}"
    expected = fault["msg"].replace("Input should be", "expected").replace("an object", "a table")
    if fault["type"] == "string_type":
        expected = f"expected text in quotes{EXAMPLES.get(str(where[-1]), '')}"
    return f"{key}: found {clipped(json.dumps(fault['input']), 60)}, {expected}"


def _tidy(rules: RuleSet) -> RuleSet:
    """Spell ranks and suits one way, so that equal rules have equal definitions."""

    def spelt(letters: str) -> str:
        return letters.upper().replace("10", "T")

    categories = tuple(
        replace(
            category,
            top=category.top and spelt(category.top),
            group_rank=category.group_rank and spelt(category.group_rank),
            groups=category.groups and tuple(sorted(category.groups, reverse=True)),
        )
        for category in rules.categories
    )
    return replace(
        rules,
        categories=categories,
        ranks=spelt(rules.ranks),
        suits=spelt(rules.suits),
        wild=spelt(rules.wild),
        qualifier=spelt(rules.qualifier),
    )

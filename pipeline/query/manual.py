"""What `sql/` says of itself: the comments on the public views, and the examples."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from pipeline.errors import UsageError, did_you_mean
from pipeline.store import schema, sql
from pipeline.store.connection import MEMORY, in_memory
from pipeline.words import quoted

VIEW_COMMENT = re.compile(r"comment on view \S+ is\s+'((?:[^']|'')*)';")
T = TypeVar("T")
# The relations, by who asks for them. The first of each is the one to start with.
GROUPS = {
    "Camel Cards": ("camel_cards", "rankings", "totals"),
    "Poker deals, such as Project Euler's": ("showdowns", "standings", "hands", "categories"),
    "Your own play": ("plays", "decisions", "spots", "stats", "tournaments"),
    "A club": ("sessions", "settlements", "leaderboard", "fairness"),
    "What a hand history records": ("histories", "player_hands", "actions", "pots"),
    "What was loaded, and what was not": ("sources", "rejects", "omissions"),
}


class Example(NamedTuple):
    question: str
    text: str

    @property
    def group(self) -> str:
        """Name the group of the first relation that the example reads."""
        read = re.findall(r"(?m)^[^-]*?\bfrom (\w+)", self.text)
        return next(group for name in read for group, names in GROUPS.items() if name in names)


class Column(NamedTuple):
    type: str
    meaning: str


def relations() -> dict[str, str]:
    """Return the comment on each public view, in the order of `GROUPS`."""
    return {
        name: VIEW_COMMENT.findall(sql.text(f"views/{name}"))[0].replace("''", "'")
        for names in GROUPS.values()
        for name in names
    }


def relation(name: str) -> str:
    """Return the comment on the public view that a user has named."""
    return _named(name, relations(), "relation", "pipeline schema")


@cache
def columns() -> dict[str, dict[str, Column]]:
    """Return each public view's columns, as a new database has them."""
    with in_memory() as db:
        schema.prepare(db, MEMORY)
        return {
            row["name"]: dict(
                zip(row["columns"], map(Column, row["types"], row["comments"]), strict=True)
            )
            for row in sql.rows(db, "query/columns")
        }


def examples() -> dict[str, Example]:
    names = sorted(file.stem for file in (sql.FOLDER / "examples").glob("*.sql"))
    return {name: _example(sql.text(f"examples/{name}")) for name in names}


def example(name: str) -> Example:
    return _named(name.removesuffix(".sql"), examples(), "example", "pipeline query --examples")


def _example(text: str) -> Example:
    """Read an example's file, whose first sentence says what it asks."""
    first_line = text.partition("\n")[0].removeprefix("-- ")
    return Example(re.split(r"(?<=\.) ", first_line)[0], text)


def _named(name: str, choices: Mapping[str, T], kind: str, command: str) -> T:
    if name.lower() not in choices:
        raise UsageError(
            f"unknown {kind} {quoted(name)}{did_you_mean(name, choices)}; `{command}` lists them"
        )
    return choices[name.lower()]

"""What `sql/` says of itself: the comments on the public views, and the examples."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from pipeline.errors import UsageError, did_you_mean
from pipeline.store import sql
from pipeline.store.definitions import public_names
from pipeline.words import quoted

COMMENT = re.compile(r"(?m)^comment on (?:view|column) main\.\w+\.?(\S*) is\s+'((?:[^']|'')*)';")
T = TypeVar("T")


class Relation(NamedTuple):
    comment: str
    columns: dict[str, str]  # the comment on each


class Example(NamedTuple):
    question: str
    text: str


def relations() -> dict[str, Relation]:
    return {name: _relation(name) for name in public_names()}


def relation(name: str) -> Relation:
    return _named(name, relations(), "relation", "pipeline schema")


def examples() -> dict[str, Example]:
    names = sorted(file.stem for file in (sql.FOLDER / "examples").glob("*.sql"))
    return {name: _example(sql.text(f"examples/{name}")) for name in names}


def example(name: str) -> Example:
    return _named(name.removesuffix(".sql"), examples(), "example", "pipeline query --examples")


def _relation(name: str) -> Relation:
    comments = {
        column.strip('"'): text.replace("''", "'")
        for column, text in COMMENT.findall(sql.text(f"views/{name}"))
    }
    return Relation(comments.pop(""), comments)


def _example(text: str) -> Example:
    """Its first sentence says what it asks."""
    first_line = text.partition("\n")[0].removeprefix("-- ")
    return Example(re.split(r"(?<=\.) ", first_line)[0], text)


def _named(name: str, choices: Mapping[str, T], kind: str, command: str) -> T:
    if name.lower() not in choices:
        raise UsageError(
            f"unknown {kind} {quoted(name)}{did_you_mean(name, choices)}; `{command}` lists them"
        )
    return choices[name.lower()]

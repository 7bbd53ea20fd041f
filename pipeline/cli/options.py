"""Options that several commands share."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from pipeline.defaults import DATABASE
from pipeline.errors import UsageError
from pipeline.words import quoted

PATH = click.Path(path_type=Path)
SHARED_CARDS = "Let different players hold the same card."


class AtLeast(click.types.IntParamType):
    """Click's own would speak of a range, which here is a set of starting hands."""

    def __init__(self, least: int) -> None:
        self._least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if (number := super().convert(value, param, ctx)) < self._least:
            self.fail(f"found {number}, expected {self._least} or more", param, ctx)
        return number


columns = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=COLUMNS",
    help="What a table's columns hold: board=1-5. Repeatable.",
)
database = click.option(
    "--db",
    type=PATH,
    metavar="FILE",
    help=f"The database. Default: $PIPELINE_DB, pipeline.toml's, then {DATABASE}.",
)
form = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json"]),
    default="table",
    show_default=True,
    help="For people, or for programs.",
)
hands = click.argument(
    "hands", nargs=-1, required=True, metavar="HAND...", help="Quote a hand that has spaces."
)
memory_limit = click.option(
    "--memory-limit", metavar="SIZE", help="Memory for DuckDB, such as 1GB."
)
pattern = click.option("--pattern", metavar="TEXT", help="The layout of a line: '{who}: {cards}'.")
several_rules = click.option(
    "--rules",
    multiple=True,
    metavar="NAME|FILE",
    help="Use this rule set where it fits. Repeatable.",
)

# Each command finishes these with its own default or help.
_option = partial(click.option, show_default=True)
output = partial(_option, "--output", "-o", type=PATH, metavar="FILE")
query_form = partial(
    _option,
    "--format",
    "form",
    type=click.Choice(["table", "csv", "tsv", "json", "jsonl", "markdown"]),
)
rules = partial(_option, "--rules", metavar="NAME|FILE", help="A rule set, or a rule file.")
seed = partial(_option, "--seed", type=AtLeast(0), metavar="S")


def examples(*commands: str) -> str:
    """An epilog. The backspace stops the lines from being rewrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  pipeline {command}" for command in commands)


def as_typed(argument: str) -> str:
    """In the C locale, Python leaves an argument's UTF-8 undecoded."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise UsageError(f"{quoted(argument)} is not UTF-8; set the terminal to UTF-8") from None

"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline.defaults import DATABASE
from pipeline.errors import UsageError
from pipeline.words import listed, quoted

SHARED_CARDS = "Let different players hold the same card."
ROW_FORMATS = ("table", "csv", "tsv", "json", "jsonl", "markdown")
RULES = typer.Option(metavar="NAME|FILE", help="A rule set, or a rule file.")


def output(help: str) -> Any:
    """Declare -o, with a command's own help."""
    return typer.Option("--output", "-o", metavar="FILE", help=help)


def seed(help: str) -> Any:
    """Declare --seed, with a command's own help."""
    return typer.Option(parser=whole_number(least=0), metavar="S", help=help)


def whole_number(least: int | None = None) -> Callable[[str], int]:
    """Make a parser of whole numbers. Typer's own words its faults for programmers."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise typer.BadParameter(f"found {quoted(text)}, expected a whole number") from None
        if least is not None and number < least:
            raise typer.BadParameter(f"found {number}, expected {least} or more")
        return number

    return parse


def choice(choices: Sequence[str], *flags: str, help: str) -> Any:
    """Declare an option that takes one of a few words, and lists them when it is given another."""

    def parse(text: str) -> str:
        if text not in choices:
            raise typer.BadParameter(f"found {quoted(text)}, expected {listed(choices, 'or')}")
        return text

    return typer.Option(*flags, parser=parse, metavar=f"[{'|'.join(choices)}]", help=help)


PUZZLE = choice(["day7", "euler54"], help="Advent of Code 2023 day 7, or Project Euler 54.")
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=COLUMNS",
        help="What a table's columns hold: board=1-5. Repeatable.",
    ),
]
Database = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help=f"The database. Default: $PIPELINE_DB, pipeline.toml's, then {DATABASE}.",
    ),
]
Form = Annotated[
    str, choice(["table", "json"], "--format", help="A table for people, or JSON for programs.")
]
Hands = Annotated[
    list[str], typer.Argument(metavar="HAND...", help="Quote a hand that has spaces.")
]
MemoryLimit = Annotated[
    str | None, typer.Option(metavar="SIZE", help="Memory for DuckDB, such as 1GB.")
]
Pattern = Annotated[
    str | None, typer.Option(metavar="TEXT", help='The layout of a line, as in "{who}: {cards}".')
]
SeveralRules = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME|FILE", help="Use this rule set for the files that it fits. Repeatable."
    ),
]


def examples(*commands: str) -> str:
    """Write the end of a command's help. The backspace stops the lines from being rewrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  pipeline {command}" for command in commands)


def as_typed(argument: str) -> str:
    """In the C locale, Python leaves an argument's UTF-8 undecoded."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise UsageError(f"{quoted(argument)} is not UTF-8; set the terminal to UTF-8") from None

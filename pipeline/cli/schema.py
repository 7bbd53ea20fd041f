"""`pipeline schema`."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from pipeline.cli import console
from pipeline.cli.options import examples
from pipeline.report.text import harmless

EXAMPLES = examples("schema", "schema rankings")


def schema(
    relation: Annotated[
        str | None, typer.Argument(metavar="[RELATION]", help="Show this one's columns.")
    ] = None,
) -> None:
    """List the relations that a query can read, or one's columns. It needs no database."""
    from pipeline.store import manual

    if relation is None:
        console.say(glossary({name: each.comment for name, each in manual.relations().items()}))
    else:
        found = manual.relation(relation)
        console.say([*glossary({relation.lower(): found.comment}), "", *glossary(found.columns)])


def list_examples() -> None:
    from pipeline.store import manual

    console.say(glossary({name: each.question for name, each in manual.examples().items()}))


def glossary(meanings: Mapping[str, str]) -> Iterator[str]:
    """A line for each name. On a terminal, what is too long goes on below."""
    indent = max(map(len, meanings), default=0) + 2
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for name, meaning in meanings.items():
        first, *rest = textwrap.wrap(harmless(meaning), max(room - indent, 20))
        yield console.style(harmless(name), "strong") + " " * (indent - len(name)) + first
        yield from (" " * indent + line for line in rest)

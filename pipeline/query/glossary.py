"""Print names with their meanings: the relations, their columns and the examples."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping

from pipeline import console
from pipeline.query import manual
from pipeline.report.text import harmless


def show_relations(users: Mapping[str, str] | None = None) -> None:
    """Print what each of our relations holds, and then each of the user's."""
    show({**manual.relations(), **(users or {})})


def show_relation(name: str) -> None:
    """Print what one relation holds, and what each of its columns means."""
    heading = {name.lower(): manual.relation(name)}
    console.say([*_lines(heading), "", *_lines(manual.columns()[name.lower()])])


def show_examples() -> None:
    """Print the question that each example answers."""
    show({name: each.question for name, each in manual.examples().items()})


def show(meanings: Mapping[str, str]) -> None:
    console.say(_lines(meanings))


def _lines(meanings: Mapping[str, str]) -> Iterator[str]:
    """Yield a line for each name. On a terminal, a long meaning goes on below."""
    indent = max(map(len, meanings), default=0) + 2
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for name, meaning in meanings.items():
        first, *rest = textwrap.wrap(harmless(meaning), max(room - indent, 20))
        yield console.style(harmless(name), "strong") + " " * (indent - len(name)) + first
        yield from (" " * indent + line for line in rest)

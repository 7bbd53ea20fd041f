"""Print names with their meanings: the relations, their columns and the examples."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping

from pipeline import console
from pipeline.query import manual
from pipeline.query.values import usual_values
from pipeline.report.text import harmless


def show_relations(users: Mapping[str, str] | None = None) -> None:
    """Print what each of our relations holds, and then each of the user's."""
    ours = manual.relations()
    groups = {title: {n: ours[n] for n in names} for title, names in manual.GROUPS.items()}
    _show_groups({**groups, "Your own": users or {}})


def show_relation(name: str) -> None:
    """Print what one relation holds, and each column's type, meaning and usual values."""
    heading = {name.lower(): manual.relation(name)}
    columns = manual.columns()[name.lower()]
    width = max(map(len, columns))
    meanings = {
        f"{column:{width}}  {kind}": _with_values(meaning, usual_values(name.lower(), column))
        for column, (kind, meaning) in columns.items()
    }
    console.say([*_lines(heading), "", *_lines(meanings)])


def _with_values(meaning: str, values: tuple[str, ...]) -> str:
    are_told = all(value in meaning for value in values)
    return meaning if are_told else f"{meaning} Values: {', '.join(values)}."


def show_examples() -> None:
    """Print the question that each example answers."""
    groups: dict[str, dict[str, str]] = {title: {} for title in manual.GROUPS}
    for name, example in manual.examples().items():
        groups[example.group][name] = example.question
    _show_groups(groups)


def _show_groups(groups: Mapping[str, Mapping[str, str]]) -> None:
    width = max(len(name) for meanings in groups.values() for name in meanings)
    lines = []
    for title, meanings in groups.items():
        if meanings:
            padded = {name.ljust(width): meaning for name, meaning in meanings.items()}
            lines += ["", console.style(f"{title}:", "faint"), *_lines(padded)]
    console.say(lines[1:])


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

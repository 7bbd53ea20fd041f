r"""Read a site's lines by its tables of patterns, each of which says what to call in the builder.

    deeds = {
        "folds": Move.FOLD,
        "calls <chips>( and is all-in)?": Move.CALL,
        r"shows \[<cards>\].*": Builder.show,
        "doesn't show": ignore,
    }

A pattern must match all of its text, and the first that does is taken. Its function is given the
builder, for a deed the player, and then in order the value of each `<chips>`, `<cards>`, `<text>`
and named group. A `Move` stands for `Builder.act`, or for `Builder.post` if it is a blind.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import count
from typing import Any, TypeAlias

from pipeline.histories.amounts import WRITTEN, AmountReader
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.record import Move
from pipeline.words import quoted

Call: TypeAlias = Callable[..., None]
Table: TypeAlias = Mapping[str, Move | Call]
Step: TypeAlias = tuple[Call, tuple[Any, ...]]  # with the values that its line gave
Lookup: TypeAlias = Callable[[str], Step | None]
Group: TypeAlias = tuple[str, Callable[[str], object]]  # its name, and what reads it

PLACEHOLDERS = {"chips": WRITTEN, "cards": r"[^\]]*(?:\] *\[[^\]]*)*\]?", "text": ".*"}
GROUP = re.compile(r"\(\?P<\w+>|<(chips|cards|text)>")
ACT, ACT_DEFAULTS = Builder.act, (None, 0, False)  # for its move, chips and all_in
HEADINGS = ("*** ", "** ")


def ignore(*_: object) -> None:
    pass


class Grammar:
    """A grammar holds a site's tables of patterns, and reads a hand's lines by them.

    `deeds` are what may follow a player's name and one of `after_name`, the usual one first.
    `lines` are about the table. `idle` matches any other line that is known to move no chips.

    A line that is none of these omits the hand if it has a number, is a heading, or is a deed.
    """

    def __init__(self, after_name: tuple[str, ...], deeds: Table, lines: Table, idle: str) -> None:
        self._after_name, self._idle = after_name, re.compile(idle)
        self._lookups = cache(
            # Of the lines about the table, only the headings come again.
            lambda amount: (_lookup(deeds, amount, 1 << 15), _lookup(lines, amount, 1 << 7))
        )

    def read(self, hand: Builder, lines: Iterable[str]) -> None:
        """Tell the builder what each line says. The players must already be seated."""
        find_deed, find_line = self._lookups(hand.amount)
        usual, players = self._after_name[0], hand.players
        if usual in "\n".join(players):  # then what comes before it may be only part of a name
            parts = {name.partition(usual)[0] for name in players if usual in name}
            players = {name: who for name, who in players.items() if name not in parts}
        note = hand.history.events.append
        for line in lines:
            name, _, deed = line.partition(usual)
            if name in players and (step := find_deed(deed)):
                call, values = step
                if call is ACT:  # most lines, so they are spared the call
                    move, chips, is_all_in = values
                    if not is_all_in:
                        note((move, players[name], chips))
                        continue
                call(hand, players[name], *values)
            elif step := find_line(line):
                call, values = step
                if call is not ignore:
                    call(hand, *values)
            elif line:
                self._read_with_care(hand, line, find_deed)

    def _read_with_care(self, hand: Builder, line: str, find_deed: Lookup) -> None:
        """Try each name that the line starts with, until the rest makes sense."""
        names = hand.names_starting(line)
        for name in names:
            for mark in self._after_name:
                start = len(name) + len(mark)
                if line.startswith(mark, len(name)) and (step := find_deed(line[start:])):
                    call, values = step
                    call(hand, hand.players[name], *values)
                    return
        if not self._idle.fullmatch(line):
            rest = line[len(names[0]) :] if names else line
            if rest.startswith((self._after_name[0], *HEADINGS)) or any(map(str.isdigit, rest)):
                raise Omitted(Why.UNKNOWN_LINE, quoted(line))


def _lookup(table: Table, amount: AmountReader, kept: int) -> Lookup:
    """Return a function that finds what a text means by the table.

    Most texts come again and again, so the last `kept` answers are cached.
    """
    readers: dict[str | None, Callable[[str], object]] = {"chips": amount, "cards": card_codes}
    numbers = count()
    groups: list[Group] = []

    def renamed(found: re.Match[str]) -> str:
        groups.append((name := f"value{next(numbers)}", readers.get(found[1], str)))
        return f"(?P<{name}>{PLACEHOLDERS[found[1]]})" if found[1] else f"(?P<{name}>"

    rows: dict[str, tuple[Step, list[Group]]] = {}
    patterns = []
    for pattern, meaning in table.items():
        groups = []
        # An empty group at its end tells which pattern matched.
        patterns.append(f"(?:{GROUP.sub(renamed, pattern)})(?P<row{len(rows)}>)")
        rows[f"row{len(rows)}"] = _step_of(meaning), groups
    match = re.compile("|".join(patterns)).fullmatch

    @lru_cache(maxsize=kept)
    def find(text: str) -> Step | None:
        if not (found := match(text)):
            return None
        (call, values), wanted = rows[found.lastgroup or ""]
        for name, read in wanted:
            value = found[name]
            values += (None if value is None else read(value),)
        return call, (values + ACT_DEFAULTS[len(values) :] if call is ACT else values)

    return find


def _step_of(meaning: Move | Call) -> Step:
    if isinstance(meaning, Move):
        return Builder.post if meaning in (Move.SMALL_BLIND, Move.BIG_BLIND) else ACT, (meaning,)
    return meaning, ()

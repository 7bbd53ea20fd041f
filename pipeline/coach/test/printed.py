"""The numbers that a program printed, and ways to say where one of them stands."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Not the digits in `32T3K`, `part1` or `0.25`; but `6,440`, `6440.0` and JavaScript's `6440n`.
WHOLE = (
    r"(?<!\w)(?<![0-9]\.)(-?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,100}))"
    r"(?:\.0+|n)?(?!\w|\.[0-9])"
)
NUMBER = re.compile(WHOLE + r"|\b(?i:nan|inf|infinity|undefined)\b")
# The 2 in `Answer 2: NaN`, and the 1 in `Player 1 wins: None`.
BEFORE_NO_ANSWER = re.compile(
    r"(?i)(?<=[a-z][ #])[12]\b[a-z ]*[:=] *-?(nan|inf|infinity|undefined|none|null|nil|\r?$)(?!\w)",
    re.MULTILINE,
)
TIME_UNIT = re.compile(r"(?i) *([mnuµμ]?s|(milli|micro|nano)?sec(ond)?s?)\b")
TIME_LABEL = re.compile(r"(time|took|elapsed|duration)( \w+)?$")
REACH = 60  # characters before a number, in which to look for its label


class Number(NamedTuple):
    value: int | None  # none for NaN and the like
    label: str = ""  # the last words before it on its line, such as `part 1`
    is_label: bool = False
    is_time: bool = False
    start: int = 0


class Place(NamedTuple):
    """A place is a position among the numbers with one label, or among all of them.

    A negative position counts from the end.
    """

    label: str | None
    position: int


class Printed:
    def __init__(self, text: str = "") -> None:
        self.text = COLOUR.sub("", text)

    @cached_property
    def numbers(self) -> list[Number]:
        return [self._number(found) for found in NUMBER.finditer(self.text)]

    @cached_property
    def whole(self) -> list[Number]:
        """Return the whole numbers, which are those that --pick counts."""
        return [number for number in self.numbers if number.value is not None]

    @property
    def gist(self) -> tuple[int | None, ...]:
        """Return the numbers apart from timings, which are the same on every run of a file."""
        return tuple(number.value for number in self.numbers if not number.is_time)

    @cached_property
    def by_label(self) -> dict[str | None, list[Number]]:
        groups: dict[str | None, list[Number]] = defaultdict(list)
        for number in self.numbers:
            groups[number.label].append(number)
        return {**groups, None: self.numbers}

    def at(self, place: Place) -> Number | None:
        group = self.by_label.get(place.label, [])
        return group[place.position] if -len(group) <= place.position < len(group) else None

    def value(self, place: Place) -> int | None:
        number = self.at(place)
        return None if number is None or number.is_label else number.value

    def places(self) -> Iterator[Place]:
        """Give every place of a number, the most reliable first: by label, and from the end."""
        for label, group in self.by_label.items():
            yield from (Place(label, -back) for back in range(1, len(group) + 1))
            yield from (Place(label, position) for position in range(len(group)))

    def _number(self, found: re.Match[str]) -> Number:
        start = found.start()
        before = self.text[max(start - REACH, 0) : start].rpartition("\n")[2].lower()
        words: list[str] = []
        for word in re.findall(r"\w+", before):
            is_number = word.isdigit() and not (words and word in ("1", "2"))
            words = [] if is_number else [*words, word]
        label = " ".join(words[-4:])
        return Number(
            int(found[1].replace(",", "")) if found[1] else None,
            label,
            is_label=bool(BEFORE_NO_ANSWER.match(self.text, start)),
            is_time=bool(TIME_UNIT.match(self.text, found.end()) or TIME_LABEL.search(label)),
            start=start,
        )

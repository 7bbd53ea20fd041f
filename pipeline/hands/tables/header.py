"""A table's header, and how to know one at the top of a text."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pipeline.hands.tables.roles import Role, all_roles, given_roles
from pipeline.sources.faults import FileFault
from pipeline.spelling import ANY_CARD, RANK, has_cards

DELIMITERS = ",\t;|"
ALL_CARDS = re.compile(f"(?i){ANY_CARD}+")
IS_VALUE = re.compile(rf"(?ix) [\W\d]* ( {ANY_CARD}+ (?!\w) | {RANK}{{4}} | [0-9]{{3}} )")


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    line: int | None
    flags: Sequence[str] = ()  # of --column

    @cached_property
    def given(self) -> dict[int, Role]:
        return given_roles(self.names, self.flags) or {}

    @cached_property
    def roles(self) -> dict[int, Role]:
        return all_roles(self.names, self.given)

    def named(self, role: str) -> list[int]:
        return [index for index, each in self.roles.items() if each.name == role]

    def refuse(self, reason: str) -> FileFault:
        return FileFault(reason, self.line)


def tidy_header(
    names: list[str], delimiter: str, line: int | None, flags: Sequence[str] = ()
) -> Header:
    names = [" ".join(name.replace("\ufeff", "").split()).strip('"') for name in names]
    while names and not names[-1]:
        names.pop()
    return Header(names, delimiter, line, flags)


def first_rows(lines: list[str]) -> Iterator[tuple[list[str], str, int]]:
    """Cut the first row by each delimiter, the likeliest first, and count the lines it takes."""
    for delimiter in sorted(DELIMITERS, key=lines[0].count, reverse=True):
        dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": True}
        reader = csv.reader((text + "\n" for text in lines), strict=True, **dialect)
        try:
            yield next(reader), delimiter, reader.line_num
        except csv.Error:
            yield next(csv.reader(lines[:1], **dialect)), delimiter, 1


def parse_header(lines: list[str], line: int) -> tuple[Header | None, int]:
    """Give the header that these lines start with, if it names cards, and the lines it takes."""
    for names, delimiter, taken in first_rows(lines):
        header = tidy_header(names, delimiter, line)
        # A lone name needs no table, and the lines below it may use any separator.
        if len(header.names) > 1 and header.named("cards"):
            return (None if _is_caption(header, lines[taken:]) else header), taken
    return None, 1


def given_header(lines: list[str], line: int, flags: Sequence[str]) -> tuple[Header | None, int]:
    """Give the header that --column fits. With positions alone, the first line may be a row."""
    for cells, delimiter, taken in first_rows(lines):
        header = tidy_header(cells, delimiter, line, flags)
        if len(cells) < 2 or not header.given:
            continue
        blank = Header([f"column{at}" for at in range(1, len(cells) + 1)], delimiter, line, flags)
        if not blank.given:
            return header, taken
        if any(IS_VALUE.match(cells[at]) for at in blank.given):
            return blank, 0
        below = [text for text in lines[taken:] if text.strip()][:1]
        if below and any(map(IS_VALUE.match, below[0].split(delimiter))):
            return header, taken
    return None, 1


def _is_caption(header: Header, below: list[str]) -> bool:
    """Say whether it only looks like a header, because the lines below do not have its cells."""
    rows = [text for text in below if text.strip() and not text.lstrip().startswith("#")]
    cells = 1 + max((text.count(header.delimiter) for text in rows), default=len(header.names))
    roles = header.roles
    if header.names[0] == "#":
        return cells < len(header.names)
    if [index for index, name in enumerate(header.names) if name][:2] == [0, 5]:
        return 5 in roles and roles[5].seat == 2  # `Player 1,,,,,Player 2`, over a card a cell
    if rows and not any(role.is_main or role.name == "board" for role in roles.values()):
        # In `c1,…,c5,d1,…,d5` or `c1,…,c5,amount`, the other columns play too, as in plain lines.
        row = rows[0].split(header.delimiter)
        others = [cell for index, cell in enumerate(row) if index not in roles]
        if not has_cards(rows[0]) or any(map(ALL_CARDS.fullmatch, map(_bare, others))):
            return True
    # Read as plain lines, a board or a leading bid could pass for a hand.
    is_misleading = header.named("board") or 0 in header.named("bid")
    return cells == 1 and not is_misleading


def _bare(cell: str) -> str:
    return cell.strip(' "')

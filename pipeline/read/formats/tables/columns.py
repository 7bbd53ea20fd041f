"""A table's header, and which column holds what."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pipeline.read.faults import FileFault
from pipeline.words import listed

DELIMITERS = ",\t;|"
PLAYER_COLUMN = re.compile(r"(player|p|hand)[ _-]?([0-9]{1,3})")
CARDS, BIDS = ("cards", "hand"), ("bid", "bet")


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    line: int | None

    @cached_property
    def keys(self) -> list[str]:
        return [name.lower() for name in self.names]

    def named(self, *keys: str) -> list[int]:
        return [index for index, key in enumerate(self.keys) if key in keys]

    def card_candidates(self) -> list[list[int]]:
        """Each `cards` or `hand` column, and each family such as `p1`, `p2`, in seat order."""
        families: dict[str, list[int]] = {}
        for index, key in enumerate(self.keys):
            if match := PLAYER_COLUMN.fullmatch(key):
                families.setdefault(match[1], []).append(index)
        by_seat = [sorted(family, key=self.player_number) for family in families.values()]
        return [[index] for index in self.named(*CARDS)] + by_seat

    def player_number(self, index: int) -> int:
        match = PLAYER_COLUMN.fullmatch(self.keys[index])
        return int(match[2]) if match else 0

    def refuse(self, reason: str) -> FileFault:
        return FileFault(reason, self.line)


class Columns(NamedTuple):
    cards: list[int]
    numbered: bool  # `cards` has a column for each player
    bid: int | None
    board: int | None
    deal: int | None
    player: int | None
    extra: dict[str, int]

    @property
    def needed(self) -> int:
        """The cells that a row must have. Some programs leave out empty ones at its end."""
        roles = [*self.cards, self.bid, self.board, self.deal, self.player]
        return max(index for index in roles if index is not None) + 1


def tidy_header(names: list[str], delimiter: str, line: int | None) -> Header:
    names = [" ".join(name.replace("\ufeff", "").split()).strip('"') for name in names]
    while names and not names[-1]:
        names.pop()
    return Header(names, delimiter, line)


def parse_header(lines: list[str], line: int) -> tuple[Header | None, int]:
    """The header that these lines start with, if it names a column of cards, and its lines."""
    for delimiter in sorted(DELIMITERS, key=lines[0].count, reverse=True):
        dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": True}
        reader = csv.reader((text + "\n" for text in lines), strict=True, **dialect)
        try:
            names, taken = next(reader), reader.line_num
        except csv.Error:
            names, taken = next(csv.reader(lines[:1], **dialect)), 1
        header = tidy_header(names, delimiter, line)
        # A lone name needs no table, and the lines below it may use any separator.
        if len(header.names) > 1 and header.card_candidates():
            return (None if _is_caption(header, lines[taken:]) else header), taken
    return None, 1


def _is_caption(header: Header, below: list[str]) -> bool:
    """Whether it only looks like a header: the lines below do not have its cells."""
    rows = [text for text in below if text.strip() and not text.lstrip().startswith("#")]
    cells = 1 + max((text.count(header.delimiter) for text in rows), default=len(header.names))
    if header.keys[0] == "#":
        return cells < len(header.names)
    if [index for index, key in enumerate(header.keys) if key][:2] == [0, 5]:
        return header.player_number(5) == 2  # `Player 1,,,,,Player 2`, over a card a cell
    # Read as plain lines, a board or a leading bid could pass for a hand.
    is_misleading = header.named("board") or header.keys[0] in BIDS
    return cells == 1 and not is_misleading


def card_columns(header: Header, holds_cards: Callable[[list[int]], bool]) -> list[int]:
    candidates = header.card_candidates()
    if len(candidates) > 1:
        candidates = [columns for columns in candidates if holds_cards(columns)] or candidates
    if len(candidates) > 1:
        names = listed(", ".join(header.names[index] for index in each) for each in candidates)
        raise header.refuse(f"the cards could be in the columns {names}; rename all but one")
    numbers = [header.player_number(index) for index in candidates[0]]
    if len(set(numbers)) < len(numbers):
        raise header.refuse("two columns are for the same player; rename one")
    return candidates[0]


def assign_columns(header: Header, cards: list[int], bids: bool) -> Columns:
    def only(*keys: str) -> int | None:
        found = header.named(*keys)
        if len(found) > 1:
            names = listed(header.names[index] for index in found)
            raise header.refuse(
                f"the {keys[0]} could be in the columns {names}; rename all but one"
            )
        return found[0] if found else None

    numbered = header.keys[cards[0]] not in CARDS
    bid = board = deal = player = None
    if bids:
        bid = only(*BIDS)
        if bid is None or len(cards) > 1:
            raise header.refuse(
                "hands without suits need one column of cards and a column named bid or bet; "
                f"found {', '.join(header.names)}"
            )
    else:
        board = only("board")
        if not numbered:
            deal, player = only("deal"), only("player")
        if player is not None and deal is None:
            raise header.refuse(
                "there is a player column but no deal column; add one, to say who plays whom"
            )
    extra: dict[str, int] = {}
    taken = {*cards, bid, board, deal, player}
    for index, name in enumerate(header.names):
        if index not in taken:
            key = name or f"column{index + 1}"
            while key in extra:
                key += f"_{index + 1}"
            extra[key] = index
    return Columns(cards, numbered, bid, board, deal, player, extra)

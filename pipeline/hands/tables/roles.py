"""What a column's name says that it holds, and what --column says in its place."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

GAP = "[ _-]?"
SEAT = rf"(player|p|hand){GAP}([0-9]{{1,3}})"
PLAYER = re.compile(rf"{SEAT}({GAP}(?:cards|hand|hole{GAP}cards))?")
PLAYERS_CARD = re.compile(
    rf"{SEAT}(?:(?:{GAP}(?:hole{GAP}card|card|hole|c){GAP}|[ _-])([0-9])|{GAP}([a-g]))"
)
# These are matched with every gap taken out.
ONE_CARD = re.compile(r"(holecard|card|hole|c)([0-9]{1,2})")
BOARD_CARD = re.compile(r"(?:(board|community)|flop)(?:cards?)?([0-9])")
STREET = re.compile(r"(flop|turn|river)(?:cards?|1)?")
STREETS = {"flop": 0, "turn": 10, "river": 11}
CARD_ROLES = ("cards", "board")


class Role(NamedTuple):
    name: str  # cards, board, bid, deal or player
    family: str = ""  # columns of one family go together
    seat: int = 0  # of the player whose cards these are, if the name says
    part: int | None = None  # its place among the columns that are joined
    is_main: bool = False  # the usual name, which wins over others
    is_given: bool = False  # by --column


@lru_cache(maxsize=1 << 10)
def role_of(name: str) -> Role | None:
    """Return the role that a column's name implies, if it implies one."""
    key = name.lower()
    word = re.sub(GAP, "", key)
    if key in ("cards", "hand", "board", "bid", "bet", "deal", "player"):
        return Role({"hand": "cards", "bet": "bid"}.get(key, key), key, is_main=True)
    if match := PLAYER.fullmatch(key):
        return Role("cards", match[1] + (match[3] or ""), int(match[2]), is_main=not match[3])
    if match := PLAYERS_CARD.fullmatch(key):
        return Role("cards", f"{match[1]} card", int(match[2]), ord(match[3] or match[4]))
    if word in ("holecards", "hole"):
        return Role("cards", word)
    if match := ONE_CARD.fullmatch(word):
        return Role("cards", f"{match[1]} card", part=int(match[2]))
    if word in ("communitycards", "community", "boardcards"):
        return Role("board", word)
    if match := BOARD_CARD.fullmatch(word):
        return Role("board", match[1] or "streets", part=int(match[2]))
    if match := STREET.fullmatch(word):
        return Role("board", "streets", part=STREETS[match[1]])
    return None


def given_roles(names: Sequence[str], flags: Sequence[str]) -> dict[int, Role] | None:
    """Return the role that these ROLE=COLUMNS give each column, or None unless all fit."""
    keys = [name.lower() for name in names]
    roles: dict[int, Role] = {}
    for flag in flags:
        word, _, wanted = flag.lower().partition("=")
        role = role_of(word.strip())
        found = [_columns(keys, item.strip()) for item in wanted.split(",")]
        if wanted.strip() in keys and "," in wanted:
            found = [_columns(keys, wanted.strip())]
        columns = [column for some in found for column in some]
        if not role or not all(found) or any(column in roles for column in columns):
            return None
        if len(columns) > len(set(columns)) or (len(columns) > 1 and role.name not in CARD_ROLES):
            return None
        roles |= dict.fromkeys(columns, role._replace(is_given=True))
    return roles or None


def _columns(keys: list[str], item: str) -> range:
    """Return the columns that an item names: a name, a position from 1, or a range of either."""

    def find(end: str) -> int | None:
        if re.fullmatch("[0-9]{1,6}", end):
            return int(end) - 1 if 0 < int(end) <= len(keys) else None
        return keys.index(end) if keys.count(end) == 1 else None

    dashes = [at for at, letter in enumerate(item) if letter == "-"]
    for ends in [(item, item), *((item[:at], item[at + 1 :]) for at in dashes)]:
        first, last = (find(end.strip()) for end in ends)
        if first is not None and last is not None:
            return range(first, last + 1)
    return range(0)


def all_roles(names: Sequence[str], given: dict[int, Role]) -> dict[int, Role]:
    """Return the given roles, and those that the names imply and no given one replaces."""

    def is_displaced(role: Role, by: Role) -> bool:
        if role.name != by.name or (role.seat and by.seat and role.seat != by.seat):
            return False
        is_other_kind = bool(role.seat) != bool(by.seat)
        return is_other_kind or None in (role.part, by.part) or role.part == by.part

    named = {
        at: role for at, name in enumerate(names) if at not in given and (role := role_of(name))
    }
    flags = set(given.values())
    return given | {
        at: role for at, role in named.items() if not any(is_displaced(role, by) for by in flags)
    }

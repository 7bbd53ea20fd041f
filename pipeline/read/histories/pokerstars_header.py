"""The first line of a history in PokerStars' format: its site, game, stakes and time."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pipeline.read.histories.clock import in_utc
from pipeline.read.histories.record import (
    CHIP,
    CURRENCIES,
    CUT_SHORT,
    UNKNOWN_GAME,
    History,
    Omitted,
    amount,
)
from pipeline.words import quoted

NUMBER = re.compile(r" #(?<=(?:Hand|Game) #)[\w-]+:")
BRAND = re.compile(r"\ufeff?[ \t]*[A-Za-z0-9][\w .'-]{0,40} (?:Hand|Game)")
TIME = r"(\d{4}[/-]\d\d?[/-]\d\d? (?:- )?\d\d?):(\d\d)(?::(\d\d))? ?\(?([A-Z]*)"
HEADER = re.compile(rf"\W*(.+?) (?:Hand|Game) #([\w-]+):(.*?)[ -]+{TIME}(?:.*\[{TIME})?")
STAKES = re.compile(r"[(,] ?(?:Button Blind )?([$€£¥₹₮]?\d[\d.,]*)(?:/([$€£¥₹₮]?\d[\d.,]*))?[ )/(]")

# The last game named is the one in play, for a tournament or a mix may be named after another.
GAMES = {
    r"fusion|showtime|swap|split|unfold|tempest|power up|pineapple|irish": "",
    r"5 card stud|badeucy|badacey": "",
    r"6\+ hold.?em|short ?deck(?: hold.?em)?": "short-deck",
    r"(?:texas )?hold.?em|nlh": "holdem",
    r"(?:5 card omaha|courchevel|plo-?5|omaha5) hi[/-]lo": "omaha-5-hi-lo",
    r"6 card omaha hi[/-]lo": "",
    r"(?:omaha|plo) hi[/-]lo": "omaha-hi-lo",
    r"5 card omaha|courchevel|plo-?5|omaha5": "omaha-5",
    r"6 card omaha|plo-?6|omaha6": "omaha-6",
    r"omaha|plo": "omaha",
    r"7 card stud hi/lo": "stud-hi-lo",
    r"7 card stud": "stud",
    r"razz": "razz",
    r"2-7 lowball": "deuce-to-seven",
    r"a-5 lowball": "ace-to-five",
    r"badugi": "badugi",
    r"5 card draw": "poker",
}
GAME = re.compile(
    "(?i)"
    + "|".join(
        rf"\b({names})\b(?: hold.?em| omaha)?" if not rules else rf"\b({names})\b"
        for names, rules in GAMES.items()
    )
)


def starts(text: str) -> Iterator[int]:
    """Where each history starts. After a crash, one may start in the middle of a line."""
    for found in NUMBER.finditer(text):
        line = text.rfind("\n", 0, found.start()) + 1
        before = text[line : found.start()]
        if (within := before.rfind("PokerStars")) >= 0:
            if ' said, "' not in before:
                yield line + within
        elif BRAND.fullmatch(before) and HEADER.match(text, line):
            yield line


class Table(NamedTuple):
    rules: str
    tournament: str | None
    currency: str
    big_blind: int | None


def read_header(line: str) -> History:
    found = HEADER.match(line)
    if not found:
        raise Omitted(f"{CUT_SHORT}: its first line has no date")
    brand, hand_id, about, *times = found.groups()
    site = _site(brand)
    rules, tournament, currency, big_blind = _table(about)
    # PokerStars gives the player's own time, and then ET, which is the surer zone.
    hour, minute, second, zone = times[4:] if times[7] == "ET" else times[:4]
    minutes, seconds = int(minute), int(second or 0)
    played_at = _start_of(hour, zone) if minutes < 60 and seconds < 60 else None
    if played_at is not None:
        played_at += (minutes * 60 + seconds) * 10**6
    history = History(site, hand_id, rules, played_at, None, tournament, currency, big_blind)
    history.chip = CHIP if currency == "chips" else CHIP // 100
    return history


@lru_cache(maxsize=256)
def _start_of(hour: str, zone: str) -> int | None:
    try:
        year, month, day, hours = map(int, re.findall(r"\d+", hour))
        return in_utc(datetime(year, month, day, hours), zone)
    except ValueError:
        return None


@lru_cache(maxsize=256)
def _site(brand: str) -> str:
    brand = re.sub(r"( (Zoom|Rush|Home Game))+$", "", brand)
    return "GGPoker" if brand == "Poker" else brand


@lru_cache(maxsize=1 << 12)
def _table(about: str) -> Table:
    about = re.sub(r"\{.*\}", "", about)  # a club's name
    games = [found.lastindex or 0 for found in GAME.finditer(about)]
    rules = list(GAMES.values())[games[-1] - 1] if games else ""
    if not rules:
        raise Omitted(f"{UNKNOWN_GAME}: {quoted(about.strip())}")
    tournament = re.search(r"(?i)tournament #(\w+)", about)
    # The last pair, for a level's ante may follow it alone: `Level1(10/20(4))`.
    small, big = max(
        STAKES.findall(about + " ")[::-1] or [("", "")], key=lambda pair: bool(pair[1])
    )
    is_limit = re.search(r"(?i)(?<!no )(?<!pot )limit", about)  # whose stakes are its bets
    blind = (small if is_limit else big or small).rstrip(".,")
    code = re.search(r" ([A-Z]{3})\)", about)
    currency = "chips" if tournament else code[1] if code else CURRENCIES.get(small[:1], "chips")
    has_blinds = blind and rules not in ("stud", "stud-hi-lo", "razz")
    return Table(
        rules, tournament and tournament[1], currency, amount(blind) if has_blinds else None
    )

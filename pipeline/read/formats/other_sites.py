"""Exports that are not read. They are named, so that no one takes their lines for hands."""

import re
from typing import NoReturn

from pipeline.read.faults import NotRead
from pipeline.read.formats.format import Format, Input

# What each is, some bytes that it always holds, and a pattern for a line near its top.
SIGNS = (
    ("Winamax hand histories", b"Winamax", r"Winamax Poker - (?!Tournament summary)"),
    ("888poker hand histories", b"*****", r"\*+ (888|Pacific|Cassava|LuckyAce)"),
    ("partypoker hand histories", b"*****", r"(?i:\*+ Hand History for Game)"),
    ("iPoker hand histories", b"<session", r".*<session\b[^>]*sessioncode"),
    ("iPoker hand histories", b"GAME #", r"GAME #\d+[ :]"),
    ("Winning network hand histories", b"Hand #", r"(Game )?Hand #\d+ - "),
    ("Winning network hand histories", b"Game started", r"Game started at: "),
    ("Bovada hand histories", b"Hand #", r"(Bovada|Ignition|Bodog)\S* Hand #"),
    ("Full Tilt's own hand histories", b"Tilt", r"Full ?Tilt ?Poker Game #"),
    ("ACPC logs", b"STATE:", r"(MATCH)?STATE:\d+:"),
    (
        "tournament summaries",
        b"ournament",
        r"(PokerStars )?Tournament #\d+, (?s:.*)(?i:buy-in|freeroll|prize pool)",
    ),
    ("tournament summaries", b"tournament summary", r"(?i:.*Tournament summary)"),
    ("PokerNow ledgers", b"player_nickname", r".*player_nickname.*buy_in"),
    (
        "PokerStars hand histories in another language",
        b"PokerStars",
        r"(?=.*PokerStars)(?=.*\d{6}).*+(?s:(?!.* in chips).*)\n\*\*\* ",
    ),
)


def _named(given: Input) -> str | None:
    top = given.source.opening[:4096]
    lower = top.lower()
    for name, mark, pattern in SIGNS:
        if mark.lower() in lower and re.search(
            f"(?m)^\\s*(?:{pattern})", top.decode(errors="replace")
        ):
            return name
    return None


def _refuse(given: Input) -> NoReturn:
    raise NotRead.of(str(_named(given)))


FORMAT = Format(lambda given: _named(given) is not None, _refuse)

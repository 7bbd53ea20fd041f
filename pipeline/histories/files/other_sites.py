"""Exports that are not read. They are named, so that no one takes their lines for hands.

A title over a list of hands may say anything, so one line is never enough to go by.
"""

import re

from pipeline.sources.faults import NotRead
from pipeline.sources.source import Source

SITES_READ = (
    "PokerStars' English text, GGPoker, CoinPoker, Winamax, 888poker, Bovada, iPoker's XML, "
    "Winning, partypoker, PokerNow and PHH are"
)
TOP_SIZE = 4096
SEAT = r"(?im)^\W*Seat[ +]?#?\d+(?: \[ME\])? ?[:-].*[( ][^\w\s]?\d"  # with a stack
ANY_SEAT = r"(?m)^\s*[^\W\d]+\.? ?\d+ ?: .*\(.*\d"  # in any language
RESULT = r"(?i)buy-?in|freeroll|prize ?pool|you finished"
ACTION = r"(?im)^.+[ :](?:folds|checks|calls|bets|raises|posts)\b"
STREET = r"(?im)^\s*(?:\*\*+|--+) (?:dealing )?(?:(?:hole|pocket|down) cards|(?:pre-?)?flop)\b"
# What a list of hands has, and a summary has not: cards and a bid, or two cards or more.
CAMEL_HAND = r"(?m)(?:^|[\s,;|\"])[2-9TJQKA]{5}\"?[ \t,;|]+\"?\d+(?:$|[\s,;|\"])"
CARDS = r"\b(?:(?:[2-9TJQKA]|10)[cdhsCDHS] ?){2,}\b"
SUMMARIES = "tournament summaries in this form"

# What each is, some text that it always holds, a pattern for a line near its top, and for another.
SIGNS = (
    (
        "888poker hand histories in this form",
        "*****",
        r"\*+ (888|Pacific|Cassava|LuckyAce)",
        ANY_SEAT,
    ),
    ("partypoker hand histories in this form", "*****", r"(?i:\*+ Hand History for Game)", SEAT),
    ("Open Hand History files", '"ohh"', r'\[?\s*\{?\s*"ohh"\s*:', '"(spec_version|site_name)"'),
    ("iPoker hand histories in text", "GAME #", r"GAME #\d+[ :]", SEAT),
    ("Winning network hand histories in this form", "Hand #", r"(Game )?Hand #\d+ - ", SEAT),
    ("Winning network hand histories from before 2019", "Game started", r"Game started at: ", SEAT),
    ("Full Tilt's own hand histories", "Tilt", r"Full ?Tilt ?Poker Game #", SEAT),
    ("ACPC logs", "STATE:", r"(MATCH)?STATE:\d+:", r"STATE:\d+:[^:\n]*:.*\|"),
    (SUMMARIES, "ournament", r"\A\s*(PokerStars )?Tournament #\d+, ", RESULT),
    (SUMMARIES, "tournament summary", r"(?i:.*Tournament summary)", RESULT),
    (
        "PokerStars hand histories in another language",
        "PokerStars",
        r"(?=.*PokerStars)(?=.*\d{6}).*+(?s:(?!.* in [cC]hips).*)\n\*\*\* ",
        ANY_SEAT,
    ),
)


def refuse_known_export(source: Source) -> None:
    """Raise NotRead if the file has the signs of one of these."""
    top = source.opening[:TOP_SIZE]
    lower = top.lower()
    for name, mark, header, proof in SIGNS:
        if mark.lower() not in lower:
            continue
        # The title of a night's hands may well give the buy-in.
        is_list = proof is RESULT and re.search(f"{CAMEL_HAND}|{CARDS}", top)
        if re.search(f"(?m)^\\s*(?:{header})", top) and re.search(proof, top) and not is_list:
            raise NotRead(f"{name} are not read; {SITES_READ}")


def refuse_unknown_export(source: Source) -> None:
    """Raise NotRead if the file has the shape of a history: players act, at seats or on streets."""
    top = source.opening[:TOP_SIZE]
    lower = top.lower()
    if not any(word in lower for word in ("folds", "calls", "checks", "posts")):
        return
    has_table = len(re.findall(SEAT, top)) > 1 or re.search(STREET, top)
    is_list = re.search(r"(?m)^[2-9TJQKA]{5}[ \t,;]+\d+\s*$", top)
    if has_table and len(re.findall(ACTION, top)) > 1 and not is_list:
        raise NotRead(f"hand histories in this site's format are not read; {SITES_READ}")

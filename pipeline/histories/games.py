"""The game and its betting, from the English words that sites name them by."""

import re

from pipeline.histories.faults import Omitted, Why
from pipeline.histories.record import Betting
from pipeline.words import quoted

# Each with its rule set, or None for one that we must not take for the game that it is named after.
GAMES = {
    r"(?:fusion|showtime|swap|split|unfold|tempest|power up|pineapple|irish|5 card stud|badeucy"
    r"|badacey)(?: hold.?em| omaha)?": None,
    r"6\+ hold.?em|short ?deck(?: hold.?em)?": "short-deck",
    r"(?:texas )?hold.?em|nlh": "holdem",
    r"(?:5 card omaha|courchevel|plo-?5|omaha5) hi[/-]lo": "omaha-5-hi-lo",
    r"6 card omaha hi[/-]lo": None,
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
BETTINGS = {
    r"no[ -]?limit|nlh?": Betting.NO_LIMIT,
    r"pot[ -]?limit|pl|plo\d?": Betting.POT_LIMIT,
    r"limit": Betting.LIMIT,
}
GAME, BETTING = (
    re.compile("(?i)" + "|".join(rf"\b({names})\b" for names in table))
    for table in (GAMES, BETTINGS)
)


def rules_named(text: str) -> str:
    """Return the rule set of the last game that the text names.

    The last is the one in play, because a tournament or a mix may be named after another game.
    """
    named = [found.lastindex or 0 for found in GAME.finditer(text)]
    if not (rules := list(GAMES.values())[named[-1] - 1] if named else None):
        raise Omitted(Why.UNKNOWN_GAME, quoted(text.strip()))
    return rules


def betting_named(text: str) -> Betting | None:
    """Return the last kind of betting that the text names, if any."""
    named = [found.lastindex or 0 for found in BETTING.finditer(text)]
    return list(BETTINGS.values())[named[-1] - 1] if named else None

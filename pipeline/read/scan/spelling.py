"""How a card may be spelt. Every byte table and pattern that knows cards is made from this."""

import re

from pipeline.cards import JOKER, RANKS, SUITS

# Letters may be in either case. Beside `RANKS`, `SUITS` and `JOKER` themselves, there are these.
TEN = "10"
JOKER_WORD = "JOKER"
SUIT_SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}
EMOJI_MARKS = "\ufe0e\ufe0f"  # may follow a symbol

SEPARATORS = b" \t\r\n\v\f\x1a,;|\"'[]"
WIDE_SEPARATORS = (
    "\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u2060\u3000\ufeff\u2018\u2019\u201c\u201d"
)

# Pieces of patterns, to be matched in any case.
RANK = f"(?:[{RANKS}]|{TEN})"
SYMBOL = f"[{''.join(SUIT_SYMBOLS.values())}]"
SUIT = f"(?:[{SUITS}]|{SYMBOL}[{EMOJI_MARKS}]?)"
CARD = f"(?:{RANK}{SUIT})"
ANY_JOKER = f"(?:{JOKER_WORD}|{JOKER})"

FILLER = b"\xff"  # never in UTF-8; pads a long spelling that became a short one
_PLAIN = (
    {space: b" " * len(space.encode()) for space in WIDE_SEPARATORS}
    | {symbol: suit.encode() for suit, symbols in SUIT_SYMBOLS.items() for symbol in symbols}
    | dict.fromkeys(EMOJI_MARKS, b"")
)
_RESPELLINGS = {
    spelling.encode(): plain.ljust(len(spelling.encode()), FILLER)
    for spelling, plain in _PLAIN.items()
}


def respell(data: bytes) -> bytes:
    """Turn suit symbols and wide separators into ASCII, keeping the length."""
    if not data.isascii():
        for spelling, plain in _RESPELLINGS.items():
            if spelling[-1:] in data:
                data = data.replace(spelling, plain)
    return data


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)

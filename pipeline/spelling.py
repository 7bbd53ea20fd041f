"""The one grammar of cards: every way in which people and poker sites write them.

Letters may be in either case. `Th`, `10h`, `T♥` and `ten of hearts` are one card, and cards may
stand apart or run together, as in `AhKd`.
"""

import re
from functools import lru_cache

from pipeline.cards import CODES, JOKER, RANKS, SUITS

SUIT_SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}
EMOJI_MARKS = "\ufe0e\ufe0f"  # One of these may follow a symbol.
RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
SPACES = " \t\r\n\v\f\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u2060\u3000\ufeff"
QUOTES = "\"'\u2018\u2019\u201c\u201d"
SEPARATORS = SPACES + QUOTES + ",;|[]"

# These are parts of patterns, to be matched in either case.
SEPARATOR = f"[{re.escape(SEPARATORS)}]"
RANK = f"(?:[{RANKS}]|10)"
SYMBOL = f"[{''.join(SUIT_SYMBOLS.values())}]"
SUIT = f"(?:[{SUITS}]|{SYMBOL}[{EMOJI_MARKS}]?)"
CARD = f"(?:{RANK}{SUIT})"
LONG_CARD = f"(?:(?:{'|'.join(RANK_WORDS)}|{RANK})[ _]of[ _](?:{'|'.join(SUIT_WORDS)}))"
ANY_CARD = f"(?:{LONG_CARD}|{CARD}|JOKER|{JOKER})"

WORD = re.compile(f"[^{re.escape(SEPARATORS)}]+")
_LONG_CARD = re.compile(rf"(?i)(?<![^\W_]){LONG_CARD}(?![^\W_])")
_CARD_WORD = re.compile(rf"(?i)(?<!\w){ANY_CARD}+(?!\w)")
_PLAIN_CARD = {False: re.compile(RANK), True: re.compile(f"{RANK}[{SUITS}]|{JOKER}(?![{SUITS}])")}
_LETTER_OF_WORD = dict(zip(RANK_WORDS + SUIT_WORDS, RANKS + SUITS, strict=True))
_LETTER_OF_SYMBOL = str.maketrans(
    {symbol: suit for suit, symbols in SUIT_SYMBOLS.items() for symbol in symbols}
    | dict.fromkeys(EMOJI_MARKS, "")
)


def words_in(text: str) -> list[str]:
    """Split text at its separators. `Ace of Spades` stays one word, as `Ace_of_Spades`."""
    if "of" in text.lower():
        text = _LONG_CARD.sub(lambda card: card[0].replace(" ", "_"), text)
    return WORD.findall(text)


def plainly(text: str) -> str:
    """Respell text in capitals, with each card as a rank and a letter.

    A `10` is left as it is, because it may be a number.
    """
    if "of" in text.lower():
        text = _LONG_CARD.sub(_shortened, text)
    return text.translate(_LETTER_OF_SYMBOL).upper().replace("JOKER", JOKER)


def _shortened(long_card: re.Match[str]) -> str:
    rank, _, suit = re.split("[ _]", long_card[0].lower())
    return _LETTER_OF_WORD.get(rank, rank) + _LETTER_OF_WORD.get(suit, suit)


@lru_cache(maxsize=1 << 12)
def word_cards(word: str, suited: bool) -> bytes | None:
    """Give the codes of a word's cards, or None if it holds anything else."""
    plain = plainly(word).replace("10", "T")
    cards = _PLAIN_CARD[suited].findall(plain)
    return bytes(CODES[card] for card in cards) if "".join(cards) == plain else None


def is_cards(text: str, suited: bool) -> bool:
    """Say whether the text holds nothing but cards and separators."""
    return all(word_cards(word, suited) is not None for word in words_in(text))


@lru_cache(maxsize=1 << 12)
def count_cards(text: str, suited: bool = True) -> int:
    """Count the cards in some text, those in a mistyped word too."""
    return len(_PLAIN_CARD[suited].findall(plainly(text)))


def has_cards(text: str) -> bool:
    """Say whether the text has a word that is made of suited cards, such as `AhKd`."""
    return _CARD_WORD.search(text) is not None

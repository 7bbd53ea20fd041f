"""What a single line looks like. This tells titles from data, and accepts or rejects nothing."""

import re
from enum import Enum, auto

from pipeline.read.game import Options
from pipeline.read.text import FILLER, SEPARATORS, respell

WORD = re.compile(b"[^" + re.escape(SEPARATORS) + b":]+")
CARD = re.compile(rb"[2-9TJQKA][CDHS]")
CARDS = re.compile(rb"(?:[2-9TJQKA][CDHS]|JK)+")
RANKS = re.compile(rb"[2-9TJQKA]+")
NUMBER = re.compile(rb"[-+$]?[0-9T][0-9T.]*(E[-+]?[0-9T]+)?")
SMALL_NUMBER = re.compile(rb"-?[0-9T]{1,2}(\.00?)?")


class Look(Enum):
    SUITLESS_BID = auto()
    SUITED_BID = auto()
    SUITLESS_DEAL = auto()
    SUITED_DEAL = auto()
    UCI = auto()


def words_of(line: bytes) -> list[bytes]:
    plain = respell(line).replace(FILLER, b"").upper()
    return WORD.findall(plain.replace(b"JOKER", b"JK").replace(b"10", b"T"))


def looks_like(line: bytes, options: Options) -> Look | None:
    """The kind of data that a line is, or nearly is. None for a title."""
    words = words_of(line)
    if not words:
        return None
    shapes = {rules.shape for rules in options.rules}
    suited = sum(map(_suited_cards, words))
    least = min([3] + [s.cards for s in shapes if s.suited and not s.board])
    if suited >= 3 or (suited >= least and CARDS.fullmatch(words[0])):
        has_bid = options.names(bids=True, suited=True) and NUMBER.fullmatch(words[-1])
        return Look.SUITED_BID if has_bid else Look.SUITED_DEAL
    if 8 <= sum(bool(SMALL_NUMBER.fullmatch(word)) for word in words) <= len(words) <= 12:
        return Look.UCI

    sizes = {5} | {shape.cards for shape in shapes if not shape.suited}
    whole = [len(word) if RANKS.fullmatch(word) else 0 for word in words]
    for shape in shapes:
        if not shape.bids and not shape.suited:
            hands = whole.count(shape.cards)
            if hands == len(words) or (hands and b":" in line):
                return Look.SUITLESS_DEAL
    apart = min(*sizes, 4)
    near = sum(map(len, RANKS.findall(words[0]))) >= 4 and len(words) > 1
    if whole[0] in sizes or whole[:apart] == [1] * apart:
        return Look.SUITLESS_BID
    if near and NUMBER.fullmatch(words[1]) and words[1] != b"T":
        return Look.SUITLESS_BID
    return None


def _suited_cards(word: bytes) -> int:
    """`AS` is a card and `AHKDQX` has two, but `ASK` and `THAT` have none."""
    cards = len(CARD.findall(word))
    if CARDS.fullmatch(word):
        return len(word) // 2 if cards or len(word) == 2 else 0
    return cards if cards >= 2 and 2 * cards >= len(word) - 2 and not _is_prose(word) else 0


def _is_prose(word: bytes) -> bool:
    return word.isalpha() and len(CARD.findall(word)) < 3

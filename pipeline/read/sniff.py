"""What a single line looks like. This tells titles from data, and accepts or rejects nothing."""

import re
from enum import Enum, auto

from pipeline.read.game import Options
from pipeline.read.text import FILLER, SEPARATORS, respell

WORD = re.compile(b"[^" + re.escape(SEPARATORS) + b":]+")
# Words are in upper case, but for `t`: that was `10`, which may be a rank or a number.
CARD = re.compile(rb"[2-9tTJQKA][CDHS]")
CARDS = re.compile(rb"(?:[2-9tTJQKA][CDHS]|JK)+")
RANKS = re.compile(rb"[2-9tTJQKA]+")
NUMBER = re.compile(rb"[-+$]?[0-9t][0-9t.]*(E[-+]?[0-9t]+)?")
SMALL_NUMBER = re.compile(rb"-?[0-9t]{1,2}(\.00?)?")
HAND_AND_BID = re.compile(rb"[2-9tTJQKA]{5}[-=_/]?[0-9t]+")
DATE = re.compile(rb"[0-9t]{1,4}([-/.])[0-9t]{1,2}\1[0-9t]{1,4}(T[0-9t]{1,2})?")


class Look(Enum):
    SUITLESS_BID = auto()
    SUITED_BID = auto()
    SUITLESS_DEAL = auto()
    SUITED_DEAL = auto()
    UCI = auto()


def words_of(line: bytes) -> list[bytes]:
    plain = respell(line).replace(FILLER, b"").upper()
    return WORD.findall(plain.replace(b"JOKER", b"JK").replace(b"10", b"t"))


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
    small = sum(bool(SMALL_NUMBER.fullmatch(word)) for word in words)
    if 8 <= small <= len(words) <= 12:
        return Look.UCI

    sizes = {5} | {shape.cards for shape in shapes if not shape.suited}
    whole = [len(word) if RANKS.fullmatch(word) else 0 for word in words]
    for shape in shapes:
        if not shape.bids and not shape.suited:
            hands = whole.count(shape.cards)
            if hands == len(words) or (hands and b":" in line):
                return Look.SUITLESS_DEAL
    apart = min(*sizes, 4)
    if whole[0] in sizes or whole[:apart] == [1] * apart or _is_near_hand(words, whole, sizes):
        return Look.SUITLESS_BID
    return Look.UCI if 4 <= small == len(words) <= 12 else None


def _is_near_hand(words: list[bytes], whole: list[int], sizes: set[int]) -> bool:
    """`32T3X 765`, `32T3K-765`, `32T3 K 765`, `765 32T3K` and `Ann: 32T3K 765`."""
    if len(words) == 1:
        return bool(HAND_AND_BID.fullmatch(words[0]))
    is_number = [bool(NUMBER.fullmatch(word.rstrip(b")"))) for word in words]
    ranks = 0 if DATE.fullmatch(words[0]) else sum(map(len, RANKS.findall(words[0])))
    return (
        (is_number[1] and (ranks >= 4 or (ranks >= 2 and ranks + 1 == len(words[0]) in sizes)))
        or (len(words) <= 4 and whole[-2] in sizes and is_number[-1])
        or (all(whole[:-1]) and sum(whole[:-1]) >= 4 and is_number[-1])
        or (is_number[0] and whole[1] in sizes and all(is_number[2:]))
    )


def _suited_cards(word: bytes) -> int:
    """`AS` is a card and `AHKDQX` has two, but `ASK` and `THAT` have none."""
    cards = len(CARD.findall(word))
    if CARDS.fullmatch(word):
        return len(word) // 2 if cards or len(word) == 2 else 0
    is_prose = word.isalpha() and cards < 3
    return cards if cards >= 2 and 2 * cards >= len(word) - 2 and not is_prose else 0

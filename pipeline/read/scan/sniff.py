"""What kind of data a single line is. This tells titles from data, and accepts no hand."""

import re
from enum import Enum, auto

from pipeline.cards import JOKER, RANKS, SUITS
from pipeline.read.batch import Options
from pipeline.read.scan.spelling import FILLER, JOKER_WORD, SEPARATORS, TEN, respell

WORD = re.compile(b"[^" + re.escape(SEPARATORS) + b":]+")
# Words are in upper case, but for `t`: that was `10`, which may be a rank or a number.
CARD = re.compile(f"[{RANKS}t][{SUITS}]".encode())
CARDS = re.compile(f"(?:[{RANKS}t][{SUITS}]|{JOKER})+".encode())
SUITLESS = re.compile(f"[{RANKS}t]+".encode())
NUMBER = re.compile(rb"[-+$]?[0-9t][0-9t.]*(E[-+]?[0-9t]+)?")
SMALL_NUMBER = re.compile(rb"-?[0-9t]{1,2}(\.00?)?")
HAND_AND_BID = re.compile(f"[{RANKS}t]{{5}}[-=_/]?[0-9t]+".encode())
DATE = re.compile(rb"[0-9t]{1,4}([-/.])[0-9t]{1,2}\1[0-9t]{1,4}(T[0-9t]{1,2})?")


class LineKind(Enum):
    SUITLESS_BID = auto()
    SUITED_BID = auto()
    SUITLESS_DEAL = auto()
    SUITED_DEAL = auto()
    UCI = auto()


def words_of(line: bytes) -> list[bytes]:
    plain = respell(line).replace(FILLER, b"").upper()
    return WORD.findall(
        plain.replace(JOKER_WORD.encode(), JOKER.encode()).replace(TEN.encode(), b"t")
    )


def line_kind(line: bytes, options: Options) -> LineKind | None:
    """The kind of data that a line is, or nearly is. None for a title."""
    words = words_of(line)
    if not words:
        return None
    shapes = {rules.shape for rules in options.rules}
    suited = sum(map(_suited_cards, words))
    least = min([3] + [s.cards for s in shapes if s.suited and not s.board])
    if suited >= 3 or (suited >= least and CARDS.fullmatch(words[0])):
        has_bid = options.has_rules_for(bids=True, suited=True) and NUMBER.fullmatch(words[-1])
        return LineKind.SUITED_BID if has_bid else LineKind.SUITED_DEAL
    small = sum(bool(SMALL_NUMBER.fullmatch(word)) for word in words)
    if 8 <= small <= len(words) <= 12:
        return LineKind.UCI

    sizes = {5} | {shape.cards for shape in shapes if not shape.suited}
    whole = [len(word) if SUITLESS.fullmatch(word) else 0 for word in words]
    for shape in shapes:
        if not shape.bids and not shape.suited:
            hands = whole.count(shape.cards)
            if hands == len(words) or (hands and b":" in line):
                return LineKind.SUITLESS_DEAL
    apart = min(*sizes, 4)
    if whole[0] in sizes or whole[:apart] == [1] * apart or _is_near_hand(words, whole, sizes):
        return LineKind.SUITLESS_BID
    return LineKind.UCI if 4 <= small == len(words) <= 12 else None


def _is_near_hand(words: list[bytes], whole: list[int], sizes: set[int]) -> bool:
    """`32T3X 765`, `32T3K-765`, `32T3 K 765`, `765 32T3K` and `Ann: 32T3K 765`."""
    if len(words) == 1:
        return bool(HAND_AND_BID.fullmatch(words[0]))
    is_number = [bool(NUMBER.fullmatch(word.rstrip(b")"))) for word in words]
    ranks = 0 if DATE.fullmatch(words[0]) else sum(map(len, SUITLESS.findall(words[0])))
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

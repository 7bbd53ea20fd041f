"""Guess what kind of data a line is. This tells titles from data, and accepts no hand."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from itertools import islice

from pipeline.cards import JOKER, RANKS, SUITS
from pipeline.options import Options
from pipeline.spelling import plainly, words_in

VOTERS = 15  # lines that decide the kind of a file
# Words are in capitals, but for `t`: that was `10`, which may be a rank or a number.
CARD = re.compile(f"[{RANKS}t][{SUITS}]")
CARDS = re.compile(f"(?:[{RANKS}t][{SUITS}]|{JOKER})+")
SUITLESS = re.compile(f"[{RANKS}t]+")
NUMBER = re.compile(r"[-+$]?[0-9t][0-9t.]*(E[-+]?[0-9t]+)?")
SMALL_NUMBER = re.compile(r"-?[0-9t]{1,2}(\.00?)?")
HAND_AND_BID = re.compile(f"[{RANKS}t]{{5}}[-=_/]?[0-9t]+")
DATE = re.compile(r"[0-9t]{1,4}([-/.])[0-9t]{1,2}\1[0-9t]{1,4}(T[0-9t]{1,2})?")
# A data frame writes 0, 1, 2 and so on above columns that have no names.
NUMBERED_COLUMNS = [
    [str(number) for number in range(first, first + count)]
    for first in (0, 1)
    for count in range(4, 13)
]


class LineKind(Enum):
    SUITLESS_BID = auto()
    SUITED_BID = auto()
    SUITLESS_DEAL = auto()
    SUITED_DEAL = auto()
    UCI = auto()


def is_data(line: str, options: Options) -> bool:
    return line_kind(line, options) is not None and words_in(line) not in NUMBERED_COLUMNS


def common_kind(lines: Iterable[str], options: Options) -> LineKind | None:
    """Give the kind that most of the first lines are."""
    kinds = filter(None, (line_kind(line, options) for line in lines))
    votes = Counter(islice(kinds, VOTERS))
    return votes.most_common(1)[0][0] if votes else None


def line_kind(line: str, options: Options) -> LineKind | None:
    """Give the kind of data that a line is, or nearly is. A title has none."""
    words = words_in(plainly(line).replace("10", "t").replace(":", " "))
    if not words:
        return None
    shapes = {rules.shape for rules in options.rules}
    suited = sum(map(_suited_cards, words))
    fewest = min([3] + [shape.cards for shape in shapes if shape.suited and not shape.board])
    is_clipped = suited >= 2 and all(map(CARDS.fullmatch, words))  # as by a careless paste
    if suited >= 3 or is_clipped or (suited >= fewest and CARDS.fullmatch(words[0])):
        has_bid = options.has_rules_for(bids=True, suited=True) and NUMBER.fullmatch(words[-1])
        return LineKind.SUITED_BID if has_bid else LineKind.SUITED_DEAL
    small = sum(bool(SMALL_NUMBER.fullmatch(word)) for word in words)
    if 8 <= small <= len(words) <= 12:
        return LineKind.UCI

    sizes = {5} | {shape.cards for shape in shapes if not shape.suited}
    cards = [len(word) if SUITLESS.fullmatch(word) else 0 for word in words]
    for shape in shapes:
        if not shape.bids and not shape.suited:
            hands = cards.count(shape.cards)
            if hands == len(words) or (hands and ":" in line):
                return LineKind.SUITLESS_DEAL
    apart = min(*sizes, 4)
    if cards[0] in sizes or cards[:apart] == [1] * apart or _is_near_hand(words, cards, sizes):
        return LineKind.SUITLESS_BID
    return LineKind.UCI if 4 <= small == len(words) <= 12 else None


def _is_near_hand(words: list[str], cards: list[int], sizes: set[int]) -> bool:
    """Know a hand and a bid with a slip in them. `cards` counts each word that is all ranks."""
    if len(words) == 1:
        return bool(HAND_AND_BID.fullmatch(words[0]))  # 32T3K-765
    is_number = [bool(NUMBER.fullmatch(word.rstrip(")"))) for word in words]
    ranks = 0 if DATE.fullmatch(words[0]) else sum(map(len, SUITLESS.findall(words[0])))
    slips = 1 if words[0].isalpha() else 2  # `Take` is a word, and `3XT3X` is not.
    is_mistyped = ranks >= 4 or (ranks >= max(2, len(words[0]) - slips) and len(words[0]) in sizes)
    return (
        (is_mistyped and is_number[1])  # 32T3X 765
        or (cards[0] > 0 and is_number[1] and len(words) == 2)  # T3K 765
        or (len(words) <= 4 and cards[-2] in sizes and is_number[-1])  # Ann: 32T3K 765
        or (all(cards[:-1]) and sum(cards[:-1]) >= 4 and is_number[-1])  # 32T3 K 765
        or (is_number[0] and cards[1] in sizes and all(is_number[2:]))  # 765 32T3K
    )


def _suited_cards(word: str) -> int:
    """Count a word's cards: `AS` is one and `AHKDQX` has two, but `ASK` and `THAT` have none."""
    cards = len(CARD.findall(word))
    if CARDS.fullmatch(word):
        return len(word) // 2 if cards or len(word) == 2 else 0
    is_prose = word.isalpha() and cards < 3
    return cards if cards >= 2 and 2 * cards >= len(word) - 2 and not is_prose else 0

"""Decide whether a file that was found in a folder is plainly meant as hands.

A folder holds other things too: other days' puzzle inputs, answers and notes. Digits alone are
weak evidence, because `58789 28882` is both a pair of numbers and a hand with a bid.
"""

import re
from collections.abc import Callable, Sequence

from pipeline.hands.entry import BadLine
from pipeline.hands.sniff import line_kind
from pipeline.options import Options
from pipeline.sources.faults import NoHands
from pipeline.spelling import count_cards, has_cards, words_in

LINES_JUDGED = 100
FREE_TITLES = 10  # above good hands. Any more count as lines that are not hands.
NOT_PLAINLY_HANDS = "most of its first lines are not hands"


def require_lines_of_hands(
    lines: Sequence[str], titles: int, read: Callable[[str], object], options: Options
) -> None:
    """Raise NoHands unless nearly all the first lines are good, or half are plainly meant so."""
    lines = lines[:LINES_JUDGED]
    is_good = [_is_good(line, read) for line in lines]
    if sum(is_good) >= 0.9 * (len(lines) + max(titles - FREE_TITLES, 0)):
        return
    count = titles + len(lines)
    with_letters = digits_alone = 0
    for line, good in zip(lines, is_good, strict=True):
        if has_letter_cards(line) and (good or line_kind(line, options)):
            with_letters += 1
        elif good:
            digits_alone += 1
    if with_letters + digits_alone < 0.5 * count or with_letters < 0.1 * count:
        raise NoHands(NOT_PLAINLY_HANDS)


def require_rows_of_hands(hands: Sequence[str], has_bid: bool) -> None:
    """Raise NoHands unless half of the first rows have something like a hand where the header says.

    Under a header that names both a hand and a bid, digits are evidence enough.
    """
    like = sum(
        has_letter_cards(hand) or (has_bid and count_cards(hand, suited=False) >= 4)
        for hand in hands
    )
    if like < 0.5 * len(hands):
        raise NoHands(NOT_PLAINLY_HANDS)


def _is_good(line: str, read: Callable[[str], object]) -> bool:
    try:
        read(line)
    except BadLine:
        return False
    return True


def has_letter_cards(text: str) -> bool:
    """Say whether text has suited cards, or something like a hand with T, J, Q, K or A in it."""
    words = words_in(text)
    # In a long list of names or codes, a few are bound to look like cards.
    if 4 * sum(count_cards(word) for word in words if has_cards(word)) >= len(words) > 0:
        return True
    cards_apart = "".join(word for word in words if len(word) == 1)
    return any(map(_is_like_a_hand, [*words, cards_apart]))


def _is_like_a_hand(word: str) -> bool:
    """`AJ8X3` is like one, and the name `Jack` is not."""
    ranks = count_cards(word, suited=False)
    is_name = word.isalpha() and word.istitle()
    return (
        ranks >= 3
        and 2 * ranks > len(word)
        and not is_name
        and bool(re.search("(?i)[TJQKA]", word))
    )

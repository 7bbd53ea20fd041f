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
FREE_TITLES = 10
NOT_PLAINLY_HANDS = "its first lines are not plainly hands"


def require_lines_of_hands(
    lines: Sequence[str],
    titles: int,
    read: Callable[[str], object],
    options: Options,
    fewest_of_digits: int = 2,
) -> None:
    """Raise NoHands unless nearly all the first lines are good, or half are plainly meant so.

    One good line of digits is not enough, because a puzzle's two answers may look like that.
    """
    lines = lines[:LINES_JUDGED]
    good = [line for line in lines if _is_good(line, read)]
    with_letters = [
        line
        for line in lines
        if has_letter_cards(line) and (line in good or line_kind(line, options) is not None)
    ]
    digits_alone = [line for line in good if line not in with_letters]
    # Titles count as lines that are not hands, but a few may stand above good hands.
    count = len(lines) + (max(titles - FREE_TITLES, 0) if good else titles)
    if len(good) >= max(0.9 * count, fewest_of_digits):
        return
    if len(with_letters) + len(digits_alone) < 0.5 * count or len(with_letters) < 0.1 * count:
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
    suited = sum(count_cards(word) for word in words if has_cards(word))
    if suited and suited >= len(words) / 4:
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

"""Cards in histories, which may be hidden."""

import re
from functools import lru_cache

from pipeline.histories.faults import Omitted, Why
from pipeline.spelling import ANY_CARD, RANK, SUIT, word_cards, words_in
from pipeline.words import quoted

UNSEEN = 0  # the code of a card that is hidden, in whole or in part
CARD_OR_HIDDEN = re.compile(rf"(?i){ANY_CARD}|{RANK}\?|\?{SUIT}|\?\?|XX")


@lru_cache(maxsize=1 << 15)
def card_codes(text: str) -> bytes:
    """Give the codes of `Ah Kd`, `AhKd`, `Ah??` or `[10♥, 2♦]`."""
    joined = "".join(words_in(text))
    cards = CARD_OR_HIDDEN.findall(joined)
    if "".join(cards) != joined:
        raise Omitted(Why.BAD_CARDS, f"{quoted(text)} is not cards")
    return b"".join([word_cards(card, True) or unseen(1) for card in cards])


def unseen(count: int) -> bytes:
    return bytes([UNSEEN]) * count

"""Every part of the reader knows every spelling of a card."""

import pytest

from pipeline.cards import CODES
from pipeline.hands.arguments import is_one_card
from pipeline.histories.cards import UNSEEN, card_codes
from pipeline.spelling import SUIT_SYMBOLS
from tests.helpers import read

SUITS = [
    {suit: (symbols + suit + suit.lower())[at] + mark for suit, symbols in SUIT_SYMBOLS.items()}
    for at, mark in [(0, ""), (1, ""), (0, "\ufe0f"), (2, ""), (3, "")]
]


@pytest.mark.parametrize("suits", SUITS, ids=str)
@pytest.mark.parametrize("ten", ["T", "10"])
def test_a_spelling_is_read_and_cannot_hide_in_a_name(suits, ten):
    line = "Board: 2{C} 7{D} 9{H} Ann: Q{S} Q{C} Bob{colon} {T}{S} {T}{H} Cy: 3{C} 4{C}"
    good, bad = (line.format(T=ten, colon=colon, **suits) for colon in (":", ""))
    assert read(good).column("cards") == ["QS QC", "TS TH", "3C 4C"]
    assert "inside the name" in read(bad).bad[1]
    assert is_one_card(ten + suits["D"])
    assert card_codes(f"[{ten}{suits['D']}, ??]") == bytes([CODES["TD"], UNSEEN])

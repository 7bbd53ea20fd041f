"""The vocabulary: ranks, suits, and the integer codes that cards and hands are stored as.

A card is one byte: its rank (1 to 13) plus 16 times its suit (1 to 4, or 0 for none).
A hand is one integer that holds its cards' bytes, the first card dealt in the lowest.
The codes do not depend on any rule set, and `sql/derived/macros/cards.sql` reads them too.
"""

from collections.abc import Iterable

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKER = "JK"
RANK_MASK = 15  # the bits of a card's code that hold its rank
MAX_CARDS = 7
MAX_PLAYERS = 100
BOARD_SIZES = range(3, 6)

CODES = {
    rank + suit: number + 16 * suit_number
    for number, rank in enumerate(RANKS, 1)
    for suit_number, suit in enumerate(["", *SUITS])
} | {JOKER: 14}
NAMES = {code: card for card, code in CODES.items()}


def pack(codes: bytes) -> int:
    return int.from_bytes(codes, "little")


def unpack(hand: int) -> list[str]:
    return [NAMES[code] for code in int(hand).to_bytes(8, "little") if code]


def show(cards: Iterable[str]) -> str:
    """The canonical spelling: `32T3K`, or `8C TS KC 9H 4S`."""
    cards = list(cards)
    return ("" if all(len(card) == 1 for card in cards) else " ").join(cards)

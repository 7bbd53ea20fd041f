"""The ways in which people write cards."""

import re

RANK = "(?:[2-9TJQKA]|10)"
RANK_WORD = "two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace"
SUIT = "(?:[CDHS]|[♣♧♦♢♥♡♠♤][\ufe0e\ufe0f]?)"
CARD = f"(?:{RANK_WORD}|{RANK})[ _]of[ _](?:clubs|diamonds|hearts|spades)|{RANK}{SUIT}|JOKER|JK"
CARDS = re.compile(rf"(?<!\w)(?:{CARD})+(?!\w)", re.IGNORECASE)


def has_cards(text: str) -> bool:
    """Say whether the text has a word that is made of suited cards, such as `AhKd`."""
    return CARDS.search(text) is not None

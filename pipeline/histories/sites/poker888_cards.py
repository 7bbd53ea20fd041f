"""888poker writes cards in the client's language, and does not say which that is."""

import re
from functools import lru_cache

from pipeline.histories.faults import Omitted, Why
from pipeline.words import quoted

CARDS = re.compile(r"((?:\*\*|shows|mucks|Dealt to .*) \[ ?)([^\]\n]+)")


def _deck(high: str, suits: str) -> dict[str, str]:
    """Map a language's cards to English, given its words for the high ranks and the suits.

    The words run from ten to ace, and through clubs, diamonds, hearts and spades.
    """
    ranks = {rank: rank for rank in "23456789T"} | {"10": "T"}
    ranks |= zip(high.split(), "TJQKA", strict=True)
    return {
        rank + word: ranks[rank] + suit
        for rank in ranks
        for word, suit in zip(suits.split(), "cdhs", strict=True)
    }


DECKS = {
    "English": _deck("T J Q K A", "c d h s"),
    "German": _deck("10 J Q K A", "Kreuz Karo Herz Pik"),
    "Dutch": _deck("T B V H A", "c d h s"),
    "Swedish": _deck("T Kn D K E", "c d h s"),
    "Russian": _deck("T \u0412 \u0414 \u041a \u0422", "c d h s"),
    "Spanish": _deck("D J Q K A", "t d c p"),
    "Portuguese": _deck("D J Q K A", "p o c e"),
}


def languages(text: str) -> list[str]:
    """Return the languages that have every card of a history."""
    fitting = set(DECKS).intersection(*(_having(cards) for _, cards in CARDS.findall(text)))
    return [language for language in DECKS if language in fitting]


def in_english(text: str, usual: str | None) -> str:
    """Respell a history's cards in English.

    `usual` is the language of the file's earlier hands, because a hand's own cards may not tell.
    """
    fitting = languages(text)
    if usual in fitting:
        fitting = [usual]
    if fitting[:1] == ["English"]:
        return text
    written = [card for _, cards in CARDS.findall(text) for card in _each(cards)]
    # A `D` is a queen in one language and a ten in another.
    if len({tuple(DECKS[each][card][0] for card in written) for each in fitting}) != 1:
        raise Omitted(Why.BAD_CARDS, f"the language of {quoted(' '.join(written))} is not known")
    deck = DECKS[fitting[0]]
    return CARDS.sub(
        lambda found: found[1] + " ".join(map(deck.__getitem__, _each(found[2]))), text
    )


@lru_cache(maxsize=1 << 15)
def _having(cards: str) -> frozenset[str]:
    written = set(_each(cards))
    return frozenset(language for language, deck in DECKS.items() if written <= deck.keys())


def _each(cards: str) -> list[str]:
    return cards.replace(",", " ").split()

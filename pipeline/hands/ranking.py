"""A solver's sorted list of hands, for `pipeline check --ranking`."""

import numpy as np

from pipeline.arrays import Ints
from pipeline.cards import pack
from pipeline.hands.cards import read_hand
from pipeline.hands.entry import BadLine, Game
from pipeline.hands.line import with_content, without_comment
from pipeline.sources.faults import NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.spelling import count_cards, is_cards, words_in

ROWS_JUDGED = 1000


def read_ranking(source: Source, game: Game, findings: Findings) -> tuple[Ints, Ints]:
    """Give the line numbers and the hands. A bid or a rank beside a hand is passed over."""
    lines = list(with_content(source.lines()))
    if not lines:
        raise NoHands("no hands; list them one a line, weakest first")
    rows = [words_in(without_comment(text)) for _, text in lines]
    skip, count = _place_of_hands(rows[:ROWS_JUDGED], game)
    hands, faults = {}, {}
    for line, words in zip(lines, rows, strict=True):
        try:
            hands[line.number] = pack(read_hand(_hand(words, skip, count), game))
        except BadLine as bad:
            faults[line] = str(bad)
    for line, reason in faults.items():
        # A first or last line with no hand is a header or a total. A lost hand is still missed.
        if not hands or line not in (lines[0], lines[-1]):
            findings.reject(line.number, line.text, reason)
    return np.array(list(hands), np.int64), np.array(list(hands.values()), np.int64)


def _hand(words: list[str], skip: int, count: int) -> str:
    return " ".join(words[min(skip, len(words) - 1) :][:count])


def _place_of_hands(rows: list[list[str]], game: Game) -> tuple[int, int]:
    """Find how many words stand before the hand on most lines, and how many it takes."""
    size, suited = game.shape.cards, game.shape.suited

    def whole_hands(place: tuple[int, int]) -> int:
        hands = (_hand(words, *place) for words in rows)
        return sum(is_cards(hand, suited) and count_cards(hand, suited) == size for hand in hands)

    return max(((skip, count) for skip in range(3) for count in (1, size)), key=whole_hands)

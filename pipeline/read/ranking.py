"""A solver's sorted list of hands, for `pipeline check --ranking`."""

import numpy as np

from pipeline.arrays import Ints
from pipeline.read.batch import Game
from pipeline.read.faults import Findings, NoHands
from pipeline.read.formats.lines import content_rows
from pipeline.read.scan.block import Block
from pipeline.read.scan.text import Spans
from pipeline.read.validate.bids import read_cards
from pipeline.sources.file import Source


def read_ranking(source: Source, game: Game, findings: Findings) -> tuple[Ints, Ints]:
    """Line numbers and hands. A bid or a rank beside a hand is passed over."""
    block = Block(b"".join(source.text()), 1)
    rows, faults = content_rows(block)
    if not len(rows):
        raise NoHands("no hands; list them one a line, weakest first")
    text, size, suited = rows.text, game.shape.cards, game.shape.suited
    last = rows.first_word + rows.word_count - 1

    def words(skip: int, count: int) -> Spans:
        first = np.minimum(rows.first_word + skip, last)
        ends = text.words(np.minimum(first + count - 1, last)).ends
        return Spans(text, text.words(first).starts, ends)

    def whole_hands(spans: Spans) -> int:
        return int((~spans.has_junk(suited) & (spans.card_count(suited) == size)).sum())

    columns = [words(skip, count) for skip in range(3) for count in (1, size)]
    hands = read_cards(max(columns, key=whole_hands), game, faults)
    # A first or last line with no hand in it is a header or a total. A lost hand is still missed.
    aside = faults.bad & ~faults.bad.all()
    aside[1:-1] = False
    faults.bad &= ~aside
    findings.record(faults)
    return faults.lines[~aside], hands[~aside]

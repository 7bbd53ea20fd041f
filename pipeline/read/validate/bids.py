"""Hands with bids, from lines or from cells."""

import re

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.read.batch import Game, Hands, Options
from pipeline.read.faults import Faults
from pipeline.read.scan.text import MAX_BID_DIGITS, Spans
from pipeline.read.validate import cards as checks
from pipeline.read.validate.game import choose_rules
from pipeline.words import counted, quoted

# R writes 100000 as 1e+05, where that is shorter. A spreadsheet's 1.23457E+11 has lost digits.
ROUND_NUMBER = re.compile(r"[1-9](\.[0-9]{1,3})?e\+(0[5-9]|1[0-4])")


def split_line(rows: Spans) -> tuple[Spans, Spans]:
    """The hand and the bid, which is the last word of a line that has several."""
    bids = rows.text.words(rows.first_word + rows.word_count - 1)
    lone = rows.word_count == 1
    bids.starts[lone] = bids.ends[lone]
    return Spans(rows.text, rows.starts, bids.starts), bids


def bids_game(hands: Spans, suited: bool, options: Options) -> Game:
    suited = suited and options.has_rules_for(bids=True, suited=True)
    sizes = hands.card_count(suited)
    return Game(
        choose_rules(
            options, lambda shape: int((sizes == shape.cards).sum()), bids=True, suited=suited
        )
    )


def read_bid_lines(rows: Spans, game: Game, faults: Faults) -> Hands:
    words = rows.word_count
    if not game.shape.suited:
        # Cards stand all together or all apart. Otherwise `KK67 7 2` would pass for a hand.
        faults.add(
            (words > 2) & (words != game.shape.cards + 1),
            lambda row: (
                f"found {words[row]} fields, expected 2: a hand, then a bid "
                "with no thousands separator or decimal comma"
            ),
        )
    return read_bids(*split_line(rows), game, faults)


def read_bids(
    hands: Spans, bids: Spans, game: Game, faults: Faults, extra: pa.Array | None = None
) -> Hands:
    """The good rows. The others go to `faults`."""
    cards = read_cards(hands, game, faults)
    values, whole = bids.numbers()
    if not whole.all() and b"e+" in bids.text.data:
        for row in np.flatnonzero(~whole).tolist():
            if ROUND_NUMBER.fullmatch(text := bids.string(row)) and len(text) < len(
                f"{float(text):.0f}"
            ):
                values[row], whole[row] = int(float(text)), True
    faults.add(~whole, lambda row: _not_a_bid(bids.string(row)))
    good = ~faults.bad if faults else slice(None)
    kept = None if extra is None else extra.filter(~faults.bad)
    return Hands(game, faults.lines[good], cards[good], bid=values[good], extra=kept)


def read_cards(hands: Spans, game: Game, faults: Faults) -> Ints:
    """One hand a span, each checked on its own."""
    size = game.shape.cards
    first, count = checks.find_cards(hands, game.shape.suited, faults)
    faults.add(
        count != size,
        lambda row: (
            f"{checks.shown(hands, row)} has {counted(count[row], 'card')}, expected {size}"
        ),
    )
    cards = hands.text.cards(game.shape.suited).hands(first, size)
    checks.check_hands(game, cards, faults)
    return cards


def _not_a_bid(text: str) -> str:
    bid, plain = f"the bid {quoted(text)}", "a whole number in plain digits, such as 765"
    if not text:
        return f"the bid is missing; expected {plain}"
    if re.match("[-\u2212(][0-9]", text):
        return f"{bid} is negative; expected 0 or more"
    if re.fullmatch(r"[0-9]{1,3}([.,'\s][0-9]{3})+", text):
        return f"{bid} is ambiguous: that may be a thousands separator or not; expected {plain}"
    if re.fullmatch(r"[0-9]+([.,]00?)?", text):
        return f"{bid} is too long; expected {MAX_BID_DIGITS} digits at most"
    if re.fullmatch(r"[0-9]*[.,][0-9]*[1-9][0-9]*", text):
        return f"{bid} is fractional; expected {plain}"
    return f"found {bid}, expected {plain}"

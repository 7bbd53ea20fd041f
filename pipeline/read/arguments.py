"""Hands that arrive as strings: on the command line, or as arguments of SQL functions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pipeline.errors import PipelineError
from pipeline.read.batch import Game, Hands
from pipeline.read.faults import Faults
from pipeline.read.scan.groups import Groups
from pipeline.read.scan.spelling import ANY_JOKER, CARD, RANK, SUIT, pattern
from pipeline.read.scan.text import Spans
from pipeline.read.validate import cards as checks
from pipeline.read.validate.deals import read_deals
from pipeline.rules import RuleSet
from pipeline.words import quoted


def read_arguments(
    rules: RuleSet, hands: Sequence[str], boards: Sequence[str] | None = None
) -> Hands:
    """Each hand is checked on its own, with its board. The first bad one is an error."""
    rows = np.arange(len(hands))
    faults = Faults(rows, hands.__getitem__)
    board_spans = None if boards is None else Spans.of(boards)
    hint = "give --board, or in SQL a third argument"
    groups = Groups(Spans.of(hands), rows, np.ones(len(hands), bool), board_spans, None, hint)
    read = read_deals(groups, Game((rules,)), faults)
    if faults:
        row = int(faults.bad.argmax())
        raise PipelineError(f"{quoted(hands[row])} is no {rules.name} hand: {faults.reason(row)}")
    return read


@lru_cache(maxsize=1 << 12)
def read_some_cards(rules: RuleSet, text: str) -> bytes:
    """The codes of any number of cards, such as a hand that is still being dealt."""
    spans, faults = Spans.of([text]), Faults(np.arange(1), lambda _: text)
    _, (count,) = checks.find_cards(spans, rules.shape.suited, faults)
    cards = spans.text.cards(rules.shape.suited).hands(np.arange(count), 1)
    rows = np.zeros(count, np.int64)
    checks.check_deck(Game((rules,)), cards, checks.card_bits(cards, 1), faults, rows)
    if faults:
        raise PipelineError(f"in {quoted(text)}, {faults.reason(0)}")
    return bytes(cards.tolist())


class CardCount(NamedTuple):
    suited: int  # jokers among them
    jokers: int


def count_cards(text: str) -> CardCount:
    """Without a suit in the text, `JK` is a jack and a king, and nothing is counted."""
    if not pattern(CARD).search(text):
        return CardCount(0, 0)
    suited = int(Spans.of([text]).card_count(suited=True)[0])
    return CardCount(suited, len(pattern(ANY_JOKER).findall(text)))


def is_one_card(text: str) -> bool:
    return bool(pattern(f"{RANK}{SUIT}?").fullmatch(text))

"""A short cut for deals that a program wrote, whose lines differ only in their cards.

The first line of a block is read in the usual way, which tells where each hand stands. The other
lines' cards are then picked out of those columns. If anything else differs, or any card is bad,
the whole block is read in the usual way.
"""

from functools import lru_cache

import numpy as np

from pipeline.arrays import Bytes, Ints, pack_codes
from pipeline.cards import CODES, JOKER
from pipeline.read.batch import Game, Hands, Names
from pipeline.read.scan.block import Block
from pipeline.read.scan.groups import Groups
from pipeline.read.scan.text import Spans
from pipeline.read.validate.cards import BITS
from pipeline.rules import RuleSet

WORTH_LINES = 5000


def is_aligned(block: Block, game: Game) -> bool:
    """Whether it is long enough, and its lines may all be of one length."""
    return (
        game.shape.suited
        and len(block) >= WORTH_LINES
        and len(block.data) == len(block) * (block.ends[0] + 1)
    )


def read_like(block: Block, groups: Groups, first: Hands) -> Hands | None:
    """`groups` and `first` are what the usual way makes of the first line."""
    count, players = len(block), len(first.line)
    lines = np.frombuffer(block.data, np.uint8).reshape(count, -1)
    own = _columns(groups.spans)
    columns = np.concatenate([own, _columns(groups.boards)]) if groups.boards else own
    others = np.delete(np.arange(lines.shape[1]), [*columns, *columns + 1])
    if lines[0, others].tobytes() * count != lines.take(others, axis=1).tobytes():
        return None
    pairs = np.ndarray((lines.shape[1] - 1, count), "<u2", block.data, strides=(1, lines.shape[1]))
    codes = _codes(first.game.rule_sets).take(pairs[columns])
    # A card that is bad, or is dealt twice, adds no bit.
    if (np.bitwise_count(np.bitwise_or.reduce(BITS.take(codes))) < len(columns)).any():
        return None
    cards = np.stack([pack_codes(hand.T) for hand in np.split(codes[: len(own)], players)], axis=1)
    names = first.player
    return Hands(
        first.game,
        line=block.lines.repeat(players),
        cards=cards.ravel(),
        seat=np.tile(np.arange(1, players + 1), count),
        players=np.full(count * players, players),
        board=None if first.board is None else pack_codes(codes[len(own) :].T).repeat(players),
        player=Names(names.labels, np.tile(names.indexes, count)) if names else None,
    )


def _columns(spans: Spans) -> Ints:
    """Where the cards of these spans start."""
    starts = spans.text.cards(suited=True).marks.offsets
    return starts[((spans.starts[:, None] <= starts) & (starts < spans.ends[:, None])).any(axis=0)]


@lru_cache(maxsize=8)
def _codes(rule_sets: tuple[RuleSet, ...]) -> Bytes:
    """By its two bytes, the code of each card that is in all of these decks, and otherwise 0."""
    codes = np.zeros(1 << 16, np.uint8)
    for card in set.intersection(*(set(rules.deck) for rules in rule_sets)) - {JOKER}:
        for spelt in (card, card.lower(), card.capitalize()):
            codes[int.from_bytes(spelt.encode(), "little")] = CODES[card]
    return codes

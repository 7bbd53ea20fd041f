"""The UCI Poker Hand layout: perhaps an id, five pairs of suit and rank, perhaps a class."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from pipeline.arrays import pack_codes
from pipeline.cards import CODES, RANKS
from pipeline.read.batch import Game, Hands
from pipeline.read.faults import Faults
from pipeline.read.formats.format import Format, Input
from pipeline.read.formats.lines import content_rows, read_lines
from pipeline.read.formats.tables.extra import as_objects
from pipeline.read.formats.tables.header import Header
from pipeline.read.scan.block import Block, sample
from pipeline.read.scan.sniff import LineKind
from pipeline.read.scan.text import Spans
from pipeline.read.validate import cards as checks
from pipeline.read.validate.game import choose_rules
from pipeline.rules import builtin
from pipeline.words import quoted

CARD_CODES = np.array([[CODES[rank + suit] for rank in "A" + RANKS[:-1]] for suit in "HSDC"], "u1")
LEAST, MOST = np.array([(1, 4), (1, 13)] * 5 + [(0, 9)]).T


def read_uci(blocks: Iterator[Block], given: Input, header: Header | None) -> Iterator[Hands]:
    first, blocks = sample(blocks)
    rows, poker = content_rows(first)[0], builtin("poker").shape
    fields = Counter(rows.word_count.tolist())
    width = max((11, 10, 12), key=fields.__getitem__)
    rule_sets = choose_rules(given.options, lambda shape: shape == poker, bids=False, suited=True)
    has_id = width == 12 or (width == 11 and _starts_with_id(rows[rows.word_count == 11], header))
    read = partial(_read_rows, ids=int(has_id))
    return read_lines(blocks, read, Game(rule_sets, width=width), given.findings)


def _starts_with_id(rows: Spans, header: Header | None) -> bool:
    """Eleven fields are an id and the cards, or the cards and a class."""
    words = rows.text.words((rows.first_word[:, None] + np.arange(11)).ravel())
    values = words.numbers()[0].reshape(-1, 11)
    first, second = (
        ((cards >= LEAST[:10]) & (cards <= MOST[:10])).all(axis=1).sum()
        for cards in (values[:, :10], values[:, 1:])
    )
    is_named_so = bool(header and header.names[0].lower() in ("", "id", "index"))
    return bool(second > first or (second == first and is_named_so))


def _read_rows(rows: Spans, game: Game, faults: Faults, ids: int) -> Hands:
    fields = rows.word_count
    faults.add(
        fields != game.width,
        lambda row: f"found {fields[row]} fields, expected {game.width}, as in most UCI rows here",
    )
    kept = np.flatnonzero(~faults.bad)
    width = game.width - ids
    words = rows.text.words((rows.first_word[kept, None] + ids + np.arange(width)).ravel())
    values, whole = (array.reshape(-1, width) for array in words.numbers())
    least, most = LEAST[:width], MOST[:width]

    def out_of_range(index: int) -> str:
        field = index % width
        what = "class" if field == 10 else "rank" if field % 2 else "suit"
        expected = f"a {what} from {least[field]} to {most[field]}"
        return (
            f"found {quoted(words.string(index))} in field {field + ids + 1}, expected {expected}"
        )

    wrong = ~whole | (values < least) | (values > most)
    faults.add(wrong.ravel(), out_of_range, np.repeat(kept, width))
    values = values.clip(least, most)
    cards = pack_codes(CARD_CODES[values[:, 0:10:2] - 1, values[:, 1:10:2] - 1])
    checks.check_hands(game, cards, faults, kept)

    good = ~faults.bad[kept]
    ones = np.ones(np.count_nonzero(good), np.int64)
    labels = pa.array([f'{{"label":"{label}"}}' for label in range(10)], pa.large_string())
    extra = labels.take(values[good, 10]) if width == 11 else None
    if ids and good.any():
        others = rows.first_word[kept[good], None] + [0, 11][: width - 9]
        extra = as_objects(["id", "label"][: width - 9], rows.text.words(others.ravel()).strings())
    return Hands(game, faults.lines[kept[good]], cards[good], seat=ones, players=ones, extra=extra)


FORMAT = Format(
    lambda given: given.head.kind is LineKind.UCI,
    lambda given: read_uci(given.head.blocks, given, given.head.header),
)

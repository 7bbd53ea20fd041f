"""The UCI Poker Hand layout: five pairs of suit and rank as numbers, then perhaps a class."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from pipeline.cards import CODES, RANKS, pack_codes
from pipeline.read.batch import Game, Hands, Options
from pipeline.read.faults import Faults
from pipeline.read.formats.format import Format, Input
from pipeline.read.formats.lines import content_rows, read_lines
from pipeline.read.scan.block import Block, sample
from pipeline.read.scan.sniff import LineKind
from pipeline.read.scan.text import Spans
from pipeline.read.validate import cards as checks
from pipeline.read.validate.game import choose_rules
from pipeline.rules import builtin
from pipeline.words import quoted

CARD_CODES = np.array([[CODES[rank + suit] for rank in "A" + RANKS[:-1]] for suit in "HSDC"], "u1")


def read_uci(blocks: Iterator[Block], given: Input) -> Iterator[Hands]:
    first, blocks = sample(blocks)
    game = _game(content_rows(first)[0], given.options)
    return read_lines(blocks, _read_rows, game, given.findings)


def _game(rows: Spans, options: Options) -> Game:
    poker = builtin("poker").shape
    fields = Counter(rows.word_count.tolist())
    rule_sets = choose_rules(options, lambda shape: shape == poker, bids=False, suited=True)
    return Game(rule_sets, width=11 if fields[11] >= fields[10] else 10)


def _read_rows(rows: Spans, game: Game, faults: Faults) -> Hands:
    fields = rows.word_count
    faults.add(
        fields != game.width,
        lambda row: f"found {fields[row]} fields, expected {game.width}, as in most UCI rows here",
    )
    kept = np.flatnonzero(~faults.bad)
    words = rows.text.words((rows.first_word[kept, None] + np.arange(game.width)).ravel())
    values, whole = (array.reshape(-1, game.width) for array in words.numbers())
    least, most = np.array([(1, 4), (1, 13)] * 5 + [(0, 9)])[: game.width].T

    def out_of_range(index: int) -> str:
        field = index % game.width
        what = "class" if field == 10 else "rank" if field % 2 else "suit"
        expected = f"a {what} from {least[field]} to {most[field]}"
        return f"found {quoted(words.string(index))} in field {field + 1}, expected {expected}"

    wrong = ~whole | (values < least) | (values > most)
    faults.add(wrong.ravel(), out_of_range, np.repeat(kept, game.width))
    values = values.clip(least, most)
    cards = pack_codes(CARD_CODES[values[:, 0:10:2] - 1, values[:, 1:10:2] - 1])
    checks.check_hands(game, cards, faults, kept)

    good = ~faults.bad[kept]
    ones = np.ones(np.count_nonzero(good), np.int64)
    labels = pa.array([f'{{"label":"{label}"}}' for label in range(10)], pa.large_string())
    extra = labels.take(values[good, 10]) if game.width == 11 else None
    return Hands(game, faults.lines[kept[good]], cards[good], seat=ones, players=ones, extra=extra)


FORMAT = Format(
    lambda given: given.head.kind is LineKind.UCI, lambda given: read_uci(given.head.blocks, given)
)

"""Read any file as hands alone, for `pipeline check`. Of histories, only the showdowns count."""

from collections.abc import Iterator

import numpy as np

from pipeline.hands.batch import Hands, Names
from pipeline.hands.entry import Game
from pipeline.histories import Facts, Histories
from pipeline.options import Options
from pipeline.reading.reader import read_source
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source


def read_as_hands(source: Source, options: Options, findings: Findings) -> Iterator[Hands]:
    for batch in read_source(source, options, findings):
        if isinstance(batch, Hands):
            yield batch
        elif isinstance(batch, Facts):
            raise NoHands(f"{batch.holds} hold no hands; give a file of hands")
        elif batch.hands:
            yield _showdown_hands(batch)


def _showdown_hands(batch: Histories) -> Hands:
    deals = {row.line: row for row in batch.histories if row.hands_compared}
    if len(batch.games) > 1 or any(row.later_boards for row in deals.values()):
        raise FileFault("it has several games or boards, and no one answer; use `pipeline run`")
    hands = [row for row in batch.players if row.last_pot and row.line in deals]
    line, game = np.array([hand.line for hand in hands]), Game(next(iter(batch.games.values())))
    return Hands(
        game,
        line,
        cards=np.array([hand.cards for hand in hands]),
        seat=np.arange(1, len(line) + 1) - line.searchsorted(line),
        players=np.array([deals[hand.line].hands_compared for hand in hands]),
        board=np.array([deals[hand.line].board for hand in hands]) if game.shape.board else None,
        player=Names.of(hand.player for hand in hands),
        mucked=np.array([hand.muck_order is not None for hand in hands]),
    )

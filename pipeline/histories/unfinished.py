"""What players had bet in a hand that a PokerNow log stops in the middle of."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import starmap

from pipeline.histories.amounts import CHIP
from pipeline.histories.builder import Builder
from pipeline.histories.faults import Omitted
from pipeline.histories.record import Text
from pipeline.histories.replay import Replay
from pipeline.histories.rows import ActionRow
from pipeline.histories.sites import SITES


def bets_so_far(stored: Text) -> Iterator[dict[str | None, Decimal]]:
    """Yield what each player had bet, by their id, after each action of the hand."""
    hand, bets = Builder(), Counter[int]()
    text = f"{stored.text}\n-- ending" if stored.reader == "pokernow" else stored.text
    with suppress(Omitted):  # The JSON reader tells the builder all before it finds no end.
        SITES[stored.reader].reader.parse(hand, text, stored.context)
    with suppress(Omitted):
        for action in starmap(ActionRow, Replay(hand.history, is_finished=False).actions):
            bets[action.seat] += action.amount
            yield {hand.history.site_ids[who]: Decimal(paid) / CHIP for who, paid in bets.items()}

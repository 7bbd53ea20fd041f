"""Hands in which everyone is all in for the ante, as in a Flipout or when a BLAST's time is up."""

from pipeline.histories.record import History, Move

BLINDS = (Move.SMALL_BLIND, Move.BIG_BLIND)


def return_uncalled_ante(history: History) -> None:
    """Lower the largest ante to what was matched, if all the others anted their whole stacks.

    A site may go on to post blinds for players who have no chips left. Those are taken out.
    """
    antes = [(chips, who) for move, who, chips in history.events if move is Move.ANTE]
    if len(antes) < 2:
        return
    *others, (most, who) = sorted(antes)
    if any(chips != history.stacks[other] for chips, other in others):
        return
    called = others[-1][0]
    spent = {payer for chips, payer in antes if chips == history.stacks[payer]}
    history.events[:] = [
        (move, by, chips) for move, by, chips in history.events
        if not (move in BLINDS and by in spent)
    ]  # fmt: skip
    if history.pot in (None, called + sum(chips for chips, _ in others)):
        history.events[history.events.index((Move.ANTE, who, most))] = Move.ANTE, who, called

"""What the players in an all-in may expect to win, from each pot that they are in."""

from functools import lru_cache
from typing import NamedTuple

from pipeline.cards import RANK_MASK
from pipeline.odds import board_classes
from pipeline.odds.equity import pot_equities
from pipeline.odds.finishes import Deal
from pipeline.rules import builtin


class AllIn(NamedTuple):
    """An all-in with cards to come, as `sql/histories/all_ins.sql` gives it."""

    rules: str  # a built-in's name
    all_in_board: int
    cards: list[int]
    last_pots: list[int]  # each player may win the pots up to this one, from 1
    pots: list[float]  # the main pot first


def expected_winnings(spots: list[AllIn]) -> list[list[float]]:
    """Return, for each all-in, what each of its players may expect to win."""
    return list(map(_expected, spots))


def _expected(spot: AllIn) -> list[float]:
    *hands, board = (
        n.to_bytes(8, "little").rstrip(b"\0") for n in (*spot.cards, spot.all_in_board)
    )
    # In order of their ranks, so that a match-up is counted once, whoever sits where.
    order = sorted(range(len(hands)), key=lambda who: sorted(c & RANK_MASK for c in hands[who]))
    deal = _in_usual_suits(Deal(builtin(spot.rules), tuple(hands[who] for who in order), board))
    last_pots = [spot.last_pots[who] for who in order]
    due = [0.0] * len(hands)
    for number, amount in enumerate(spot.pots, 1):
        pot = tuple(at for at, last in enumerate(last_pots) if last >= number)
        for at, share in zip(pot, _equities(deal, pot), strict=True):
            due[order[at]] += amount * share
    return due


_equities = lru_cache(maxsize=1 << 14)(pot_equities)


def _in_usual_suits(deal: Deal) -> Deal:
    """Give one form to all deals that differ only in suits, because their equity is equal."""
    if deal.board or not board_classes.applies(deal):  # with a board, few come twice
        return deal
    parts = (*deal.hands, deal.board)
    held = [[0] * len(parts) for _ in range(4)]
    for at, part in enumerate(parts):
        for code in part:
            held[(code >> 4) - 1][at] |= 1 << (code & RANK_MASK)
    usual = {suit + 1: to << 4 for to, suit in enumerate(sorted(range(4), key=held.__getitem__), 1)}
    *hands, board = (bytes(sorted(usual[c >> 4] | c & RANK_MASK for c in part)) for part in parts)
    return Deal(deal.rules, tuple(hands), board)

"""The `Fit` of many hands at once, so that `holdings.py` is asked only once for each."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pipeline.arrays import Ints, card_codes, pack_codes
from pipeline.cards import CODES, RANK_MASK, RANKS
from pipeline.classify.batch import scorer
from pipeline.classify.holdings import Fit
from pipeline.layouts import LEVEL_SHIFT
from pipeline.rules import RuleSet

RANK_SETS = np.arange(2 << len(RANKS))  # with a bit for each rank's code, and bit 0 for no card
SET_SIZES = np.sum([RANK_SETS >> CODES[rank] & 1 for rank in RANKS], axis=0)


def fits(rules: RuleSet, hands: Ints, boards: Ints) -> tuple[list[Fit], Ints]:
    """Return the different fits, and the index of each hand's among them."""
    strengths = scorer(rules).score(hands, boards)[0]
    counted = {"level": strengths >> LEVEL_SHIFT}
    if rules.shape.cards == 2:
        counted |= _of_two_cards(rules, hands, boards, strengths)
    fields = np.array([counted.get(name, np.zeros_like(hands)) for name in Fit._fields])
    keys = np.ravel_multi_index(tuple(fields), tuple(fields.max(axis=1) + 1))
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return list(map(Fit._make, fields[:, first].T.tolist())), which


def fit_of(rules: RuleSet, hole: Sequence[str], board: Sequence[str]) -> Fit:
    rows = (np.array([[CODES[card] for card in cards]], np.uint8) for cards in (hole, board))
    return fits(rules, *map(pack_codes, rows))[0][0]


def _of_two_cards(rules: RuleSet, hands: Ints, boards: Ints, strengths: Ints) -> dict[str, Ints]:
    board = card_codes(boards)[:, :5]
    cards = np.hstack([card_codes(hands)[:, :2], board]).T.astype(np.int64, order="C")
    ranks, suits = cards & RANK_MASK, cards >> 4
    high, low, shared = ranks[:2].max(axis=0), ranks[:2].min(axis=0), ranks[2:]
    on_board, in_all = np.bitwise_or.reduce(1 << shared), np.bitwise_or.reduce(1 << ranks)

    is_river = shared[-1] > 0
    is_the_board = ((shared == shared[:2, None]).sum(axis=1) == 4).any(axis=0)
    is_the_board[is_river] |= scorer(rules).strengths(board[is_river], 2) == strengths[is_river]
    high_matches, low_matches = (shared == high).sum(axis=0), (shared == low).sum(axis=0)
    matched = np.where(high_matches, high, low)
    completing = _completing(rules)
    return {
        "is_river": is_river,
        "is_the_board": is_the_board,
        "is_pocket_pair": high == low,
        "high_matches": high_matches,
        "low_matches": low_matches,
        "ranks_above": SET_SIZES[on_board >> (matched + 1) << 1],
        "has_four_of_a_suit": ((suits == suits[:2, None]).sum(axis=1) == 4).any(axis=0),
        "straight_ranks": SET_SIZES[completing[in_all] & ~completing[on_board]],
    }


@lru_cache
def _completing(rules: RuleSet) -> Ints:
    """Return, for each set of ranks, the ranks that would each make a straight of it."""
    found = np.zeros_like(RANK_SETS)
    for straight in rules.straights:
        missing = sum(1 << CODES[rank] for rank in straight) & ~RANK_SETS
        found |= missing * (SET_SIZES[missing] == 1)
    return found

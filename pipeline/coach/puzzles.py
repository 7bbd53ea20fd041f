"""The two puzzles, each of which deals less than its rules allow."""

import numpy as np

from pipeline.arrays import Bytes, Mask, pack_codes
from pipeline.cards import CODES, RANK_MASK
from pipeline.coach.check.mistakes import order_of
from pipeline.rules import RuleSet

PUZZLES = {"day7": ("camel", "camel-joker"), "euler54": ("poker-ace-high",)}  # rules for each part
MAX_LINES = 1000  # as in the puzzles, for which a program may have made just enough room


def beyond_euler(rules: RuleSet, deals: Bytes) -> Mask:
    """Mark the deals that Euler's problem leaves out: those with a tie or a low ace."""
    hands = deals.reshape(-1, 5)
    strengths = order_of(rules)(pack_codes(hands), None).reshape(-1, 2)
    is_wheel = (np.sort(hands & RANK_MASK) == sorted(CODES[rank] for rank in "A2345")).all(axis=1)
    found: Mask = (strengths[:, 0] == strengths[:, 1]) | is_wheel.reshape(-1, 2).any(axis=1)
    return found

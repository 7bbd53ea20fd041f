"""How likely things are, worked out from the classifier."""

from pipeline.odds.counts import SAMPLE, Odds, inversions, odds
from pipeline.odds.dice import Dice
from pipeline.odds.equity import equities, pot_equities
from pipeline.odds.finishes import Deal

__all__ = ["SAMPLE", "Deal", "Dice", "Odds", "equities", "inversions", "odds", "pot_equities"]

"""How likely things are, worked out from the classifier."""

from pipeline.odds.counts import SAMPLE, Odds, inversions, odds
from pipeline.odds.dice import Dice

__all__ = ["SAMPLE", "Dice", "Odds", "inversions", "odds"]

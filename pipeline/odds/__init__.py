"""How likely things are, worked out from the classifier."""

from pipeline.odds.counts import Odds, inversions, odds

__all__ = ["Odds", "inversions", "odds"]

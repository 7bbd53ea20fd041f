"""Hands that arrive as strings: on the command line, or as arguments of SQL functions."""

from collections.abc import Sequence

import numpy as np

from pipeline.errors import PipelineError
from pipeline.read.deals import read_deals
from pipeline.read.faults import Faults
from pipeline.read.game import Game, Hands
from pipeline.read.groups import Groups
from pipeline.read.text import Spans
from pipeline.rules import RuleSet
from pipeline.words import quoted


def read_given(rules: RuleSet, hands: Sequence[str], boards: Sequence[str] | None = None) -> Hands:
    """Each hand is checked on its own, with its board. The first bad one is an error."""
    rows = np.arange(len(hands))
    faults = Faults(rows, hands.__getitem__)
    board_spans = None if boards is None else Spans.of(boards)
    hint = "give --board, or in SQL a third argument"
    groups = Groups(Spans.of(hands), rows, np.ones(len(hands), bool), board_spans, None, hint)
    read = read_deals(groups, Game((rules,)), faults)
    if faults:
        row = int(faults.bad.argmax())
        raise PipelineError(f"{quoted(hands[row])} is no {rules.name} hand: {faults.reason(row)}")
    return read

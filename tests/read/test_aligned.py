"""The short cut for lines of one layout gives what the usual way gives."""

import random

import pytest

from pipeline.read.formats import aligned
from pipeline.rules import builtin
from tests.helpers import read

LAYOUTS = {
    "{} {} {} {} {} {} {} {} {} {}": "poker",
    "{}{}{}{}{} | {}{}{}{}{} # AS": "poker-joker",
    "Board: {} {} {} {} {}  P1: {} {}  P2: {} {}": "holdem",
    "Chad: {}{} Zoë: {}{} Jack 2: {},{} Board: {} {} {}": "short-deck",
    "Ann: {} {} {} {} Board: {} {} {} {}": "omaha",
}


def both_ways(monkeypatch, text, rules):
    """And whether the short cut was taken."""
    taken, read_like = [], aligned.read_like

    def noting(*arguments):
        taken.append(hands := read_like(*arguments))
        return hands

    usual = read(text, rules=[rules])
    with monkeypatch.context() as patch:
        patch.setattr(aligned, "WORTH_LINES", 2)
        patch.setattr(aligned, "read_like", noting)
        short = read(text, rules=[rules])
    assert (short.rows, vars(short.findings)) == (usual.rows, vars(usual.findings)), text
    return any(taken)


@pytest.mark.parametrize(("layout", "rules"), LAYOUTS.items())
def test_it_is_taken_for_good_lines_and_no_changed_letter_misleads_it(monkeypatch, layout, rules):
    rng, deck = random.Random(layout), [card for card in builtin(rules).deck if card != "JK"]
    for spelt in (str.upper, str.lower, str.capitalize):
        deals = (map(spelt, rng.sample(deck, layout.count("{}"))) for _ in range(8))
        text = "".join(layout.format(*cards) + "\n" for cards in deals)
        assert both_ways(monkeypatch, text, rules)
    for _ in range(60):
        at = rng.randrange(len(text))
        both_ways(monkeypatch, text[:at] + rng.choice("2AJKSsh1 :|#x\n") + text[at + 1 :], rules)

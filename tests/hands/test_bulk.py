"""Polars, which takes clean lines in bulk, must give just what the plain functions give."""

import math
import os
import random

import pytest

from pipeline.hands import bulk
from pipeline.rules import builtin
from tests.helpers import read

SEEDS = range(2 * int(os.environ.get("FUZZ", "1")))
SLIPS = [*'XJKTa1 0|,:#"\té♠-', "10", "JK", "", "\n", "\x1f"]
# Each is a header, and a line with {} for a card and {bid} for a number.
LAYOUTS = [
    ("camel", "", "{}{}{}{}{} {bid}"),
    ("camel", "", "{}{}{}{}{};{bid}"),
    ("camel", "hand,bid", "{}{}{}{}{},{bid}"),
    ("camel", "bid\tnote\tcards", "{bid}\tno. {bid}\t{}{}{}{}{}"),
    ("poker", "", "{} {} {} {} {} {} {} {} {} {}"),
    ("poker-joker", "", "{}{}{}{}{} | {}{}{}{}{} # mine"),
    ("holdem", "", "Board: {} {} {} {} {}  P1: {} {}  P2: {} {}"),
    ("holdem", "", "{}{}{}{}{} {}{} {}{}"),
    ("holdem", "", "Board: {} {} {} {}{} Lee: {}{} Cy: {}{}"),
    ("short-deck", "", "Chad: {}{} Zoë: {}{} Jack 2: {},{} Board: {} {} {}"),
    ("omaha", "", "Ann: {} {} {} {} Board: {} {} {} {}"),
    ("holdem", "p1,p2,p3,flop,turn,note", "{} {},NA,{}{},{} {} {},{},{bid}"),
]


def a_line(rules, layout, rng):
    deck, count = [card for card in builtin(rules).deck if card != "JK"], layout.count("{}")
    may_repeat = rules == "camel" or rng.random() < 0.1
    cards = rng.choices(deck, k=count) if may_repeat else rng.sample(deck, count)
    if rng.random() < 0.2:
        cards = [rng.choice([card.lower(), card.title()]) for card in cards]
    line = layout.format(*cards, bid=rng.randrange(10 ** rng.randint(1, 19)))
    if rng.random() < 0.3:
        at = rng.randrange(len(line) + 1)
        line = line[:at] + rng.choice(SLIPS) + line[at + rng.randrange(2) :]
    return line


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("rules", "header", "layout"), LAYOUTS)
def test_lines_with_and_without_slips_are_read_alike_either_way(
    monkeypatch, rules, header, layout, seed
):
    rng = random.Random(f"{seed} {layout}")
    first = layout.format(*builtin(rules).deck, bid=1)
    text = "\n".join([header, first, *(a_line(rules, layout, rng) for _ in range(600))])
    options = {"rules": [rules], "shared": seed % 2 == 1}

    clean, take_clean = [], bulk.take_clean

    def counting(*arguments):
        taken = take_clean(*arguments)
        clean.append(taken.is_clean.sum())
        return taken

    monkeypatch.setattr(bulk, "take_clean", counting)
    quick = read(text, **options)
    for module in ("lines", "tables.table"):
        monkeypatch.setattr(f"pipeline.hands.{module}.FEWEST_IN_BULK", math.inf)
    plain = read(text, **options)

    assert sum(clean) > 200, "the fast path must be the one that is tested"
    assert plain.findings.rejected > 20
    assert quick == plain


def test_a_name_that_looks_like_a_card_is_not_taken_for_one():
    line = "Ts: 10s 9c 8c 7c 2d Bo: 3c 4c 5c 6c Kd\n"
    found = read(line * 400 + line.replace("Ts", "As"))
    assert found.column("cards")[-2] == "TS 9C 8C 7C 2D"
    assert found.column("player")[-2] == "As"

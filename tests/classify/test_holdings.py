"""Holdings and draws, against trying every card in phevaluator."""

import random
from collections import Counter

import pyarrow as pa
from phevaluator import evaluate_cards

from pipeline.cards import RANKS
from pipeline.classify.holding_udf import holding_of
from tests.helpers import pack

# phevaluator's worst number for each category, the best first.
WORST = {
    1: "royal flush",
    10: "straight flush",
    166: "four of a kind",
    322: "full house",
    1599: "flush",
    1609: "straight",
}


def found(rules, *deals):
    columns = (
        [rules] * len(deals),
        *([pack(part) for part in each] for each in zip(*deals, strict=True)),
    )
    return [
        tuple(row.values())
        for row in holding_of(*(pa.chunked_array([c]) for c in columns)).to_pylist()
    ]


def is_straight(ranks):
    return any(set(("A" + RANKS)[low : low + 5]) <= set(ranks) for low in range(10))


def brute_force(hole, board):
    value, own, shared = evaluate_cards(*hole, *board), [c[0] for c in hole], [c[0] for c in board]
    suits = Counter(card[1] for card in hole + board)
    flush_draw = len(board) < 5 and any(suits[card[1]] == 4 for card in hole)
    if made := next((name for worst, name in WORST.items() if value <= worst), None):
        is_boards = 4 in Counter(shared).values() or (
            len(board) == 5 and evaluate_cards(*board) == value
        )
        return "the board" if is_boards else made, flush_draw, None
    outs = [r for r in RANKS if is_straight([*own, *shared, r]) and not is_straight([*shared, r])]
    draw = None if len(board) == 5 or not outs else "open-ended" if outs[1:] else "gutshot"
    hits = [shared.count(rank) for rank in own]
    above = [{r for r in shared if RANKS.index(r) > RANKS.index(rank)} for rank in own]
    if own[0] == own[1]:
        return "set" if hits[0] else "pocket pair" if above[0] else "overpair", flush_draw, draw
    if sum(hits) == 1:
        pairs = {0: "top pair", 1: "second pair"}
        return pairs.get(len(above[hits.index(1)]), "low pair"), flush_draw, draw
    return "trips" if 2 in hits else "two pair" if all(hits) else "no pair", flush_draw, draw


def test_every_holding_and_draw_is_what_brute_force_finds():
    rng, deals = random.Random(1), []
    for _ in range(12_000):  # small decks make the rare hands common
        ranks = (RANKS * 2)[rng.randrange(13) :][: rng.choice([3, 6, 8, 13])]
        suits = rng.choice(["CDHS", "CDHS", "DS"]) if len(ranks) > 3 else "CDHS"
        cards = rng.sample([rank + suit for rank in ranks for suit in suits], rng.randint(5, 7))
        deals.append((cards[:2], cards[2:]))
    expected = [brute_force(*deal) for deal in deals]
    assert [row[1:] for row in found("holdem", *deals)] == expected
    assert [len(set(values)) for values in zip(*expected, strict=True)] == [16, 2, 3]


def test_short_deck_has_its_own_straights_and_omaha_only_a_category():
    assert found("short-deck", (["AS", "9D"], ["7C", "8H", "KH"])) == [
        ("high card", "no pair", False, "gutshot")
    ]
    assert found("omaha", (["AS", "AD", "KH", "2C"], ["AC", "8H", "9H", "TH"])) == [
        ("three of a kind", None, None, None)
    ]

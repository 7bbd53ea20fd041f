"""Whole decks, against oracles that share no code with the classifier."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product, starmap

import numpy as np
import pokerkit
import pytest
from phevaluator._pheval import evaluate_5cards

from pipeline.arrays import pack_codes
from pipeline.cards import CODES
from pipeline.classify import seven
from pipeline.classify.batch import WEIGHTS, scorer
from pipeline.classify.multisets import multisets
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import odds
from pipeline.rules import builtin
from tests.helpers import ask, make_database, plain, write

CAMEL_CATEGORIES = {
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "one pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
    (5,): "five of a kind",
}


@cache
def best_groups(cards, wild):
    """Try every card in the place of every joker."""
    if wild and wild in cards:
        tries = ("".join(sorted(cards.replace(wild, card, 1))) for card in "23456789TQKA")
        return max(best_groups(tried, wild) for tried in tries)
    return tuple(sorted(Counter(cards).values(), reverse=True))


def test_all_camel_hands_are_ranked_as_brute_force_ranks_them(cli):
    hands = list(map("".join, product("23456789TJQKA", repeat=5)))
    bids = {hand: n % 997 for n, hand in enumerate(hands)}
    make_database()
    path = write("all.txt", "".join(f"{hand} {bid}\n" for hand, bid in bids.items()))
    assert (len(bids), cli("run", path).status) == (371_293, 0)
    for rules, order, wild in ("camel", "23456789TJQKA", ""), ("camel-joker", "J23456789TQKA", "J"):
        by_groups = {groups: [] for groups in sorted(CAMEL_CATEGORIES)}
        for cards in product(order, repeat=5):  # from the weakest, card by card
            by_groups[best_groups("".join(sorted(cards)), wild)].append("".join(cards))
        ranked = [hand for some in by_groups.values() for hand in some]
        counts = {CAMEL_CATEGORIES[groups]: len(some) for groups, some in by_groups.items()}
        expected = ranked, list(Counter(counts).elements()), list(range(1, len(ranked) + 1))

        where = f"where rules = '{rules}'"
        ((*stored,),) = ask(f"""select list(columns(*) order by rank)
            from (select cards, category, rank from rankings {where})""")
        assert [ours == theirs for ours, theirs in zip(stored, expected, strict=True)] == [True] * 3
        total = sum(rank * bids[hand] for rank, hand in enumerate(ranked, 1))
        assert ask(f"select winnings from totals {where}") == [(total,)]
        assert {row.category: row.hands for row in odds(builtin(rules))} == counts


@cache
def every_hand(deck, size):
    """Positions in the deck, as `combinations` gives them."""
    picks = np.arange(deck, dtype=np.uint8)[:, None]
    for _ in range(size - 1):
        row, card = np.nonzero(np.arange(deck) > picks[:, -1:])
        picks = np.column_stack([picks[row], card.astype(np.uint8)])
    return picks


def every_strength(rules):
    codes = np.array([CODES[card] for card in rules.deck], np.uint8)
    return scorer(rules).score(pack_codes(codes[every_hand(len(codes), rules.hand_size)]))[0]


def dense(values):
    """The position of each among the distinct values."""
    return np.searchsorted(np.unique(values), values)


def by_level(strengths):
    return np.bincount(strengths >> LEVEL_SHIFT)[1:].tolist()


def test_all_poker_hands_are_in_the_order_that_phevaluator_gives():
    # Our deck and phevaluator's ids both run 2C 2D 2H 2S 3C and so on.
    ours = every_strength(builtin("poker"))
    theirs = np.fromiter(starmap(evaluate_5cards, combinations(range(52), 5)), np.int64)
    assert (len(ours), len(np.unique(ours))) == (2_598_960, 7462)
    assert (7462 - dense(ours) == theirs).all()


# From high card up. The tables for wild cards list a wild and a natural royal flush apart.
PUBLISHED = {
    "poker": [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4],
    "poker-joker": [1302540, 1268088, 123552, 137280, 20532, 7804, 6552, 3120, 180, 24, 13],
    "deuces-wild": [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2068, 484, 672],
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_sweeping_the_deck_and_counting_classes_both_give_the_published_table(name):
    assert by_level(every_strength(builtin(name))) == PUBLISHED[name]
    assert [row.hands for row in odds(builtin(name))] == PUBLISHED[name]


@pytest.mark.parametrize("size", range(2, 6))
def test_no_two_multisets_of_ranks_weigh_the_same(size):
    sums = [sum(hand) for hand in combinations_with_replacement(WEIGHTS, size)]
    assert len(set(sums)) == len(sums)
    assert 2 * max(sums) + 1 < 2**24


def test_no_two_multisets_of_seven_ranks_weigh_the_same():
    sums = np.array(seven.WEIGHTS)[multisets(13, 7, 4)].sum(axis=1)
    assert len(np.unique(sums)) == len(sums) == 49_205


def test_seven_cards_have_the_published_counts():
    published = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848]
    for name in ("holdem", "stud"):
        assert [row.hands for row in odds(builtin(name))] == [*published, 37260, 4324]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("ace-to-five", pokerkit.RegularLowHand),
        ("deuce-to-seven", pokerkit.StandardLowHand),
        ("badugi", pokerkit.BadugiHand),
    ],
)
def test_every_low_hand_is_in_the_order_that_pokerkit_gives(name, kind):
    """pokerkit is slow, so it is asked once for all the hands that differ only in suits."""
    rules, size = builtin(name), builtin(name).hand_size
    picks = every_hand(52, size)
    ranks, suits = np.divmod(np.asfortranarray(picks), 4)  # by column, so that rows sum quickly
    bits = np.left_shift(1, ranks, dtype=np.int64)
    if name == "badugi":
        masks = np.sort([((suits == suit) * bits).sum(axis=1) for suit in range(4)], axis=0)
        alike = (masks << 13 * np.arange(4)[:, None]).sum(axis=0)
    else:
        alike = 2 * (bits * bits * bits).sum(axis=1) + (suits == suits[:, :1]).all(axis=1)
    classes = dense(alike)
    examples = np.zeros((classes.max() + 1, size), np.uint8)
    examples[classes] = picks
    deck = list(pokerkit.Card.parse(plain("".join(rules.deck))))
    theirs = [kind.from_game([deck[at] for at in hand]).entry.index for hand in examples.tolist()]
    positions = -np.array(theirs)[classes]  # the lowest entry is the best
    ours = every_strength(rules)
    # pokerkit calls A-2-3-4-5 a straight even here, where the ace is always high.
    is_wheel = (bits.sum(axis=1) == 0b1_0000_0000_1111) & (name == "deuce-to-seven")
    assert np.array_equal(dense(ours[~is_wheel]), dense(positions[~is_wheel]))

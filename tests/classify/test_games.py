"""Boards, wild cards and users' games."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, groupby, product

import numpy as np
import pokerkit
import pytest
from phevaluator import evaluate_cards

from pipeline.arrays import pack_codes
from pipeline.cards import CODES, JOKER, RANKS, SUITS
from pipeline.classify.batch import Scorer, scorer
from pipeline.classify.hand import best_cards, strength
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Dice, inversions, odds
from pipeline.rules import BUILTINS, builtin, find
from tests.helpers import DATA, ask, load, pack, plain, write

POKERKIT = {
    "holdem": pokerkit.StandardHighHand,
    "omaha": pokerkit.OmahaHoldemHand,
    "short-deck": pokerkit.ShortDeckHoldemHand,
}
OWN_GAMES = [
    'hand_size = 2\nranks = "AK2"\ncategories = [{name = "x"}, {name = "y", groups = [2]}]',
    'hand_size = 4\nwild = "J9"\njokers = 2\nranks = "89TJQKA"\nsuits = "HS"',
    'hand_size = 3\ntiebreak = "as-dealt"\njokers = 1\nranks = "A23456"',
    "hole = 3\nuse_hole = [1, 2]\njokers = 2",
    'hole = 2\nhand_size = 3\ntiebreak = "as-dealt"\nwild = "7"',
    'suits = ""\nranks = "9TJQKA"\nwild = "9"',
    'cards = 6\nranks = "TJQKA"\nsuits = "CHS"\nwins = "lowest"',
    'cards = 7\nranks = "9TJQKA"\nsuits = "HS"\nwild = "9"\njokers = 1',
    'cards = 5\nhand_size = 3\nranks = "JQKA"\nrainbow = true\njokers = 1\nwins = "lowest"',
    'cards = 5\nhand_size = 4\nranks = "23456"\nwins = "lowest"\nqualifier = "5"\nwild = "3"',
    'cards = 4\nhand_size = 3\nsuits = ""\nranks = "2345"\ntiebreak = "as-dealt"\nwins = "lowest"',
]


def own_game(keys):
    return find(write("own.toml", f'name = "own"\nextends = "poker"\n{keys}\n'))


@pytest.mark.parametrize("name", POKERKIT)
def test_stored_showdowns_agree_with_pokerkit(name):
    rng, rules, lines = random.Random(name), builtin(name), []
    for _ in range(100 if name == "omaha" else 300):
        deck = rng.sample(rules.deck, len(rules.deck))
        sizes = [rng.randint(3, 5)] + [rules.hole] * rng.randint(2, 6)
        board, *hands = (" ".join(deck.pop() for _ in range(size)) for size in sizes)
        lines.append(f"Board: {board} | {' | '.join(hands)}\n")
    load(write("deals.txt", "".join(lines)), rules=name)
    stored = ask(
        "select line, cards, board, best_cards, category, place, share "
        "from showdowns order by line, seat"
    )
    assert stored[-1][0] == len(lines)
    for _, deal in groupby(stored, lambda row: row[0]):
        deal = list(deal)
        hands = [POKERKIT[name].from_game(plain(row[1]), plain(row[2])) for row in deal]
        powers = [hand.entry.index for hand in hands]
        for (*_, best, category, place, share), hand in zip(deal, hands, strict=True):
            assert POKERKIT[name](plain(best)) == hand
            assert category.replace("royal", "straight") == hand.entry.label.value.lower()
            assert place == 1 + sum(power > hand.entry.index for power in powers)
            assert share == (1 / powers.count(max(powers)) if place == 1 else 0)


def by_substitution(rules, cards):
    """The best of every way to fill in the wild cards. Larger is stronger."""
    natural = [card for card in cards if card != JOKER and card[0] not in rules.wild]
    suited, best = len({card[1] for card in natural}) <= 1, -9999
    for added in combinations_with_replacement(RANKS, 5 - len(natural)):
        ranks = sorted([card[0] for card in natural] + list(added))
        if len(set(ranks)) == 1:
            best = max(best, RANKS.index(ranks[0]))
        else:
            suits = "ccccc" if suited and len(set(ranks)) == 5 else "cdhsc"
            best = max(best, -evaluate_cards(*map(str.__add__, ranks, suits)))
    return best


@pytest.mark.parametrize("name", ["poker-joker", "deuces-wild"])
def test_wild_cards_agree_with_trying_every_substitution(name):
    rng, rules = random.Random(name), builtin(name)
    wild = [card for card in rules.deck if rules.is_wild(card)]
    hands = [wild + ["9C"] * (len(wild) == 4) for _ in wild[3:]]
    for _ in range(600):
        suits = rng.choice([SUITS, "H"])
        pool = [card for card in rules.deck if card[1] in suits and card not in wild]
        some = rng.sample(wild, min(len(wild), rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 3])))
        hands.append(some + rng.sample(pool, 5 - len(some)))
    ours = scorer(rules).score(np.array([pack(hand) for hand in hands]))[0]
    theirs = [by_substitution(rules, hand) for hand in hands]
    positions = [np.unique(values, return_inverse=True)[1].tolist() for values in (ours, theirs)]
    assert positions[0] == positions[1]


def random_hands(rules, rng, count=200):
    for _ in range(count):
        size = rules.shape.cards + rng.choice(rules.board_sizes)
        cards = rng.sample(rules.deck, size) if rules.suits else rng.choices(rules.deck, k=size)
        yield cards[: rules.shape.cards], cards[rules.shape.cards :]


def scored(rules, hands):
    own, boards = (np.array([pack(cards) for cards in part]) for part in zip(*hands, strict=True))
    return [array.tolist() for array in scorer(rules).score(own, boards)]


@pytest.mark.parametrize("game", [*BUILTINS, *OWN_GAMES])
def test_a_batch_scores_as_the_plain_classifier_does(game):
    rules = builtin(game) if game in BUILTINS else own_game(game)
    hands = list(random_hands(rules, random.Random(game)))
    for (own, board), score, plays in zip(hands, *scored(rules, hands), strict=True):
        best = best_cards(rules, own, board)
        assert score == strength(rules, best)
        held = [*enumerate(own), *enumerate(board, 8)]
        assert [card for bit, card in held if plays >> bit & 1] == best


@pytest.mark.parametrize("name", [name for name in BUILTINS if builtin(name).suits])
def test_swapping_suits_and_shuffling_cards_change_no_strength(name):
    rng, rules = random.Random(name), builtin(name)
    hands = list(random_hands(rules, rng, 2000))
    swap = str.maketrans(SUITS, "HSDC")
    changed = [
        [[card.translate(swap) for card in rng.sample(cards, len(cards))] for cards in hand]
        for hand in hands
    ]
    assert scored(rules, changed)[0] == scored(rules, hands)[0]


@pytest.mark.parametrize(
    ("name", "cards", "category"),
    [
        ("poker", "AH 2C 3D 4S 5H", "straight"),
        ("poker", "QH KC AD 2S 3H", "high card"),
        ("poker", "AH 2H 3H 4H 5H", "straight flush"),
        ("poker-ace-high", "AH 2C 3D 4S 5H", "high card"),
        ("poker-joker", "JK AH KH QH JH", "royal flush"),
        ("poker-joker", "JK 9H 9C 9D 9S", "five of a kind"),
        ("short-deck", "AH 6C 7D 8S 9H", "straight"),
    ],
)
def test_the_edge_cases_have_their_categories(name, cards, category):
    rules = builtin(name)
    assert rules.category(strength(rules, cards.split()) >> LEVEL_SHIFT).name == category


def test_a_flush_has_no_second_ace():
    rules = builtin("poker-joker")
    hands = (["JK", "AH", "9H", "5H", "3H"], ["KS", "AS", "9S", "5S", "3S"])
    assert strength(rules, hands[0]) == strength(rules, hands[1])


def test_of_equal_choices_the_earliest_cards_play():
    best = best_cards(builtin("holdem"), ["9C", "2D"], ["9H", "TD", "JS", "QC", "KD"])
    assert best == ["9C", "TD", "JS", "QC", "KD"]


@pytest.mark.parametrize("keys", [keys for keys in OWN_GAMES if "hole" not in keys])
def test_the_odds_of_a_users_game_are_those_of_dealing_every_hand(keys):
    rules = own_game(keys)
    size = rules.shape.cards
    hands = combinations(rules.deck, size) if rules.suits else product(rules.deck, repeat=size)
    counts = Counter(strength(rules, best_cards(rules, hand)) >> LEVEL_SHIFT for hand in hands)
    assert [(row.hands, row.probability) for row in odds(rules)] == [
        (counts[level], counts[level] / counts.total()) for level in range(1, len(rules.levels) + 1)
    ]


def test_three_card_poker_has_its_known_odds_in_order_of_rarity():
    rows = odds(find(DATA / "rules/three-card.toml"))
    assert [row.hands for row in rows] == [16440, 3744, 1096, 720, 52, 48]
    assert inversions(rows) == []


def test_in_a_category_of_mixed_groups_the_larger_groups_win():
    rules = find(write("a.toml", 'name = "any"\ncategories = [{ name = "anything" }]'))
    ranks = ["75432", "AKQJ9", "22345", "22AKQ", "33224", "22234", "22233"]
    hands = [[rank + suit for rank, suit in zip(hand, "CDHSC", strict=True)] for hand in ranks]
    strengths = [strength(rules, hand) for hand in hands]
    assert strengths == sorted(set(strengths))
    assert scorer(rules).score(np.array([pack(hand) for hand in hands]))[0].tolist() == strengths


@pytest.mark.parametrize("name", ["holdem", "stud", "razz", "short-deck", "short-deck-trips"])
def test_the_seven_card_tables_score_as_trying_every_choice_does(name):
    rules = builtin(name)
    deck = np.array([CODES[card] for card in rules.deck], np.uint8)
    # Two suits make flushes common, and five ranks make fours of a kind and wheels common.
    decks = deck, deck[::2], np.concatenate([deck[:16], deck[-4:]])
    cards = np.concatenate([Dice(1).draw(some, 30_000, 7) for some in decks])
    own = rules.shape.cards
    general, fast = Scorer(rules), Scorer(rules).tables
    strengths, plays = general.score(pack_codes(cards[:, :own]), pack_codes(cards[:, own:]))
    assert "tables" not in vars(general)
    assert np.array_equal(fast.score(cards), (strengths, plays & 255 | plays >> 8 << own))


def test_a_category_may_ask_for_a_groups_rank_or_a_number_of_wild_cards():
    rules = own_game("""wild = "2"\ncategories = [
        { name = "nothing" },
        { name = "natural jacks or better", groups = [2], group_rank = "JQKA", wilds = [0, 0] },
        { name = "wild royal", straight = true, flush = true, top = "A" },
        { name = "four deuces", wilds = [4, 4] },
        { name = "natural royal", straight = true, flush = true, top = "A", wilds = [0, 0] },
    ]""")
    assert [row.hands for row in odds(rules)][1:] == [4 * 6 * 165 * 64, 480, 48, 4]


@pytest.mark.parametrize(
    ("low", "cards", "stands_for"),
    [("ace-to-five", "JK 2C 3D 4S 5H", "AH"), ("deuce-to-seven", "JK 2C 3C 4C 5C", "7D")],
)
def test_a_wild_card_makes_the_lowest_hand(low, cards, stands_for):
    rules = find(write("a.toml", f'name = "a"\nextends = "{low}"\njokers = 1'))
    natural = cards.replace("JK", stands_for)
    assert strength(rules, cards.split()) == strength(rules, natural.split())

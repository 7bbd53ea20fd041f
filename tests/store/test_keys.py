"""`type_key` and `card_key` give the rank and the place, under every kind of rule set."""

import random

import pytest

from pipeline.rules import BUILTINS, builtin, find
from tests.helpers import EXAMPLE, ask, dealt, fill, load, write

ANY = 'categories = [{ name = "any" }, { name = "trips", groups = [3] }]'
# Each game's keys, and some hands with the type key and card key that they must have.
GAMES = {
    "groups": (
        'extends = "poker"',
        {"3C KD 3H 2S 3S": (4, [2, 2, 2, 12, 1]), "AC 2D 3H 4S 5S": (5, [4, 3, 2, 1, 0])},
    ),
    "wild": ('extends = "poker-joker"', {"JK KD 3H 2S 7S": (2, [12, 12, 6, 2, 1])}),
    "dealt": (
        'extends = "poker-joker"\ntiebreak = "as-dealt"',
        {"3H JK KD 2S 7S": (2, [2, 0, 12, 1, 6])},
    ),
    "mixed": (
        ANY,
        {"2C 2D AH KS QS": (1, [101, 1, 1, 13, 12, 11]), "2C 3D AH KS QS": (1, [13, 12, 11, 2, 1])},
    ),
    "mixed-low": (
        f'wins = "lowest"\nranks = "23456789"\nhand_size = 4\n{ANY}',
        {"2C 2D 3H 9S": (2, [-1, 8, 8, 1, 7]), "2C 2D 2H 9S": (1, [8, 8, 8, 1])},
    ),
    "dealt-low": (
        f'wins = "lowest"\ntiebreak = "as-dealt"\nhand_size = 3\njokers = 1\n{ANY}',
        {"2C AD 2H": (2, [13, 1, 13])},
    ),
    "eights": (
        f'wins = "lowest"\nqualifier = "8"\ncards = 7\n{ANY}',
        {"KC KD QH QS JS 9C 9D": (1, [0, 0, 0, 0, 0])},
    ),
    "rainbow": ('extends = "badugi"', {"AC 3D 5H KH": (3, [0, 9, 11, 13])}),
    "two": ('hand_size = 2\ncategories = [{ name = "any" }]', {"2C 2D": (1, [101, 1, 1])}),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_keys_are_as_documented_and_give_the_rank(name):
    keys, known = GAMES[name]
    file = str(write("game.toml", f'name = "{name}"\nscoring = "bids"\n{keys}\n'))
    rules, dice = find(file), random.Random(1)
    hands = [" ".join(dice.sample(rules.deck, rules.shape.cards)) for _ in range(1500)]
    fill(write("a.txt", "".join(f"{hand} 1\n" for hand in [*known, *hands])), rules=[file])
    rows = ask("""select type_key, card_key, rank, rank() over (order by type_key, card_key)
        from rankings order by line""")
    assert len(rows) == len(known) + len(hands)
    assert [row[:2] for row in rows[: len(known)]] == list(known.values())
    assert [row for row in rows if row[2] != row[3]] == []


def test_with_ties_in_file_order_the_line_is_the_third_key():
    load(write("a.txt", EXAMPLE * 2), ties="file-order", rules="camel")
    ranks = ask("select rank from rankings order by type_key, card_key, line")
    assert ranks == list(zip(range(1, 11)))


MISPLACED = """from showdowns qualify place != rank() over (
    partition by source, rules, line order by type_key desc, card_key desc)"""


@pytest.mark.parametrize("name", [name for name in BUILTINS if not builtin(name).shape.bids])
def test_the_keys_of_a_deal_give_its_places(name):
    fill(write("a.txt", dealt(name, 300, players=4)), rules=[name])
    assert ask("select count(type_key), count(card_key) from showdowns") == [(1200, 1200)]
    assert ask(MISPLACED) == []


def test_a_hand_has_the_same_keys_in_a_deal_as_with_a_bid():
    keys, known = GAMES["groups"]
    with_bids = write("game.toml", f'name = "bids"\nscoring = "bids"\n{keys}\n')
    load(write("a.txt", "".join(f"{hand} 1\n" for hand in known)), rules=with_bids)
    load(write("b.txt", "".join(f"A: {hand}\n" for hand in known)), rules=["poker", "deuces-wild"])
    for relation in ("rankings", "showdowns"):
        rows = ask(f"""select type_key, card_key from {relation}
            where rules in ('bids', 'poker') order by line""")
        assert rows == list(known.values())

"""Low, split and seven-card games, from file to share."""

from itertools import groupby

import poker_equity
import pytest

from tests.helpers import EQUITY_GAMES, ask, dealt, load, plain, write

QUARTERED = "Board: 3c4d8hKsKd  Ann: Ac2dKhQs  Bob: Ad2hJcJs  Cy: 9c9dTcTd\n"


@pytest.mark.parametrize("name", EQUITY_GAMES)
def test_stored_shares_agree_with_poker_equity(every_game, name):
    query = f"select line, board, cards, share from showdowns where rules = '{name}'"
    stored = ask(f"{query} order by line, seat", every_game)
    assert len(stored) == 600
    for _, deal in groupby(stored, lambda row: row[0]):
        _, boards, hands, shares = zip(*deal, strict=True)
        theirs = poker_equity.exact_from_text(
            EQUITY_GAMES[name], list(map(plain, hands)), plain(boards[0] or "")
        )
        assert shares == pytest.approx([seat["equity"] for seat in theirs["players"]]), hands


def test_a_split_game_keeps_one_row_a_hand():
    load(write("a.txt", QUARTERED), rules="omaha-hi-lo")
    assert ask(
        "select category, place, low_cards, low_place, share from showdowns order by seat"
    ) == [
        ("three of a kind", 1, "AC 2D 3C 4D 8H", 1, 0.75),
        ("two pair", 2, "AD 2H 3C 4D 8H", 1, 0.25),
        ("two pair", 3, None, None, 0),
    ]
    assert ask("select wins, splits, losses from standings order by player") == [
        (0, 1, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]


def test_a_low_half_may_be_a_file_with_its_own_qualifier_and_hand_size():
    write("games/low.toml", 'name = "low"\nextends = "badugi"\nqualifier = "7"')
    rules = write("games/b.toml", 'name = "b"\nextends = "deuce-to-seven"\nlow = "low.toml"')
    deals = "7c5c4d3d2d | As2h3c4h9d\n7c5c4d3d2d | Ad2h3c4s9d\n"
    load(write("a.txt", deals), rules=rules)
    assert ask("select share from showdowns order by line, seat") == [(1,), (0,), (0.5,), (0.5,)]


def test_check_counts_only_scoops_as_wins(cli):
    path = write("a.txt", dealt("stud-hi-lo", 200))
    wins = load(path, rules="stud-hi-lo").standings["wins"][0]
    assert cli("check", path, "--rules=stud-hi-lo", f"--answer={wins}").status == 0


def test_the_number_of_cards_picks_the_game():
    load(
        write("a.txt", "2c 3c 4c 5c 6c 7c 8c"),
        write("b.txt", "Board: 2d3d4d | 2c3c4c5c6c | 2h3h4h5h6h"),
        write("c.txt", "Board: 2d3d4d | 2c3c4c5c6c7c | 2h3h4h5h6h7h"),
        write("d.txt", "Board: 2d 3d 4d | 2c 3c 4c 5c 6c 7c"),
    )
    assert ask("select source, rules, count(*) from showdowns group by all order by all") == [
        ("a.txt", "stud", 1),
        ("b.txt", "omaha-5", 2),
        ("c.txt", "omaha-6", 2),
        ("d.txt", "holdem", 3),
    ]

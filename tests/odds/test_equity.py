import json
import os
import random
import signal

import poker_equity
import pytest

from pipeline.cards import CODES
from pipeline.odds import Deal, board_classes, equities, finishes
from pipeline.rules import builtin, find
from tests.helpers import EQUITY_GAMES, ask, fill, plain, start, write
from tests.histories.samples import HAND, changed


def as_deal(rules, hands, board=(), dead=()):
    *hands, board, dead = (bytes(CODES[card] for card in cards) for cards in (*hands, board, dead))
    return Deal(rules, tuple(hands), board, dead)


def random_cards(rules, rng, players, to_come):
    deck, size = rng.sample(rules.deck, len(rules.deck)), rules.shape.cards
    short = [not rules.shape.board and seat < to_come for seat in range(players)]
    hands = [[deck.pop() for _ in range(size - lacks)] for lacks in short]
    board = [deck.pop() for _ in range((5 - to_come) * rules.shape.board)]
    return hands, board, deck[: min(rng.randint(0, 3), len(deck) - to_come)]


def theirs(name, hands, board, dead):
    def text(cards):
        return plain("".join(cards))

    found = poker_equity.exact_from_text(
        EQUITY_GAMES[name], list(map(text, hands)), text(board), text(dead)
    )
    return [seat["equity"] for seat in found["players"]]


@pytest.mark.parametrize("name", EQUITY_GAMES)
def test_equities_agree_with_poker_equity_and_sum_to_one(name):
    rng, rules = random.Random(name), builtin(name)
    most = min(9, (len(rules.deck) - rules.board_sizes[-1]) // rules.shape.cards)
    spots = [(players, rng.choice([1, 2])) for players in range(2, most + 1)]
    spots.append((most, 5))
    if not rules.shape.board:  # poker-equity wants stud hands of one length
        spots = [(2, 2), (3, 3), (4, 4), (most, 0)]
    for players, to_come in spots:
        cards = random_cards(rules, rng, players, to_come)
        ours = [row.equity for row in equities(as_deal(rules, *cards))]
        assert ours == pytest.approx(theirs(name, *cards), abs=1e-9), cards
        assert sum(ours) == pytest.approx(1)


@pytest.mark.parametrize(
    "keys",
    [
        'extends = "short-deck-trips"',
        'extends = "omaha-hi-lo"\nranks = "2345678KA"',
        'extends = "holdem"\nranks = "789TJQKA"\nuse_hole = [1, 2]',
        'extends = "ace-to-five"\nranks = "A2345678"\nhole = 2',
    ],
)
def test_counting_boards_by_class_gives_what_dealing_each_gives(keys, monkeypatch):
    rng, rules = random.Random(keys), find(write("r.toml", f'name = "r"\n{keys}'))
    deals = [as_deal(rules, *random_cards(rules, rng, 3, n)) for n in (0, 1, 2, 2, 3, 4, 5, 5)]
    assert board_classes.applies(deals[0])
    by_class = [row[:3] for deal in deals for row in equities(deal)]
    monkeypatch.setattr(board_classes, "applies", lambda _: False)
    assert by_class == [pytest.approx(row[:3]) for deal in deals for row in equities(deal)]


@pytest.mark.parametrize(
    ("keys", "hands", "expected"),
    [
        # Of the 13 ranks, 12 beat a 2 as the second card, and a 2 ties.
        ('suits = ""\nhand_size = 2\ncategories = [{name = "x"}]', ["A", "A2"], 12.5 / 13),
        # The kings tie. Of the three cards left, two beat a queen and one equals it.
        (
            'ranks = "QKA"\nsuits = "HS"\nhand_size = 2\ncategories = [{name = "x"}]',
            ["KS", "KH QH"],
            2.5 / 3,
        ),
    ],
)
def test_a_users_game_in_which_order_counts(cli, keys, hands, expected):
    rules = write("r.toml", f'name = "r"\ntiebreak = "as-dealt"\n{keys}')
    first, _ = json.loads(cli("equity", *hands, "--rules", rules, "--format=json").out)
    assert first["equity"] == pytest.approx(expected)


def test_wild_cards_are_dealt_too(cli):
    command = "equity", "AsAhAdAc", "9c9d9h9s2c", "--rules=poker-joker", "--format=json"
    assert [row["equity"] for row in json.loads(cli(*command).out)] == [1, 0]
    command = "equity", "9c9d9h9s", "AsAhAdAc2c", "--rules=poker-joker", "--format=json"
    assert json.loads(cli(*command).out)[0]["equity"] == pytest.approx(1 / 44)


@pytest.mark.parametrize("seed", range(5))
def test_a_sample_lies_within_its_stated_error(seed, monkeypatch):
    rules = builtin("stud-hi-lo")
    deal = as_deal(rules, *random_cards(rules, random.Random(seed), 3, 3))
    exact = equities(deal)
    monkeypatch.setattr("pipeline.odds.equity.MAX_EXACT", finishes.count(deal) - 1)
    sample = equities(deal, 5000, seed)
    assert sample == equities(deal, 5000, seed) != equities(deal, 5000, seed + 1)
    for truth, row in zip(exact, sample, strict=True):
        assert row.exact is False
        assert abs(row.equity - truth.equity) <= row.error < 0.03


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AhKh", "AhQd"], "AH is dealt more often"),
        (["AhKh", "QsQd", "--dead=Qs"], "QS is dealt more often"),
        (["AhKx", "QsQd"], "'AhKx' is not a card"),
        (["AhKh", "QsQdQc"], "has 3 cards, and holdem takes 2"),
        (["AhKh"], "two hands or more"),
        (["AhKh", "2s2d", "--rules=short-deck"], "2S is not in the short-deck deck"),
        (["AhKhQh", "2s2d2c", "--rules=razz", "--board=3c"], "razz takes none"),
        (["KK677", "KTJJT", "--rules=camel"], "no pot to share"),
    ],
)
def test_bad_cards_get_a_clear_error(cli, arguments, message):
    status, out, err = cli("equity", *arguments)
    assert status == 1
    assert out == ""
    assert message in err


def test_explain_with_no_board_points_to_equity(cli):
    assert "`pipeline equity AhAd KsKc`" in cli("explain", "AhAd", "KsKc").err


def test_a_long_count_shows_progress_and_stops_on_ctrl_c():
    ours, theirs = os.openpty()
    command = "equity", "As2s3s", "KdKc4h", f"--samples={10**12}"
    process = start(*command, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    shown = b""
    while b"Dealing" not in shown:
        shown += os.read(ours, 4096)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 130)


def test_the_sql_functions_need_no_database(cli):
    query = """select round(hand_equity(['AhAd', 'ks kc'], 'holdem', '2c7d9h')[1] * 990) as a,
        hand_equity(['AhAd', null], 'holdem') as b, starting_hand('10♠ a♠') as c,
        starting_hand('2c2d') as d, starting_hand('2c3d4h5s') as e"""
    assert cli("query", query, "--format=csv").out == "a,b,c,d,e\n907.0,,ATs,22,\n"


def test_expected_net_follows_side_pots_and_the_rake():
    fill(write("a.txt", HAND))
    hands = [["AS", "AH"], ["KC", "KD"], ["JC", "JD"]]
    main, side = theirs("holdem", hands, [], []), theirs("holdem", hands[1:], [], hands[0])
    pots = [60 * main[0], 60 * main[1] + 80 * side[0], 60 * main[2] + 80 * side[1], 0]
    expected = [won * 137 / 140 - paid for won, paid in zip(pots, [20, 60, 60, 0], strict=True)]
    for relation in ("player_hands", "leaderboard"):
        stored = ask(f"select expected_net::double from {relation} order by player")
        assert [net for (net,) in stored] == pytest.approx(expected, abs=1e-4)


def test_luck_is_counted_from_where_the_betting_ended_and_only_if_every_hand_is_known():
    later = changed(
        *("#1:", "#2:", "Bob: raises $40 to $60 and is all-in", "Bob: calls $19"),
        *("calls $58", "calls $18", "[2s]\n", "[2s]\nBob: bets $40 and is all-in\nCy: calls $40\n"),
    )
    hidden = changed("#1:", "#3:", "Cy: shows [Jc Jd] (a pair of Jacks)", "Cy: mucks hand")
    fill(write("a.txt", later + hidden))
    ((luck,), (none,)) = ask("select net - expected_net from player_hands where hero order by line")
    assert (float(luck), none) == (pytest.approx(57 - 60 * 137 / 140 * 38 / 42, abs=1e-4), 0)

"""`plays`, `decisions` and `stats`, against a plain statement of each."""

import random
from itertools import groupby
from statistics import mean, stdev

import pytest

import pipeline
from tests.helpers import DATA, ask, load, write
from tests.histories.one_hand import stars
from tests.histories.table import Hand

HANDS = [Hand(number, random.Random(number)) for number in range(1500)]
FLOP = "*** FLOP *** [7h 7d 2h]\nCy: checks\nAnn: bets $4\nCy: folds\n"


@pytest.fixture(scope="module")
def db(once):
    def make():
        write("in/table.txt", "".join("\n".join(hand.lines) for hand in HANDS))
        for name, hero, cards in (("a", "Ann", "Ah Kh"), ("b", "Cy", "7c 2c")):
            text = stars(9000, hero, cards).replace("Cy: folds\n", f"Cy: calls $4\n{FLOP}")
            write(f"in/{name}.txt", text.replace("$5", "$13"))
        load("in", DATA / "histories")

    with pipeline.connect(once("plays", make)[0] / "hands.duckdb") as connection:
        yield connection


def by_hand(db, columns, relation, order):
    query = f"select line, {columns} from {relation} where source = 'in/table.txt'"
    rows = db.sql(f"{query} order by line, {order}").fetchall()
    return [[row[1:] for row in some] for _, some in groupby(rows, lambda row: row[0])]


def test_each_decision_has_all_as_it_stood(db):
    columns = """street, player, action, amount, raise_to, pot, to_call, stack, raises, callers,
        opponents, aggressor, in_position"""
    assert by_hand(db, columns, "decisions", "step") == [hand.decisions for hand in HANDS]


def test_each_decision_knows_its_spot(db):
    columns = "facing, pot_type, opener, depth_bb, shove"
    assert by_hand(db, columns, "decisions", "step") == [hand.spots for hand in HANDS]


def test_the_expected_win_rate_leaves_out_luck(db):
    own = "where hero and site = 'PokerStars' and player = 'Ann'"
    ((expected,),) = db.sql(
        f"select 100 * avg(expected_net / big_blind) from plays {own}"
    ).fetchall()
    found = db.sql(f"select expected_bb_per_100, bb_per_100 from stats {own}").fetchall()
    assert found[0][0] == pytest.approx(expected) != found[0][1]


def test_a_short_big_blind_makes_a_call_no_cheaper_until_no_one_else_has_chips():
    short = (
        stars().replace("Cy ($100", "Cy ($1.50").replace("blind $2", "blind $1.50 and is all-in")
    )
    top = short.partition("Ann: raises")[0]
    end = "Uncalled bet ($0.50) returned to Cy\nCy collected $2 from pot\n*** SUMMARY ***\n"
    load(write("a.txt", f"{top}Ann: folds\nBob: folds\n{end}Total pot $2 | Rake $0\n"))
    assert ask("select player, to_call from decisions order by step") == [("Ann", 2), ("Bob", 0.5)]


def test_each_flag_is_true_false_or_null_as_its_chance_went(db):
    columns = db.sql("from plays").columns
    flags = columns[columns.index("vpip") :]
    expected = [
        [(name, *map(hand.flags[name].get, flags)) for name in sorted(hand.names)] for hand in HANDS
    ]
    assert by_hand(db, ", ".join(["player", *flags]), "plays", "player") == expected
    rows = [row[1:] for hand in expected for row in hand]
    assert all({True, False} <= set(values) for values in zip(*rows, strict=True))


def test_the_effective_stack_is_against_those_still_in_at_the_first_decision(db):
    assert by_hand(db, "effective_bb", "plays", "player") == [
        [(hand.depths.get(name, hand.depth(name, hand.names)),) for name in sorted(hand.names)]
        for hand in HANDS
    ]


def test_a_cash_out_wins_no_showdown():
    end = """Cy: raises $94 to $100 and is all-in
Ann: calls $94 and is all-in
*** FLOP *** [7h 7d 2h]
*** TURN *** [7h 7d 2h] [9c]
*** RIVER *** [7h 7d 2h 9c] [3s]
*** SHOW DOWN ***
Cy: shows [Qc Qd]
Ann: shows [Ah Kh]
Cy collected $201 from pot
Ann cashed out the hand for $85 | Cash Out Fee $1
*** SUMMARY ***
Total pot $201 | Rake $0
"""
    load(write("a.txt", stars().partition("Cy: folds")[0] + end))
    found = ask("select player, net, won_after_flop, won_at_showdown from plays where showdown")
    assert sorted(found) == [("Ann", -15, False, False), ("Cy", 101, True, True)]


def test_the_leaderboard_adds_no_tournament_chips_to_money():
    chips = stars().replace("$", "").replace(" USD", "")
    in_tournament = chips.replace("#1: ", "#2: Tournament #7, $1+$0.10 USD").replace(
        "Limit (", "Limit - Level I ("
    )
    load(write("a.txt", chips + in_tournament))
    assert ask("select deals, net from leaderboard where player = 'Ann'") == [(2, 3)]


def test_stats_give_the_win_rate_its_margin_and_the_aggression(db):
    nets = [net for (net,) in db.sql("select net_bb from plays where player = 'CO'").fetchall()]
    later = [d[2] for hand in HANDS for d in hand.decisions if d[1] == "CO" and d[0] != "preflop"]
    aggression = (later.count("bet") + later.count("raise")) / later.count("call")
    found = db.sql("select bb_per_100, margin, aggression from stats where player = 'CO'")
    assert found.fetchall() == [
        pytest.approx((100 * mean(nets), 196 * stdev(nets) / len(nets) ** 0.5, aggression))
    ]


def test_holdings_follow_the_cards_that_copies_pool(db):
    found = db.sql("""select player, hero, cards, board, category, holding, flush_draw
        from decisions where source in ('in/a.txt', 'in/b.txt') and street = 'flop'
        order by step limit 2""")
    assert found.fetchall() == [
        ("Cy", True, "7C 2C", "7H 7D 2H", "full house", "full house", False),
        ("Ann", True, "AH KH", "7H 7D 2H", "one pair", "no pair", True),
    ]
    holdings = "select flop_holding from plays where hand_id = '9000' order by player"
    assert db.sql(holdings).fetchall() == [("no pair",), (None,), ("full house",)]


def test_a_site_that_hides_opponents_has_them_pooled_and_chips_are_no_money(db):
    found = db.sql("select distinct player, hero from stats where site = 'GGPoker' order by 1")
    assert [hero for _, hero in found.fetchall()] == [False, True]
    assert found.fetchall()[0][0] == "(anonymous)"
    assert db.sql("from stats where (kind = 'tournament') != (net is null)").fetchall() == []


def test_stud_and_draw_games_have_only_the_flags_that_need_no_position_or_flop(db):
    counts = db.sql("""select count(columns('^(vpip|showdown|steal|saw_flop|cbet)$')) > 0
        from plays where rules in ('stud', 'stud-hi-lo', 'razz', 'deuce-to-seven', 'badugi')""")
    assert dict(
        zip(["vpip", "steal", "cbet", "saw_flop", "showdown"], counts.fetchall()[0], strict=True)
    ) == {
        "vpip": True,
        "steal": False,
        "cbet": False,
        "saw_flop": False,
        "showdown": True,
    }
    sizes = db.sql("""select distinct street, len(cards.split(' ')) from decisions
        where starts_with(rules, 'stud') and cards is not null order by 2""")
    assert sizes.fetchall()[:2] == [("preflop", 3), ("fourth", 4)]

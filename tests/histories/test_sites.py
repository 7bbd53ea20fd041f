"""What the sites write besides plain play, in made-up hands."""

import os

import duckdb
import pytest

import pipeline
from tests.helpers import EXAMPLE, ROOT, ask, load, write
from tests.histories import writers
from tests.histories.games import play

HAND = """\
PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2025/07/04 21:30:00 CET [2025/07/04 15:30:00 ET]
Table 'Home' 6-max Seat #1 is the button
Seat 1: Ann ($20 in chips)
Seat 2: Bob ($60 in chips)
Seat 3: Cy ($100 in chips)
Seat 5: Dee ($100 in chips)
Seat 6: Eve ($100 in chips) is sitting out
Bob: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [As Ah]
Dee: folds
Ann: raises $18 to $20 and is all-in
Bob: raises $40 to $60 and is all-in
Cy: calls $58
*** FLOP *** [3c 8d Th]
*** TURN *** [3c 8d Th] [2s]
*** RIVER *** [3c 8d Th 2s] [6s]
*** SHOW DOWN ***
Bob: shows [Kc Kd] (a pair of Kings)
Cy: shows [Jc Jd] (a pair of Jacks)
Ann: shows [As Ah] (a pair of Aces)
Bob collected $80 from side pot
Ann collected $57 from main pot
*** SUMMARY ***
Total pot $140 Main pot $57. Side pot $80. | Rake $3

"""


def changed(*pairs, text=HAND):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def nets():
    return dict(ask("select player, net::double from player_hands"))


def test_a_hand_fills_the_six_relations():
    load(write("a.txt", HAND))
    columns = "site, played_at::text, table_name, currency, big_blind::int, players, board, verdict"
    assert ask(f"select {columns} from histories") == [
        ("PokerStars", "2025-07-04 19:30:00", "Home", "USD", 2, 4, "3C 8D TH 2S 6S", "agrees")
    ]
    columns = "player, position, hero, starting_hand, vpip, pfr, paid::int, won::int"
    assert ask(f"select {columns} from player_hands order by player") == [
        ("Ann", "BTN", True, "AA", True, True, 20, 57),
        ("Bob", "SB", False, "KK", True, True, 60, 80),
        ("Cy", "BB", False, "JJ", True, False, 60, 0),
        ("Dee", "CO", False, None, False, False, 0, 0),
    ]
    assert ask(
        "select street, player, action, amount::int, all_in from actions where step = 5"
    ) == [("preflop", "Bob", "raise", 59, True)]
    assert ask("select pot, player, amount::int from pots order by pot") == [
        (1, "Ann", 60),
        (2, "Bob", 80),
    ]
    assert ask(
        "select deals, wins, losses, net::int, bb_per_100 from leaderboard where player = 'Bob'"
    ) == [(1, 0, 1, 20, 1000)]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            (
                "*** HOLE",
                "Dee: posts small & big blinds $3\n*** HOLE",
                "$57",
                "$60",
                "$140",
                "$143",
            ),
            {"Ann": 40, "Dee": -3},
        ),
        (
            ("Bob: posts", "Cash Drop to Pot : total $5\nBob: posts", "$57", "$62", "$140", "$145"),
            {"Ann": 42},
        ),
        (("Rake $3", "Rake $2 | Jackpot $1 | Bingo $0"), {"Ann": 37}),
        (
            ("*** SHOW", "Cy: Receives Cashout ($9)\nBob: Pays Cashout Risk ($4)\n*** SHOW"),
            {"Bob": 16, "Cy": -51},
        ),
        (
            (
                *(
                    "Ann collected $57 from main pot",
                    "Ann cashed out the hand for $40 | Cash Out Fee $1",
                ),
                *(
                    "$3\n",
                    "$3\nSeat 1: Ann showed [As Ah] and won ($57) (pot not awarded)\n",
                ),
            ),
            {"Ann": 20},
        ),
        (
            (
                "Dee: folds",
                'Dee: folds\nDee said, "Cy: bets $5"\nGuest9 joins the table at seat #4',
            ),
            {"Cy": -60},
        ),
        (("Ann", "Bob: calls $1", "Dee", "Bob collected"), {"Bob: calls $1": 37, "Bob": 20}),
        (("\n", "\n "), {"Ann": 37}),
    ],
    ids=[
        "dead blind",
        "cash drop",
        "fees",
        "GG's cash-out",
        "cash-out",
        "chat",
        "names",
        "indented",
    ],
)
def test_money_beside_the_bets_is_followed(changes, expected):
    load(write("a.txt", changed(*changes)))
    assert (nets().items() >= expected.items(), ask("select verdict from histories")) == (
        True,
        [("agrees",)],
    )


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (("Dee: folds", "Dee: tips the dealer $1\nDee: folds"), "a line that is not understood"),
        (("Hold'em", "Swap Hold'em"), "an unknown game"),
        (("*** HOLE", "Hand cancelled\n*** HOLE"), "cancelled"),
        (("$80 from", "$90 from"), "its chips do not add up"),
        (("calls $58", "calls $50"), "its chips do not add up"),
        (("Ann ($20", "Ann ($19"), "its chips do not add up"),
        (("[Jc Jd]", "[Jc Kd]"), "impossible cards"),
        pytest.param(
            ("Dee: folds", "Dee: folds" + "\nEve has returned" * 70_000), "over 1 MiB", id="long"
        ),
    ],
)
def test_a_history_in_doubt_is_omitted_and_costs_the_file_nothing(changes, reason):
    summary = load(write("a.txt", changed(*changes) + changed("#1:", "#2:")))
    assert ask("select line, split_part(reason, ':', 1) from omissions") == [(1, reason)]
    assert (summary.ok, ask("select hand_id from histories")) == (True, [("2",)])


@pytest.mark.parametrize(
    "changes",
    [("Bob collected", "Cy collected"), ("$80 from", "$70 from", "$57 from", "$67 from")],
    ids=["the wrong player", "the wrong proportions"],
)
def test_a_wrong_payout_differs_and_is_named_by_every_run(changes):
    path = write("a.txt", "\n" + changed(*changes))
    for _ in range(2):
        assert load(path).notices[0].startswith("a.txt:2: the payout differs")


def test_a_winner_whose_cards_are_hidden_is_unchecked():
    load(write("a.txt", changed("Bob: shows [Kc Kd] (a pair of Kings)\n", "")))
    assert ask("select verdict from histories") == [("unchecked",)]
    assert (nets()["Bob"], ask("from pots"), ask("from showdowns")) == (20, [], [])


def test_insurance_is_left_out_and_the_run_says_so():
    text = changed("*** SHOW", "Ann: pay premium of all-in insurance ($4)\n*** SHOW")
    assert ("insurance" in load(write("a.txt", text)).notices[0], nets()["Ann"]) == (True, 37)


def test_overlapping_exports_count_once_whichever_comes_or_goes_first():
    games = list(play("NT", 6))
    write("in/b.txt", writers.pokerstars(games[2:]))
    load("in")
    write("in/a.txt", writers.pokerstars(games[:5]).rpartition("*** SUMMARY")[0])
    assert list(load("in").changes.values()) == ["new", "unchanged"]
    counts = "select source, count(*) from histories group by 1 order by 1"
    assert (ask(counts), ask("from omissions")) == ([("in/a.txt", 4), ("in/b.txt", 2)], [])
    assert ask("select sum(deals) from leaderboard") == [(sum(len(g.names) for g in games),)]
    os.remove("in/a.txt")
    load("in", prune=True)
    assert ask(counts) == [("in/b.txt", 4)]


def test_identical_files_of_deals_count_once_in_the_leaderboard():
    deal = "Ann: 2H 3D 5S 9C KD  Bob: 2C 3H 4S 8C AH\n"
    load(write("a.txt", deal), write("b.txt", deal), write("c.txt", deal * 2))
    assert ask("select site, deals, wins, net from leaderboard where player = 'Bob'") == [
        (None, 3, 3, None)
    ]


POKERNOW = """\
-- starting hand #1 (id: abc)  No Limit Texas Hold'em (dead button) --
Player stacks: #1 "Ann @ a1" (50) | #4 "B @ b @ b2" (50) | #7 "Ann @ c3" (50)
Your hand is 7♣, 2♦
"Ann @ a1" posts a bet of 5 (bomb pot bet)
"B @ b @ b2" calls 5 (bomb pot bet)
"Ann @ c3" calls 5 (bomb pot bet)
Flop:  [7♥, 7♦, 3♠]
Flop (second board):  [A♥, K♦, 10♠]
"Ann @ a1" bets 10
"B @ b @ b2" calls 10
"Ann @ c3" folds
Turn: 7♥, 7♦, 3♠ [9♣]
Turn (second board): A♥, K♦, 10♠ [4♣]
River: 7♥, 7♦, 3♠, 9♣ [J♦]
River (second board): A♥, K♦, 10♠, 4♣ [5♦]
"Ann @ a1" shows a 7♣, 2♦.
"B @ b @ b2" shows a A♣, Q♦.
"Ann @ a1" collected 18 from pot with Three of a Kind, 7's (combination: 7♣, 7♥, 7♦, J♦, 9♣)
"B @ b @ b2" collected 17 from pot with Pair, A's on the second board
-- ending hand #1 --
"Ann @ c3" paid 3 for the 7-2 bounty to "Ann @ a1"
"Ann @ a1" collected 3 from the 7-2 bounty
"Ann @ c3" shows a 8♠.
"Ann @ c3" shows a 8♥."""


@pytest.mark.parametrize("order", [-1, 1], ids=["newest first", "sorted"])
def test_a_pokernow_bomb_pot_with_two_boards_and_a_bounty(order):
    rows = [
        '"' + entry.replace('"', '""') + f'",2025-01-01T10:00:{at:02}.000Z\n'
        for at, entry in enumerate(POKERNOW.splitlines())
    ]
    load(write("a.csv", "entry,at\n" + "".join(rows[::order])))
    assert ask("select player, hero, cards, vpip, net::int from player_hands order by 1") == [
        ("Ann @ a1", True, "7C 2D", False, 6),
        ("Ann @ c3", False, "8S 8H", False, -8),
        ("B @ b", False, "AC QD", False, 2),
    ]
    assert ask("select run, amount::double from pots order by run") == [(1, 17.5), (2, 17.5)]
    assert ask("select verdict from histories") == [("agrees",)]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit", "Winamax"),
        ("***** Hand History for Game 12 *****", "partypoker"),
        ("#Game No : 12\n***** 888poker Hand History for Game 12 *****", "888poker"),
        ('<?xml version="1.0"?>\n<session sessioncode="12">', "iPoker"),
        ("Game Hand #12 - Tournament #3 - Holdem(No Limit) - 2025/01/01 10:00:00", "Winning"),
        ("Ignition Hand #12: HOLDEM No Limit - 2025-01-01 10:00:00", "Bovada"),
        ("# a match\nSTATE:0:r250f:AsKd|2c3c:100|-100:one|two", "ACPC"),
        ("PokerStars Tournament #12, No Limit Hold'em\nBuy-In: $1/$0", "tournament summaries"),
        ("player_nickname,player_id,buy_in,buy_out,stack,net", "PokerNow ledgers"),
        (
            "Mão PokerStars #1234567: Hold'em - 2025/01/01 10:00:00\nLugar 1: Ann (9 em fichas)",
            "another language",
        ),
    ],
)
def test_another_sites_folder_gets_one_line_that_names_it(top, name):
    for number in range(3):
        write(f"in/{number}.txt", f"{top}\n*** RIVER *** [2c 7d 9h Js] [4s]\n")
    write("in/mine.txt", EXAMPLE)
    (notice,) = load("in", skip_bad_lines=True).notices
    assert (name in notice, "and 2 other files" in notice) == (True, True)
    assert ask("select source from sources") == [("in/mine.txt",)]
    assert name in pipeline.run("in/0.txt").errors[0]


def test_a_users_own_relation_keeps_its_name_and_nothing_of_ours_needs_it(cli):
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create table histories as select 1; create view pots as select 2")
    for _ in range(2):
        notices = load(write("a.txt", HAND)).notices
        assert ["has its own" in notice for notice in notices] == [True, True]
    assert (ask("from histories, pots"), len(ask("from leaderboard"))) == ([(1, 2)], 4)
    assert cli("report").status == 0


@pytest.mark.parametrize(
    ("audit", "damage"),
    [
        ("actions_sum_to_paid", "delete from _pipeline.actions where step = 1"),
        ("pots_sum_to_the_pot", "delete from _pipeline.pots where pot = 2"),
        ("histories_are_accounted_for", "delete from _pipeline.histories"),
    ],
)
def test_each_audit_notices_its_kind_of_damage(audit, damage):
    load(write("a.txt", HAND))
    with duckdb.connect("hands.duckdb") as db:
        db.execute(damage)
    assert ask((ROOT / f"sql/audits/{audit}.sql").read_text())


def test_a_hand_whose_first_line_is_changed_is_not_lost_in_silence():
    text = HAND + changed(" #1:", "\xa0#2:") + changed(" #1:", " 3")
    assert "1 hand whose first line" in load(write("a.txt", text)).notices[0]
    assert ask("select hand_id from histories order by line") == [("1",), ("2",)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("entry,at,", "sep=,\n entry , at ,"),
        (",2025", ", 2025"),
        (" hand #", "\xa0hand #"),
        ("'", "\u2019"),
    ],
)
def test_a_pokernow_log_that_was_saved_again_reads_the_same(old, new):
    log = writers.pokernow(list(play("NT", 3)))
    load(write("a.csv", log), write("b.csv", changed(old, new, text=log)))
    assert ask("from omissions") == []
    assert ask("select count(*), max(source) from histories") == [(3, "a.csv")]
    assert ask("select count(distinct (hands, skipped)) from sources") == [(1,)]


def test_a_time_that_cannot_be_is_null():
    times = ["15:30:59", "15:60:00", "15:30:60", "25:30:00"]
    hands = (changed("#1:", f"#{n}:", "15:30:00", time) for n, time in enumerate(times))
    load(write("a.txt", "".join(hands)))
    found = ask("select played_at::text from histories order by line")
    assert found == [("2025-07-04 19:30:59",), (None,), (None,), (None,)]

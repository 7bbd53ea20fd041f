"""What a run does with files of histories, where that takes a database of its own."""

import os
import re
from random import Random

import duckdb

import pipeline
from tests.helpers import EXAMPLE, ask, load, write
from tests.histories import writers
from tests.histories.games import play
from tests.histories.samples import ABOUT, ALL_IN, BOARD, HAND, STAKES, changed, history, log

# The top of a file that is not read, and what it is called.
OTHER_SITES = [
    ("***** Hand History for Game 12 *****", "partypoker"),
    ("#Game No : 12\n***** 888poker Hand History for Game 12 *****", "888poker"),
    ("GAME #12: Texas Hold'em NL $1/$2 2025-01-01 10:00:00", "iPoker"),
    ("Game Hand #12 - Tournament #3 - Holdem(No Limit) - 2025/01/01 10:00:00", "Winning"),
    ("# a match\nSTATE:0:r250f:AsKd|2c3c:100|-100:one|two", "ACPC"),
    ("PokerStars Tournament #12, No Limit Hold'em\nBuy-In: $1/$0", "tournament summaries"),
    (
        "Mão PokerStars #1234567: Hold'em - 2025/01/01 10:00:00\nLugar 1: Ann (9 em fichas)",
        "another language",
    ),
]


def test_another_sites_folder_gets_one_line_that_names_it():
    for site, (top, _) in enumerate(OTHER_SITES):
        for number in range(3):
            write(f"in/{site}/{number}.txt", f"{top}\nSeat 1: Ann (5)\n*** RIVER ***\n")
    write("in/mine.txt", EXAMPLE)
    notices = load("in", skip_bad_lines=True).notices
    assert ask("select source from sources") == [("in/mine.txt",)]
    errors = pipeline.run([f"in/{site}/0.txt" for site in range(len(OTHER_SITES))]).errors
    for (_, name), notice, error in zip(OTHER_SITES, notices, errors, strict=True):
        assert name in notice
        assert "and 2 other files" in notice
        assert name in error


def test_a_wrong_payout_differs_and_is_named_by_every_run():
    wrong_player = changed("Bob collected", "Cy collected")
    wrong_parts = changed("#1:", "#2:", "$80 from", "$70 from", "$57 from", "$67 from")
    paths = write("a.txt", "\n" + wrong_player), write("b.txt", "\n" + wrong_parts)
    for _ in range(2):
        first, second = load(*paths).notices
        assert first.startswith("a.txt:2: the payout differs")
        assert second.startswith("b.txt:2: the payout differs")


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


def test_histories_that_only_share_a_number_are_no_repeats():
    text = history() + "hand = 1\n"
    load(
        write("a.phh", text), write("b.phh", text.replace("7s2d", "7s3d")), write("copy.phh", text)
    )
    assert ask("select source from histories order by 1") == [("a.phh",), ("b.phh",)]


def test_other_rules_score_the_showdown_and_leave_the_money():
    rules = write("r.toml", 'name = "low"\nextends = "holdem"\nwins = "lowest"')
    summary = load(write("a.phhs", history([*ALL_IN, *BOARD]) + STAKES), rules=rules)
    assert "the money stays as played" in summary.notices[0]
    assert ask("select rules, player from showdowns where share = 1") == [("low", "Player 2")]
    assert ask("select rules, player from leaderboard where net > 0") == [("holdem", "Player 1")]


def test_a_users_own_relation_keeps_its_name_and_nothing_of_ours_needs_it(cli):
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create table histories as select 1; create view pots as select 2")
    for _ in range(2):
        notices = load(write("a.txt", HAND)).notices
        assert len(notices) == 2
        for notice in notices:
            assert "has its own" in notice
    assert (ask("from histories, pots"), len(ask("from leaderboard"))) == ([(1, 2)], 4)
    assert cli("report").status == 0


def test_a_rake_that_is_not_known_is_null():
    load(write("a.phh", history([*ALL_IN, *BOARD]) + STAKES))
    assert ask("select pot, rake from histories") == [(100, None)]


def test_no_number_in_a_hand_stops_a_run():
    random = Random(1)
    numbers = ["0", "9999", "0001", "999999999999", "9" * 19, "5" * 5000, "1e400", "-1", "٣", "²"]
    phh = history([*ALL_IN, *BOARD]) + STAKES + ABOUT
    for name, text in {"a.txt": HAND, "b.phhs": f"[h]\n{phh}", "c.csv": log()}.items():
        places = list(re.finditer(r"\d+", text))
        damaged = [
            text[: at.start()] + random.choice(numbers) + text[at.end() :]
            for at in random.choices(places, k=60)
        ]
        write(f"in/{name}", text + "".join(each.removeprefix("entry,at\n") for each in damaged))
    load("in", skip_bad_lines=True)
    assert ask("select count(*) from sources") == [(3,)]
    assert ask("from omissions where reason like 'an unexpected%'") == []

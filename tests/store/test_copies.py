"""One hand counts once however many exports hold it, and none goes unless it is named."""

import os
import shutil

import pytest

import pipeline
from tests.helpers import DATA, EXAMPLE, ask, audit, fill, load, make_database, write
from tests.histories.one_hand import phh, stars

KNOWN = """select hand_id, player, hero, cards from player_hands join histories using (source, line)
    where hero or cards is not null order by all"""


def several(*numbers, **about):
    return "".join(stars(number, **about) for number in numbers)


def places():
    return ask("select hand_id::int, source from histories order by all")


def test_copies_pool_what_they_know_whatever_the_files_are_called():
    own, friends = several(1, 2), several(2, 3, hero="Bob", cards="7c 2d", time="21:00:00")
    blind = several(1, 2, 3).replace("Dealt to Ann [Ah Kh]\n", "")
    found = []
    for db, texts in enumerate([(blind, friends, own), (own, blind, friends)]):
        files = [write(f"{db}/{name}.txt", text) for name, text in zip("abc", texts, strict=True)]
        make_database(f"{db}.duckdb")
        pipeline.run(files, f"{db}.duckdb")
        times = "select * exclude (source, line) from histories order by all"
        found.append([ask(query, f"{db}.duckdb") for query in (KNOWN, times)])
    assert found[0] == found[1]
    assert found[0][0] == [
        ("1", "Ann", True, "AH KH"),
        ("2", "Ann", True, "AH KH"),
        ("2", "Bob", True, "7C 2D"),
        ("3", "Bob", True, "7C 2D"),
    ]


def test_what_makes_two_histories_one_hand():
    write("in/a.txt", stars(1, stack=101) + stars(2, stack=102))
    write("in/b.txt", stars(1, stack=101, time="23:59:59") + stars(2, stack=103))
    write(
        "in/a.phhs", phh(1, stack=104) + phh(2, stack=104) + phh(3, stack=105) + phh(4, stack=106)
    )
    write("in/b.phhs", phh(7, stack=104) + phh(8, "2c2d", stack=105) + phh(9, "????", stack=106))
    load("in")
    assert ask(
        "select stack::int, count(*) from player_hands where player = 'Ann' group by 1 order by 1"
    ) == [
        (101, 1),  # the time does not matter
        (102, 1),  # an id that was made up, for hands with other stacks
        (103, 1),
        (104, 2),  # with no id, two in one file are two hands
        (105, 2),  # other cards
        (106, 1),  # cards that only one copy knows
    ]


def test_hands_that_leave_their_file_are_kept_even_by_prune(cli):
    write("in/b.txt", several(3))
    fill(write("in/a.txt", several(1, 2, 3, 4, 5)).parent)
    corrected = stars(4).replace("$5 from", "$4 from").replace("Rake $0", "Rake $1")
    write("in/a.txt", corrected + stars(6) + stars(5).partition("Bob: folds")[0])
    _, out, err = cli("run", "in")
    assert "a.txt: no longer holds 3 stored hands in full, now kept as in/a.txt (earlier 1)" in err
    assert 'pipeline forget "in/a.txt (earlier 1)"' in err
    assert out.startswith("6 hands loaded from 2 files and 1 earlier version")
    kept = "in/a.txt (earlier 1)"
    assert places() == [
        (1, kept),
        (2, kept),
        (3, "in/b.txt"),
        (4, "in/a.txt"),
        (5, kept),
        (6, "in/a.txt"),
    ]
    assert (ask("select sum(rake) from histories"), ask("from omissions")) == ([(1,)], [])
    assert cli("show", "2", "--raw").out.strip() == stars(2).strip()
    audit()

    os.rename("in", "out")
    fill("out")
    write("out/a.txt", stars(7))
    os.remove("out/b.txt")
    assert "--prune: removed 1 hand of out/b.txt" in load("out", prune=True).notices
    assert [number for number, _ in places()] == [1, 2, 4, 5, 6, 7]


def test_a_poorer_copy_in_the_same_file_takes_nothing_away():
    fill(write("a.txt", several(1, 2)))
    load(write("a.txt", several(1, 2, 3, hero="Bob", cards="7c 2d")))
    heroes = [("1", "Ann"), ("1", "Bob"), ("2", "Ann"), ("2", "Bob"), ("3", "Bob")]
    assert [row[:2] for row in ask(KNOWN)] == heroes
    assert ask("select count(*) from histories") == [(3,)]


def test_a_corrected_card_replaces_the_wrong_one():
    fill(write("a.txt", stars(1)))
    assert load(write("a.txt", stars(1, cards="Ah Kd"))).notices == []
    assert ask(KNOWN) == [("1", "Ann", True, "AH KD")]


@pytest.mark.parametrize(
    ("later", "hands"),
    [(phh().replace("Cy", "Cyd"), 1), (phh(cards="2c2d"), 2), (phh(stack=99), 2)],
    ids=["a name", "other cards", "other stacks"],
)
def test_an_undated_hand_of_the_same_number_is_a_correction_only_if_its_play_is_the_same(
    later, hands
):
    fill(write("a.phhs", phh() + "hand = 1\n"))
    load(write("a.phhs", later + "hand = 1\n"))
    assert ask("select count(*) from histories") == [(hands,)]


def test_kept_hands_keep_their_showdowns_and_a_file_moved_onto_another_loses_nothing():
    shutil.copy(DATA / "histories/mixed-games.phhs", "a.phhs")
    fill("a.phhs", write("b.phhs", phh()))
    names = ("hands", "showdowns", "standings", "player_hands", "actions", "pots")
    columns = "columns(lambda name: name not in ('source', 'status'))"
    queries = [f"select {columns} from {name} order by all" for name in names]
    before = [ask(query) for query in queries]
    os.replace("b.phhs", "a.phhs")
    (notice,) = [notice for notice in load("a.phhs").notices if "has moved" not in notice]
    assert "now kept as" in notice
    assert ask("select source, status from sources order by 1") == [
        ("a.phhs", "loaded"),
        ("a.phhs (earlier 1)", "kept"),
    ]
    assert [ask(query) for query in queries] == before


def test_a_copy_that_knows_more_is_kept_though_another_file_holds_the_hand():
    fill(write("a.txt", stars(1)), write("b.txt", stars(1, hero="Bob", cards="7c 2d")))
    fill(write("a.txt", stars(2, hero="Cy")))
    assert [row[:2] for row in ask(KNOWN)] == [("1", "Ann"), ("1", "Bob"), ("2", "Cy")]


def test_histories_on_standard_input_add_up(cli):
    make_database()
    for text in (several(1, 2), several(2, 3), several(4)):
        assert cli("run", "-", stdin=text.encode()).status == 0
    assert places() == [
        (1, "<stdin> (earlier 1)"),
        (2, "<stdin> (earlier 2)"),
        (3, "<stdin> (earlier 2)"),
        (4, "<stdin>"),
    ]


def test_lines_on_standard_input_are_replaced_with_a_notice_that_nothing_silences(cli):
    make_database()
    cli("run", "-", stdin=EXAMPLE.encode())
    assert "drops 5 hands" in cli("run", "-", "--quiet", stdin=b"KK677 1\n").err


def test_the_summary_says_when_over_one_hand_in_twenty_is_omitted(cli):
    broken = stars(0).replace("$5 from", "$9 from")
    fill(write("a.txt", broken + several(*range(1, 20))))
    assert "partial" not in cli("run", "a.txt").out
    assert (
        "partial: these totals lack 10%"
        in cli("run", write("b.txt", broken.replace("#0", "#99") + several(*range(21, 30)))).out
    )


def test_a_summary_or_ledger_that_is_overwritten_is_kept_too():
    ledger = (DATA / "club/2025-03-07-ledger.csv").read_text()
    summary = (DATA / "tournaments/ggpoker-summary.txt").read_text()
    fill(write("in/a.txt", summary), write("in/b.csv", ledger), DATA / "club/2025-03-07.csv")
    write("in/a.txt", summary.replace("Tournament #", "Tournament #1"))
    write("in/b.csv", ledger.replace("2025-03", "2025-05"))
    assert sum("now kept as" in notice for notice in load("in").notices) == 2
    counts = "select (select count(*) from tournaments), count(ledger_net) > 0 from sessions"
    assert ask(counts) == [(2, True)]
    fill("in", prune=True)
    assert ask(counts) == [(2, True)]


def test_a_ledger_that_was_saved_earlier_in_its_game_does_not_replace_the_last_one():
    ledger = (DATA / "club/2025-03-07-ledger.csv").read_text()
    rows = ledger.splitlines()[1:]
    last_to_sit = max(rows, key=lambda row: row.split(",")[2])
    fill(write("a.csv", ledger), DATA / "club/2025-03-07.csv")
    nets = ask("select player, ledger_net from sessions order by all")
    load(write("a.csv", ledger.replace(f"{last_to_sit}\n", "")))
    assert ask("select player, ledger_net from sessions order by all") == nets

"""One hand counts once however many exports hold it, and none goes without --prune."""

import os
import random
import shutil
from pathlib import Path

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


def test_hands_that_leave_their_file_are_kept_until_they_are_pruned(cli):
    write("in/b.txt", several(3))
    fill(write("in/a.txt", several(1, 2, 3, 4, 5)).parent)
    corrected = stars(4).replace("$5 from", "$4 from").replace("Rake $0", "Rake $1")
    write("in/a.txt", corrected + stars(6) + stars(5).partition("Bob: folds")[0])
    _, out, err = cli("run", "in")
    assert "a.txt: no longer holds 3 stored hands, now kept as in/a.txt (earlier 1); --prune" in err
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
    assert load("out", prune=True).notices == [
        "--prune: removed 6 hands of out/a.txt (2), out/a.txt (earlier 1) (3) and out/b.txt (1)"
    ]
    assert places() == [(7, "out/a.txt")]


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


@pytest.mark.parametrize(("first", "dropped"), [(several(1, 2, 3), 2), (EXAMPLE, 5)])
def test_standard_input_replaces_and_says_how_many_hands_that_drops(cli, first, dropped):
    fill(write("other.txt", "KK677 1\n"))
    cli("run", "-", stdin=first.encode())
    assert f"drops {dropped} hands" in cli("run", "-", stdin=stars(3).encode()).err
    assert places() == [(3, "<stdin>")]


@pytest.mark.parametrize("writer", [stars, phh])
def test_whatever_happens_to_the_exports_the_totals_are_those_of_every_hand_ever_seen(writer):
    """Each hand is known by Ann's stack. FUZZ=50 goes on 50 times as long."""
    rng, files, seen = random.Random(writer.__name__), {}, set()
    os.mkdir("in")
    for turn in range(10 * int(os.environ.get("FUZZ", "1"))):
        for _ in range(3):
            name = f"in/{rng.randrange(5)}.txt"
            other = rng.choice(sorted(files)) if files else name
            start = rng.randrange(3 * turn + 5)
            what = rng.choice(["write", "write", "grow", "truncate", "rename", "delete"])
            if what == "write" or not files:
                files[name] = list(range(start, start + rng.randint(1, 6)))
            elif what == "grow":
                files[other].append(max(files[other]) + 1)
            elif what == "truncate":
                files[other] = rng.choice([files[other][:2], files[other][-2:]])
            elif what == "rename":
                files[name] = files.pop(other)
            else:
                del files[other]
        for path in Path("in").iterdir():
            path.unlink()
        for name, numbers in files.items():
            write(name, "".join(writer(number, stack=200 + number) for number in numbers))
            seen.update(numbers)
        fill("in")
        stacks = "select list(stack::int - 200 order by stack), sum(net) from player_hands"
        assert ask(f"{stacks} where player = 'Ann'") == [(sorted(seen), 3 * len(seen))]
    audit()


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
    assert ask(counts) == [(1, False)]

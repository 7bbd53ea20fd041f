"""A later release may change any view, macro or derived table, and needs no migration for it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from pipeline import __version__
from tests.helpers import COMMAND, DATA, EXAMPLE, ROOT, ask, audit, fill, load, write
from tests.histories.one_hand import stars

HISTORIES = DATA / "holdem/histories.phhs"
HAND = stars()


@pytest.fixture
def later():
    """A copy of the package: a function that edits a file of it, and one that runs it."""
    for folder in ("pipeline", "sql"):
        shutil.copytree(ROOT / folder, Path("later", folder))

    def edit(name, old, new):
        path = Path("later", name)
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(["later", *sys.path])}
        return subprocess.check_output([*COMMAND, *arguments], env=environment, text=True)

    return edit, run


def alter(statement):
    with duckdb.connect("hands.duckdb") as db:
        db.execute(statement)


def test_changed_definitions_give_the_same_answers_before_and_after_a_run(later):
    edit, run = later
    fill(write("a.txt", EXAMPLE), HISTORIES)
    alter("""
        comment on view totals is 'Mine now?';
        create view mine as select max(winnings) as most from totals
    """)
    edit("sql/views/totals.sql", "    winnings,", "    winnings + 1 as winnings,")
    edit("sql/derived/macros/cards.sql", "'string_agg', ''", "'string_agg', '-'")
    edit("sql/derived/views/twin_players.sql", "> 1", "> 0")
    edit("sql/derived/tables/repeats.sql", "!= (counted_file_id", "= (counted_file_id")
    write(
        "later/sql/views/fresh.sql", "create or replace view main.fresh as from _pipeline.format;"
    )
    query = """select most::int as most, (select min(cards) from rankings) as cards,
        (select count(*) from histories) as histories, (select count(*) from fresh) as fresh
        from mine"""
    expected = "most,cards,histories,fresh\n6441,3-2-T-3-K,0,1\n"

    before = Path("hands.duckdb").read_bytes()
    assert run("query", query, "--format=csv") == expected
    assert Path("hands.duckdb").read_bytes() == before
    run("run", "a.txt")
    with duckdb.connect("hands.duckdb", read_only=True) as db:
        assert db.sql(query).fetchall() == [(6441, "3-2-T-3-K", 0, 1)]

    load("a.txt")  # and back again
    assert ask("from mine") == [(6440,)]
    assert ask("select count(*) > 0 from histories") == [(True,)]
    assert ask("from duckdb_views() where view_name = 'fresh'") == []


def test_a_users_comment_lasts_while_there_is_nothing_to_upgrade(example):
    alter("comment on view leaderboard is 'For the club.'")
    assert fill("a.txt").notices == []
    assert ask("select comment from duckdb_views() where view_name = 'leaderboard'") == [
        ("For the club.",)
    ]


def test_a_view_of_ours_that_was_renamed_is_the_users_and_ours_is_made_again(example):
    alter("alter view totals rename to sums")
    assert len(ask("from totals")) == 2
    fill("a.txt")
    with duckdb.connect("hands.duckdb", read_only=True) as db:
        assert db.sql("select count(*) from totals, sums").fetchall() == [(4,)]


def test_what_a_later_release_has_made_is_read_and_not_written(example, cli):
    assert ask("select release from _pipeline.format") == [(__version__,)]
    alter("update _pipeline.format set release = '10.0.0', digest = ''")
    status, _, err = cli("run", "a.txt")
    assert status == 1
    assert "a later release, 10.0.0" in err
    _, out, err = cli("query", "from totals")
    assert "6440" in out
    assert "a later release, 10.0.0" in err


TIPPED = HAND.replace("#1:", "#2:").replace("Bob: folds", "Bob: folds\nBob tips the dealer 1")


def test_a_changed_reader_mends_the_hands_of_files_that_are_gone(later):
    edit, run = later
    rules = write("low.toml", 'name = "low"\nextends = "holdem"\nwins = "lowest"')
    shutil.copy(HISTORIES, write("gone/b.phhs", "").parent)
    fill(write("gone/a.txt", HAND + TIPPED).parent, write("here.txt", HAND), rules=rules)
    shutil.rmtree("gone")
    kept = ["from showdowns order by all", "from standings order by all"]
    before = list(map(ask, kept))
    assert ask("select source, line from omissions") == [("gone/a.txt", HAND.count("\n") + 1)]

    edit("pipeline/histories/sites/pokerstars_hand.py", "has returned", "has returned| tips .*")
    run("run", "here.txt")
    audit()
    assert ask("select source, hand_id from histories where site = 'PokerStars' order by 2") == [
        ("gone/a.txt", "1"),
        ("gone/a.txt", "2"),
    ]
    assert (ask("from omissions"), list(map(ask, kept))) == ([], before)

"""`pipeline forget`, and the other ways in which something may leave the database."""

import shlex
from pathlib import Path

import pytest

from tests.helpers import EXAMPLE, ask, audit, fill, make_database, needs_links, write
from tests.histories.one_hand import stars


def sources(db=None):
    return [source for (source,) in ask("select source from sources order by 1", db)]


def test_only_the_named_source_goes_and_its_hands_are_counted(cli):
    fill(write("in/a.txt", stars(1)), write("in/b.txt", stars(1) + stars(2) + stars(3)))
    status, out, err = cli("forget", "in/b.txt")
    assert status == 0
    assert "Forgot in/b.txt: 2 hands went" in out
    assert "still on the disk" in err
    assert ask("select hand_id from histories") == [("1",)]
    assert ask("select hands from stats where hero") == [(1,)]
    assert Path("in/b.txt").exists()
    audit()


def test_a_copy_counts_once_the_hand_that_counted_is_forgotten(cli):
    fill(write("a.txt", stars(1)), write("b.txt", stars(1) + stars(2)))
    assert "0 hands went" in cli("forget", "a.txt").out
    assert ask("select distinct source from histories") == [("b.txt",)]
    assert ask("select count(*) from plays where hero") == [(2,)]


def test_the_last_source_may_go_with_its_rule_sets(cli):
    fill(write("a.txt", EXAMPLE))
    assert "5 hands went" in cli("forget", "./a.txt", "a.txt").out
    assert sources() == []
    assert ask("from categories") == []


@pytest.mark.parametrize("name", ["in/c.txt", "in", ""])
def test_a_name_that_is_not_stored_is_a_usage_error_and_nothing_goes(cli, name):
    fill(write("in/a.txt", EXAMPLE))
    status, _, err = cli("forget", "in/a.txt", name)
    assert status == 2
    assert "is not stored" in err
    assert sources() == ["in/a.txt"]


def test_a_name_that_could_be_two_sources_is_refused(cli, monkeypatch):
    fill(write("a.txt", EXAMPLE), write("in/a.txt", stars()))
    monkeypatch.chdir("in")
    assert cli("forget", "a.txt", "--db", "../hands.duckdb").status == 2


def test_no_database_is_made(cli):
    assert cli("forget", "a.txt").status == 1
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["b.txt", "my $5 game's.txt", "~b (1).txt"])
def test_the_advice_about_a_copy_can_be_pasted_and_removes_nothing_else(cli, name, monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")  # On Windows this is cmd.exe, whose quotes shlex can read.
    make_database("my db.duckdb")
    run = ["run", "in", "--db", "my db.duckdb"]
    write("in/0.txt", stars(1))
    cli(*run)
    for path, text in {"0.txt": stars(2), "1.txt": EXAMPLE, name: EXAMPLE}.items():
        write(f"in/{path}", text)
    (notice,) = [line for line in cli(*run).err.splitlines() if "identical to" in line]
    assert cli(*shlex.split(notice.partition("run: pipeline ")[2])).status == 0
    assert sources("my db.duckdb") == ["in/0.txt", "in/0.txt (earlier 1)", "in/1.txt"]


@needs_links
def test_a_project_file_cannot_prune_a_database_outside_its_folder(cli, monkeypatch):
    fill(write("theirs/a.txt", EXAMPLE))
    Path("theirs/a.txt").rename("theirs/.a.txt")
    write("theirs/b.txt", "KK677 1\n")
    Path("theirs/link.duckdb").symlink_to("../hands.duckdb")
    monkeypatch.chdir("theirs")
    for db in ("../hands.duckdb", "link.duckdb"):
        write("pipeline.toml", f'paths = ["."]\ndb = "{db}"\nprune = true\nquiet = true\n')
        assert "pipeline.toml cannot prune" in cli("run").err
        assert sources(db) == ["theirs/a.txt", "theirs/b.txt"]
    assert "removed 5 hands of theirs/a.txt" in cli("run", "--prune").err


def test_a_project_file_prunes_its_own_database_but_not_in_silence(cli):
    fill(write("in/a.txt", EXAMPLE), write("in/b.txt", "KK677 1\n"))
    Path("in/a.txt").unlink()
    write("pipeline.toml", 'paths = ["in"]\nprune = true\nquiet = true\n')
    assert "removed 5 hands of in/a.txt" in cli("run").err


def test_only_a_players_table_changes_the_aliases_and_their_end_is_always_said(cli):
    hero = "select player from plays where hero"
    fill(write("a.txt", stars()), players={"Me": ["Ann"]})
    write("pipeline.toml", 'paths = ["a.txt"]\nquiet = true\n')
    assert cli("run").err == ""
    assert ask(hero) == [("Me",)]
    write("pipeline.toml", 'paths = ["a.txt"]\nquiet = true\n[players]\n')
    assert "ended the aliases Me = ['Ann']" in cli("run").err
    assert ask(hero) == [("Ann",)]

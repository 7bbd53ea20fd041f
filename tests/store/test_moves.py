"""A file is stored once, wherever it or the database goes."""

import os
from pathlib import Path

import pytest

import pipeline
from pipeline import disk
from tests.helpers import DEALS, EXAMPLE, ask, fill, load, needs_any_name, needs_links, write


def sources(db=None):
    return [source for (source,) in ask("select source from sources order by 1", db)]


def test_a_renamed_folder_keeps_its_rows():
    fill(write("in/week1/a.txt", EXAMPLE), write("in/week1/b.txt", DEALS))
    before = ask("select * exclude (source) from sources order by all")
    os.rename("in/week1", "in/week-1")
    summary = load("in")
    assert summary.changes == {"in/week-1/a.txt": "moved", "in/week-1/b.txt": "moved"}
    assert summary.notices == [
        "in/week-1/a.txt: has moved here from in/week1/a.txt, and so has 1 other file; "
        "each is stored once"
    ]
    assert ask("select * exclude (source) from sources order by all") == before


@needs_links
@pytest.mark.parametrize(("more", "change"), [("", "moved"), ("22222 1\n", "changed")])
def test_a_file_moved_behind_a_link_is_the_same_file(more, change):
    fill(write("in/a.txt", EXAMPLE))
    os.remove("in/a.txt")
    Path("in/a.txt").symlink_to(write("kept/a.txt", EXAMPLE + more).resolve())
    assert (load("in").changes, sources()) == ({"kept/a.txt": change}, ["kept/a.txt"])


def test_the_database_may_move_down_and_up_again():
    path = write("in/a.txt", EXAMPLE)
    fill("in")
    os.renames("hands.duckdb", "deep/hands.duckdb")
    pipeline.run("in", "deep/hands.duckdb")
    assert sources("deep/hands.duckdb") == [path.resolve().as_posix()]
    os.renames("deep/hands.duckdb", "hands.duckdb")
    assert (load("in").changes, sources()) == ({"in/a.txt": "moved"}, ["in/a.txt"])


def test_a_file_moved_over_another_replaces_it():
    fill(write("a.txt", EXAMPLE), write("b.txt", DEALS))
    os.replace("a.txt", "b.txt")
    load("b.txt")
    assert ask("select source, hands from sources") == [("b.txt", 5)]


def test_a_moved_file_is_loaded_again_if_the_options_differ(example):
    os.rename("a.txt", "b.txt")
    assert load("b.txt", rules="camel").changes == {"b.txt": "changed"}
    assert ask("select source, rules from totals") == [("b.txt", "camel")]


def test_identical_files_move_one_for_one():
    fill(write("old/a.txt", EXAMPLE), write("old/b.txt", EXAMPLE))
    os.rename("old", "new")
    write("new/c.txt", EXAMPLE)
    assert list(load("new").changes.values()) == ["moved", "moved", "new"]


def test_identical_files_that_both_exist_are_both_named(example):
    (notice,) = load(write("copy/b.txt", EXAMPLE)).notices
    assert notice.startswith("copy/b.txt: is identical to a.txt")
    assert sources() == ["a.txt", "copy/b.txt"]


def test_prune_clears_a_copy_whose_folder_has_gone():
    fill(write("a/x.txt", EXAMPLE), write("b/x.txt", EXAMPLE), write("b/y.txt", DEALS))
    os.rename("b", ".away")
    assert "only this one is still on the disk" in load("a").notices[0]
    load("a", prune=True)
    assert sources() == ["a/x.txt", "b/y.txt"]


@needs_any_name
def test_a_raw_byte_and_its_spelling_are_two_files():
    names = [os.fsdecode(b"in/\xe9.txt"), r"in/\xe9.txt", r"in/\x5cxe9.txt"]
    for bid, name in enumerate(names):
        write(name, f"KK677 {bid}")
    assert len(load("in").changes) == 3
    load(write("in/other.txt", DEALS), prune=True)
    os.remove(names[0])
    assert list(load("in", prune=True).changes.values()) == ["unchanged"] * 3 + ["pruned"]
    assert ask("select bid from hands where bid is not null order by 1") == [(1,), (2,)]


@needs_links
def test_a_name_is_spelt_as_its_folder_lists_it():
    """A disk that ignores case opens a name that it does not list. A hard link plays that name."""
    path = write("Hands.txt", EXAMPLE).resolve()
    os.link(path, "HANDS.TXT")
    assert disk.real_path("HANDS.TXT", {path.parent: {"Hands.txt"}}) == path


def test_a_file_that_has_grown_is_known_after_the_database_has_moved():
    fill(write("in/a.txt", EXAMPLE))
    os.renames("hands.duckdb", "deep/hands.duckdb")
    path = write("in/a.txt", EXAMPLE + "22222 1\n").resolve().as_posix()
    assert pipeline.run("in", "deep/hands.duckdb").changes == {path: "changed"}
    assert sources("deep/hands.duckdb") == [path]


def test_after_the_database_has_moved_its_files_are_neither_pruned_nor_overwritten(example, cli):
    os.renames("hands.duckdb", "deep/hands.duckdb")
    assert cli("query", "select 1", "--db=deep/hands.duckdb", "-o", "a.txt").status == 2
    pipeline.run(write("deep/b.txt", DEALS).parent, "deep/hands.duckdb", prune=True)
    assert sources("deep/hands.duckdb") == ["a.txt", "b.txt"]


def test_a_rotated_log_takes_its_hands_with_it():
    fill(write("in/now.txt", EXAMPLE))
    os.rename("in/now.txt", "in/old.txt")
    write("in/now.txt", "")
    load("in")
    assert ask("select distinct source from totals") == [("in/old.txt",)]
    assert (load("in").ok, sources()) == (True, ["in/old.txt"])


def test_a_stale_file_is_known_by_its_bad_content():
    fill(write("w/a.txt", EXAMPLE))
    load(write("w/a.txt", EXAMPLE + "KK67 1\n"))
    os.rename("w", "w2")
    load("w2", skip_bad_lines=True)
    assert ask("select source, status from sources") == [("w2/a.txt", "partial")]

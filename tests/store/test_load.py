"""What a run changes. `load` runs the audits, and `fill` only sets a test up."""

import hashlib
import os
from pathlib import Path

import duckdb
import pytest

import pipeline
from pipeline import PipelineError
from pipeline.errors import UsageError
from tests.helpers import (
    DEALS,
    EXAMPLE,
    ask,
    dealt,
    fill,
    load,
    make_database,
    needs_any_name,
    needs_links,
    totals,
    write,
)

WILD = 'name = "wild"\nextends = "poker"\nwild = "{}"\n'


def statuses():
    return dict(ask("select source, status from sources"))


def test_an_unchanged_file_is_not_loaded_again():
    write("in/a.txt", EXAMPLE)
    write("in/b.txt", DEALS)
    assert load("in").changes == {"in/a.txt": "new", "in/b.txt": "new"}
    before = ask("from sources order by source")
    os.utime("in/a.txt", (0, 0))
    again = load("in")
    assert again.changes == {"in/a.txt": "unchanged", "in/b.txt": "unchanged"}
    assert again.totals["winnings"].to_list() == [6440, 5905]
    assert ask("from sources order by source") == before
    assert before[0][5] == hashlib.sha256(EXAMPLE.encode()).hexdigest()


def test_a_change_is_seen_even_if_size_and_date_stay_the_same():
    path = write("a.txt", EXAMPLE)
    fill(path, write("b.txt", DEALS))
    was = path.stat()
    write(path, EXAMPLE.replace("765", "766"))
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert load("a.txt", "b.txt").changes == {"a.txt": "changed", "b.txt": "unchanged"}
    assert totals() == [6441, 5906]


def test_a_file_may_change_its_game():
    load(write("a.txt", "hand,bid,note\n32T3K,1,x\n"))
    load(write("a.txt", f"Ann: {DEALS[:14]} Bob: {DEALS[15:30]}"))
    assert ask("select distinct rules from categories") == [("poker",)]
    load(write("a.txt", EXAMPLE))
    assert (totals(), ask("from standings")) == ([6440, 5905], [])


def test_a_full_refresh_reloads_this_runs_files_and_no_others():
    fill(write("a.txt", EXAMPLE), write("b.txt", DEALS))
    before = dict(ask("select source, loaded_at from sources"))
    assert load("a.txt", full_refresh=True).changes == {"a.txt": "reloaded"}
    after = dict(ask("select source, loaded_at from sources"))
    assert after["a.txt"] > before["a.txt"]
    assert after["b.txt"] == before["b.txt"]


def test_a_bad_line_costs_its_file_the_result_and_the_others_nothing():
    write("in/bad.txt", EXAMPLE + "KK67 1\n")
    write("in/good.txt", EXAMPLE)
    summary = load("in")
    assert summary.errors == ["in/bad.txt:6: 'KK67' has 4 cards, expected 5"]
    assert statuses() == {"in/bad.txt": "rejected", "in/good.txt": "loaded"}
    assert ask("select source, line, text from rejects") == [("in/bad.txt", 6, "KK67 1")]
    assert not load("in").ok


@pytest.mark.parametrize("rules", ["camel", "holdem"])
def test_hands_stored_before_a_late_bad_line_are_taken_back(rules, monkeypatch):
    monkeypatch.setattr("pipeline.store.writer.INSERT_BYTES", 1)
    load(write("a.txt", dealt(rules, 150_000 if rules == "camel" else 30_000) + "oops\n"))
    assert (statuses(), ask("from hands"), ask("from categories")) == (
        {"a.txt": "rejected"},
        [],
        [],
    )


def test_skipping_bad_lines_gives_a_partial_result_that_is_not_remembered():
    summary = load(write("a.txt", EXAMPLE + "KK67 1\n"), skip_bad_lines=True)
    assert summary.ok
    assert summary.totals.select("winnings", "status").rows() == [
        (6440, "partial"),
        (5905, "partial"),
    ]
    assert not load("a.txt").ok


def test_a_file_that_goes_bad_is_stale_until_it_is_mended():
    fill(write("in/a.txt", EXAMPLE))
    for broken in (EXAMPLE + "KK67 1\n", ""):
        write("in/a.txt", broken)
        assert load("in").changes == {"in/a.txt": "refused"}
        assert ask("select distinct status from totals") == [("stale",)]
        assert (totals(), len(ask("from rejects"))) == ([6440, 5905], 1)
    assert load(write("in/a.txt", EXAMPLE)).ok
    assert (statuses(), ask("from rejects")) == ({"in/a.txt": "loaded"}, [])


def test_a_file_that_left_stays_until_its_own_folder_is_pruned():
    paths = [write(name, DEALS) for name in ("in/a.txt", "in/b.txt", "inner/c.txt")]
    fill("in", "inner")
    paths[0].unlink()
    paths[2].unlink()
    assert load("in").changes == {"in/b.txt": "unchanged"}
    assert len(statuses()) == 3
    assert load("in", prune=True).changes == {"in/b.txt": "unchanged", "in/a.txt": "pruned"}
    assert sorted(statuses()) == ["in/b.txt", "inner/c.txt"]


@needs_links
def test_two_spellings_of_a_path_are_one_source(monkeypatch):
    path = write("in/a.txt", EXAMPLE)
    Path("link").symlink_to("in")
    assert load("in", "link/a.txt", "./in/../in/a.txt", path.resolve()).changes == {
        "in/a.txt": "new"
    }
    monkeypatch.chdir("in")
    assert pipeline.run("a.txt", db="../hands.duckdb").changes == {"in/a.txt": "unchanged"}


def test_a_source_outside_the_databases_folder_is_absolute():
    path = write("a.txt", EXAMPLE)
    make_database("deep/er.duckdb")
    assert list(pipeline.run(path, db="deep/er.duckdb").changes) == [path.resolve().as_posix()]


@needs_any_name
def test_a_path_is_never_a_pattern_or_sql():
    names = ["x[1].txt", "line=zz/a.txt", "it's; --.txt", "é *.txt"]
    write("x1.txt", DEALS)
    load(*(write(name, EXAMPLE) for name in names))
    assert (statuses(), totals()) == (dict.fromkeys(names, "loaded"), [6440] * 4 + [5905] * 4)


def test_a_run_says_which_earlier_options_it_undoes():
    load(write("a.txt", EXAMPLE), ties="file-order")
    notices = load("a.txt", rules="camel").notices
    assert notices == [
        "a.txt: changed from --ties file-order to --ties shared",
        "a.txt: dropped its results under camel-joker; to keep them, give that --rules each time",
    ]
    assert totals() == [6440]


def test_rules_replace_the_defaults_only_where_they_fit():
    load(write("a.txt", EXAMPLE), write("b.txt", DEALS), rules=["deuces-wild", "poker-ace-high"])
    used = [rules for (rules,) in ask("select distinct rules from categories order by rules")]
    assert used == ["camel", "camel-joker", "deuces-wild", "poker-ace-high"]
    with pytest.raises(UsageError, match="--rules omaha fits no file"):
        load("a.txt", "b.txt", rules="omaha")


def test_a_changed_rule_file_must_reload_every_file_that_uses_it():
    files = [write(name, DEALS) for name in ("a.txt", "b.txt")]
    load(*files, rules=write("wild.toml", WILD.format("2")))
    before = ask("from showdowns order by all")
    write("wild.toml", "# only a comment\n" + WILD.format("2"))
    assert load("a.txt", rules="wild.toml").changes == {"a.txt": "unchanged"}
    write("wild.toml", WILD.format("4"))
    with pytest.raises(PipelineError, match=r"wild has changed.*b\.txt"):
        load("a.txt", rules="wild.toml")
    assert ask("from showdowns order by all") == before
    assert set(load(*files, rules="wild.toml").changes.values()) == {"changed"}
    assert ask("from showdowns order by all") != before


def test_a_file_with_no_hands_is_a_notice_in_a_folder_and_an_error_when_named():
    write("in/a.txt", EXAMPLE)
    write("in/notes.txt", "Dear diary\n")
    summary = load("in")
    assert summary.ok
    assert summary.notices[0].startswith("in/notes.txt: passed over (no hands")
    assert load("in/notes.txt").errors[0].startswith("in/notes.txt: no hands")


def test_a_users_own_tables_and_views_survive_every_run():
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create table mine as select 7 as n")
    fill(write("in/a.txt", EXAMPLE))
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create view best as select max(winnings) + (select n from mine) from totals")
    write("in/a.txt", EXAMPLE.replace("765", "766"))
    load("in", full_refresh=True, prune=True)
    assert ask("from best") == [(6448,)]


def test_many_reloads_stay_within_three_times_the_first_size():
    text, sizes = dealt("camel", 250_000), []
    for bid in range(10):
        pipeline.run(write("a.txt", f"32T3K {bid}\n{text}"), rules="camel")
        sizes.append(sum(path.stat().st_size for path in Path().glob("hands.duckdb*")))
    assert ask("select count(*) from hands") == [(250_001,)]
    assert max(sizes) <= 3 * sizes[0]


def test_rules_that_do_not_fit_a_file_leave_it_unchanged():
    fill(write("a.txt", EXAMPLE), write("b.txt", DEALS))
    before = ask("from sources where source = 'a.txt'")
    assert load("a.txt", "b.txt", rules="deuces-wild").changes["a.txt"] == "unchanged"
    assert (ask("from sources where source = 'a.txt'"), totals()) == (before, [6440, 5905])


def test_pruning_the_last_file_is_no_error():
    fill(write("in/a.txt", EXAMPLE).parent)
    Path("in/a.txt").unlink()
    summary = load("in", prune=True)
    assert (summary.ok, summary.changes) == (True, {"in/a.txt": "pruned"})

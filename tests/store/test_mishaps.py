"""Real processes that are killed, interrupted, starved or locked out."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import pipeline
from tests.forked import Forked, paused_at
from tests.helpers import (
    COMMAND,
    DEALS,
    EXAMPLE,
    HUMBLE,
    ask,
    audit,
    dealt,
    fill,
    load,
    make_database,
    needs_links,
    needs_modes,
    needs_signals,
    set_up_once,
    start,
    write,
)


def contents():
    with pipeline.connect() as db:
        names = "sources", "hands", "totals", "standings"
        return [db.execute(f"from {name} order by all").fetchall() for name in names]


@set_up_once
def before():
    """The contents of a database whose files have since changed."""
    fill(write("in/a.txt", EXAMPLE), write("in/b.txt", DEALS))
    # More than a group of rows, which DuckDB writes to the file before the commit.
    write("in/a.txt", dealt("camel", 1000) * 130)
    write("in/b.txt", DEALS * 2)
    return contents()


def grow():
    """Enough for some rows to be written while the rest are still being read."""
    write("in/a.txt", dealt("camel", 50_000) * 20)


def assert_whole(before):
    assert contents() == before
    audit()
    write("in/a.txt", EXAMPLE * 2)
    summary = pipeline.run("in")
    assert summary.sources.select("status", "hands").rows() == [("loaded", 10), ("loaded", 12)]


@pytest.mark.parametrize(
    "statement", ["rank/seats", "load/insert_scorings", "rank/totals", "figures/fact_files"]
)
def test_a_kill_leaves_the_database_as_it_was(before, statement):
    process = paused_at(statement, "run", "in")
    process.kill()
    process.communicate()
    assert_whole(before)


def test_a_kill_during_the_commit_leaves_all_of_the_run_or_none(before):
    process = paused_at("figures/tied", "run", "in")
    print(file=process.stdin, flush=True)
    while process.poll() is None and not Path("hands.duckdb.wal").exists():
        time.sleep(0.001)
    process.kill()
    process.communicate()
    assert ask("select count(*) from hands") in ([(11,)], [(130_012,)])
    assert ask("select sum(hands) from sources") == ask("select count(*) from hands")
    assert pipeline.run("in").ok


def test_a_first_run_that_is_killed_leaves_a_database_that_the_next_can_use():
    process = paused_at("load/insert_scorings", "run", write("a.txt", EXAMPLE))
    process.kill()
    process.communicate()
    assert load("a.txt").changes == {"a.txt": "new"}


@needs_signals
@pytest.mark.parametrize("statement", ["load/insert", "rank/bids"])
def test_ctrl_c_exits_130_and_changes_nothing(before, statement):
    if statement.startswith("load/"):
        grow()
    process = paused_at(statement, "run", "in")
    process.stdin.write("\n")
    time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    said = "error: interrupted; nothing was stored\n"
    assert (process.communicate(), process.returncode) == (("", said), 130)
    assert_whole(before)


@needs_modes
def test_a_write_that_runs_out_of_space_changes_nothing(before):
    grow()
    room = Path("hands.duckdb").stat().st_size + 2**20
    process = Forked("run", "in", room=room)
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert err.startswith("error: cannot write hands.duckdb")
    assert "free some disk space" in err
    assert_whole(before)


def test_a_file_that_changes_while_it_is_read_is_refused(before):
    write("in/a.txt", dealt("camel", 50_000) * 32)  # so that the reader waits for the first insert
    process = paused_at("load/insert", "run", "in/a.txt")
    with open("in/a.txt", "r+") as file:
        file.write("AAAAA")
    _, err = process.communicate("\n")
    assert process.returncode == 1
    assert "in/a.txt: the file changed while it was being read" in err
    assert ask("select status, hands from sources where source = 'in/a.txt'") == [("stale", 5)]
    audit()
    assert pipeline.run("in").ok


def test_a_database_that_another_process_holds_gets_one_message(example, cli):
    process = paused_at("figures/fact_files", "run", "a.txt")
    results = [cli("run", "a.txt"), cli("query", "from totals"), cli("report")]
    process.communicate("\n")
    for status, out, err in results:
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert "in use by another process" in err
        assert f"(PID {process.pid})" in err or os.name == "nt"


@needs_modes
def test_an_unreadable_file_gets_one_message_and_the_others_load():
    write("in/a.txt", EXAMPLE)
    write("in/b.txt", EXAMPLE).chmod(0)
    make_database()
    done = subprocess.run([*HUMBLE, *COMMAND, "run", "in"], capture_output=True, text=True)
    assert done.returncode == 1
    assert (
        done.stderr == "error: in/b.txt: cannot read it: Permission denied; check its permissions\n"
    )
    assert "6440" in done.stdout


@needs_links
@pytest.mark.parametrize("path", ["in", "in/loop"])
def test_a_symlink_loop_gets_one_message(cli, path):
    write("in/a.txt", EXAMPLE)
    Path("in/loop").symlink_to("loop")
    make_database()
    status, _, err = cli("run", path)
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("error: in/loop: ")
    assert "symbolic link" in err


@pytest.mark.parametrize(
    "command",
    [
        ("query", "from range(1000000)", "--format=csv"),
        ("deal", "--rules=poker", "--count=999999", "--seed=1"),
    ],
)
def test_a_closed_pipe_is_a_quiet_exit(example, command):
    with start(*command) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_too_little_memory_is_said_plainly_and_changes_nothing(before, cli):
    grow()
    status, _, err = cli("run", "in", "--memory-limit", "2MB")
    assert (status, err) == (
        1,
        "error: out of memory, so nothing was loaded; raise --memory-limit\n",
    )
    assert_whole(before)


@needs_modes
@pytest.mark.parametrize("room", [0, 5000, 12288, 20_000, 300_000])
def test_a_full_disk_during_a_first_run_is_told_truly_and_blocks_no_later_run(room):
    process = Forked("run", write("a.txt", EXAMPLE), room=room)
    out, err = process.communicate()
    if process.returncode:
        assert out == ""
        assert err.startswith("error: cannot ")
        assert os.listdir() == ["a.txt"]
    else:
        assert ask("select count(*) from hands") == [(5,)]
    assert load("a.txt").ok


def test_a_header_that_was_cut_short_is_adopted(example):
    os.truncate("hands.duckdb", 4096)
    assert load("a.txt").changes == {"a.txt": "new"}


@pytest.mark.parametrize("arguments", [["empty"], ["a.txt", "--memory-limit=1KB"]])
def test_a_first_run_that_fails_leaves_no_database(cli, arguments):
    os.mkdir("empty")
    write("a.txt", EXAMPLE)
    assert (cli("run", *arguments).status, sorted(os.listdir())) == (1, ["a.txt", "empty"])


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file until it is closed")
def test_a_database_that_is_removed_during_a_run_is_not_called_stored():
    make_database()
    process = paused_at("figures/fact_files", "run", write("a.txt", EXAMPLE))
    os.remove("hands.duckdb")
    out, err = process.communicate("\n")
    assert process.returncode == 1
    assert out == ""
    assert "so nothing was stored" in err

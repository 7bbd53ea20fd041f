"""Whatever this process does, a database that it holds stays locked against real others."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

import pipeline
from pipeline import PipelineError
from pipeline.store import sql
from pipeline.store.connection import LOCKED
from tests.helpers import (
    COMMAND,
    DEALS,
    EXAMPLE,
    ask,
    audit,
    fill,
    make_database,
    needs_links,
    needs_sh,
    write,
)

WRITER = "import duckdb; duckdb.connect('hands.duckdb')"


def is_locked():
    done = subprocess.run([sys.executable, "-c", WRITER], capture_output=True, text=True)
    assert done.returncode == 0 or LOCKED.search(done.stderr)
    return done.returncode != 0


def every_way_to_touch_it(cli):
    """Each is refused or harmless. The links hide the database under other names."""
    for other in ("other.duckdb", "third.duckdb"):
        make_database(other)
    os.link("hands.duckdb", "in/hard.txt")
    Path("in/soft.csv").symlink_to("../hands.duckdb")
    for name in ("hands.duckdb", "in/hard.txt", "in/soft.csv"):
        for attempt in (
            lambda db: pipeline.connect(db).close(),
            lambda db: pipeline.run("in/a.txt", db),
            lambda db: pipeline.run(db, "other.duckdb"),
            lambda db: pipeline.run("in/a.txt", "other.duckdb", rules=db),
        ):
            with suppress(PipelineError):
                attempt(name)
    notices = pipeline.run("in", "third.duckdb").notices
    assert "and 1 other file: no hands: this is a DuckDB database" in "".join(notices)
    for command in (
        ["deal", "--rules=camel", "--count=1", "-o", "hands.duckdb"],
        ["query", "--db=third.duckdb", "--format=csv", "from totals", "-o", "in/hard.txt"],
        ["query", "--db=third.duckdb", "--file", "hands.duckdb"],
        ["check", "hands.duckdb", "--answer=1"],
        ["check", "in/a.txt", "--ranking", "hands.duckdb"],
    ):
        status, _, err = cli(*command)
        assert status > 0
        assert "DuckDB database" in err


@needs_links
@pytest.mark.parametrize(
    "hold",
    [
        pipeline.connect,
        lambda: duckdb.connect("hands.duckdb"),
        lambda: duckdb.connect("hands.duckdb", read_only=True),
    ],
    ids=["ours", "a user's writer", "a user's reader"],
)
def test_an_open_connection_keeps_its_lock(hold, cli):
    fill(write("in/a.txt", EXAMPLE))
    with hold():
        every_way_to_touch_it(cli)
        assert is_locked()
    assert not is_locked()


def test_a_users_reader_may_come_and_go_beside_ours(example):
    with pipeline.connect():
        duckdb.connect("hands.duckdb", read_only=True).close()
        assert is_locked()


@needs_links
def test_a_run_keeps_its_lock_whatever_another_thread_does(monkeypatch, cli):
    fill(write("in/a.txt", EXAMPLE))
    paused, resume, text = threading.Event(), threading.Event(), sql.text

    def pausing(name):
        if name == "figures/fact_files" and not paused.is_set():
            paused.set()
            resume.wait(120)
        return text(name)

    monkeypatch.setattr(sql, "text", pausing)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(pipeline.run, write("b.txt", DEALS))
        try:
            assert paused.wait(120)
            with pytest.raises(PipelineError, match="in use in this program, by a run"):
                pipeline.run("in")
            every_way_to_touch_it(cli)
            assert is_locked()
        finally:
            resume.set()
        assert running.result().ok
    assert ask("select source from sources order by 1") == [("b.txt",), ("in/a.txt",)]


@pytest.mark.parametrize("databases", [["hands.duckdb"] * 4, ["hands.duckdb", "2.db", "3.db"]])
def test_threads_that_run_at_once_each_store_their_file_or_are_told_why_not(databases):
    def attempt(number, db):
        try:
            return pipeline.run(write(f"{number}.txt", f"KK677 {number}"), db).ok
        except PipelineError as error:
            assert "in use in this program" in str(error)
            return False

    with ThreadPoolExecutor(4) as threads:
        stored = list(threads.map(attempt, range(4), databases))
    bids = sorted(bid for db in set(databases) for (bid,) in ask("select bid from hands", db))
    assert bids == [number for number, ok in enumerate(stored) if ok]
    assert len(bids) >= len(set(databases))
    audit()


def test_an_input_that_the_program_has_open_is_still_read():
    with write("a.txt", "KK677 28\n".ljust(4096)).open("rb"):
        assert fill("a.txt").ok


@needs_sh
def test_a_run_may_wait_its_turn_under_flock(example):
    assert subprocess.run(["flock", "hands.duckdb", *COMMAND, "run", "a.txt"]).returncode == 0


@pytest.mark.parametrize(
    ("cause", "said"),
    [
        (
            "The process cannot access the file because it is being used by another process.",
            "in use",
        ),
        ("Kein Zugriff.\n\nFile is already open in\nC:\\python.exe (PID 7)", r"\(PID 7\); close"),
        ("Access is denied.", "cannot open"),
    ],
)
def test_a_lock_is_known_by_the_words_that_windows_has_for_it(cause, said, monkeypatch):
    def refuse(*_, **__):
        raise duckdb.IOException(f'IO Error: Cannot open file "C:\\hands.duckdb": {cause}')

    monkeypatch.setattr(duckdb, "connect", refuse)
    with pytest.raises(PipelineError, match=said):
        pipeline.run(write("a.txt", EXAMPLE))

"""Ctrl-C and SIGTERM, sent to real processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

import pipeline
from tests.forked import Forked, paused_at
from tests.helpers import EXAMPLE, ask, make_database, needs_signals, write

ENDLESS = "select sum(a.range * b.range) from range(10000000) a, range(10000000) b"
SIGNAL_IN_COMMIT = """
import signal, duckdb
from pipeline.cli import main

commit = duckdb.DuckDBPyConnection.commit

def interrupted(db):
    signal.raise_signal(signal.SIGINT)
    commit(db)

duckdb.DuckDBPyConnection.commit = interrupted
main()
"""


@needs_signals
@pytest.mark.parametrize(
    ("number", "word"), [(signal.SIGINT, "interrupted"), (signal.SIGTERM, "terminated")]
)
@pytest.mark.parametrize(
    "command",
    [
        ("query", ENDLESS, "-o", "out.csv"),
        ("query", ENDLESS, "-o", "out.parquet"),
        ("deal", "--rules=poker", f"--count={10**12}", "--seed=1", "-o", "out.txt"),
    ],
)
def test_a_long_command_stops_and_leaves_no_draft(example, command, number, word):
    process = Forked(*command)
    while not list(Path().glob(".*.tmp")) and process.returncode is None:
        time.sleep(0.01)
    time.sleep(0.1)
    process.send_signal(number)
    assert process.communicate() == ("", f"error: {word}\n")
    assert (process.returncode, sorted(os.listdir())) == (128 + number, ["a.txt", "hands.duckdb"])


@needs_signals
def test_a_first_run_that_is_terminated_leaves_nothing():
    process = paused_at("figures/fact_files", "run", write("a.txt", EXAMPLE))
    process.send_signal(signal.SIGTERM)
    assert process.communicate() == ("", "error: terminated; nothing was stored\n")
    assert os.listdir() == ["a.txt"]


def test_ctrl_c_in_the_commit_says_that_the_run_was_stored():
    make_database()
    command = [sys.executable, "-c", SIGNAL_IN_COMMIT, "run", write("a.txt", EXAMPLE)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "error: interrupted, but the run was stored\n")
    assert ask("select count(*) from hands") == [(5,)]


def test_python_is_told_the_same(monkeypatch):
    make_database()
    commit = duckdb.DuckDBPyConnection.commit

    def interrupted(db):
        signal.raise_signal(signal.SIGINT)
        commit(db)

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "commit", interrupted)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's & ignores it
    try:
        with pytest.raises(KeyboardInterrupt, match="The run was stored"):
            pipeline.run(write("a.txt", EXAMPLE))
    finally:
        signal.signal(signal.SIGINT, handler)
    assert ask("select count(*) from hands") == [(5,)]

"""Work that other processes do gives what this one would, or a clear error if they die."""

import math
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from pathlib import Path

import duckdb
import psutil
import pytest

import pipeline
from pipeline import workers
from pipeline.store.definitions import public_names
from tests.helpers import (
    DATA,
    DEALS,
    EXAMPLE,
    ask,
    audit,
    comparable,
    fill,
    make_database,
    needs_signals,
    write,
)


def pid(_):
    return os.getpid()


def run_code(code):
    exec(code, {})


def started(count=2):
    """Workers that are up, as they would be some way into a long run."""
    pool, deadline = workers.Workers(count), time.monotonic() + 60
    while list(pool.map(pid, [0])) == [os.getpid()]:
        assert time.monotonic() < deadline
        list(pool.map(time.sleep, [0.05]))
    return pool


def test_results_come_in_order_and_few_tasks_are_taken_ahead():
    tasks = iter(range(100))
    with started() as pool:
        roots = pool.map(math.isqrt, tasks)
        assert next(roots) == 0
        assert next(tasks) < 10
        assert list(pool.map(math.factorial, range(50))) == list(map(math.factorial, range(50)))


def test_an_error_in_a_task_is_raised_here():
    with started(1) as pool, pytest.raises(ValueError, match="negative"):
        list(pool.map(math.factorial, [1, -1]))


def test_a_worker_that_dies_gives_an_error_and_nothing_is_stored(monkeypatch):
    fill(write("a.txt", EXAMPLE))
    pool = started(1)
    os.kill(*pool.map(pid, [0]), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
    monkeypatch.setattr("pipeline.store.load.Workers", lambda _: pool)
    with pytest.raises(pipeline.PipelineError, match=r"a worker process died.*nothing was stored"):
        pipeline.run(write("b.txt", DEALS))
    assert ask("select source from sources") == [("a.txt",)]


@pytest.mark.skipif(os.name == "nt", reason="a Windows pipe passes only whole messages")
def test_a_worker_that_dies_half_way_through_its_answer_holds_nothing_up():
    dying = f"""
import os, multiprocessing.connection as pipes
if os.getpid() != {os.getpid()}:
    pipes.Connection._send = lambda self, data: (os.write(self.fileno(), data[:9]), os._exit(1))
"""
    with started() as pool, pytest.raises(pipeline.PipelineError, match="a worker process died"):
        list(pool.map(run_code, [dying] * 3))


def script(text):
    """With no `if __name__ == "__main__"`, in a folder whose files would shadow Python's own."""
    for name in ("random", "signal", "pickle"):
        write(f"{name}.py", "print('shadowed'); raise SystemExit")
    command = [sys.executable, write("bin/script.py", text)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, start_new_session=True, **pipes)


@pytest.mark.parametrize("executable", ["missing", *filter(None, [shutil.which("false")])])
def test_workers_that_cannot_start_give_an_error(executable):
    process = script(f"""
import sys, time
from pipeline import workers
sys.executable, workers.PATIENCE = {executable!r}, 0
with workers.Workers(2) as pool:
    list(pool.map(time.sleep, [0.05] * 1000))
""")
    _, err = process.communicate(timeout=60)
    assert "PipelineError: a worker process died or could not start" in err


def test_a_daemon_has_no_workers_because_it_may_have_no_children():
    with multiprocessing.get_context("spawn").Pool(1) as daemons:
        assert daemons.apply(workers.spare_cores) == 0


def test_a_short_run_starts_no_process():
    make_database()
    process = script(
        """
import psutil, pipeline
pipeline.run("a.txt")
print(psutil.Process().children())
""".replace("a.txt", str(write("a.txt", EXAMPLE)))
    )
    assert process.communicate(timeout=60) == ("[]\n", "")


# The command, with workers busy and the database open, until there is a file `go`.
BUSY = """
import os, pathlib, signal, sys, time
from pipeline import steps, workers
from pipeline.cli import main

def load(*arguments, load=steps.load_hands):
    with workers.Workers(2) as pool:
        while list(pool.map(eval, ["__import__('os').getpid()"])) == [os.getpid()]:
            list(pool.map(time.sleep, [0.05]))
        next(pool.map(time.sleep, [0, 600, 600]))
        print("busy", flush=True)
        while not os.path.exists("go"):
            time.sleep(0.02)
    return load(*arguments)

sys.path.append(pathlib.Path("lib"))
steps.load_hands, sys.argv[1:] = load, ["run", "a.txt"]
signal.signal(signal.SIGHUP, signal.SIG_DFL)
main()
"""


@needs_signals
@pytest.mark.parametrize(
    ("send", "name", "said"),
    [
        ("kill", None, ""),
        ("kill", "SIGKILL", ""),
        ("kill", "SIGTERM", "error: terminated; nothing was stored\n"),
        ("killpg", "SIGINT", "error: interrupted; nothing was stored\n"),
        ("killpg", "SIGHUP", "error: hung up; nothing was stored\n"),
    ],
)
def test_workers_keep_off_the_database_and_nothing_outlasts_the_command(send, name, said):
    number = signal.Signals[name] if name else 0
    write("a.txt", EXAMPLE)
    make_database()
    process = script(BUSY)
    assert process.stdout.readline() == "busy\n"
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2
    assert not [file for child in children for file in child.open_files() if "duckdb" in file.path]
    with pytest.raises(duckdb.IOException, match="lock"):
        duckdb.connect("hands.duckdb")

    getattr(os, send)(process.pid, number)
    if not number:
        write("go", "")
    out, err = process.communicate(timeout=60)
    assert ("6440" in out) == (not number)
    assert "busy" not in out
    assert err == said
    deadline = time.monotonic() + 60
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_no_worker_or_task_outlasts_a_stop():
    with started(1) as pool:
        (worker,) = pool.map(pid, [0])
    assert not psutil.pid_exists(worker)
    with pytest.raises(CancelledError):
        list(pool.map(pid, [0]))


def stored(db):
    make_database(db)
    summary = pipeline.run("in", db, rules=["deuces-wild"], skip_bad_lines=True)
    with pipeline.connect(db) as connection:
        queries = [f"select columns(lambda c: c != 'loaded_at') from {n}" for n in public_names()]
        rows = [comparable(connection.execute(query).fetchall()) for query in queries]
    return summary.changes, summary.notices, summary.errors, rows


def test_a_run_stores_and_says_the_same_with_workers_as_without(monkeypatch):
    shutil.copytree(DATA, "in")
    write("in/bad.txt", EXAMPLE + "KK67 1\n")
    write("in/other.txt", "***** Hand History for Game 1 *****\nSeat 1: Ann (5)\n")
    write("in/large.txt", DEALS * 1000)
    write("in/long.txt", Path("in/histories/pokerstars.txt").read_bytes() * 5)
    monkeypatch.setattr("pipeline.store.load.spare_cores", lambda: 0)
    alone = stored("alone.duckdb")

    monkeypatch.setattr("pipeline.store.load.Workers", lambda _: started())
    # So that some files are read whole, and others in parts.
    monkeypatch.setattr("pipeline.reading.ahead.SMALL_BYTES", 50_000)
    monkeypatch.setattr("pipeline.histories.files.hands.BATCH_SIZE", 1)
    assert stored("hands.duckdb") == alone
    audit()


def test_a_small_file_that_unpacks_to_a_large_one_is_streamed(monkeypatch):
    monkeypatch.setattr("pipeline.reading.ahead.TASK_BYTES", 200)
    for name in "abc":
        write(f"in/{name}.txt", EXAMPLE)
    assert fill("in").totals["winnings"].to_list() == [6440, 5905] * 3

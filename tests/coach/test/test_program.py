import json
import os
import sys
import time
from pathlib import Path

import pytest

from pipeline.coach.test.program import Program
from pipeline.coach.test.trials import trials
from pipeline.rules import builtin
from tests.coach.test.test_mutants import CAMEL
from tests.helpers import ask, fill, needs_sh, write

PYTHON = sys.executable, "-S", "-E", "solve.py"


@pytest.fixture
def judged(cli):
    def run(source, *arguments, flags=()):
        write("solve.py", source)
        flags = "--rules=camel-joker", "--format=json", *flags
        status, out, _ = cli("test", *flags, "--", *PYTHON, *arguments)
        found = json.loads(out)
        assert status == (not found["passed"])
        return found

    return run


def test_a_right_program_passes_by_path_or_on_stdin(judged):
    source = (
        CAMEL + "import sys\nprint('Total:', solve(open((sys.argv + [0])[1]).read()), 'in 3 ms')"
    )
    assert judged(source, "{}", flags=["--pick=1"])["passed"]
    found = judged(source)
    assert found["got"] == 3
    assert "--pick 1" in found["why"]
    assert os.listdir() == ["solve.py"]


@pytest.mark.parametrize(
    ("source", "failure", "words"),
    [
        ("raise KeyError('J')", "crash", "KeyError: 'J'"),
        ("print('32T3K 0.25')", "no number", "no number"),
        ("while True: print('x' * 9999)", "endless output", "16 MiB"),
    ],
)
def test_a_program_with_no_answer_is_reported_as_such(judged, source, failure, words):
    found = judged(source)
    assert found["failure"] == failure
    assert words in found["why"]
    assert found["runs"] <= 3


@needs_sh
def test_a_hang_ends_the_program_and_its_children():
    reply = Program(["sh", "-c", "sleep 600 & echo $! > pid; wait"], timeout=1).ask("")
    assert reply.failure == "hang"
    status = Path("/proc", Path("pid").read_text().strip(), "stat")
    for _ in range(500):
        if not status.exists() or ") Z" in status.read_text():
            return
        time.sleep(0.01)
    pytest.fail("the child lives on")


@pytest.mark.parametrize(
    "text", ["Part 1: 6,440.", "6440.0", "\x1b[1m6440n\x1b[0m", "6440 in 0.5s"]
)
def test_the_answer_is_the_last_whole_number(text):
    assert (
        Program([sys.executable, "-S", "-c", "print(open(0).read())"], 60).ask(text).answer == 6440
    )


def test_a_command_that_cannot_run_is_a_usage_error(cli):
    status, _, err = cli("test", "--rules=camel", "--", "python solve.py")
    assert status == 2
    assert "word by word" in err


@pytest.mark.parametrize("name", ["poker-joker", "holdem", "omaha-hi-lo", "razz", "badugi"])
def test_the_files_are_valid_and_a_run_gives_their_answers(name):
    every = list(trials(builtin(name), 1))
    for at, trial in enumerate(every):
        write(f"in/{at:02}.txt", trial.text())
    assert fill("in", rules=name).ok
    wins = """select count(*) filter (share = 1 and seat = 1) from showdowns
        group by source order by source"""
    answers = [trial.answer() for trial in every]
    assert ask(wins) == [(answer,) for answer in answers]
    assert len(every) < 48
    assert all(n in (0, len(trial.cards)) for n, trial in zip(answers, every, strict=True))

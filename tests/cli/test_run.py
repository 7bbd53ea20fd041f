import contextlib
import json
import os

import pytest

import pipeline
from tests.helpers import (
    DEALS,
    EXAMPLE,
    dealt,
    make_database,
    needs_any_name,
    needs_devices,
    start,
    write,
)


def test_json_holds_the_rows_of_this_runs_files(cli):
    make_database()
    cli("run", write("earlier.txt", EXAMPLE))
    bid = 10**18 - 1
    files = write("a.txt", f"22222 {bid}\n23456 {bid}"), write("b.txt", DEALS)
    status, out, _ = cli("run", *files, "--format=json")
    found = json.loads(out)
    assert (status, list(found)) == (0, ["sources", "totals", "standings"])
    assert [row["source"] for row in found["sources"]] == ["a.txt", "b.txt"]
    assert [row["winnings"] for row in found["totals"]] == [3 * bid] * 2
    assert [row["wins"] for row in found["standings"]] == [1, 1]


def test_a_bad_line_goes_to_stderr_and_the_other_answers_are_printed(cli):
    make_database()
    write("in/bad.txt", EXAMPLE + "KK67 1\n")
    write("in/good.txt", EXAMPLE)
    status, out, err = cli("run", "in")
    assert (status, err) == (1, "error: in/bad.txt:6: 'KK67' has 4 cards, expected 5\n")
    assert out.count("6440") == 1
    assert out.endswith("2 files: 1 new, 1 refused\n")


def test_a_partial_result_is_marked_beside_each_number(cli):
    make_database()
    status, out, _ = cli("run", write("a.txt", EXAMPLE + "KK67 1\n"), "--skip-bad-lines")
    assert status == 0
    assert "6440  partial" in out
    assert "5905  partial" in out


def test_identical_hands_get_a_notice_unless_quiet(cli):
    make_database()
    path = write("a.txt", EXAMPLE * 2)
    assert "--ties file-order" in cli("run", path).err
    assert cli("run", path, "--quiet").err == ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["empty"], 1, "no hands were found"),
        (["nowhere"], 2, "no such file or folder"),
        (["a.txt", "--rules=camle"], 2, "did you mean camel"),
        (["a.txt", "--memory-limit=lots"], 2, "a size like 1GB"),
        (["a.txt", "--ties=none"], 2, "file-order"),
    ],
)
def test_faults_have_their_exit_status(cli, arguments, status, message):
    os.mkdir("empty")
    write("a.txt", EXAMPLE)
    result = cli("run", *arguments)
    assert result.status == status
    assert message in result.err


def test_the_environment_may_name_the_database(cli, monkeypatch):
    monkeypatch.setenv("PIPELINE_DB", "mine.duckdb")
    cli("run", write("a.txt", EXAMPLE))
    assert sorted(os.listdir()) == ["a.txt", "mine.duckdb"]


@needs_any_name
def test_names_from_files_reach_the_terminal_as_text(cli):
    make_database()
    out = cli("run", write("a[red]\x1b.txt", f"\x1b[2JAnn: {DEALS[:14]} Bob: {DEALS[15:30]}")).out
    assert "\x1b" not in out
    assert "a[red]\\x1b.txt" in out
    assert "\\x1b[2JAnn" in out


def test_the_parts_of_the_puzzle_are_named(cli):
    make_database()
    rows = [line.split() for line in cli("run", write("a.txt", EXAMPLE)).out.splitlines()]
    assert ["camel", "(part", "1)", "6440"] in rows
    assert ["camel-joker", "(part", "2)", "5905"] in rows


def test_every_answer_is_shown_whole_and_before_the_refused_files(cli):
    paths = sorted(f"in/{number}/{'long' * 30}.txt" for number in range(60))
    bid = 10**18 - 1
    for number, path in enumerate(paths):
        write(path, f"KK677 {bid}\n")
        write(f"in/0-{number:02}.txt", EXAMPLE + "KK67 1\n")
    make_database()
    lines = cli("run", "in").out.splitlines()
    assert lines[1:61] == [f"{path}  part 1: {bid}, part 2: {bid}" for path in paths]
    assert lines[62:72] == [f"in/0-{number:02}.txt  refused" for number in range(10)]
    assert lines[72] == 'And 50 more; see pipeline query "from sources"'


def test_of_too_many_answers_the_new_ones_are_shown(cli, monkeypatch):
    monkeypatch.setattr("pipeline.report.terminal.ANSWERS_SHOWN", 12)
    for number in range(20):
        write(f"in/{number}.txt", EXAMPLE)
    make_database()
    cli("run", "in", "--skip-bad-lines")
    write("in/z.txt", EXAMPLE + "KK67 1\n")
    out = cli("run", "in", "--skip-bad-lines").out
    assert "in/z.txt  part 1: 6440, part 2: 5905  partial\nShowing 12 of 21 files." in out
    assert 'pipeline query "from totals"' in out


def test_the_python_api_prints_nothing(capfd):
    summary = pipeline.run([write("a.txt", EXAMPLE * 2), write("b.txt", "KK67 1")])
    assert (summary.ok, len(summary["totals"]), capfd.readouterr()) == (False, 2, ("", ""))


def in_a_terminal(*arguments, **environment):
    make_database()
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    with (
        start(*arguments, stdout=theirs, stderr=theirs, env=environment),
        open(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # the other end has closed
            while more := screen.read(4096):
                shown += more
    return shown.decode()


@needs_devices
def test_a_terminal_gets_colour_unless_no_color_is_set():
    path = write("a.txt", EXAMPLE)
    assert "\x1b[1ma.txt" in in_a_terminal("run", path)
    assert "\x1b" not in in_a_terminal("run", path, NO_COLOR="1")


@needs_devices
def test_a_long_run_in_a_terminal_shows_progress_unless_quiet():
    path = write("a.txt", dealt("poker", 1000) + f"# {'x' * 9999}\n" * 2200)
    assert "Reading" in in_a_terminal("run", path)
    assert "Reading" not in in_a_terminal("run", path, "--quiet")

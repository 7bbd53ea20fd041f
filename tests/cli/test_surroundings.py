"""In odd surroundings a command works, or says truly why it cannot."""

import os
from pathlib import Path

import pytest

from tests.helpers import EXAMPLE, ask, make_database, needs_any_name, needs_devices, start, write

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_a_damaged_database_is_not_called_in_use(cli):
    write("a.txt", EXAMPLE)
    make_database("lock/h.duckdb")
    with open("lock/h.duckdb", "r+b") as file:
        file.seek(4096)
        file.write(b"x" * 8192)
    status, _, err = cli("run", "a.txt", "--db", "lock/h.duckdb")
    assert status == 1
    assert "cannot open" in err
    assert "in use" not in err


@pytest.mark.parametrize("text", ["is not a table", "read-only mode", "PipelineError: x"])
def test_an_error_is_not_judged_by_the_text_that_it_quotes(example, cli, text):
    assert cli("query", f"select '{text}'::int").err.startswith("error: Conversion Error")


@needs_any_name
@pytest.mark.parametrize(("folder", "message"), [("why?", "holds a ?"), ("caf\udce9", "are UTF-8")])
def test_a_folder_that_duckdb_cannot_use_may_still_hold_the_input(
    cli, monkeypatch, folder, message
):
    write(f"{folder}/a.txt", EXAMPLE)
    monkeypatch.chdir(folder)
    status, _, err = cli("run", "a.txt")
    assert status == 1
    assert message in err
    assert os.listdir() == ["a.txt"]
    make_database("../h.duckdb")
    for db in ("../h.duckdb", ":memory:"):
        assert "6440" in cli("run", "a.txt", "--db", db).out
    assert cli("query", "from totals", "--db=../h.duckdb", "-o", "out.parquet").status == 0
    assert cli("query", "select hand_category('KK677', 'camel')").out.endswith("two pair\n")


@needs_devices
@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_is_no_fault(closed):
    make_database()
    process = start("run", write("a.txt", EXAMPLE * 2), preexec_fn=lambda: os.close(closed))
    process.communicate()
    assert (process.returncode, ask("select count(*) from hands")) == (0, [(10,)])


def test_a_memory_limit_too_large_to_count_is_a_usage_error(cli):
    status, _, err = cli("run", write("a.txt", EXAMPLE), "--memory-limit", f"{10**30}TB")
    assert status == 2
    assert "is too large" in err
    assert not Path("hands.duckdb").exists()


def test_the_c_locale_reads_arguments_as_utf_8():
    def output(*arguments):
        return start(*arguments, env=os.environ | C_LOCALE, encoding="utf-8").communicate()[0]

    assert "é.txt" in output("run", write("é.txt", EXAMPLE), "--db=é.duckdb")
    query = "select count(*) as ü from hands where source = 'é.txt'"
    assert output("query", query, "--format=csv", "--db=é.duckdb") == "ü\n5\n"
    assert "royal flush" in output("explain", "A♠ K♠ Q♠ J♠ T♠")

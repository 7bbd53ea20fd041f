"""A command writes nothing but its -o, and that never destroys a database or an input."""

import os
from pathlib import Path

import pytest

from tests.helpers import EXAMPLE, fill, needs_devices, needs_links, set_up_once, start, write

# Python spells a name that is not UTF-8 so. Windows has no such names.
RAW_NAME = "é.txt" if os.name == "nt" else "\udce9.txt"


@set_up_once
def loaded():
    fill(write("a.txt", EXAMPLE), write(RAW_NAME, "KK677 1"))


@pytest.fixture(autouse=True)
def at_home(loaded, monkeypatch):
    monkeypatch.setenv("HOME", os.getcwd())


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "query",
    [
        "set log_query_path = 'hands.duckdb'; select 1",
        "set enable_profiling = json; set profiling_output = 'a.txt'; select 1",
        "pragma profile_output = 'a.txt'",
        "call enable_profiling(format = 'json', save_location = 'p.json'); select 1",
        "from enable_logging(storage = 'file', storage_path = 'logs'); select 1",
        "set temp_directory = 'elsewhere'",
        "reset lock_configuration",
        "prepare p as copy totals to 'a.txt'; execute p",
        "with c as (copy (select 1) to 'a.txt') select 1",
        "explain analyze /* é */ COPY totals (rules) TO 'a.txt'",
        "export database 'dump'",
        "attach 'new.duckdb' (read_write)",
        "attach 'new.duckdb' (read_only false)",
        "create persistent secret (type http)",
        "create secret in local_file (type http)",
    ],
)
def test_a_query_that_would_write_a_file_is_refused(cli, query):
    before = files()
    status, _, err = cli("query", query)
    assert status == 1
    assert err.startswith("error: a query can")
    assert files() == before


@pytest.mark.parametrize(
    "query",
    [
        "set threads = 1; set memory_limit = '1GB'; set TimeZone = 'UTC'; select 5",
        "set variable n to 5; select getvariable('n')",
        "select count(*) from read_csv('a.txt', header = false)",
        "select copy from (select '5' as copy) where copy similar to '5' -- copy it to a file",
        "create temp table t as select 5 as n; prepare p as from t; execute p",
        'select 1 as copy, 2 as "to"; select 5',
        "explain analyze select 'copy t to x'; select 5",
    ],
)
def test_a_query_may_still_read_files_and_change_harmless_settings(cli, query):
    status, out, err = cli("query", query, "--format=csv")
    assert (status, err, out.split()[-1]) == (0, "", "5")


@needs_links
@pytest.mark.parametrize(
    "output", ["hands.duckdb", "hands.duckdb.wal", "hands.duckdb.tmp", "a.txt", RAW_NAME, "link"]
)
@pytest.mark.parametrize("command", [("query", "from totals", "--format=csv"), ("report",)])
def test_an_output_never_replaces_the_database_or_an_input(cli, command, output):
    Path("link").symlink_to("hands.duckdb.wal")
    before = files()
    assert (cli(*command, "-o", output).status, files()) == (2, before)


@needs_devices
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_an_output_that_names_a_descriptor_adds_to_its_file(stream):
    with write("log", "earlier\n").open("a") as log:
        command = "query", "select 7 as n", "--format=csv", "-o", f"/dev/{stream}"
        start(*command, **{stream: log}).communicate()
    assert Path("log").read_text() == "earlier\nn\n7\n"

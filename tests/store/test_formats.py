"""A database of each released format, made by that release, reads the same for ever."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import pipeline
from tests.helpers import EXAMPLE, ask, audit, load, write

FIXTURES = sorted(path for path in (Path(__file__).parent / "formats").glob("[0-9]*"))


@pytest.fixture(params=FIXTURES, ids=lambda path: f"format {path.name}")
def released(request):
    """Unpacks the database, without the files that were loaded into it."""
    write("hands.duckdb", gzip.decompress((request.param / "hands.duckdb.gz").read_bytes()))
    return request.param


def assert_reads_as_released(fixture, but_for="no file"):
    """A later release may add columns, after the old ones."""
    with pipeline.connect() as db:
        for line in (fixture / "relations.jsonl").read_text().splitlines():
            name, columns, rows = json.loads(line).values()
            result = db.sql(f"from {name}")
            found = list(zip(result.columns, map(str, result.types), strict=True))
            assert found[: len(columns)] == list(columns.items())
            old = result.project(", ".join(columns)).order("all").fetchall()
            kept = [row for row in old if but_for not in row]
            assert json.loads(json.dumps(kept, default=str)) == rows, name


def test_it_reads_the_same_and_reading_leaves_it_untouched(released, cli):
    before = Path("hands.duckdb").read_bytes()
    assert_reads_as_released(released)
    audit()
    assert cli("report").status == 0
    assert "6440" in cli("query", "from totals").out
    assert Path("hands.duckdb").read_bytes() == before


def test_it_reads_the_same_after_a_run_of_another_file(released):
    load(write("new.txt", "KK67 1\n" + EXAMPLE))
    assert_reads_as_released(released, but_for="new.txt")


def test_its_files_give_the_same_results_when_loaded_again(released):
    shutil.copytree(released / "files", ".", dirs_exist_ok=True)
    queries = [f"from {name} order by all" for name in ("totals", "standings", "rankings")]
    before = [ask(query) for query in queries]
    load("in", full_refresh=True)
    load("stud.txt", rules="stud.toml", full_refresh=True)
    load("file-order.txt", ties="file-order", full_refresh=True)
    assert [ask(query) for query in queries] == before


def test_its_own_rule_sets_still_serve_the_functions(released):
    assert ask("select hand_category('2c 2d 9h', 'stud')") == [("pair",)]

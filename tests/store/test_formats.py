"""A database of each released format, made by that release, reads the same for ever."""

import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

import pipeline
from pipeline.store import schema
from tests.helpers import COMMAND, EXAMPLE, HUMBLE, ask, load, paused_at, write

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


def test_it_is_read_where_nothing_may_be_written(released):
    Path("hands.duckdb").chmod(0o444)
    Path().chmod(0o555)
    done = subprocess.run([*HUMBLE, *COMMAND, "report", "-o", "-"], capture_output=True, text=True)
    assert (done.stderr, "6440" in done.stdout) == ("", True)


def test_the_report_is_the_same_before_and_after_a_migration(released, cli):
    before = cli("report", "-o", "-").out
    os.mkdir("empty")
    pipeline.run("empty")
    assert ask("from _pipeline.format") == [(schema.FORMAT_VERSION,)]
    assert cli("report", "-o", "-").out == before


def test_a_migration_leaves_just_what_a_new_database_has(released):
    def private(db):
        query = """
            select table_name, column_name, data_type from duckdb_columns()
            where schema_name = '_pipeline'
            union all
            select function_name, '', macro_definition from duckdb_functions()
            where schema_name = '_pipeline'
            union all
            select view_name, comment, sql from duckdb_views() where view_name in $1
            order by all
        """
        pipeline.run(write("new.txt", EXAMPLE), db)
        with pipeline.connect(db) as connection:
            return connection.execute(query, [list(schema.FIRST_VIEWS)]).fetchall()

    assert private("hands.duckdb") == private("new.duckdb")


@pytest.mark.parametrize("statement", ["schema/tables", "store/set_version", "summary/totals"])
def test_a_migration_that_is_killed_leaves_the_database_as_it_was(released, statement):
    process = paused_at(statement, "run", write("new.txt", EXAMPLE))
    process.kill()
    process.communicate()
    assert ask("from _pipeline.format") == [(int(released.name),)]
    assert_reads_as_released(released)
    load(write("new.txt", "KK67 1\n"))
    assert_reads_as_released(released, but_for="new.txt")


def test_two_connections_read_it_at_once(released):
    with pipeline.connect() as first, pipeline.connect() as second:
        assert first.sql("from showdowns order by all").fetchall() == (
            second.sql("from showdowns order by all").fetchall()
        )


def test_a_users_view_in_place_of_ours_is_kept_under_another_name(released):
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create or replace view categories as select 7")
    notices = load(write("new.txt", EXAMPLE)).notices
    assert "hands.duckdb: your own view categories is now categories_before_upgrade" in notices
    assert ask("from categories_before_upgrade") == [(7,)]

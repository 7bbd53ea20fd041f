"""A database of each released format, made by that release, reads the same for ever."""

import gzip
import json
import os
import shutil
import subprocess
from glob import glob
from pathlib import Path

import duckdb
import pytest

import pipeline
from pipeline.store.definitions import FORMAT_VERSION, public_names
from tests.forked import paused_at
from tests.helpers import (
    COMMAND,
    EXAMPLE,
    HUMBLE,
    ask,
    comparable,
    load,
    make_database,
    needs_modes,
    write,
)

FIXTURES = sorted(path for path in (Path(__file__).parent / "formats").glob("[0-9]*"))
USERS = {"leaderboard", "plays"}  # each is a table of the user's in one fixture
# These have been corrected since release 3, as CHANGELOG.md says.
CORRECTED = {
    *("leaderboard.vpip", "leaderboard.pfr", "leaderboard.net", "leaderboard.expected_net"),
    *("plays.effective_bb", "plays.won_after_flop", "plays.won_at_showdown"),
    *("tournaments.prize", "tournaments.net"),
    *("stats.won_after_flop", "stats.won_at_showdown"),
}


@pytest.fixture(params=FIXTURES, ids=lambda path: f"format {path.name}")
def released(request):
    """Unpacks the database, without the files that were loaded into it."""
    write("hands.duckdb", gzip.decompress((request.param / "hands.duckdb.gz").read_bytes()))
    return request.param


def read(fixture, more=(), columns="*"):
    """Every relation of the fixture, and any more, with its columns and rows."""
    lines = (fixture / "relations.jsonl").read_text().splitlines()
    found = {}
    with pipeline.connect() as db:
        for name in {*more, *(json.loads(line)["relation"] for line in lines)}:
            result = db.execute(f"select {columns} from {name}")
            types = [(column[0], str(column[1])) for column in result.description]
            found[name] = types, comparable(result.fetchall())
    return found


def with_todays_rules(row):
    """Before format 4, the user has a rule set named stud, for stud.txt. An upgrade renames it."""
    is_played = row.get("site") or row.get("currency")
    is_users = row["source"] == "stud.txt" if "source" in row else not is_played
    names = {"stud": "my-stud" if is_users else "stud", "stud (built-in)": "stud"}
    return list((row | {"rules": names.get(row["rules"], row["rules"])}).values())


def assert_as_released(found, fixture, but_for="no file"):
    """A later release may add columns, after the old ones."""
    for line in (fixture / "relations.jsonl").read_text().splitlines():
        name, columns, rows = json.loads(line).values()
        assert found[name][0][: len(columns)] == list(columns.items())
        is_old = int(fixture.name) < 4
        if "rules" in columns and is_old:
            rows = [with_todays_rules(dict(zip(columns, row, strict=True))) for row in rows]
        changed = CORRECTED if is_old else ()
        kept = [at for at, column in enumerate(columns) if f"{name}.{column}" not in changed]
        now = [[row[at] for at in kept] for row in found[name][1] if but_for not in row]
        then = [[row[at] for at in kept] for row in rows]
        assert comparable(now) == comparable(then), name


def test_it_reads_as_released_and_the_same_after_a_migration(released, cli):
    stored = Path("hands.duckdb").read_bytes()
    with pipeline.connect():  # Readers do not keep each other out.
        before, report = read(released, public_names()), cli("report", "-o", "-")
        assert report.status == 0
        assert "6440" in cli("query", "from totals").out
    assert_as_released(before, released)
    assert Path("hands.duckdb").read_bytes() == stored

    os.mkdir("empty")
    load("empty")
    assert ask("select version from _pipeline.format") == [(FORMAT_VERSION,)]
    after = read(released, public_names())
    # A run reads the stored texts again, and they show the bounty that a winner kept.
    if ask("from tournaments where tournament = '7001'"):
        assert ask("select prize from tournaments where tournament = '7001'") == [(15,)]
        del before["tournaments"], after["tournaments"]
    else:
        assert cli("report", "-o", "-").out == report.out
    assert after == before


@pytest.mark.parametrize("released", FIXTURES[: FORMAT_VERSION - 1], indirect=True)
def test_a_migration_that_is_killed_leaves_the_database_as_it_was(released):
    stored = Path("hands.duckdb").read_bytes()
    for statement in ("facts/hands", "store/set_stamp", "figures/fact_files"):
        process = paused_at(statement, "run", write("new.txt", EXAMPLE))
        process.kill()
        process.communicate()
        with duckdb.connect("hands.duckdb", read_only=True) as db:
            assert db.sql("from _pipeline.format").fetchall() == [(int(released.name),)]
        assert Path("hands.duckdb").read_bytes() == stored
    assert_as_released(read(released), released)
    load(write("new.txt", "KK67 2\n" + EXAMPLE))
    assert_as_released(read(released), released, but_for="new.txt")


def test_its_files_give_the_same_results_when_loaded_again(released):
    shutil.copytree(released / "files", ".", dirs_exist_ok=True)
    names = ("totals", "standings", "rankings", "player_hands", "actions", "pots")
    # Release 2 shifted the positions where a blind was all in for the ante.
    columns = "columns(lambda name: name != 'position')"
    before = read(released, columns=columns)
    pipeline.run(["in", *glob("played")], full_refresh=True)
    pipeline.run("stud.txt", rules="stud.toml", full_refresh=True)
    load("file-order.txt", ties="file-order", full_refresh=True)
    after = read(released, columns=columns)
    for name in names if released.name != "1" else names[:3]:  # format 1 kept no betting
        assert after[name] == before[name], name


def test_an_upgrade_says_to_load_histories_again_only_if_they_lack_facts(released):
    notices = pipeline.run(write("new.txt", EXAMPLE)).notices
    assert any("load their files again" in notice for notice in notices) == (released.name == "2")


@pytest.mark.parametrize("released", FIXTURES[:3], indirect=True)
def test_a_users_rule_set_with_a_built_ins_name_is_renamed_and_its_file_follows(released, cli):
    shutil.copytree(released / "files", ".", dirs_exist_ok=True)
    assert "stud is now called my-stud" in cli("query", "select 1").err
    assert "stud is now called my-stud" in cli("run", write("new.txt", EXAMPLE)).err
    status, out, err = cli("run", "stud.txt", "--rules=stud.toml")
    assert status == 0
    assert "my-stud" in out
    assert "stud" not in err


@pytest.mark.parametrize("released", FIXTURES[:1], indirect=True)
def test_two_connections_read_it_at_once_and_its_own_rule_sets_serve_the_functions(released):
    query = "select hand_category('2c 2d 9h', 'my-stud'), count(*), sum(place) from showdowns"
    with pipeline.connect() as first, pipeline.connect() as second:
        found = first.sql(query).fetchall()
        assert (found[0][0], second.sql(query).fetchall()) == ("pair", found)


@needs_modes
@pytest.mark.parametrize("released", FIXTURES[:1], indirect=True)
def test_it_is_read_where_nothing_may_be_written(released):
    Path("hands.duckdb").chmod(0o444)
    Path().chmod(0o555)
    done = subprocess.run([*HUMBLE, *COMMAND, "report", "-o", "-"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "6440" in done.stdout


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
            return connection.execute(query, [sorted(set(public_names()) - USERS)]).fetchall()

    make_database("new.duckdb")
    assert private("hands.duckdb") == private("new.duckdb")


@pytest.mark.parametrize("released", FIXTURES[:1], indirect=True)
def test_a_users_view_in_place_of_ours_keeps_its_name(released, cli):
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create or replace view totals as select 7")
    with pipeline.connect() as db:
        assert db.execute("from totals").fetchall() == [(7,)]
        assert "6440" in cli("report", "-o", "-").out
    summary = pipeline.run(write("new.txt", EXAMPLE))
    assert any("has its own totals" in notice for notice in summary.notices)
    assert (ask("from totals"), summary.totals["winnings"].to_list()) == ([(7,)], [6440, 5905])

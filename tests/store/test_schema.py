"""The database file: whose it is, which format it has, and who can open it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import pipeline
from pipeline import PipelineError
from tests.helpers import DATA, EXAMPLE, ROOT, ask, comparable, load, write

FLAGS = """vpip pfr limp open_raise steal fold_to_steal three_bet four_bet squeeze
    fold_to_three_bet cbet cbet_turn cbet_river fold_to_cbet donk check_raise saw_flop showdown
    went_to_showdown won_after_flop won_at_showdown"""
COLUMNS = {
    "sources": "source status hands rejected skipped sha256 loaded_at",
    "hands": "source line seat player cards board bid extra",
    "rankings": "source rules line cards bid category strength rank winnings type_key card_key",
    "camel_cards": "source line cards bid category rank winnings joker_category joker_rank "
    "joker_winnings",
    "spots": "site kind rules player street position facing depth action chances rate "
    "pool_chances pool_rate z",
    "settlements": "site session payer payee amount",
    "totals": "source rules hands winnings ties status",
    "showdowns": "source rules line seat player cards board category best_cards strength "
    "place share low_cards low_place type_key card_key",
    "standings": "source rules player deals wins splits losses status",
    "categories": "rules category level",
    "rejects": "source line text reason",
    "histories": "source line site hand_id played_at rules table_name tournament currency "
    "big_blind players board pot rake verdict",
    "player_hands": "source line player position hero stack cards starting_hand vpip pfr paid won "
    "net expected_net",
    "actions": "source line step street player action amount all_in",
    "pots": "source line pot run half player amount",
    "omissions": "source line reason",
    "plays": "source line site hand_id played_at session kind tournament rules betting currency "
    "big_blind players player screen_name player_id anonymous hero position cards starting_hand "
    f"board flop_holding effective_bb net net_bb expected_net rake_paid {FLAGS}",
    "decisions": "source line step street rules big_blind player hero position action amount "
    "raise_to pot to_call stack raises callers opponents aggressor in_position cards board "
    "category holding flush_draw straight_draw facing pot_type opener depth_bb shove",
    "stats": "site kind currency rules betting player hero hands net expected_net rake_paid "
    f"bb_per_100 margin aggression {FLAGS} expected_bb_per_100",
    "sessions": "site session kind currency player ended_at hero hands net ledger_net money",
    "tournaments": "site tournament name player started_at currency entries buy_in entrants "
    "place prize net hands bounties in_the_money format knockout",
    "fairness": "source site test cards p_value",
    "leaderboard": "site currency rules player deals wins splits losses net expected_net "
    "bb_per_100 vpip pfr",
}
NUMBERS = """hands rejected skipped line seat bid strength rank place deals wins splits losses level
    low_place players step run pots.pot fairness.cards raises callers opponents
    camel_cards.winnings joker_rank joker_winnings chances pool_chances"""
MONEY = "big_blind pot rake stack paid won net expected_net amount rake_paid raise_to to_call"
TYPES = dict.fromkeys(NUMBERS.split(), "BIGINT") | {
    "winnings": "DECIMAL(38,0)",
    "share": "DOUBLE",
    "type_key": "BIGINT",
    "card_key": "BIGINT[]",
    **dict.fromkeys(["ended_at", "started_at"], "TIMESTAMP"),
    **dict.fromkeys(["entries", "entrants"], "BIGINT"),
    **dict.fromkeys(["buy_in", "prize", "bounties", "money"], "DECIMAL(18,4)"),
    **dict.fromkeys(["sessions.net", "ledger_net"], "DECIMAL(38,4)"),
    **dict.fromkeys(["loaded_at", "played_at", "session"], "TIMESTAMP"),
    **dict.fromkeys(MONEY.split(), "DECIMAL(18,4)"),
    **dict.fromkeys(["hero", "all_in", "anonymous", "in_position", "flush_draw"], "BOOLEAN"),
    **dict.fromkeys([*FLAGS.split(), "shove", "in_the_money", "knockout"], "BOOLEAN"),
    **dict.fromkeys(["depth_bb", "expected_bb_per_100", "rate", "pool_rate", "z"], "DOUBLE"),
    **dict.fromkeys([f"stats.{flag}" for flag in FLAGS.split()], "DOUBLE"),
    **dict.fromkeys(["effective_bb", "net_bb", "margin", "aggression"], "DOUBLE"),
    **dict.fromkeys(["stats.net", "stats.expected_net", "stats.rake_paid"], "DECIMAL(38,4)"),
    **dict.fromkeys(["p_value", "bb_per_100", "leaderboard.vpip", "leaderboard.pfr"], "DOUBLE"),
    **dict.fromkeys(["leaderboard.net", "leaderboard.expected_net"], "DECIMAL(38,4)"),
}
STOCK_CLIENT = """
import json, sys, duckdb
with duckdb.connect("hands.duckdb", read_only=True) as db:
    rows = [db.sql(query).fetchall() for query in sys.argv[1:]]
print(json.dumps([duckdb.__version__, rows], default=str))
"""


def test_the_public_relations_have_the_promised_columns_types_and_comments(example):
    ours = "where schema_name = 'main' and not internal and comment != ''"
    assert sorted(ask(f"select view_name from duckdb_views() {ours}")) == sorted(zip(COLUMNS))
    columns = ask(
        f"select table_name, column_name, data_type from duckdb_columns() {ours} "
        "order by table_name, column_index"
    )
    assert columns == [
        (relation, column, TYPES.get(f"{relation}.{column}", TYPES.get(column, "VARCHAR")))
        for relation in sorted(COLUMNS)
        for column in COLUMNS[relation].split()
    ]


def test_stock_duckdb_1_4_reads_every_relation_as_we_do():
    stock = ROOT / ".venv/stock-duckdb"
    if not stock.is_dir() or os.name == "nt":
        pytest.skip("`make test` installs DuckDB 1.4")
    load(DATA, write("bad.txt", EXAMPLE + "KK67 1\n"), write("odd.phh", "variant = 'XX'"))
    queries = [f"from {relation}" for relation in COLUMNS]
    # With -S, nothing that is installed beside this package can be imported.
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", STOCK_CLIENT, *queries],
        env=os.environ | {"PYTHONPATH": str(stock)},
    )
    version, rows = json.loads(output)
    assert version.startswith("1.4.")
    assert all(rows)
    for query, found in zip(queries, rows, strict=True):
        assert comparable(found) == comparable(ask(query)), query


@pytest.mark.parametrize("name", ["main.duckdb", "hands.csv", "my games.db"])
def test_a_database_may_have_any_name(name):
    pipeline.run(write("a.txt", EXAMPLE), db=name)
    assert ask("select sum(winnings) from rankings", name) == [(6440 + 5905,)]


def test_a_database_named_like_our_schema_is_refused(cli):
    status, _, err = cli("run", write("a.txt", EXAMPLE), "--db", "_pipeline.duckdb")
    assert status == 2
    assert "rename it" in err


def test_a_run_in_memory_leaves_no_file():
    summary = pipeline.run(write("a.txt", EXAMPLE), db=":memory:")
    assert (summary.totals["winnings"].to_list(), os.listdir()) == ([6440, 5905], ["a.txt"])


def test_an_empty_file_is_adopted():
    write("hands.duckdb", "")
    assert load(write("a.txt", EXAMPLE)).ok


def alter(statement):
    with duckdb.connect("hands.duckdb") as db:
        db.execute(statement)


def newer_format():
    alter("update _pipeline.format set version = version + 1")


def anothers_database():
    os.remove("hands.duckdb")
    alter("create schema _pipeline")


@pytest.mark.parametrize("is_new", [True, False])
def test_a_users_table_keeps_its_name_and_the_run_says_so(example, is_new):
    os.remove("hands.duckdb") if is_new else alter("drop view totals")
    alter("create table Totals as select 7")
    summary = pipeline.run("a.txt")
    assert any("has its own totals" in notice for notice in summary.notices)
    assert summary.totals["winnings"].to_list() == [6440, 5905]
    assert ask("from totals") == [(7,)]


def test_a_view_that_was_dropped_is_made_again(example):
    alter("drop view totals")
    assert load("a.txt").totals["winnings"].to_list() == [6440, 5905]


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (lambda: write("hands.duckdb", "a,b\n1,2\n"), "is not a DuckDB database"),
        (anothers_database, "already has a schema named _pipeline"),
        (newer_format, "upgrade pipeline"),
    ],
)
def test_any_other_file_is_refused_untouched(example, cli, prepare, message):
    prepare()
    before = Path("hands.duckdb").read_bytes()
    status, out, err = cli("run", "a.txt")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert Path("hands.duckdb").read_bytes() == before


def test_an_input_is_never_taken_for_the_database(cli):
    path = write("a.txt", "")
    assert cli("run", path, "--db", path).status == 2
    assert path.read_text() == ""


def test_an_open_connection_keeps_a_run_out(example):
    with pipeline.connect(), pytest.raises(PipelineError, match="an open connection; close that"):
        pipeline.run("a.txt")


@pytest.mark.parametrize("command", [("run", "a.txt"), ("query", "select 1"), ("report",)])
def test_every_command_refuses_a_newer_format_in_plain_words(example, cli, command):
    newer_format()
    status, _, err = cli(*command)
    assert status == 1
    assert "written by a later release" in err
    with pytest.raises(PipelineError, match="upgrade pipeline"):
        pipeline.connect()


def test_an_unknown_rule_key_stops_only_what_needs_that_rule_set(example, cli):
    alter("""update _pipeline.rule_sets set definition = '{"new": 1, ' || definition[2:]""")
    assert cli("query", "from totals").status == 0
    assert "upgrade pipeline" in cli("query", "select hand_category('KK677', 'camel')").err

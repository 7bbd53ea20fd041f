"""Aliases, and the names that `pipeline players` suggests."""

import csv
import io
import sys
import tomllib
from pathlib import Path

import pytest

import pipeline
from tests.helpers import DATA, EXAMPLE, ask, fill, load, needs_sh, write


def log(*tables):
    """A PokerNow log of a hand for each pair of `name @ id`. The first of them wins 2."""
    entries = []
    for number, seats in enumerate(tables, 1):
        one, two = (f'"{seat}"' for seat in seats)
        entries += [
            f"-- starting hand #{number} (id: h{number})  (No Limit Texas Hold'em) "
            f"(dealer: {one}) --",
            f"Player stacks: #1 {one} (100) | #2 {two} (100)",
            f"{one} posts a small blind of 1",
            f"{two} posts a big blind of 2",
            f"{one} raises to 6",
            f"{two} folds",
            f"Uncalled bet of 4 returned to {one}",
            f"{one} collected 4 from pot",
            f"-- ending hand #{number} --",
        ]
    rows = [(entry, "2025-03-01T20:00:00.000Z", order) for order, entry in enumerate(entries)]
    text = io.StringIO()
    csv.writer(text).writerows([("entry", "at", "order"), *rows[::-1]])
    return write("log.csv", text.getvalue())


def nets():
    return dict(ask("select player, net::int from leaderboard"))


def test_an_alias_holds_in_every_relation_of_histories_until_it_is_taken_away(cli):
    def names():
        return {
            relation: {
                name for (name,) in db.execute(f"select {column} from {relation}").fetchall()
            }
            for relation, column in columns
        }

    relations = "player_hands actions pots leaderboard plays decisions stats hands showdowns"
    columns = [(name, "player") for name in [*relations.split(), "standings"]]
    columns.append(("decisions as aggressors", "aggressor"))
    path = DATA / "histories/pokernow.csv"
    summary = load(path, players={"Zed": ["Ann", "@id-bob"], "Yan": "Cy", "Xi": ["Dee"]})
    assert sum("'Zed' has two seats" in notice for notice in summary.notices) == 1
    load(path, players={f"New {name}": name for name in ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")})
    with pipeline.connect() as db:
        renamed = names()
    assert {name[:4] for found in renamed.values() for name in found if name} == {"New "}
    assert "New Ann" in cli("report", "-o", "-").out
    assert set(fill(path, players={}).changes.values()) == {"unchanged"}
    with pipeline.connect() as db:
        assert names() == {
            relation: {name and name[4:] for name in found} for relation, found in renamed.items()
        }


def test_an_id_wins_and_a_run_with_no_aliases_given_leaves_them():
    path = log(("Alex @ a1", "Bo @ b"), ("Alex @ a2", "Bo @ b"), ("Al @ a3", "Bo @ b"))
    fill(path, players={"Alex B": ["@a2"], "Alex A": ["Alex", "Al", "Typo"]})
    notices = fill(path).notices
    assert nets() == {"Alex A": 4, "Alex B": 2, "Bo": -6}
    assert "still hold" in notices[0]
    assert "no hand has 'Typo'" in notices[1]


def test_two_aliases_at_one_table_stay_apart_in_that_hand_alone():
    summary = load(log(("a @ 1", "Ada @ 2"), ("a @ 1", "Bo @ 3")), players={"Ada": ["a"]})
    assert nets() == {"a": 2, "Ada": 0, "Bo": -2}
    assert "'Ada' has two seats at one table in 1 hand" in summary.notices[0]


def test_two_of_one_name_at_one_table_are_told_apart_by_their_ids():
    load(log(("Alex @ a1", "Alex @ a2")), players={"A": ["@a1"], "B": ["@a2"]})
    assert nets() == {"A": 2, "B": -2}


def test_the_suggestions_can_be_pasted_whatever_the_names_hold(cli):
    odd = ["paths", 'say "hi"', "back\\slash", "bell\a\x7f", "@z", "🂡\u200d#", "it's.me"]
    path = log(("paths @ x", "Zoe @ z"), *((f"{name} @ x", "Zoe @ z") for name in odd))
    assert "see pipeline players" in fill(path).notices[-1]
    write("pipeline.toml", table := cli("players").out)
    assert "players:" not in cli("run", path).err
    assert nets() == {"paths_": 16, "Zoe": -16}
    assert tomllib.loads(cli("players").out) == tomllib.loads(table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "players",
    [
        '[players]\nAda = ["Countess"]  # mine\nZed = ["z"]',
        '[players]\r\nAda = "Countess"  # mine\r\nZed = "z"\r\n\r\n[columns]\r\n',
        '[players]\nAda = [\n  "Countess"  # mine\n]\nZed = ["z"]\n',
        'players = { Ada = ["Countess"], Zed = ["z"] }  # mine',
        'players.Ada = ["Countess"]  # mine\nquiet = true\nplayers.Zed = ["z"]',
    ],
)
def test_saving_keeps_all_that_the_file_has_and_is_safe_to_repeat(cli, players, encoding):
    fill(log(("Ada @ a", "Bo @ b"), ("ada @ c", "bo @ d")), players={"Ended": ["Bo"]})
    path = Path("pipeline.toml")
    path.write_bytes(f'# Friday\npaths = "log.csv"\n{players}'.encode(encoding))
    assert "added 3 names" in cli("players", "--save").err
    saved = path.read_text()
    assert saved.startswith('# Friday\npaths = "log.csv"\n')
    assert "# mine" in saved
    assert set(tomllib.loads(saved)["players"]["Ada"]) == {"Countess", "ada"}
    assert tomllib.loads(saved)["players"]["Zed"] in ("z", ["z"])
    assert "unchanged" in cli("players", "--save").err
    assert path.read_text() == saved
    assert cli("run").status == 0
    assert nets() == {"Ada": 4, "Bo": -4}


@needs_sh
def test_appending_to_the_file_twice_keeps_it_valid_and_keeps_stored_aliases(cli, monkeypatch):
    fill(log(("Ada @ a", "Bo @ b"), ("ada @ c", "Bo @ b")), players={"Robert": ["Bo"]})
    write("pipeline.toml", 'paths = "log.csv"')
    for _ in range(2):
        with open("pipeline.toml", "a") as file, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", file)
            assert cli("players").status == 0
    assert cli("run").status == 0
    assert nets() == {"Ada": 4, "Robert": -4}


def test_a_database_name_that_starts_with_a_tilde_is_just_a_name(cli, monkeypatch):
    write("~a.txt", EXAMPLE)
    assert cli("run", "~a.txt", "--db", "~flag.duckdb").status == 0
    assert pipeline.run("~a.txt", "~python.duckdb").ok
    pipeline.connect("~python.duckdb").close()
    write("pipeline.toml", 'paths = "~a.txt"\ndb = "~file.duckdb"')
    assert cli("run").status == 0
    monkeypatch.setenv("PIPELINE_DB", "~variable.duckdb")
    assert cli("run").status == 0
    for name in ("~out.csv", "~out.parquet"):
        assert cli("query", "from totals", "-o", name).status == 0
    names = {path.stem for path in Path().glob("~*")}
    assert names == {"~a", "~flag", "~python", "~file", "~variable", "~out"}
    assert "6440" in cli("query", "from totals").out


def test_no_one_is_suggested_who_sat_with_the_other_or_has_a_line_of_their_own(cli):
    path = log(("Ada @ x", "Bo @ b"), ("Bo @ x", "Cy @ c"), ("cy2 @ d", "Bo @ b"))
    fill(path)
    table = cli("players").out
    assert tomllib.loads(table) == {"players": {"Cy": ["Cy", "cy2"]}}
    assert "Left apart" in table
    assert fill(path, players={"Cy": [], "cy2": []}).notices == []


def test_look_alikes_who_sat_together_are_parted_among_several_people(cli):
    pairs = [(f"Guest{n} @ a{n}", f"Guest{n + 1} @ b{n}") for n in (1, 3, 5)]
    fill(log(*pairs))
    assert tomllib.loads(cli("players").out)["players"] == {
        "Guest1": ["Guest1", "Guest3", "Guest5"],
        "Guest2": ["Guest2", "Guest4", "Guest6"],
    }


def test_an_alias_is_unused_only_if_no_hand_at_any_site_has_its_name_or_id():
    paths = [log(("Alex @ a1", "Bo @ b")), DATA / "histories/ggpoker.txt"]
    summary = fill(*paths, players={"Ada": ["Ann", "@Bo", "@a1", "a1"], "Cy": []})
    assert "players: no hand has '@Bo' and 'a1'; names must match exactly" in summary.notices


def test_a_bare_run_takes_its_options_from_the_file_and_flags_win(cli):
    write("a.txt", EXAMPLE + "KK67 1\n")
    settings = 'paths = "a.txt"\ndb = "my.duckdb"\nrules = ["camel-joker"]\nskip_bad_lines = true'
    write("pipeline.toml", settings.encode("utf-16"))
    status, out, err = cli("run")
    assert status == 0
    assert "5905" in out
    assert "6440" not in out
    assert err.startswith("note: using pipeline.toml\n")
    assert "5905" in cli("query", "from totals").out
    assert "6440" in cli("run", "--rules", "camel").out
    assert cli("run", "--no-skip-bad-lines").status == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (None, "no PATH to load"),
        ('path = ["a"]', "unknown key 'path' (did you mean paths?)"),
        ('prune = "yes"', "prune: found 'yes', expected true or false"),
        ("paths = [1]", "paths: found [1], expected a list of paths"),
        ("ties = []", 'expected "shared" or "file-order"'),
        ("paths = logs", "not valid TOML"),
        ('[players]\nA = ["x"]\nB = ["x"]', "'x' is under both 'A' and 'B'"),
        ("[players]\nA = [7]", "'A': found 7, expected names or ids in quotes"),
        ('[players]\nJ.R = ["x"]', "put quotes round a name that has a dot"),
        ('[players]\npaths = ["x"]', "move it above"),
    ],
)
def test_a_fault_in_the_file_names_the_key_and_the_fix(cli, settings, message):
    if settings:
        write("pipeline.toml", settings)
    status, _, err = cli("run")
    assert status == 2
    assert message in err

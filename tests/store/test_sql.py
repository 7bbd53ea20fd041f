"""The SQL, with literal rows in and out."""

import json
import weakref
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pytest

from pipeline.cards import CODES
from pipeline.store import sql
from pipeline.store.transaction import transaction
from tests.helpers import (
    DATA,
    DEALS,
    EXAMPLE,
    ROOT,
    ask,
    dealt,
    fill,
    load,
    make_database,
    pack,
    totals,
    write,
)
from tests.histories.one_hand import stars


@pytest.fixture
def db():
    make_database()
    with duckdb.connect("hands.duckdb") as connection:
        yield connection


@pytest.mark.parametrize(
    ("ties", "expected"),
    [
        ("shared", [(1, 4, 40), (2, 2, 40), (3, 1, 30), (4, 2, 80)]),
        ("file-order", [(1, 4, 40), (2, 2, 40), (3, 1, 30), (4, 3, 120)]),
    ],
)
def test_rank_counts_up_from_the_weakest_within_one_file_and_rule_set(ties, expected):
    hands = write("a.txt", "AAAAA 10\nKK234 20\n23456 30\nKK234 40\n")
    load(hands, write("b.txt", EXAMPLE), ties=ties)
    rows = ask("""select line, rank, winnings from rankings
        where source = 'a.txt' and rules = 'camel' order by line""")
    assert rows == expected


def test_a_later_run_ranks_only_its_own_files():
    load(write("a.txt", EXAMPLE * 2), ties="file-order", rules="camel")
    load(write("b.txt", EXAMPLE * 2), rules="camel")
    assert ask("""select source, count(*), max(rank), sum(rankings.winnings) = max(totals.winnings)
        from rankings join totals using (source) group by source order by source""") == [
        ("a.txt", 10, 10, True),
        ("b.txt", 10, 9, True),
    ]


def test_place_and_share_are_decided_within_each_deal():
    deals = """\
        A: 2C 3C 4C 5C 7D  B: AC AD 8C 9C TD  C: 2D 3D 4D 5D 7H
        A: 2C 3C 4C 5C 8D  B: 2D 3D 4D 5D 8H  C: 2S 3S 4S 5S 7C  D: 2H 3H 4H 5H 8S
        A: AS KS QS JS TS
    """
    load(write("a.txt", deals))
    rows = ask("select place, share from showdowns order by line, seat")
    assert rows == [(2, 0), (1, 1), (2, 0), (1, 1 / 3), (1, 1 / 3), (4, 0), (1, 1 / 3), (1, None)]


def test_sql_spells_every_card_as_python_does(db):
    shown = db.execute(
        "select _pipeline.show_cards(hand) from unnest($1) t(hand)", [[pack([c]) for c in CODES]]
    )
    assert shown.fetchall() == list(zip(CODES))


def test_the_example_has_its_rankings(example):
    columns = "line, cards, category, rank, winnings"
    assert ask(f"select {columns} from rankings where rules = 'camel' order by rank") == [
        (1, "32T3K", "one pair", 1, 765),
        (4, "KTJJT", "two pair", 2, 440),
        (3, "KK677", "two pair", 3, 84),
        (2, "T55J5", "three of a kind", 4, 2736),
        (5, "QQQJA", "three of a kind", 5, 2415),
    ]
    assert ask("from hands where line = 1") == [("a.txt", 1, None, None, "32T3K", None, 765, None)]


def test_standings_count_wins_splits_and_losses_but_no_lone_hand():
    load(write("a.txt", DEALS + "Player 1: AS KS QS JS TS\n"))
    assert ask("select player, deals, wins, splits, losses from standings order by player") == [
        ("Player 1", 3, 1, 1, 1),
        ("Player 2", 3, 1, 1, 1),
    ]
    assert ask("select category, place, share from showdowns where line = 4") == [
        ("royal flush", 1, None)
    ]


def test_a_tables_other_columns_are_in_extra():
    load(write("a.csv", f"deal,cards,stack\n1,{DEALS[:14]},40\n1,{DEALS[15:29]},55\n"))
    assert ask("select line, seat, extra ->> 'stack' from hands order by seat") == [
        (2, 1, "40"),
        (2, 2, "55"),
    ]


def test_the_largest_bids_sum_exactly():
    bid = 10**18 - 1
    load(write("a.txt", "".join(f"{line[:5]} {bid}\n" for line in dealt("camel", 50).splitlines())))
    assert totals() == [bid * 50 * 51 // 2] * 2


@pytest.mark.parametrize("ties", ["shared", "file-order"])
def test_different_hands_of_equal_strength_rank_as_one_plain_rank_would(ties):
    rules = write("r.toml", 'name = "r"\nextends = "poker"\nscoring = "bids"\nranks = "TJQKA"')
    files = write("a.txt", dealt(rules, 300) * 2), write("b.txt", dealt(rules, 50, seed=2))
    load(*files, rules=rules, ties=ties)
    order = "strength, line" if ties == "file-order" else "strength"
    assert ask(f"""
        select count(*), count(distinct cards) > count(distinct strength), bool_and(rank = plain)
        from (select *, rank() over (partition by source order by {order}) as plain from rankings)
    """) == [(650, True, True)]


def windows(query):
    """The number of rows that each window of a query ranks."""

    def below(node):
        if "WINDOW" in str(node.get("type")):
            yield node["intermediate_rows"]
        for child in node.get("children", node.get("operator", [])):
            yield from below(child)

    ((_, plan),) = ask(f"explain (analyze, format json) {query}")
    return set(below(json.loads(plan)))


def test_rankings_sorts_nothing_and_showdowns_ranks_only_the_file_asked_for():
    load(write("a.txt", EXAMPLE), ties="file-order")
    load(write("b.txt", dealt("poker", 10)), write("c.txt", dealt("poker", 500)))
    assert (windows("from rankings"), windows("from showdowns where source = 'b.txt'")) == (
        (set(), {20})
    )


def test_a_hand_is_stored_once_however_many_rule_sets_score_it():
    load(write("a.txt", DEALS), rules=["poker", "deuces-wild", "poker-ace-high"])
    assert ask("select (select count(*) from _pipeline.seats), count(*) from showdowns") == [
        (6, 18)
    ]


def test_a_rule_set_gives_the_same_results_first_or_second(monkeypatch):
    monkeypatch.setattr("pipeline.store.writer.INSERT_BYTES", 1)
    path, found = write("a.txt", dealt("poker", 50_000, players=3)), []
    for rules in (["poker", "deuces-wild"], ["deuces-wild", "poker"]):
        load(path, rules=rules, full_refresh=True)
        found.append(ask("select count(*), sum(hash(showdowns)) from showdowns"))
    assert found[0] == found[1]


def example(name):
    return ask((ROOT / f"sql/examples/{name}.sql").read_text())


def test_every_example_finds_something_in_the_samples():
    fill(DATA, rules=["poker", "deuces-wild"])
    names = [path.stem for path in (ROOT / "sql/examples").glob("*.sql")]
    assert [name for name in names if example(name)] == names != []


def test_the_examples_about_showdowns_name_the_right_deals():
    load(write("a.txt", DEALS), rules=["poker", "poker-ace-high"])
    assert example("changed_winners") == [
        ("a.txt", 2, "poker", "Player 1", "straight"),
        ("a.txt", 2, "poker-ace-high", "Player 2", "three of a kind"),
    ]
    assert example("split_pots")[0] == ("a.txt", "poker", 3, "high card", "Player 1, Player 2")


def test_the_rows_given_to_a_statement_are_freed_before_the_transaction_ends(db):
    values = np.arange(9)
    alive = weakref.ref(values)
    db.begin()
    sql.insert(db, "bids", pa.table({"bid": values}))
    del values
    assert alive() is None
    assert db.execute("select sum(bid) from _pipeline.bids").fetchall() == [(36,)]


def test_what_does_not_fit_the_memory_limit_spills_beside_the_database():
    make_database()
    with transaction(Path("hands.duckdb"), "20MB") as db:
        db.execute("create temp table large as select hash(range) from range(5_000_000)")
        assert list(Path("hands.duckdb.tmp").iterdir())


def test_a_bomb_pot_is_left_out_of_the_leaderboards_vpip_and_pfr():
    blinds = "Bob: posts small blind $1\nCy: posts big blind $2"
    antes = "\n".join(f"{name}: posts the ante $1" for name in ("Ann", "Bob", "Cy"))
    bomb = stars(2).replace(blinds, antes).replace("$5", "$3")
    bomb = bomb.replace("Ann: raises $4 to $6", "*** FLOP *** [2c 7d 9s]\nAnn: bets $4")
    load(write("a.txt", stars(1) + bomb))
    assert ask("select player, deals, vpip, pfr, bb_per_100 from leaderboard order by 1") == [
        ("Ann", 2, 1, 1, 125),
        ("Bob", 2, 0, 0, -50),
        ("Cy", 2, 0, 0, -75),
    ]


def test_a_walk_is_no_chance_of_vpip_in_the_leaderboard_as_in_stats():
    walk = stars(2).replace("Ann: raises $4 to $6", "Ann: folds").replace("Cy: folds\n", "")
    walk = walk.replace("($4) returned to Ann\nAnn", "($1) returned to Cy\nCy").replace("$5", "$2")
    raised = stars(1).replace("Cy: folds", "Cy: raises $6 to $12\nAnn: folds")
    raised = raised.replace("($4) returned to Ann\nAnn", "($6) returned to Cy\nCy")
    load(write("a.txt", raised.replace("$5", "$13") + walk))
    for view in ("leaderboard", "stats"):
        assert ask(f"select vpip, pfr from {view} where player = 'Cy'") == [(1, 1)]
    assert ask("select vpip from player_hands where player = 'Cy' order by line") == [(1,), (0,)]

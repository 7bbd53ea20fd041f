"""The queries that a new user types first, and what they are told when one goes astray."""

import duckdb
import polars as pl
import pytest

import pipeline
from tests.helpers import DATA, DEALS, EXAMPLE, ask, fill, set_up_once, write


@set_up_once
def loaded():
    write("in/day7.txt", EXAMPLE)
    write("in/deals.txt", DEALS)
    return fill("in", DATA / "club")


def test_camel_cards_has_one_row_for_each_line_with_both_parts(loaded):
    assert ask("from camel_cards")[3] == (
        *("in/day7.txt", 4, "KTJJT", 220),
        *("two pair", 2, 440, "four of a kind", 5, 1100),
    )
    assert ask("select count(*), sum(winnings), sum(joker_winnings) from camel_cards") == [
        (5, 6440, 5905)
    ]


def test_a_part_that_was_not_asked_for_is_null():
    fill(write("a.txt", EXAMPLE), rules="camel-joker")
    assert ask("select sum(winnings), sum(joker_winnings) from camel_cards") == [(None, 5905)]


def test_polars_divides_the_winnings_rightly(loaded):
    share = pl.col("winnings") / pl.col("winnings").sum()
    assert loaded.totals.select(share).to_series().to_list() == pytest.approx(
        [0.5217, 0.4783], abs=1e-4
    )
    with pipeline.connect() as db:
        assert db.sql("from camel_cards").pl().select(share)[0, 0] == pytest.approx(765 / 6440)


def test_a_sum_of_huge_totals_does_not_wrap_round():
    bid = 10**18 - 1
    totals = fill(write("a.txt", "".join(f"2345{card} {bid}\n" for card in "6789"))).totals
    assert totals["winnings"].sum() == 20 * bid


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("from rankings where rules = 'joker'", "did you mean camel-joker?"),
        ("from camel_cards where 'Full House' = joker_category", "did you mean full house?"),
        ("from totals t where t.source in ('day7.txt')", "did you mean in/day7.txt?"),
        ("from plays where position != 'btn'", "did you mean BTN?"),
        ("from decisions where street = 'pre-flop'", "did you mean preflop?"),
        ("from decisions where action = 'ante'", "it is bet, call, check, fold"),
        ("with p as (from plays) from p where kind = 'mtt'", "kind is never 'mtt'"),
        ("select sum(winnings) from rankings", "camel and camel-joker in rankings"),
        ("select category, count(*) from rankings group by all", "or ask camel_cards"),
        ("select sum(winnings) over () from totals", "add where rules = 'camel'"),
    ],
)
def test_a_doubtful_query_runs_and_gets_one_note(loaded, cli, query, note):
    status, _, err = cli("query", query)
    assert (status, err.count("note:")) == (0, 1)
    assert note in err


@pytest.mark.parametrize(
    "query",
    [
        "select sum(winnings) from rankings where rules = 'camel' and category != 'full house'",
        "select rules, sum(winnings) from rankings group by all",
        "select count(distinct cards), max(bid) from rankings",
        "select sum(winnings) from camel_cards",
        "select count(*) from standings where source = 'in/deals.txt'",
        "from actions where action = 'ante'",
        "select upper(category) as category from rankings where category = 'TWO PAIR'",
        "from (values ('x')) as mine(kind), totals where kind = 'x'",
    ],
)
def test_a_sound_query_gets_no_note(loaded, cli, query):
    assert cli("query", query)[::2] == (0, "")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("select joker_rank from rankings", "The column joker_rank is in camel_cards."),
        ("select h.bid, h.rank from hands as h", "is in camel_cards and rankings."),
        ("select avg(three_bet) from plays", "avg(three_bet::int)"),
        ("create view mine as from totals", "--save NAME"),
        ("select 1;\nselect 2,\ncards::int from rankings", "LINE 3: cards::int"),
    ],
)
def test_an_error_comes_with_a_hint(loaded, cli, query, hint):
    status, _, err = cli("query", query)
    assert status == 1
    assert hint in err


def test_a_connection_to_a_file_can_query_the_users_frames(loaded):
    mine = pl.DataFrame({"cards": ["KK677"]})  # noqa: F841
    with pipeline.connect() as db:
        assert db.sql("select bid from camel_cards join mine using (cards)").fetchall() == [(28,)]
        with pytest.raises(duckdb.InvalidInputException):
            db.execute("create table copy as from mine")


def test_the_schema_and_the_examples_start_with_camel_cards(cli):
    assert cli("schema").out.startswith("Camel Cards:\ncamel_cards ")
    assert cli("query", "--examples").out.startswith("Camel Cards:\n")
    assert "Values: high card, one pair, two pair," in cli("schema", "camel_cards").out

"""The schema, the examples, saved views, and tables on a terminal."""

import gzip
import re
import sys
from pathlib import Path

import duckdb
import pytest

from pipeline.query import manual
from pipeline.query.fit import fitted
from pipeline.query.formats import Column
from tests.helpers import ROOT, ask, write


def test_the_schema_has_the_stored_columns_and_comments(example):
    stored = ask(
        "select table_name, list((column_name, data_type, comment) order by column_index) "
        "from duckdb_columns() where schema_name = 'main' and not internal group by all"
    )
    read = {
        name: [(column, *about) for column, about in columns.items()]
        for name, columns in manual.columns().items()
    }
    assert manual.relations().keys() == read.keys()
    assert read == dict(stored)


def test_the_schema_and_the_list_of_examples_need_no_database(cli):
    assert re.search("(?m)^totals +One row for each file", cli("schema").out)
    assert re.search(
        r"(?m)^winnings +DECIMAL\(38,0\) +The rank times the bid", cli("schema", "Rankings").out
    )
    assert re.search("(?m)^split_pots +The deals whose", cli("query", "--examples").out)
    assert "did you mean rankings?" in cli("schema", "ranking").err
    assert "did you mean split_pots?" in cli("query", "--example", "split_pot").err


def test_an_example_is_shown_apart_from_its_result(cli, example):
    status, out, err = cli("query", "--example", "joker_movers", "--format", "csv")
    assert (status, out[:7], err.strip()) == (
        0,
        "source,",
        manual.example("joker_movers").text.strip(),
    )


def test_a_saved_view_is_replaced_but_never_by_one_that_reads_itself(cli, example):
    assert "saved the view" in cli("query", "select 1 as n; -- one", "--save", "best").err
    assert "replaced your" in cli("query", "select 2 as starting_hand", "--save", "Best").err
    assert "read itself" in cli("query", "from best", "--save", "best").err
    assert ask("from best") == [(2,)]


def test_a_view_that_needs_python_says_so_and_stores_no_function(cli, example):
    assert "Python" in cli("query", "select hand_category('KK677', 'camel')", "--save", "a").err
    assert "Python" in cli("query", "from a", "--save", "b").err
    assert cli("query", "from b", "--format=csv").out.endswith("\ntwo pair\n")
    with duckdb.connect("hands.duckdb") as db, pytest.raises(duckdb.CatalogException):
        db.execute("from b")


def test_what_cannot_be_saved_is_refused_before_it_runs(cli, example):
    with duckdb.connect("hands.duckdb") as db:
        db.execute("create table Mine as select 7")
    before = Path("hands.duckdb").read_bytes()
    for query, name, why in [
        ("select 1", "Plays", "pipeline's relations"),
        ("select 1", "mine", "table of yours"),
        ("select 1", "_pipeline.files", "expected a letter"),
        ("select 1; select 2", "two", "one SELECT"),
    ]:
        status, out, err = cli("query", query, "--save", name)
        assert status == 2
        assert out == ""
        assert why in err
    assert Path("hands.duckdb").read_bytes() == before


@pytest.mark.parametrize("version", [1, 2])
def test_a_view_is_saved_in_an_older_database_which_keeps_its_format(cli, version):
    packed = ROOT / f"tests/store/formats/{version}/hands.duckdb.gz"
    write("hands.duckdb", gzip.decompress(packed.read_bytes()))

    def stored():
        with duckdb.connect("hands.duckdb", read_only=True) as db:
            names = db.sql("select table_name from information_schema.tables").fetchall()
            return set(names), db.sql("from _pipeline.format").fetchall()

    names, format_before = stored()
    assert "upgrade that" in cli("query", "from sessions", "--save", "kept").err
    status, _, err = cli("query", "select count(*) >= 0 from totals", "--save", "kept")
    assert status == 0
    assert "earlier release" in err
    assert stored() == ({*names, ("kept",)}, format_before)
    assert ask("from kept") == [(True,)]


def test_a_name_that_ends_in_gz_is_compressed(cli, example):
    assert cli("query", "select 1 as n", "-o", "n.csv.gz").status == 0
    assert gzip.decompress(Path("n.csv.gz").read_bytes()) == b"n\n1\n"
    assert cli("query", "select 1", "-o", "n.parquet.gz").status == 2


def test_only_a_terminal_gets_rounded_numbers(cli, example, monkeypatch):
    query = "select 2.5000 as net, 1 / 3 as rate"
    assert cli("query", query).out.split()[-2:] == ["2.5000", "0.3333333333333333"]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("query", query).out.split()[-2:] == ["2.50", "0.333"]


@pytest.mark.parametrize(
    ("kind", "cells", "shown"),
    [
        ("decimal", "100.0000 NULL", "100 NULL"),
        ("decimal", "-1.5000 0.0050", "-1.500 0.005"),
        ("decimal", f"{'9' * 34}.1000", f"{'9' * 34}.10"),
        ("double", "0.5 1.5390771693e-06 nan -inf 1e+30", "0.5 1.54e-06 nan -inf 1e+30"),
        ("double", "12.0 0.0004567 0.66666", "12.000 0.000457 0.667"),
        ("varchar", "1.5000", "1.5000"),
    ],
)
def test_numbers_lose_only_needless_digits(kind, cells, shown):
    lines = fitted([Column("n", kind, cells.split())], 20)
    assert [line.strip() for line in lines[2:]] == shown.split()


def test_paths_are_shortened_only_while_they_differ():
    folder = "/home/ann/a folder with a long name/and another"
    paths = [f"{folder}/may/a.txt", f"{folder}/june/a.txt"]
    shown = fitted([Column("source", "varchar", paths)], 24)[2:]
    assert shown == ["…/and another/may/a.txt", "…/and another/june/a.txt"]
    paths = [f"/old/may{folder}/a.txt", f"/old/june{folder}/a.txt"]
    assert "june" in "".join(fitted([Column("source", "varchar", paths)], 24))


@pytest.mark.parametrize("rows", [0, 1, 3])
def test_a_wide_table_fits_and_keeps_every_column_and_number(rows):
    columns = [Column(f"c{n}", "bigint", [str(7**n)] * rows) for n in range(35)]
    columns += [Column("why", "varchar", ["a long reason " * 9] * rows)]
    lines = fitted([Column("player", "varchar", ["Ann"] * rows), *columns], 60)
    assert max(map(len, lines)) <= 60
    wanted = {word for each in columns for word in " ".join([each.name, *each.cells]).split()}
    assert wanted <= set(" ".join(lines).split())

import json
from decimal import Decimal
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import pipeline
from tests.helpers import DATA, DEALS, ask, fill, write

BIG = 10**30 + 1
ROWS = f"""from (values ('a,"b"|', {BIG}, 0.5::double), ('=1+1', -2, null)) as t(text, n, x)"""
GOLDEN = {
    "table": f"""\
text                                  n     x
---------------------------------------------
a,"b"|  {BIG}   0.5
=1+1                                 -2  NULL
""",
    "csv": f'text,n,x\n"a,""b""|",{BIG},0.5\n\'=1+1,-2,\n',
    "tsv": f'text\tn\tx\n"a,""b""|"\t{BIG}\t0.5\n\'=1+1\t-2\t\n',
    "json": f"""[
  {{"text": "a,\\"b\\"|", "n": {BIG}, "x": 0.5}},
  {{"text": "=1+1", "n": -2, "x": null}}
]
""",
    "jsonl": f"""\
{{"text": "a,\\"b\\"|", "n": {BIG}, "x": 0.5}}
{{"text": "=1+1", "n": -2, "x": null}}
""",
    "markdown": f"""\
| text | n | x |
| --- | ---: | ---: |
| a,"b"\\| | {BIG} | 0.5 |
| =1+1 | -2 |  |
""",
}

pytestmark = pytest.mark.usefixtures("example")


@pytest.mark.parametrize("form", GOLDEN)
def test_each_format_on_stdout_and_by_suffix(cli, form):
    assert cli("query", ROWS, "--format", form) == (0, GOLDEN[form], "")
    name = "out." + {"table": "txt", "markdown": "md"}.get(form, form)
    assert cli("query", ROWS, "-o", name) == (0, "", "")
    assert Path(name).read_text() == GOLDEN[form]


def test_large_integers_stay_exact_in_parquet(cli):
    cli(
        "query",
        f"select sum(bid) + {BIG} as n, max(winnings) as w from rankings",
        "-o",
        "o.parquet",
    )
    assert pq.read_table("o.parquet").to_pylist() == [{"n": Decimal(BIG + 4360), "w": 2736}]


def test_raw_leaves_a_formula_alone(cli):
    assert cli("query", "select '=1' as a", "--format=csv", "--raw").out == "a\n=1\n"


def test_json_is_valid_whatever_the_columns(cli):
    query = "select 1 as a, 'nan'::double as a, ['inf'::double] as b, interval 1 day as c"
    found = json.loads(cli("query", query, "--format=json").out)
    assert found == [{"a": 1, "a_2": None, "b": [None], "c": "1 day"}]
    assert cli("query", "from rejects", "--format=json").out == "[]\n"


def test_only_the_table_is_capped_and_it_says_so(cli):
    _, out, err = cli("query", "from range(500)")
    assert out.count("\n") == 102
    assert "only the first 100 rows" in err
    assert cli("query", "from range(500)", "--format=csv").out.count("\n") == 501


def test_no_control_code_reaches_the_table(cli):
    assert cli("query", "select chr(27) || '[red]' as a").out.endswith("\\x1b[red]\n")


def test_the_query_may_come_from_stdin_or_a_file(cli):
    text = "set threads = 1; select max(winnings) as é from totals; -- the larger\n"
    assert cli("query", "-", "--format=csv", stdin=text.encode()).out == "é\n6440\n"
    file = write("q.sql", text.encode("utf-16"))
    assert cli("query", "--file", file, "--format=csv").out == "é\n6440\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["drop view totals"], 1, "cannot change the database"),
        (["update totals set hands = 1"], 1, "cannot change the database"),
        (["copy totals to 'hands.duckdb'"], 1, "save its result with -o"),
        (["from total"], 1, "A run makes these relations: camel_cards, rankings"),
        (["select hand_category('KK67', 'camel')"], 1, "'KK67' is no camel hand"),
        (["select hand_category('KK677', 'camle')"], 1, "did you mean camel"),
        (
            ["select if(range < 300000, 1, error('late')) from range(400000)", "-o", "o.csv"],
            1,
            "late",
        ),
        (["from totals", "--db", "none.duckdb"], 1, "there is no database"),
        (["from totals", "-o", "a.txt"], 2, "one of its input files"),
        (["from totals", "-o", "out.xlsx"], 2, "give --format"),
        ([], 2, "give the SQL"),
    ],
)
def test_a_failed_query_says_why_and_changes_no_file(cli, arguments, status, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("query", *arguments)
    assert result.status == status
    assert result.out == ""
    assert message in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_functions_agree_with_what_is_stored():
    fill(DATA / "holdem", write("b.txt", DEALS), rules="deuces-wild")
    assert ask("""
        select distinct
            hand_category(cards, rules, coalesce(board, '')) = category,
            hand_strength(cards, rules, coalesce(board, '')) = strength
        from (from showdowns union all by name from rankings)
    """) == [(True, True)]


def test_the_functions_work_on_a_users_file_with_no_database(cli):
    write("mine.csv", "id,hand\n1,ah kh qh jh 10h\n2,\n")
    query = "select hand_category(hand, 'poker') as c from 'mine.csv' order by id"
    assert cli("query", query, "--db=none.duckdb", "--format=csv").out == "c\nroyal flush\n\n"


def test_the_functions_are_there_however_a_query_reaches_them(cli):
    cli("query", "select hand_category('KK677', 'camel') as c", "--save", "kept")
    pipeline.run(write("b.txt", "KK677 28\n"), "other.duckdb")
    for query in (
        """select "HAND_CATEGORY" /* why */ ('KK677', 'camel') as c""",
        "from query('select hand_' || 'category(''KK677'', ''camel'') as c')",
        "attach 'hands.duckdb' as first; from first.kept",
    ):
        assert cli("query", query, "--db=other.duckdb", "--format=csv").out == "c\ntwo pair\n"
    assert "hand_category" in cli("query", "select hand_categry('KK677')", "--db=other.duckdb").err


def test_two_connections_each_have_the_functions():
    with pipeline.connect() as second:
        pipeline.connect().close()
        assert second.sql("select hand_category('KK677', 'camel')").fetchall() == [("two pair",)]


def test_text_stays_text_in_markdown_and_csv(cli):
    query = "select unnest(['_x_', '__x__', '~~x~~', '&amp;', 'a_b']) as best_cards"
    cells = cli("query", query, "--format=markdown").out.replace("|", "").split()
    assert cells == [
        *("best_cards", "---", r"\_x\_", r"\_\_x\_\_", r"\~\~x\~\~", r"\&amp;", "a_b"),
    ]
    query = "select chr(9) || '=1' as a, chr(13) || '=1' as b"
    assert cli("query", query, "--format=csv").out == "a,b\n'\t=1,\"'\r=1\"\n"

"""JSON, workbooks, partitioned Parquet, standard input and frames."""

import json
import subprocess
from pathlib import Path

import duckdb
import polars as pl
import pytest
import xlsxwriter
from odf import opendocument, table, text

import pipeline
from pipeline.sources.faults import FileFault
from tests.helpers import ask, fill, make_database, read, start, write

HANDS = [{"cards": "KK492", "bid": 10}, {"cards": "AJ863", "bid": 7}]
ROWS = [["cards", "bid"], ["KK492", 10], ["AJ863", 7]]
TOTALS = "select source, winnings from totals where rules = 'camel' order by source"


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def workbook(name, **sheets):
    Path(name).parent.mkdir(exist_ok=True)
    if name.endswith(".ods"):
        book = opendocument.OpenDocumentSpreadsheet()
        for title, rows in sheets.items():
            book.spreadsheet.addElement(sheet := table.Table(name=title))
            for values in rows:
                sheet.addElement(row := table.TableRow())
                for value in values or [None]:
                    row.addElement(
                        cell := table.TableCell(valuetype="string") if value else table.TableCell()
                    )
                    if value:
                        cell.addElement(text.P(text=str(value)))
        book.save(name)
        return name
    with xlsxwriter.Workbook(name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for at, row in enumerate(rows):
                sheet.write_row(at, 1, row)
    return name


@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_array_is_numbered_by_object(indent):
    rows = [row | {"note": 'a "},{" \\', "at": "2020-01-02"} for row in HANDS * 1500]
    fill(write("a.json", json.dumps(rows, indent=indent)))
    assert ask("select count(*), max(line) from hands") == [(3000, 3000)]
    (extra,) = ask("select distinct extra from hands")
    assert json.loads(extra[0]) == {"note": 'a "},{" \\', "at": "2020-01-02"}


def test_an_item_of_an_array_that_is_no_object_is_a_bad_line():
    items = [*HANDS, 7, HANDS[0] | {"note": [{}, {"a": "},{"}]}]
    found = read(json.dumps(items, indent=1), name="a.json")
    assert found.column("line") == [1, 2, 4]
    assert found.bad == {3: "expected an object, in { and }"}


@pytest.mark.parametrize("piece_size", [16, 1 << 20])
def test_json_keys_and_types_may_change_from_line_to_line(piece_size):
    first = {"p1": "AcAd", "p2": "KcKd", "board": "2c7d9h"}
    second = {"board": ["2c", "7d", "9h"], "p3": "9c9d", "p1": ["Ac", "Ad"], "turn": "2d"}
    reading = read(json_lines(first, second), name="a.jsonl", piece_size=piece_size)
    assert [(row.line, row.cards) for row in reading.rows[2:]] == [(2, "AC AD"), (2, "9C 9D")]
    assert reading.rows[-1].board == "2C 7D 9H 2D"


def test_bad_json_lines_are_named_and_large_bids_stay_exact():
    lines = json_lines(*HANDS, {"cards": "22222", "bid": 2**53 + 1}, {"cards": "33333", "bid": 1.0})
    fill(write("a.jsonl", lines + '\n{"cards": "2\n[1]\n{"bid":1,"bid":2}\n'), skip_bad_lines=True)
    assert ask("select line from rejects order by line") == [(6,), (7,), (8,)]
    assert ask("select max(bid) from hands") == [(2**53 + 1,)]


def test_an_array_that_is_cut_short_or_too_large_is_refused(monkeypatch):
    assert "cut short" in fill(write("in/a.json", json.dumps(HANDS)[:-9]).parent).errors[0]
    monkeypatch.setattr("pipeline.sources.json_rows.MAX_ARRAY_SIZE", 20)
    assert "at most" in fill(write("in/a.json", json.dumps(HANDS)).parent).errors[0]


def test_json_and_workbooks_about_something_else_are_no_fault():
    write("in/nets.csv", "id,player,net\n2345678901,Ann,12\n")
    write("in/hands.txt", "32T3K 1\n")
    write("in/package.json", json.dumps({"name": "x", "files": [{"a": 1}]}, indent=2))
    write("in/board.json", json.dumps([{"cards": "Buy milk"}]))
    write("in/list.json", json.dumps([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]))
    workbook("in/budget.xlsx", A=[[23456, 789], [98765, 12]], B=[["Rent", "Cards"], [900, 23456]])
    summary = fill("in")
    assert summary.ok
    assert summary.sources["source"].to_list() == ["in/hands.txt"]
    (notice,) = summary.notices
    assert "passed over 6 files" in notice
    assert not pipeline.run("in/budget.xlsx").ok


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_a_line_is_the_row_that_the_sheet_shows(name):
    fill(workbook(name, Hands=[[], ["My hands"], *ROWS[:2], [], ROWS[2]]))
    assert ask("select source, line, bid from hands order by line") == [(name, 4, 10), (name, 6, 7)]


def test_each_sheet_is_a_source_and_one_that_has_gone_is_forgotten():
    fill(workbook("a.xlsx", May=ROWS, June=ROWS[:2], Notes=[["hello"]]))
    assert ask(TOTALS) == [("a.xlsx#June", 10), ("a.xlsx#May", 27)]
    assert set(fill("a.xlsx").changes.values()) == {"unchanged"}
    Path("a.xlsx").rename("b.xlsx")
    assert set(fill("b.xlsx").changes.values()) == {"moved"}
    fill(workbook("b.xlsx", July=ROWS))
    assert ask(TOTALS) == [("b.xlsx", 27)]


def test_partition_folders_are_columns():
    frame = pl.DataFrame({"club": ["a b", None], "cards": "KK492", "bid": 1})  # noqa: F841
    duckdb.sql("copy frame to 'in' (format parquet, partition_by club)")
    write("in/_temporary/a.txt", "KK492 x\n")
    assert fill("in").notices == []
    assert set(ask("select extra ->> 'club' from hands")) == {("a b",), (None,)}


def test_standard_input_replaces_itself_and_is_not_pruned(cli):
    make_database()
    assert cli("run", "-", stdin=b"32T3K 1\n").status == 0
    start("run", "-", stdin=subprocess.PIPE).communicate(json_lines(*HANDS), timeout=60)
    fill(".", prune=True)
    assert ask(TOTALS) == [("<stdin>", 27)]


def test_frames_are_sources_by_name():
    frame = pl.DataFrame(HANDS).with_columns(who=pl.lit("Ann").cast(pl.Categorical))
    frames = {"a": frame, "b": frame.to_arrow(), "c": duckdb.connect().sql("from frame")}
    make_database()
    assert pipeline.run(frames).ok
    assert ask(TOTALS) == [(name, 27) for name in frames]
    assert pipeline.run({"a": frame}).changes == {"a": "unchanged"}
    fill(write("d", "32T3K 1\n"))
    for wrong in (frame, [frame], {"a": HANDS}, {"d": frame}):
        with pytest.raises(pipeline.PipelineError, match="frame"):
            pipeline.run(wrong)


def test_a_connection_in_memory_finds_frames():
    frame = pl.DataFrame(HANDS)  # noqa: F841
    with pipeline.connect(":memory:") as db:
        found = db.sql("select hand_category(cards, 'camel') from frame").fetchall()
    assert found == [("one pair",), ("high card",)]


@pytest.mark.parametrize("text", [json_lines(*HANDS), json.dumps(HANDS, indent=1)])
def test_json_may_have_comments_and_a_fence(text):
    fill(write("a.json", f"```json\n// my hands\n{text}\n```\n"))
    assert ask(TOTALS) == [("a.json", 27)]


@pytest.mark.parametrize("piece_size", [16, 1 << 20])
@pytest.mark.parametrize(
    "layout", ["{}\n{}\n", "{}\n{}\nnot JSON\n", "[{},\n{}]"], ids=["lines", "bad line", "array"]
)
def test_times_numbers_and_nested_values_reach_extra_as_written(layout, piece_size):
    written = [
        {
            "small": "0.00000001",
            "price": "1.10",
            "times": '["2024-03-01T10:00:00+02:00"]',
            "nested": '{"day": "2024-03-01", "odds": [1e-7, 2], "who": "Zoë \\"1.0\\""}',
            "mixed": '["a", "b"]',
        },
        {"small": "1E5", "price": "2", "times": "[]", "nested": '{"other": null}', "mixed": "7"},
    ]
    members = [", ".join(f'"{key}": {value}' for key, value in row.items()) for row in written]
    rows = [f'{{"cards": "32T3K", "bid": 7.000, {each}}}' for each in members]
    found = read(layout.format(*rows), name="a.json", piece_size=piece_size)
    assert [json.loads(extra) for extra in found.column("extra")] == written
    assert found.column("bid") == [7, 7]


@pytest.mark.parametrize("end", ["", ",", "] and more", ', {"cards": oops}]', "]]"])
def test_an_array_that_is_not_valid_is_refused_with_the_line(end):
    with pytest.raises(FileFault, match="not valid at line 2"):
        read("[\n" + json.dumps(HANDS[0]) + end, name="a.json")

"""Sheets as people leave them, each saved as .xlsx and as .ods."""

import json
import re
import zipfile
from xml.sax.saxutils import escape

import pytest
import xlsxwriter

from pipeline.sources.cells import ERROR
from pipeline.sources.faults import FileFault
from pipeline.sources.sheets import read_sheet
from tests.helpers import discover, read

ROWS = [["cards", "bid"], ["KK492", 10], ["AJ863", 7]]
DEALS = [
    ["deal", "player", "cards", "board"],
    [1, "Ann", "Ac Ad", "2c 7d 9h"],
    [1, "Bob", "Kc Kd", "2c 7d 9h"],
    [2, "Ann", "Qc Qd", "3c 7d 9h"],
    [2, "Bob", "Jc Jd", "3c 7d 9h"],
]
HIDING = (
    '<style:style style:name="hidden" style:family="table">'
    '<style:table-properties table:display="false"/></style:style>'
)


@pytest.fixture(params=["a.xlsx", "a.ods"])
def name(request):
    return request.param


def save(name, rows, changed=None, merges=(), hidden=False):
    """`changed` has values by row and column. A merge is its first and last row and column."""
    cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    cells = {at: value for at, value in (cells | (changed or {})).items() if value != ""}
    if name.endswith(".ods"):
        return save_ods(name, ods_rows(cells, merges), hidden)
    with xlsxwriter.Workbook(name) as book:
        sheet = book.add_worksheet("Hands")
        for merge in merges:
            sheet.merge_range(*merge, "")
        for at, value in cells.items():
            if str(value).startswith("#"):
                sheet.write_formula(*at, "=1/0", None, value)
            else:
                sheet.write(*at, value)
        if hidden:
            book.add_worksheet("Old").hide()
    return name


def ods_rows(cells, merges):
    spans = {(r, c): (bottom - r + 1, right - c + 1) for r, c, bottom, right in merges}
    xml, last = "", (-1, 0)
    for row, column in sorted(cells):
        if row != last[0]:
            gap = row - last[0] - 1
            xml += "</table:table-row>" * bool(xml)
            xml += f'<table:table-row table:number-rows-repeated="{gap}"/>' * bool(gap)
            xml, last = xml + "<table:table-row>", (row, -1)
        gap, value, last = column - last[1] - 1, cells[row, column], (row, column)
        xml += f'<table:table-cell table:number-columns-repeated="{gap}"/>' * bool(gap)
        kind = "" if isinstance(value, str) else f'office:value="{value}"'
        if str(value).startswith("#"):
            kind = 'office:string-value="" calcext:value-type="error"'
        down, across = spans.get(last, (1, 1))
        xml += (
            f'<table:table-cell {kind} table:number-rows-spanned="{down}" '
            f'table:number-columns-spanned="{across}">'
            "<office:annotation><text:p>a comment</text:p></office:annotation>"
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )
    return xml + "</table:table-row>"


def save_ods(name, rows, hidden=False):
    tables = f'<table:table table:name="Hands">{rows}</table:table>'
    tables += '<table:table table:name="Old" table:style-name="hidden"/>' * hidden
    with zipfile.ZipFile(name, "w") as book:
        book.writestr("content.xml", f"<office:document>{HIDING}{tables}</office:document>")
    return name


def rewrite(name, change):
    with zipfile.ZipFile(name) as book:
        parts = {part: book.read(part) for part in book.namelist()}
    with zipfile.ZipFile(name, "w") as book:
        for part, content in parts.items():
            book.writestr(part, change(content))
    return name


def sheet_of(name, sheet=None):
    with open(name, "rb") as file:
        return read_sheet(file, sheet)


def repeated(rows, columns, text="<text:p>KK492 1</text:p>"):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}">{text}</table:table-cell></table:table-row>'
    )


@pytest.mark.parametrize(("row", "address"), [(1, "XFD2"), (2999, "XFD3000")])
def test_a_stray_cell_far_to_the_right_is_passed_over_by_name(name, row, address):
    found = read(None, name=save(name, ROWS, {(row, 16383): "x"}))
    assert (found.column("bid"), found.bad) == ([10, 7], {})
    assert found.findings.notices == [
        f"passed over 1 stray cell, far right of the rest ({address})"
    ]


def test_a_sheet_that_spans_too_many_cells_is_refused_with_the_last(name):
    with pytest.raises(FileFault, match="out to Z1048576; delete"):
        read(None, name=save(name, ROWS, {(1048575, 25): "x"}))


def test_a_stray_cell_near_a_table_is_a_bad_line_that_names_it(name):
    found = read(None, name=save(name, [["", *row] for row in ROWS], {(2999, 27): "x"}))
    assert found.bad == {3000: "cell AB3000 is under no heading; clear it, or name its column"}


def test_long_text_counts_each_time_that_it_is_used():
    rows, long = [["KK492", 1, "x" * 30_000]] * 4000, f"<text:p>{'x' * 30_000}</text:p>"
    merged = save("b.ods", [rows[0], *[["KK492", 1]] * 4000], merges=[(0, 2, 4000, 2)])
    for name in (save("a.xlsx", rows), save_ods("a.ods", repeated(4000, 1, long)), merged):
        with pytest.raises(FileFault, match="delete long text"):
            read(None, name=name)


def test_repeated_rows_are_hands_and_repeated_blanks_cost_nothing():
    rows = repeated(3, 1) + repeated(10**9, 16384, "")
    assert read(None, name=save_ods("a.ods", rows)).column("line") == [1, 2, 3]


@pytest.mark.parametrize(
    "rows",
    [
        repeated(10**9, 1),
        repeated(1, 10**9),
        repeated(3000, 16384),
        repeated(1, 1, '<text:p><text:s text:c="9999999999"/></text:p>'),
    ],
    ids=["rows", "columns", "both", "spaces"],
)
def test_repeats_beyond_the_limits_are_refused(rows):
    with pytest.raises(FileFault, match="too large"):
        read(None, name=save_ods("a.ods", rows))


def test_a_hidden_sheet_is_passed_over_with_a_notice(name):
    found = discover([save(name, ROWS, hidden=True)])
    assert [path.name for path in found.files] == [f"{name}#Hands"]
    ((path, notice),) = found.notices
    assert path.name == f"{name}#Old"
    assert "hidden" in notice
    whole = read(None, name=name)
    assert whole.column("bid") == [10, 7]
    assert "hidden" in whole.findings.notices[0]


@pytest.mark.parametrize("header", [0, 1])
@pytest.mark.parametrize("total", [["Total", 17], ["Grand total:", 23456], ["TOTAL", "#REF!"]])
def test_a_total_row_is_passed_over_with_a_notice(name, header, total):
    found = read(None, name=save(name, [*ROWS[1 - header :], total]))
    assert (found.column("bid"), found.bad) == ([10, 7], {})
    assert found.findings.notices == [f"passed over 1 Total row (line {3 + header})"]


def test_a_column_or_a_player_may_be_named_total(name):
    rows = [["total", "cards", "bid"], ["Total", "KK492", 1], ["Total", 23456, 2]]
    assert read(None, name=save(name, rows)).column("bid") == [1, 2]


def test_merged_cells_repeat_their_value(name):
    rows = [["", *row] for row in DEALS]
    clean = read(None, name=save(name, rows)).rows
    merges = [(row, column, row + 1, column) for row in (1, 3) for column in (1, 4)]
    covered = {(bottom, column): "" for _, column, bottom, _ in merges}
    assert read(None, name=save(name, rows, covered, merges)).rows == clean
    assert len(clean) == 4


def test_merging_makes_up_no_hand_and_no_card(name):
    rows = [
        ["Friday"],
        ["p1", "p2", "flop", "turn", "river", "a", "b"],
        ["AcAd", "KcKd", "2c 7d 9h Js 4s", "", "", "late"],
    ]
    merges = [(0, 0, 0, 6), (2, 0, 3, 0), (2, 1, 3, 1), (2, 2, 3, 4), (2, 5, 3, 6)]
    found = read(None, name=save(name, [*rows, [], ["QcQd", "JcJd", "2c 7d 9h"]], merges=merges))
    assert (found.column("line"), found.bad) == ([3, 3, 5, 5], {})
    assert json.loads(found.rows[0].extra) == {"a": "late", "b": "late"}


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#REF!"])
@pytest.mark.parametrize(
    ("rows", "at", "address", "good"),
    [
        (ROWS, (1, 0), "A2", [3]),
        (ROWS, (1, 1), "B2", [3]),
        (ROWS[1:], (0, 0), "A1", [2]),
        (ROWS[1:], (1, 0), "A2", [1]),
        ([["p1", "p2", "board"], *[["AcAd", "KcKd", "2c7d9h"]] * 2], (1, 1), "B2", [3, 3]),
        (ROWS[1:2], (0, 1), "B1", []),
        (DEALS, (1, 0), "A2", [4, 4]),
        (DEALS, (1, 1), "B2", [4, 4]),
    ],
)
def test_an_error_cell_is_one_bad_line(name, error, rows, at, address, good):
    found = read(None, name=save(name, rows, {at: error}))
    own = {line: why for line, why in found.bad.items() if "its deal has a bad row" not in why}
    assert own == {at[0] + 1: f"cell {address} holds an error; correct its formula"}
    assert found.column("line") == good


def test_an_error_in_a_column_that_does_not_play_is_kept(name):
    found = read(None, name=save(name, ROWS, {(0, 2): "note", (1, 2): "#N/A", (2, 2): 0.25}))
    assert [json.loads(extra)["note"] for extra in found.column("extra")] == ["#ERROR", "0.25"]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml[:-40],
        lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml.rpartition(b"?>")[2],
        lambda xml: b"<a>" * 200 + xml.rpartition(b"?>")[2] + b"</a>" * 200,
    ],
    ids=["cut short", "entities", "deep"],
)
def test_a_damaged_workbook_is_refused(name, change):
    with pytest.raises(FileFault, match="cannot read the workbook"):
        sheet_of(rewrite(save(name, ROWS), change))


def test_rows_keep_their_numbers_and_start_at_the_first_column_in_use(name):
    rows = [[], ["", "two\nlines", 0.1 + 0.2], ["", "Total", 3], ["", "#N/A"]]
    found = sheet_of(save(name, rows, {(1, 500): "#REF!"}))
    assert found.rows == [[], ["two lines", "0.3"], [], [ERROR, ""]]
    assert found.left == 1


def test_an_empty_sheet_has_no_rows():
    assert sheet_of(save("a.xlsx", [])).rows == []
    assert sheet_of(save_ods("a.ods", "")).rows == []


def test_excels_dates_times_booleans_and_formulas_become_text():
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 45000.5, book.add_format({"num_format": "yyyy-mm-dd"}))
        sheet.write(0, 1, 0.25, book.add_format({"num_format": "hh:mm"}))
        sheet.write(0, 2, True)
        sheet.write_formula(0, 3, "=1+2", None, 3)
    assert sheet_of("a.xlsx").rows == [["2023-03-15 12:00:00", "1899-12-31 06:00:00", "true", "3"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb"schemas.openxmlformats.org/(\w+)/2006/", rb"purl.oclc.org/ooxml/\1/"),
        (rb' r="\w+"', b""),
        (rb"<(/?)(c|v|row|si|t|sheet)\b", rb"<\1x:\2"),
    ],
    ids=["strict", "no addresses", "prefixes"],
)
def test_other_ways_of_saving_an_xlsx_read_alike(old, new):
    name = save("a.xlsx", ROWS, {(2, 1): "#N/A"})
    rewrite(name, lambda xml: re.sub(old, new, xml))
    assert sheet_of(name).rows == [["cards", "bid"], ["KK492", "10"], ["AJ863", ERROR]]

"""The page's figures, against SQL over the public relations."""

import html
import re
from pathlib import Path

import duckdb
import pytest

from pipeline.report import figures
from tests.helpers import DATA, DEALS, EXAMPLE, ask, dealt, fill, needs_any_name, write


@pytest.fixture
def report(cli):
    def run():
        assert cli("report") == (0, "Wrote report.html\n", "")
        return Path("report.html").read_text("utf-8")

    return run


def part(page, *headings):
    """From the last of these nested headings to the next heading."""
    for heading in headings:
        page = re.split(f"<h[23]>{re.escape(heading)}(?: <small|</h)", page, maxsplit=1)[1]
    return re.split("<h[23]>", page)[0]


def rows(text, *columns):
    found = [re.findall("<td[^>]*>([^<\n]*)", row) for row in text.split("<tr")]
    return {tuple(html.unescape(row[at]).strip() for at in columns) for row in found if row}


def sql(query):
    return {tuple(map(str, row)) for row in ask(query)}


def nonzero(found):
    return {row for row in found if row[-1] != "0"}


def test_each_file_has_its_results(report):
    fill(write("a.txt", dealt("camel", 300)), write("b.txt", dealt("holdem", 300, players=3)))
    page = report()
    assert rows(part(page, "a.txt"), 0, 1) == sql("select rules, winnings from totals")
    standings = sql("select player, wins, splits, losses from standings")
    assert rows(part(page, "b.txt"), 0, 1, 2, 3) == standings


@pytest.mark.parametrize("ties", ["shared", "file-order"])
def test_the_figures_of_games_with_bids(report, ties):
    fill(write("a.txt", dealt("camel", 400) + EXAMPLE * 2), write("b.txt", EXAMPLE), ties=ties)
    page = report()
    for rules in ("camel", "camel-joker"):
        grouped = f"from rankings where rules = '{rules}' group by category"
        often = part(page, rules, "How often each category comes up")
        assert nonzero(rows(often, 0, 1)) == sql(f"select category, count(*) {grouped}")
        winnings = rows(part(page, rules, "Winnings by category"), 0, 1)
        assert nonzero(winnings) == sql(f"select category, sum(winnings) {grouped}")
    both = """
        from (from rankings where rules = 'camel') as a
        join (from rankings where rules = 'camel-joker') as b using (source, line)
    """
    assert rows(part(page, "Hands that change category"), 0, 1, 2) == sql(
        f"select a.category as was, b.category, count(*) {both} "
        "where was != b.category group by all"
    )
    for verb, order in (("gain", "desc"), ("lose", "asc")):
        shown = re.findall(f'class="{verb}">([^<]*)', part(page, f"The hands that {verb} most"))
        gains = ask(f"select b.winnings - a.winnings {both} order by 1 {order} limit 5")
        assert list(map(int, shown)) == [gain for (gain,) in gains]


def test_the_figures_of_showdowns(report):
    fill(write("a.txt", dealt("poker", 500)), write("b.txt", DEALS))
    page = report()
    assert rows(part(page, "Players"), 0, 1, 2, 3) == sql(
        "select player, sum(wins), sum(splits), sum(losses) from standings group by player"
    )
    assert nonzero(rows(part(page, "The categories that win"), 0, 1)) == sql(
        "select category, count(*) from showdowns where share = 1 group by category"
    )
    strongest = re.findall('aria-label="([^"]*)', part(page, "The strongest hands"))
    assert [ask(f"select hand_strength('{cards}', 'poker')")[0] for cards in strongest] == ask(
        "select distinct strength from showdowns order by strength desc limit 5"
    )
    odds = rows(part(page, "How often each category comes up"), 0, 3)
    assert {("royal flush", "0.000154%"), ("one pair", "42.3%")} < odds


def test_partial_stale_and_refused_files_are_marked_with_their_bad_lines(report):
    fill(write("stale.txt", EXAMPLE))
    for name in ("stale", "refused", "partial"):
        fill(write(f"{name}.txt", EXAMPLE + "KK67 1\n"), skip_bad_lines=name == "partial")
    page = report()
    for name in ("stale", "refused", "partial"):
        entry = part(page, f"{name}.txt")
        assert f'<span class="badge">{name}</span>' in entry
        assert "<b>Line 6</b>" in entry
        assert ("6440" in entry) == (name != "refused")


@needs_any_name
def test_names_from_files_are_escaped(report):
    write("r.toml", 'name = "<x-rules>"\ncategories = [{ name = "<x-category>" }]')
    deals = write("<x-file>.txt", f"<x-player>: {DEALS[:14]} Bob: {DEALS[15:30]}<x-bad>\n")
    fill(deals, rules="r.toml", skip_bad_lines=True)
    page = report()
    assert "<x-" not in page
    assert set(re.findall(r"&lt;x-(\w+)", page)) == {"rules", "category", "file", "player", "bad"}


def test_the_page_fetches_nothing(report):
    fill(DATA)
    assert not re.findall(r'<script|<link|src=|url\(|@import|href="(?!#)', report())


def test_a_list_that_is_cut_gives_a_query_that_works(report, monkeypatch):
    monkeypatch.setattr(figures, "MAX_FILES", 2)
    fill(*(write(f"{name}.txt", EXAMPLE) for name in "abc"))
    (query,) = re.findall('Showing 2 of 3 files.*pipeline query "(.*)"', report())
    assert {row[0] for row in ask(query)} == {"a.txt", "b.txt", "c.txt"}


def test_no_database_and_an_empty_one_each_get_a_message(cli):
    assert "there is no database" in cli("report").err
    duckdb.connect("hands.duckdb").close()
    status, _, err = cli("report")
    assert status == 1
    assert "is empty" in err
    assert not Path("report.html").exists()


def test_low_and_split_games_have_their_sections(report):
    for name in ("razz", "omaha-hi-lo", "badugi"):
        fill(write(f"{name}.txt", dealt(name, 200)), rules=name)
    page = report()
    for name in ("razz", "omaha-hi-lo", "badugi"):
        often = part(page, name, "How often each category comes up")
        assert ("Estimated" in often) == (name == "omaha-hi-lo")
        assert nonzero(rows(often, 0, 1)) == sql(
            f"select category, count(*) from showdowns where rules = '{name}' group by 1"
        )

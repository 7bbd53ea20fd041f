"""The report's forms for hand histories, its filters, and the page to hand round."""

import html
import re

import pytest

from pipeline.report import views
from pipeline.report.wording import money
from tests.helpers import DATA, EXAMPLE, LATER_NIGHTS, ask, fill, set_up_once, write


@set_up_once
def everything():
    played = DATA / "club", LATER_NIGHTS, DATA / "tournaments", DATA / "histories/pokerstars.txt"
    fill(*played, write("a.txt", EXAMPLE))


@pytest.fixture
def report(everything, cli):
    def run(*options):
        status, out, err = cli("report", "-o", "-", *options)
        assert (status, err) == (0, "")
        return out

    return run


def table(page, section, heading):
    """The cells of the rows under a heading."""
    panel = page.split(f'<section id="{section}">')[1].split(f"<h3>{heading}")[1].split("<h3>")[0]
    rows = [re.findall("<td[^>]*>([^<]*)", row) for row in panel.split("<tr")]
    return [[html.unescape(cell).strip() for cell in row] for row in rows if row]


def stories(page):
    told = re.findall("<pre>(.*?)</pre>", page)
    return [html.unescape(re.sub("</?b( .*?)?>", "", each.replace("<br>", "\n"))) for each in told]


def test_each_form_agrees_with_the_public_views(report, cli):
    page = report()
    sections = re.findall('<section id="([a-z]+)', page)
    assert (sections[:2], sections.count("rules")) == (["results", "player"], 2)  # Camel's alone

    own = "where hero and site = 'PokerStars' and kind = 'cash'"
    ((net, rate, margin),) = ask(f"select net, bb_per_100, margin from stats {own}")
    (stake,) = table(page, "player-0", "By stake")
    assert stake[1:4] == ["300", money(net), f"{rate:+.1f} ± {margin:.1f}"]
    ((rate, chances),) = ask(f"select avg(three_bet::int), count(three_bet) from plays {own}")
    assert table(page, "player-0", "Statistics")[2][:3] == ["3-bet", f"{rate:.0%}", str(chances)]
    for shown, net in ask(f"select showdown, sum(net) from plays {own} group by all"):
        assert f"{'At' if shown else 'Without'} showdown {money(net)}" in page
    sessions = ask(f"select hands, net from sessions {own} order by session desc limit 12")
    assert [row[2:] for row in table(page, "player-0", "Sessions")] == [
        [str(hands), money(net)] for hands, net in sessions
    ]

    people = ask("select player, net from stats where site = 'PokerNow' order by net desc, player")
    assert [(row[1], row[4]) for row in table(page, "club-0", "Players")] == [
        (player, money(net, "chips")) for player, net in people
    ]
    nights = page.split('<details class="night"')[1:]
    assert ["ledger agrees" in night for night in nights] == [False, False, True]
    rows = table(page, "club-0", "Nights")
    for player, hands, net in ask(
        "select player, hands, net from sessions where site = 'PokerNow'"
    ):
        assert [player, str(hands), money(net, "chips")] in rows
    for payer, payee, amount in ask("select payer, payee, amount from settlements"):
        assert [f"{payer} pays {payee}", money(amount, "chips", "")] in rows
    for (net,) in ask("select sum(net) from tournaments group by site having count(*) > 1"):
        assert f"Profit {money(net)}" in page

    source, line = re.findall('<span class="where">([^<]*):([0-9]+)</span>\\s*</summary>', page)[0]
    assert stories(page)[0] + "\n" == cli("show", f"{DATA / 'histories/pokerstars.txt'}:{line}").out
    assert source.endswith("pokerstars.txt")


def test_the_page_is_the_same_however_small_the_batches(report, monkeypatch):
    whole = report()
    monkeypatch.setattr(views, "BATCH_ROWS", 97)
    assert report() == whole


def test_filters_choose_the_players_and_the_days(report):
    days = "--since", "2025-03-14", "--until", "2025-03-14"
    page = report("--player", "Dev", "--player", "Cleo", *days, "--title", "<Pi> night")
    assert "<h1>&lt;Pi&gt; night</h1>" in page
    nets = ask("select player, net from sessions where session::date = '2025-03-14'")
    assert {(row[1], row[4]) for row in table(page, "club-0", "Players")} == {
        (player, money(net, "chips")) for player, net in nets if player in ("Dev", "Cleo")
    }
    assert re.findall('<section id="([a-z]+)', page) == ["club", "player", "player", "read"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--player", "Ann", "--player", "Cloe"), "--player 'Cloe' matches no one"),
        (("--since", "2030-01-01"), "no cash games or tournaments since 2030-01-01"),
    ],
)
def test_a_filter_that_matches_nothing_says_so(everything, cli, options, said):
    status, out, err = cli("report", "-o", "-", *options)
    assert status == 1
    assert out == ""
    assert said in err


def test_a_page_to_hand_round_has_no_hole_cards_files_or_ids(report):
    page = report("--club")
    assert set(re.findall('<section id="([a-z]+)', page)) == {"club", "read"}
    private = ask(
        """select hand_id from histories where length(hand_id) > 6
        union select table_name from histories where table_name is not null
        union select parse_filename(source) from sources"""
    )
    assert not [word for (word,) in private if word in page]
    assert not re.findall("hands.duckdb|Luck|[Ee]xpected|equity", page)
    boards = {board for (board,) in ask("select board from histories")}
    assert set(re.findall('class="hand" role="img" aria-label="(.*?)"', page)) <= boards
    lines = [line for story in stories(page) for line in story.splitlines()]
    with_cards = [line for line in lines if re.search(r"\b[2-9TJQKA][cdhs]\b", line)]
    assert {line.split(":")[0] for line in with_cards} == {"Flop", "Turn", "River"}

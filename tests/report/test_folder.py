"""The one answer for a folder: its summary, its report, and the tests of the shuffle."""

import json
import math
import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from pipeline.report.wording import money
from pipeline.rules import builtin
from tests.helpers import DATA, DEALS, EXAMPLE, ask, dealt, fill, make_database, set_up_once, write
from tests.histories.samples import ALL_IN, BOARD, HAND, STAKES, changed, history

HISTORIES = DATA / "histories"


def report(cli):
    assert cli("report").status == 0
    return Path("report.html").read_text("utf-8")


def shuffled(deals, biased, seed=1):
    rng, lines = random.Random(seed), []
    for _ in range(deals):
        deck = list(builtin("poker").deck)
        for at in range(52):  # the classic mistake is to swap with any card
            other = rng.randrange(0 if biased else at, 52)
            deck[at], deck[other] = deck[other], deck[at]
        lines.append(" ".join(deck[:10]) + "\n")
    return "".join(lines)


def test_the_json_summary_agrees_with_sql(cli):
    write("in/again.txt", HAND + HAND + changed("#1:", "#2:")[:300])
    make_database()
    found = json.loads(cli("run", HISTORIES, "in", "--format=json").out, parse_float=Decimal)
    ((loaded,),) = ask("select count(*) from histories")
    assert found["hands"] == {"loaded": loaded, "omitted": 1, "repeated": 1}
    assert found["omitted"] == {"cut short": 1}
    verdicts = dict(ask("select verdict, count(*) from histories group by all"))
    assert {verdict: n for verdict, n in found["payouts"].items() if n} == verdicts
    keys = "site", "currency", "rules", "player", "hands", "net", "luck"
    assert {tuple(row[key] for key in keys) for row in found["leaderboard"]} == set(
        ask("select site, currency, rules, player, deals, net, net - expected_net from leaderboard")
    )
    assert found["leaderboard"][0]["hero"]


def test_a_large_folder_shows_each_answer_and_the_rest_fits_a_screen(cli):
    for number in range(70):
        write(f"in/{number}.txt", changed("#1:", f"#{number}:") + HAND[:300])
        write(f"in/camel{number}.txt", "Title\n" + EXAMPLE)
    write("in/z.txt", EXAMPLE + "KK67 1\n")
    make_database()
    status, out, err = cli("run", "in")
    assert status == 1
    assert "\n70 hands loaded from 70 files" in out
    assert "in/z.txt  refused" in out
    assert "in/z.txt:6" in err
    assert out.count("part 1: 6440, part 2: 5905") == 70
    assert len((out + err).splitlines()) <= 70 + 45
    assert max(map(len, out.splitlines())) <= 80


@set_up_once
def samples():
    fill(HISTORIES)


def test_the_report_leads_with_heros_figures_and_counts_no_categories(samples, cli):
    fill(write("evil.txt", HAND.replace("Bob", "<script>Bob")))
    page = report(cli)
    sections = re.findall(r'<section id="([a-z]+)', page)
    assert (sections[0], sections[-2:]) == ("player", ["read", "fairness"])
    assert "<script" not in page
    assert not re.findall("each category|Rule sets|Bad lines|Splits", page)
    own = """from player_hands join histories using (source, line)
        where hero and site = 'PokerStars' and currency = 'USD' and rules = 'holdem'"""
    sums = "sum(net), sum(expected_net), max(pot) filter (net > 0)"
    ((net, expected, pot),) = ask(f"select {sums} {own}")
    first = page.partition('<section id="player-0">')[2].partition("</section>")[0]
    assert f"Net {money(net)}" in first
    assert f"Expected {money(expected)}" in first
    assert f"in a pot of {money(pot, sign='')}" in first
    for position, hands in ask(f"select position, count(*) {own} group by all"):
        assert f'>{position}<td class="n">{hands}<' in first
    grid = re.findall(r'title="([0-9]+) hands?"[^>]*>(\w+)<b>', first)
    assert len(grid) == 169
    assert {name: int(n) for n, name in grid if n != "0"} == dict(
        ask(f"select starting_hand, count(*) {own} group by all")
    )


def test_the_report_names_files_from_their_common_folder(samples, cli):
    assert str(DATA) not in report(cli)


@pytest.mark.parametrize(
    ("deals", "biased", "verdict"),
    [(20_000, False, "No sign of"), (20_000, True, "does not look fair"), (5, True, "Too few")],
)
def test_a_fair_shuffle_passes_and_a_biased_one_fails(cli, deals, biased, verdict):
    fill(write("a.txt", shuffled(deals, biased)))
    assert verdict in report(cli)
    assert ask("select distinct cards from fairness") == [(10 * deals,)]


@pytest.mark.parametrize(("rules", "players"), [("holdem", 9), ("short-deck", 2), ("stud", 7)])
def test_fair_p_values_are_spread_evenly_however_much_of_the_deck_is_dealt(rules, players):
    lines = dealt(rules, 40 * 300, players=players).splitlines(keepends=True)
    for part in range(40):
        write(f"in/{part}.txt", "".join(lines[part::40]))
    fill("in", rules=rules)
    spread = ask("select count(p_value), avg(p_value), stddev(p_value) from fairness group by test")
    assert spread == [(40, pytest.approx(0.5, abs=0.15), pytest.approx(0.29, abs=0.07))] * 2


def test_sorted_hands_are_not_tested_by_position():
    hands = [
        sorted(line.split()[:5], key=lambda c: builtin("poker").values[c[0]])
        for line in shuffled(400, False).splitlines()
    ]
    fill(write("a.txt", "".join(" ".join(hand) + "\n" for hand in hands)))
    assert ask("select test from fairness where p_value is not null") == [("cards",)]


@pytest.mark.parametrize(
    ("value", "degrees", "chance"),
    [(3, 1, math.erfc(1.5**0.5)), (9, 2, math.exp(-4.5)), (68.669, 51, 0.05), (0, 459, 1)],
)
def test_the_tail_of_chi_squared(value, degrees, chance):
    make_database()
    tail = ask(f"select _pipeline.chi_squared_tail({value} / 2, {degrees})")
    assert tail == [(pytest.approx(chance, abs=1e-4),)]


def test_piped_histories_get_the_same_answer(cli):
    make_database()
    status, out, _ = cli("run", "-", stdin=HAND.encode())
    assert status == 0
    assert "Payouts: 1 checked" in out
    assert "Ann" in out


def test_sums_say_when_they_hold_stale_or_partial_results(cli):
    for number in range(50):
        write(f"in/{number}.txt", DEALS)
    fill("in", write("a.phh", history([*ALL_IN, *BOARD]) + STAKES))
    write("in/1.txt", DEALS + "4H\n")
    write("a.phh", "variant = 3")
    out = cli("run", "in").out
    assert "hands in 49 files" in out
    assert "keeps its earlier results, marked stale" in out
    assert "earlier results of 1 file now refused" in cli("run", "a.phh").out
    assert "bad lines were skipped in 1 file" in cli("run", "in", "--skip-bad-lines").out


def test_a_report_copes_with_nets_that_are_not_known(cli):
    hidden = [re.sub("AhKd|QsQc", "????", action) for action in ALL_IN]
    unknown = write("a.phh", history([*hidden, *BOARD]) + STAKES)
    make_database()
    assert "Payouts: none could be checked" in cli("run", unknown).out
    assert "no known result" in report(cli)
    fill(write("b.phh", history([*ALL_IN, *BOARD]) + STAKES))
    assert "The biggest wins" in report(cli)


def test_many_notices_of_one_kind_are_printed_as_one(cli):
    for number in range(9):
        write(f"in/{number}.txt", EXAMPLE + f"KK67 {number}\n")
    make_database()
    (notice,) = cli("run", "in", "--skip-bad-lines").err.splitlines()
    assert "in/0.txt:6" in notice
    assert notice.endswith("(and 8 more like it)")
    assert len(fill("in", skip_bad_lines=True).notices) == 9

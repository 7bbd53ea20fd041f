"""The three forms of results in a run's summary, against the public views."""

import json
import re
from decimal import Decimal

from pipeline.report.wording import money
from tests.helpers import DATA, EXAMPLE, LATER_NIGHTS, ask, make_database, write
from tests.histories.one_hand import stars
from tests.histories.samples import HAND, changed


def summary(cli, *paths):
    make_database()
    status, out, _ = cli("run", *paths)
    assert status == 0
    assert len(out.splitlines()) <= 50
    assert max(map(len, out.splitlines())) <= 80
    return [re.split("  +", line.strip()) for line in out.splitlines()]


def test_a_player_gets_their_stakes_and_statistics_and_no_opponents(cli):
    lines = summary(cli, DATA / "histories/pokerstars.txt", DATA / "histories/ggpoker.txt")
    ((net, rate, margin, expected, rake, luck, vpip),) = ask(
        """select net, bb_per_100, margin, expected_bb_per_100, rake_paid, net - expected_net, vpip
        from stats where hero and site = 'PokerStars'"""
    )
    rates = f"{rate:+.1f} ± {margin:.1f}", f"{expected:+.1f}"
    figures = ["300", money(net), *rates, money(rake, sign=""), money(luck)]
    assert ["NL holdem, 0.02", *figures] in lines
    (others,) = ask("select avg(vpip::int) from plays where site = 'PokerStars' and not hero")[0]
    starts = [line[:2] for line in lines]
    assert ["Ann", f"{vpip:.0%}"] in starts
    assert ["the others", f"{others:.0%}"] in starts
    assert sum("±" in "".join(line) for line in lines) == 1  # GGPoker has too few hands
    opponents = {name for (name,) in ask("select player from plays where not hero")}
    assert not opponents & {line[0] for line in lines}


def test_a_club_too_large_for_the_screen_keeps_both_ends(cli):
    log = (LATER_NIGHTS / "2025-03-14.csv").read_text("utf-8")
    for night in range(1, 13):
        text = re.sub(r'""([^"@]+) @ (\w+)""', rf'""\1 {night} @ \g<2>{night}""', log)
        text = text.replace("2025-03-", f"2024-{night:02}-").replace("(id: ", f"(id: n{night}")
        write(f"in/{night}.csv", text)
    lines = summary(cli, "in")
    ranked = [name for (name,) in ask("select player from stats order by net desc, player")]
    shown = [line[0].removesuffix(" (hero)") for line in lines if len(line) == 5][1:]
    assert (shown[:15], shown[-15:]) == (ranked[:15], ranked[-15:])
    assert len(shown) < len(ranked)
    assert any(line[0].startswith("Showing the top and bottom 15 by net") for line in lines)


def test_a_ledger_gets_a_verdict(cli):
    lines = summary(cli, DATA / "club", LATER_NIGHTS)
    assert ["Ledgers: 1 agrees with the hands, 2 nights without one"] in lines


def test_tournaments_are_summed_in_money(cli):
    lines = summary(cli, DATA / "tournaments")
    for who, entries, paid, won in ask(
        """select player || ' at ' || site || ', ' || currency, sum(entries), sum(buy_in),
        sum(prize) from tournaments group by all"""
    ):
        roi = f"{won / paid - 1:+.1%}"
        assert [who, str(entries), f"{paid:.2f}", f"{won:.2f}", money(won - paid), roi] in lines
    assert not any(", chips" in line[0] for line in lines)


def test_a_tournament_with_no_result_asks_for_its_summary(cli):
    hands = (DATA / "tournaments/pokerstars-hands.txt").read_text("utf-8")
    lines = summary(cli, write("a.txt", re.sub(".*(finished|wins) the tournament.*\n", "", hands)))
    assert ["1 with no known buy-in or prize, and so left out of the totals"] in lines
    assert ["the site's tournament summaries give them; load those too"] in lines


def test_the_summary_covers_only_the_files_of_its_run(cli):
    first = summary(cli, write("a.txt", HAND))
    write("b.txt", changed("#1:", "#2:"))
    assert cli("run", "b.txt", DATA / "tournaments").status == 0
    again = cli("run", "a.txt").out
    ((net,),) = ask("select net from plays where hero and hand_id = '1' and kind = 'cash'")
    assert [f"Ann at PokerStars, USD: {money(Decimal(net))} in 1 hand"] in first
    assert f"{money(net)} in 1 hand" in again
    assert "Tournaments" not in again


def test_a_run_covers_its_hands_that_count_in_another_file(cli):
    hands = (DATA / "tournaments/pokerstars-hands.txt").read_text("utf-8")
    summary(cli, write("a.txt", stars(1) + stars(2) + hands))
    later = write("b.txt", stars(2) + stars(3) + stars(4) + hands)
    lines = [line.split() for line in cli("run", later).out.splitlines()]
    assert ["Ann", "at", "PokerStars,", "USD:", "+9.00", "in", "3", "hands"] in lines
    assert ["Tournaments:", "1", "played,"] in [line[:3] for line in lines]
    leaders = json.loads(cli("run", later, "--format=json").out)["leaderboard"]
    nets = [row["net"] for row in leaders if row["player"] == "Ann" and not row["tournament"]]
    assert nets == [9]


def test_in_a_mixed_folder_the_plain_answers_come_first(cli):
    lines = summary(cli, DATA / "histories", DATA / "tournaments", write("a.txt", EXAMPLE))
    assert lines[0][0] == "a.txt"
    assert lines[2] == ["camel (part 1)", "6440"]


def test_real_money_comes_before_play_money_however_much_of_that_was_played(cli):
    for_fun = "".join(stars(number) for number in (1, 2, 3)).replace("$", "").replace(" USD", "")
    lines = summary(cli, write("a.txt", for_fun + stars(4)))
    assert [line[0].partition(":")[0] for line in lines if line[0].startswith("Ann at")] == [
        "Ann at PokerStars, USD",
        "Ann at PokerStars, play money",
    ]

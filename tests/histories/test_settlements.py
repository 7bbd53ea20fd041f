"""Who pays whom after a PokerNow night."""

import random
from collections import Counter
from decimal import Decimal

from tests.helpers import DATA, LATER_NIGHTS, ask, load, write
from tests.histories.test_sessions import ledger, log

PAYMENTS = "select day(session), payer, payee, amount from settlements order by all"


def balances():
    found = Counter()
    for day, payer, payee, amount in ask(PAYMENTS):
        assert amount > 0
        found[day, payer] -= amount
        found[day, payee] += amount
    return dict(found)


def test_payments_settle_every_player_exactly_and_are_fewer_than_the_players():
    rng, expected = random.Random(1), {}
    for day in range(1, 13):
        nets = [Decimal(rng.choice([0, 5, -5, rng.randint(-999, 999)])) / 4 for _ in range(day)]
        guests = [(f"Guest{n}", f"g{n}", net, 30) for n, net in enumerate(nets)]
        rows = [("Ann", "a", 2, 0), ("Bo", "b", -2 - sum(nets), 0), *guests]
        write(f"in/{day}.csv", log(day, [1, 2]))
        write(f"in/{day}-ledger.csv", ledger(day, *rows))
        expected |= {(day, name): net for name, _, net, _ in rows if net}
    load("in")
    assert balances() == expected
    players = Counter(day for day, _ in expected)
    assert all(
        count < players[day] for day, count in Counter(row[0] for row in ask(PAYMENTS)).items()
    )


def test_the_hands_decide_without_a_sound_ledger_unless_some_are_missing(cli):
    write("in/1.csv", log(1, [1, 2]))
    write("in/1-ledger.csv", ledger(1, ("Ann", "a", 2, 0), ("Bo", "b", -7, 0)))
    write("in/2.csv", log(2, [1, 3]))
    write("in/3.csv", log(3, [2, 3]))
    write("in/3-ledger.csv", ledger(3, ("Ann", "a", 3, 0), ("Bo", "b", -3, 0)))
    assert "hands are missing from the logs of 2 nights" in cli("run", "in").out
    assert ask(PAYMENTS) == [(1, "Bo", "Ann", 2), (3, "Bo", "Ann", 3)]
    assert cli("report", "-o", "-").out.count("the log has gaps") == 2


def test_a_club_is_ranked_and_settled_in_money(cli):
    write("pipeline.toml", f"[games.'{LATER_NIGHTS.as_posix()}']\nchip = 0.05")
    out = cli("run", DATA / "club", LATER_NIGHTS).out
    money = ask("select day(session), player, money from sessions where money != 0")
    assert balances() == {(day, player): amount for day, player, amount in money}
    assert ask(
        "select distinct day(session), round(money / net, 4) from sessions "
        "where net != 0 order by 1"
    ) == [
        (7, 1),
        (14, 0.05),
        (21, 0.05),
    ]
    ((leader, won),) = ask(
        "select player, sum(money) from sessions group by 1 order by 2 desc limit 1"
    )
    first = out.split("luck\n")[1].split("\n")[0].split()
    assert (first[0], first[-2]) == (leader, f"{won:+.2f}")
    assert "PokerNow, money:" in out

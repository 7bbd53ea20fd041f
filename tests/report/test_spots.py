"""Where a hero differs from the others, on seeded games in which only the small blind decides."""

import random
from pathlib import Path

import pytest

import pipeline
from pipeline.report.selection import Filters, Selection
from pipeline.report.spots import Spots
from tests.helpers import ask, fill, set_up_once, write

USUAL = {"folds": 60, "calls": 5, "raises": 35}
LIMPER = {"folds": 45, "calls": 25, "raises": 30}
ENDS = {
    "folds": "{0}: folds\n{1} collected $2 from pot\n*** SUMMARY ***\nTotal pot $2 | Rake $0",
    "raises": "{0}: raises $4 to $6\n{1}: folds\n{0} collected $4 from pot\n"
    "*** SUMMARY ***\nTotal pot $4 | Rake $0",
    "calls": "{0}: calls $1\n{1}: folds\n{0} collected $4 from pot\n"
    "*** SUMMARY ***\nTotal pot $4 | Rake $0",
}


def games(site, seed, habits, hands=400):
    rng, texts = random.Random(seed), []
    for number in range(hands):
        small, big = ("Ann", "Bob") if number % 2 else ("Bob", "Ann")
        odds = habits if small == "Ann" else USUAL
        (action,) = rng.choices(list(odds), list(odds.values()))
        texts.append(
            f"{site} Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2025/01/15 20:00:00 ET\n"
            f"Table 'Home' 6-max Seat #1 is the button\nSeat 1: Cy ($200 in chips)\n"
            f"Seat 2: {small} ($200 in chips)\nSeat 3: {big} ($200 in chips)\n"
            f"{small}: posts small blind $1\n{big}: posts big blind $2\n*** HOLE CARDS ***\n"
            f"Dealt to Ann [7h 2c]\nCy: folds\n{ENDS[action].format(small, big)}\n\n"
        )
    return "".join(texts)


@set_up_once
def limper():
    fill(write("a.txt", games("PokerStars", 1, LIMPER)))


def test_spots_sets_the_heros_rate_beside_the_others(limper):
    limps = "select count(*), avg((action = 'call')::int) from decisions where position = 'SB' and "
    ((chances, rate),), ((others, their_rate),) = ask(limps + "hero"), ask(limps + "not hero")
    shared = (rate * chances + their_rate * others) / (chances + others)
    z = (rate - their_rate) / (shared * (1 - shared) * (1 / chances + 1 / others)) ** 0.5
    (row,) = ask("from spots where position = 'SB' and action = 'call'")
    assert row[:9] == (
        *("PokerStars", "cash", "holdem", "Ann"),
        *("preflop", "SB", "nothing", "over 40", "call"),
    )
    assert row[9:] == pytest.approx((chances, rate, others, their_rate, z))


def test_a_planted_habit_is_told_once_and_opens_into_its_hands(limper, cli):
    ((rate, others),) = ask("select rate, pool_rate from spots where action = 'call' and z > 3")
    told = (
        f"In the small blind, first in, you call {rate:.0%} of 200 times; the others {others:.0%}"
    )
    out = cli("run", "a.txt").out
    assert told in out
    assert out.count("the small blind") == 1

    assert cli("report").status == 0
    panel = Path("report.html").read_text("utf-8").split("<h3>Where you differ")[1].split("<h3>")[0]
    assert told in panel
    assert panel.count("Ann calls $1") == 3


def test_a_hero_who_plays_as_the_others_do_gets_no_spot():
    sites = [f"Site{seed}" for seed in range(20)]
    fill(*(write(f"{site}.txt", games(site, site, USUAL, 300)) for site in sites))
    with pipeline.connect() as db:
        spots = Spots(Selection(db, [], Filters()))
        hero = {"kind": "cash", "rules": "holdem", "player": "Ann"}
        shown = [site for site in sites if spots.differing(hero | {"site": site}, 300)]
    assert ask("select count(distinct site) from spots where chances >= 100") == [(20,)]
    assert len(shown) <= 1

"""Good hands that a site writes oddly, and hands that are beyond reading."""

import re

import pytest

from tests.helpers import DATA, ask, load, write
from tests.histories import test_coinpoker as coinpoker
from tests.histories import test_winamax as winamax
from tests.histories.one_hand import phh, stars
from tests.histories.samples import HAND, changed, played

HEADS_UP_888 = (DATA / "sites/888poker.txt").read_text().split("\n\n\n")[1].strip() + "\n"
FLIPOUT = """\
Poker Hand #TM1: Tournament #85, Flipout Hold'em No Limit - Level1(500/1,000) - 2025/06/01 10:00:00
Table '7' 9-max Seat #3 is the button
Seat 3: aa11 (3,000 in chips)
Seat 6: Hero (8,000 in chips)
aa11: posts the ante 3,000
Hero: posts the ante 8,000
aa11: posts small blind 0
Hero: posts big blind 1,000
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Uncalled bet (5,000) returned to Hero
Uncalled bet (1,000) returned to Hero
Hero: shows [Ah Ad]
aa11: shows [8s 4h]
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Jc]
*** RIVER *** [2c 7d 9h Jc] [3d]
*** SHOWDOWN ***
Hero collected 6,000 from pot
*** SUMMARY ***
Total pot 6,000 | Rake 0
"""


def test_everyone_may_be_all_in_for_the_ante():
    assert played(FLIPOUT).nets == {"aa11": -3000, "Hero": 3000}


@pytest.mark.parametrize("stack", ["₹100000 .50", "₹1,00,000.50", "Rs.100,000.50"])
def test_rupees_are_read_as_india_writes_them(stack):
    text = changed("Ann ($100", f"Ann ({stack}", "$", "₹", "USD", "INR", text=stars())
    file = played(text.replace("₹5", "₹5 .00"))
    assert file.of_players("stack")[0] == 100_000.5
    assert (file.of_histories("currency"), file.nets["Ann"]) == (["INR"], 3)


def test_a_payout_may_be_only_in_the_summarys_seat_line():
    won = "Seat 1: Ann showed [As Ah] and won ($57)\nSeat 2: Bob showed [Kc Kd] and won ($80)\n"
    text = changed("Ann collected $57 from main pot\n", "", "Rake $3\n", f"Rake $3\n{won}")
    assert played(text).nets == played(HAND).nets
    assert len(played(text.replace("($57)", "($50)")).omissions) == 1

    text = changed("Dee collected 24.50€ from pot\n", "", text=winamax.HAND)
    assert played(f"{text}Seat 5: Dee won 24.50€\n").nets == played(winamax.HAND).nets


def test_a_hand_at_888poker_may_have_two_runouts():
    play = """\
Eve raises [$8,900]
Ann calls [$8,400]
** First runout **
** Dealing flop ** [ 7c, 8d, Kh ]
** Dealing turn ** [ 3s ]
** Dealing river ** [ 4d ]
** Second runout **
** Dealing turn ** [ As ]
** Dealing river ** [ 9d ]
** Summary **
Ann shows [ 7d, 2c ]
Eve shows [ Ah, Qd ]
First runout Ann collected [ $9,500 ]
Second runout Eve collected [ $9,500 ]
"""
    file = played(HEADS_UP_888.partition("Eve folds")[0] + play)
    assert file.of_histories("board", "later_boards") == [("7C 8D KH 3S 4D", ["7C 8D KH AS 9D"])]
    assert file.nets == {"Ann": 0, "Eve": 0}


def test_a_splash_goes_to_the_winner_of_the_main_pot():
    play = "Hero: ALLIN ₮1\naa02: ALLIN ₮1.95\naa03: ALLIN ₮1.90\n" + coinpoker.BOARD
    play += coinpoker.SHOWN + coinpoker.collects("aa03", 2) + coinpoker.collects("Hero", 2.95)
    text = coinpoker.hand(play, "₮6 | Rake ₮0.05", coinpoker.SPLASH)
    nets = played(text.replace("Hero (₮2", "Hero (₮1")).nets
    assert nets == {"Hero": 2.95, "aa02": -2, "aa03": 0}


@pytest.mark.parametrize(
    "text",
    [changed("Ann", "", "Eve", "", text=HEADS_UP_888), changed("Ann", "", "Bob", "", text=stars())],
)
def test_blank_names_are_given_as_the_reason(text):
    assert [row.reason for row in played(text).omissions] == ["the players' names are blank"]


@pytest.mark.parametrize(
    ("written", "in_utc", "is_noted"),
    [
        ("2025/08/06 20:00:00 CST", "2025-08-06 12:00:00", False),
        ("2025/01/06 12:00:00 CST", "2025-01-06 18:00:00", True),
        ("2025/01/06 12:00:00 PST [2025/01/06 15:00:00 ET]", "2025-01-06 20:00:00", False),
        ("2025/08/06 20:00:00 IST", "2025-08-06 14:30:00", True),
    ],
)
def test_a_name_of_several_zones_goes_by_the_date_or_gets_a_notice(written, in_utc, is_noted):
    file = played(stars().replace("2025/01/15 20:00:00 ET", written))
    assert file.of_histories("played_at") == [in_utc]
    assert ["may mean several" in notice for notice in file.findings.notices] == [True] * is_noted


def test_a_phh_hand_with_a_level_is_a_tournaments_and_its_chips_are_no_money():
    file = played(phh() + "level = 3\ncurrency = 'USD'\nevent = 'Cup'\n", "a.phhs")
    assert file.of_histories("tournament", "currency") == [("Cup", "chips")]


def test_a_showdown_may_have_no_known_cards_at_all():
    hidden = re.sub(r"(?m)^(Dealt to|.*: shows) .*\n", "", HAND).replace(
        "Bob collected", "Ann collected"
    )
    load(write("a.txt", hidden))
    assert ask("select player from plays where won_at_showdown") == [("Ann",)]

import gzip
import html
import os
import re
import sys
from pathlib import Path

import pytest

from pipeline.report.story import story
from pipeline.report.text import width
from pipeline.store.reading import own_reading
from tests.helpers import DATA, ROOT, ask, fill, set_up_once, write
from tests.histories.one_hand import stars

TWICE = """\
PokerStars Hand #20:  Hold'em No Limit ($0.25/$0.50 USD) - 2025/01/15 20:00:00 ET
Table 'Home' 6-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($50 in chips)
Ann: posts small blind $0.25
Bob: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Ann [Ah Kh]
Ann: raises $1.50 to $2
Bob: calls $1.50
*** FLOP *** [Kd 7h 2h]
Bob: checks
Ann: checks
*** TURN *** [Kd 7h 2h] [9c]
Bob: bets $4
Ann: raises $44 to $48 and is all-in
Bob: calls $44 and is all-in
*** FIRST RIVER *** [Kd 7h 2h 9c] [3h]
*** SECOND RIVER *** [Kd 7h 2h 9c] [4s]
*** FIRST SHOW DOWN ***
Bob: shows [7c 7d]
Ann: shows [Ah Kh]
Ann collected $49 from pot
*** SECOND SHOW DOWN ***
Bob collected $49 from pot
*** SUMMARY ***
Total pot $100 | Rake $2

"""
HIDDEN = """\
variant = 'NT'
blinds_or_straddles = [1, 2, 0]
players = ['Bob', 'Cy', 'Ann']
actions = ['d dh p1 ????', 'd dh p2 ????', 'd dh p3 ????', 'p3 cbr 6', 'p1 f', 'p2 f']
"""
MIXED = "in/mixed.phhs"


@set_up_once
def loaded():
    write("in/twice.txt", TWICE)
    raked = stars(24).replace("collected $5", "collected $4").replace("Rake $0", "Rake $1")
    write("in/raked.txt", raked)
    write("in/hidden.phh", HIDDEN)
    write(MIXED, (DATA / "histories/mixed-games.phhs").read_bytes())
    write("in/a.txt", stars(21) + stars(22).partition("*** SUMMARY")[0])
    write("in/copy.txt", stars(21, hero="Bob", cards="2c 7d"))
    write("in/names.txt", stars(23).replace("Bob", "<b>\x1b[31m" + "長" * 60))
    fill("in")


def test_a_hand_run_twice_is_told_street_by_street(cli, loaded):
    # Eight hearts of the 44 cards left make a flush and do not pair the board.
    assert (
        cli("show", "20").out
        == """\
PokerStars #20: no limit hold'em, blinds $0.25/$0.50
2025-01-16 01:00 UTC, table Home

  BB   Bob  $50  7c 7d
  BTN  Ann  $50  Ah Kh (hero)

Preflop
  Ann posts the small blind, $0.25
  Bob posts the big blind, $0.50
  Ann raises to $2
  Bob calls $1.50

Flop: Kd 7h 2h (pot $4)
  Bob  7c 7d  set
  Ann  Ah Kh  top pair, flush draw
  Bob checks
  Ann checks

Turn: Kd 7h 2h 9c (pot $4)
  Bob  7c 7d  set
  Ann  Ah Kh  top pair, flush draw
  Bob bets $4
  Ann raises to $48 and is all in
  Bob calls $44 and is all in
  All-in equity: Bob 81.8%, Ann 18.2%

River, board 1: Kd 7h 2h 9c 3h (pot $100)
  Bob  7c 7d  set
  Ann  Ah Kh  flush

River, board 2: Kd 7h 2h 9c 4s (pot $100)
  Bob  7c 7d  set
  Ann  Ah Kh  top pair

Pot $100, rake $2
  Ann wins $50 before rake (board 1)
  Bob wins $50 before rake (board 2)

Net
  Bob  -$1  (expected +$30.18)
  Ann  -$1  (expected -$32.18)

The payout agrees with the cards.
"""
    )


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        (f"{MIXED}:50", "Ann  5h 9d Th Ad  straight, low 5-4-3-2-A"),
        (f"{MIXED}:50", "Bob  Qd 7d Kd 7s  one pair, no low"),
        (f"{MIXED}:50", "Ann wins 6 (main pot, low)"),
        (f"{MIXED}:89", "Seventh street"),
        (f"{MIXED}:127", "Ann  3s 7h Ad Th  three cards, 7-3-A"),
        ("24", "Pot $5, rake $1\n  Ann wins $4\n"),
        ("in/hidden.phh:1", "  BTN  Ann\n"),
    ],
)
def test_each_game_is_told_in_its_own_words(cli, loaded, wanted, said):
    assert said in cli("show", wanted).out


def test_a_repeat_shows_what_both_copies_know_and_an_omission_says_why(cli, loaded):
    shown = cli("show", "in/a.txt:1").out
    assert shown == cli("show", "in/copy.txt:1").out
    assert "Ah Kh" in shown and "2c 7d" in shown
    status, out, err = cli("show", "22")
    ((reason,),) = ask("select reason from omissions")
    assert status == 1
    assert out == ""
    assert reason in err
    assert "--raw" in err


def test_cards_have_colour_on_a_terminal_alone(cli, loaded, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    plain = cli("show", "20").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = cli("show", "20").out
    assert "\x1b[1;31mAh\x1b[0m" in coloured
    assert re.sub("\x1b.*?m", "", coloured) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert cli("show", "20").out == plain


def stories(**options):
    with own_reading(Path("hands.duckdb")) as db:
        places = db.sql("select file_id, line from _pipeline.counted_histories").fetchall()
        return ["\n".join(story(db, *place, **options)) for place in places]


def test_every_hand_fits_and_names_stay_text(loaded):
    told = "\n".join(stories())
    assert max(map(width, told.split("\n"))) <= 80
    assert "<b>\\x1b[31m" in told and "\x1b" not in told
    page = "".join(stories(card="<i>{}</i>".format, text=html.escape))
    assert "<i>Ah</i>" in page and "<b>" not in page


def test_hole_cards_and_all_that_they_give_can_be_left_out(loaded):
    (told,) = [each for each in stories(hole_cards=False) if "#20" in each]
    assert "Kd 7h 2h" in told
    assert not re.search("Ah|7c|set|pair|flush|%|expected", told)


def test_a_format_2_database_is_shown_without_its_files():
    packed = ROOT / "tests/store/formats/2/hands.duckdb.gz"
    write("hands.duckdb", gzip.decompress(packed.read_bytes()))
    with own_reading(Path("hands.duckdb")) as db:
        flops = "select file_id, line from _pipeline.histories where board > 0 order by all"
        place = db.sql(flops).fetchall()[0]
        told = "\n".join(story(db, *place))
    assert "Flop: " in told and "The payout" in told


def test_a_text_is_found_by_its_id_or_place_once_its_file_is_gone(cli):
    first, cut = stars(7), stars(8).partition("*** SUMMARY")[0]
    chatty = first.replace("Bob: folds\n", 'Bob: folds\nBob said, "my number is 555"\n')
    write("in/a.txt", chatty + cut)
    write("in/again.txt", first)
    write("in/b.txt", stars(9) + stars(9).replace("PokerStars", "Poker"))
    fill("in")
    os.remove("in/a.txt")
    for wanted in ("7", "#7", "in/a.txt:1", "./in/again.txt:1", os.path.abspath("in/a.txt:1")):
        assert cli("show", wanted, "--raw") == (0, first.strip() + "\n", "")
    assert cli("show", "8", "--raw").out == cut

    for wanted, said in {
        "6": "no stored hand has the id '6'",
        "9": "in/b.txt:18 (GGPoker) and in/b.txt:1 (PokerStars); give one as FILE:LINE",
        "in/b.txt:3": "the nearest is in/b.txt:1",
        "c.txt:1": "no hand history of c.txt is stored",
    }.items():
        status, out, err = cli("show", wanted, "--raw")
        assert status == 1, err
        assert out == ""
        assert said in err


def test_several_hands_are_shown_in_the_order_given(cli):
    fill(write("two.txt", stars(1) + stars(2)))
    assert cli("show", "2", "1").out == f"{cli('show', '2').out}\n\n{cli('show', '1').out}"
    assert cli("show", "1", "3")[:2] == (1, "")

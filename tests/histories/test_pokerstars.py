"""PokerStars' text, and that of the sites that write it too."""

import pytest

from pipeline.hands.batch import Hands
from pipeline.histories.builder import Builder
from pipeline.options import Options
from pipeline.reading.reader import read_source
from pipeline.sources.faults import NotRead
from pipeline.sources.file import open_source
from pipeline.sources.findings import Findings
from tests.helpers import write
from tests.histories.samples import BESIDE_THE_BETS, HAND, changed, played

GAME = "Hold'em No Limit ($1/$2 USD)"


def test_a_hand_gives_its_record():
    hand = played(HAND)
    assert hand.of_histories("site", "hand_id", "id_lasts", "played_at", "is_utc") == [
        ("PokerStars", "1", True, "2025-07-04 19:30:00", True)
    ]
    assert hand.of_histories("table_name", "table_size", "players", "board", "later_boards") == [
        ("Home", 6, 4, "3C 8D TH 2S 6S", None)
    ]
    assert hand.of_histories("currency", "big_blind", "pot", "rake") == [("USD", 2, 140, 3)]
    assert hand.of_players("seat_number", "player", "position", "stack", "cards", "collected") == [
        (1, "Ann", "BTN", 20, "AS AH", 57),
        (2, "Bob", "SB", 60, "KC KD", 80),
        (3, "Cy", "BB", 100, "JC JD", 0),
        (5, "Dee", "CO", 100, "", 0),
    ]
    assert hand.moves == [
        "Bob small blind 1",
        "Cy big blind 2",
        "Dee fold",
        "Ann raise 20 all in",
        "Bob raise 59 all in",
        "Cy call 58",
    ]


@pytest.mark.parametrize(("changes", "nets"), BESIDE_THE_BETS.values(), ids=BESIDE_THE_BETS)
def test_money_beside_the_bets_is_followed(changes, nets):
    assert played(changed(*changes)).nets.items() >= nets.items()


@pytest.mark.parametrize(
    ("brand", "game", "betting", "is_play_money"),
    [
        ("PokerStars", GAME, "no limit", False),
        ("PokerStars", "Hold'em Limit (2/4)", "limit", True),
        ("PokerStars", "Tournament #5, 900+100 Hold'em Pot Limit (1/2)", "pot limit", True),
        ("PokerStars", "Tournament #5, $1+$0.10 USD Hold'em No Limit (1/2)", "no limit", False),
        ("PokerStars", "Tournament #5, Freeroll  Hold'em No Limit (1/2)", "no limit", None),
        ("Poker", "Tournament #5, Limit Lovers $3 Hold'em No Limit (1/2)", "no limit", False),
        ("Club", "NLH (1/2)", "no limit", None),
        ("Club", "Hold'em ($1/$2)", None, False),
    ],
)
def test_the_first_line_tells_the_betting_and_the_money(brand, game, betting, is_play_money):
    hand = played(changed("PokerStars", brand, GAME, game))
    assert hand.of_histories("betting", "is_play_money") == [(betting, is_play_money)]


def test_a_table_may_say_that_it_is_for_play_money():
    hand = played(changed("PokerStars", "Club", "$", "", " USD", "", "max", "max (Play Money)"))
    assert hand.of_histories("is_play_money", "table_size") == [(True, 6)]


def test_a_time_with_no_known_zone_stays_as_written():
    hand = played(changed(" CET [2025/07/04 15:30:00 ET]", ""))
    assert hand.of_histories("played_at", "is_utc") == [("2025-07-04 21:30:00", False)]


def test_a_time_that_cannot_be_is_null():
    times = ["15:30:59", "15:60:00", "15:30:60", "25:30:00"]
    hands = played("".join(changed("15:30:00", time) for time in times))
    assert hands.of_histories("played_at") == ["2025-07-04 19:30:59", None, None, None]


def test_a_late_small_blind_is_dead_unless_the_site_lets_it_count():
    def late_blind(call):
        acts = f"Dee: calls ${call}\nAnn: folds\nBob: folds\nCy: checks\n"
        text = HAND.partition("*** HOLE")[0] + f"Dee: posts small blind $1\n{acts}"
        text += f"*** FLOP *** [3c 8d Th]\nCy: folds\nDee collected ${4 + call} from pot\n"
        return played(f"{text}*** SUMMARY ***\nTotal pot ${4 + call}").moves[2]

    assert (late_blind(2), late_blind(1)) == ("Dee dead small blind 1", "Dee small blind 1")


def test_a_hand_that_is_run_twice_keeps_both_boards():
    second = "*** SECOND RIVER *** [3c 8d Th 2s] [7s]\n*** SHOW"
    hand = played(changed("*** RIVER", "*** FIRST RIVER", "*** SHOW", second))
    assert hand.of_histories("board", "later_boards") == [("3C 8D TH 2S 6S", ["3C 8D TH 2S 7S"])]


def test_the_text_is_kept_without_its_chat():
    (text,) = played("Dear Ann,\n" + changed("Dee: folds", 'Dee: folds\nDee said, "gg"')).texts
    assert text == (2, "pokerstars", None, HAND.rstrip())


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (("Dee: folds", "Dee: tips the dealer $1\nDee: folds"), "a line that is not understood"),
        (("Hold'em", "Swap Hold'em"), "an unknown game"),
        (("*** HOLE", "Hand cancelled\n*** HOLE"), "cancelled"),
        (("$80 from", "$90 from"), "its chips do not add up"),
        (("calls $58", "calls $50"), "its chips do not add up"),
        (("Ann ($20", "Ann ($19"), "its chips do not add up"),
        (("[Jc Jd]", "[Jc Kd]"), "impossible cards"),
        pytest.param(
            ("Seat 5", "Seat " + "5" * 5000), "a line that is not understood", id="no seat"
        ),
        pytest.param(
            ("Dee: folds", "Dee: folds" + "\nEve has returned" * 70_000), "over 1 MiB", id="long"
        ),
    ],
)
def test_a_history_in_doubt_is_omitted_and_costs_the_file_nothing(changes, reason):
    hands = played(changed(*changes) + changed("#1:", "#2:"))
    omitted = [(row.line, row.reason.partition(":")[0], row.hand_id) for row in hands.omissions]
    assert omitted == [(1, reason, "1")]
    assert (hands.findings.rejected, hands.of_histories("hand_id")) == (0, ["2"])
    assert len(hands.texts) == (1 if reason == "over 1 MiB" else 2)


def test_insurance_is_left_out_and_a_notice_says_so():
    hand = played(changed("*** SHOW", "Ann: pay premium of all-in insurance ($4)\n*** SHOW"))
    assert "insurance" in hand.findings.notices[0]
    assert hand.nets["Ann"] == 37


def test_a_hand_whose_first_line_is_changed_is_not_lost_in_silence():
    hands = played(HAND + changed(" #1:", "\xa0#2:") + changed(" #1:", " 3"))
    assert "1 hand whose first line" in hands.findings.notices[0]
    assert hands.of_histories("hand_id") == ["1", "2"]


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("2025/07/04 12:00:00 EDT", "2025-07-04 16:00:00"),
        ("2025/07/04 12:00:00 CEST", "2025-07-04 10:00:00"),
        ("2025/07/04 12:00:00 BRT", "2025-07-04 15:00:00"),
        ("2025/01/04 12:00:00 AET", "2025-01-04 01:00:00"),
        ("2025/07/04 12:00:00 +02:00", "2025-07-04 10:00:00"),
        ("2025/07/04 12:00:00-0330", "2025-07-04 15:30:00"),
        ("2025/07/04 12:00:00 (UTC+3)", "2025-07-04 09:00:00"),
        ("2025/07/04 14:2:5 UTC", "2025-07-04 14:02:05"),
        ("2025/07/04 12:00:00 XYZ [2025/07/04 9:00:00 UTC]", "2025-07-04 09:00:00"),
        ("2023/11/05 6:30:00 CET [2023/11/05 1:30:00 ET]", "2023-11-05 05:30:00"),
        ("2023/11/05 7:30:00 CET [2023/11/05 1:30:00 ET]", "2023-11-05 06:30:00"),
        ("2023/11/05 1:30:00 CT [2023/11/05 1:30:00 ET]", "2023-11-05 06:30:00"),
        ("9999/12/31 23:00:00 ET", None),
    ],
)
def test_a_time_is_put_in_utc(written, utc):
    hand = played(changed("2025/07/04 21:30:00 CET [2025/07/04 15:30:00 ET]", written))
    assert (hand.of_histories("played_at"), hand.findings.notices) == ([utc], [])


def test_a_zone_that_is_not_known_gets_a_notice():
    hand = played(changed("CET [2025/07/04 15:30:00 ET]", "XYZ"))
    assert hand.of_histories("played_at", "is_utc") == [("2025-07-04 21:30:00", False)]
    assert "'XYZ' is not known" in hand.findings.notices[0]


@pytest.mark.parametrize("game", [GAME, "Hold'em Limit ($2/$4 USD)"])
@pytest.mark.parametrize(
    "posts",
    [
        "Bob: posts small blind $1\nCy: posts big blind $1 and is all-in",
        "Bob: posts the ante $1\nCy: posts the ante $1 and is all-in",
    ],
)
def test_the_stake_is_the_headers_when_no_whole_big_blind_is_posted(game, posts):
    top = changed(GAME, game, "Cy ($100", "Cy ($1").partition("Bob: posts")[0]
    end = "Bob: folds\nCy collected $2 from pot\n*** SUMMARY ***\nTotal pot $2 | Rake $0"
    assert played(f"{top}{posts}\n{end}").of_histories("big_blind") == [2]


def test_a_converters_spelling_is_read():
    hand = played(changed("in chips", "in Chips", "Total pot", "Total pot:", "Rake", "Rake:"))
    assert hand.nets == played(HAND).nets


@pytest.mark.parametrize(("tax", "rakes"), [("1", [3]), ("1.02", [3]), ("1.50", [])])
def test_a_tax_may_overshoot_by_cents(tax, rakes):
    assert played(changed("Rake $3", f"Rake $2 | Tax ${tax}")).of_histories("rake") == rakes


@pytest.mark.parametrize(
    "rest",
    [
        "Stage #2: Holdem\nSeat 1 - ANN ($5 in chips)\nANN - Folds\nBoard [2c 3c 4c 5c 6c]\n",
        "Mão PokerStars nº2: Hold'em\nLugar 1: Ann (9 em fichas)\nAnn: desiste\n",
        "x?" * 200,
    ],
)
def test_a_second_half_that_cannot_be_read_gets_a_notice(rest):
    hands = played(HAND + changed("#1:", "#2:") + rest)
    assert hands.of_histories("board") == ["3C 8D TH 2S 6S"] * 2
    assert "cannot be read, after the hand on line 28" in hands.findings.notices[0]


def test_an_unexpected_failure_omits_one_hand_and_the_notice_gives_its_line(monkeypatch):
    monkeypatch.setattr(Builder, "find_hero", lambda hand: 1 / (hand.history.hand_id == "1"))
    hands = played(HAND + changed("#1:", "#2:"))
    assert [row.reason.split()[:4] for row in hands.omissions] == [
        ["an", "unexpected", "failure:", "ZeroDivisionError"]
    ]
    assert hands.findings.notices[0].endswith("it is on line 28")


@pytest.mark.parametrize(
    "title",
    [
        "Tournament summary",
        "Tournament summary\nBuy-in: five dollars",
        "Hand #1 - practice",
        "# Game #1: Friday 2024-01-05 at home",
        "# Friday Game #1: 2024-01-05 20:00",
        "GAME #1: at home",
        "Game started at: noon",
        "# Seat 1: Ann (500)\n# Seat 2: Bob (500)\n# Ann calls first\n# Bob folds",
    ],
)
def test_a_title_does_not_make_a_list_of_hands_a_history(title):
    with open_source(write("a.txt", f"{title}\nKK492 10\nAJ863 7\n"), 1 << 20) as file:
        (batch,) = read_source(file, Options(()), Findings())
    assert isinstance(batch, Hands)


@pytest.mark.parametrize(
    "text",
    [
        "Stage #2: Holdem\nSeat 1 - A ($5)\nSeat 2 - B ($5)\nA - Calls\nB - Folds",
        "*** HEADER ***\n*** PRE-FLOP ***\n20:00:05 - Ann: Raises to 60\n20:00:07 - Bob: Folds",
    ],
)
def test_an_unknown_sites_history_is_known_by_its_shape(text):
    with pytest.raises(NotRead, match="this site's format"):
        played(text)

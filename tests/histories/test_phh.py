"""The Poker Hand History format."""

import pytest

from tests.helpers import write
from tests.histories.samples import (
    ABOUT,
    ALL_IN,
    BOARD,
    MIXED,
    SHOWDOWN,
    STAKES,
    history,
    played,
    several,
)


def test_the_optional_fields_describe_the_hand():
    hand = played(history([*ALL_IN, *BOARD]) + STAKES + ABOUT)
    assert hand.of_histories("site", "hand_id", "id_lasts", "played_at", "is_utc") == [
        ("Club", "5", True, "2024-01-02 03:00:00", True)
    ]
    assert hand.of_histories("betting", "currency", "is_play_money", "table_size", "rake") == [
        ("no limit", "EUR", False, 9, 2.5)
    ]
    assert hand.of_players("seat_number", "paid", "collected") == [
        (2, 50, 97.5),
        (4, 50, 0),
        (9, 0, 0),
    ]


@pytest.mark.parametrize("more", ["hand = 1", "day = 2\nmonth = 1\nyear = 2024", "seats = [1]"])
def test_what_a_history_does_not_say_is_not_known(more):
    hand = played(history(variant="FT") + more)
    fields = "id_lasts", "is_utc", "is_play_money", "table_size", "betting"
    assert hand.of_histories(*fields) == [(False, False, None, None, "limit")]
    assert hand.of_players("seat_number") == [None] * 3


def test_a_file_may_hold_several_games_and_what_cannot_be_scored_is_omitted():
    hands = played(MIXED)
    assert [(row.line, row.reason) for row in hands.omissions] == [
        (4, "an unknown game: the variant 'XX'"),
        (10, "cut short: it stops before the showdown"),
    ]
    assert (hands.findings.rejected, hands.findings.skipped) == (0, 3)
    assert hands.texts[1] == (4, "phh", None, "[hand-2]\n" + history(variant="XX").rstrip())


def test_check_counts_the_wins_of_a_file_of_histories(cli):
    path = write("a.phhs", several(history(), history([*SHOWDOWN[:-2], "p1 sm", "p2 sm -"])))
    assert cli("check", path, "--answer=1").status == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("variant = \n", "not valid TOML"),
        (history([*SHOWDOWN, "p1 dances"]), "is not PHH"),
        (history([*SHOWDOWN, "p2 sm 2c2h"]), "p2 shows cards that were not dealt"),
        (history([*SHOWDOWN, "p2 sm AsAd"]).replace("QsQc", "Qs??"), "p2 shows cards"),
        (f"{history()}[a.b]\n{history()}", "found a history under a header"),
        (history().replace("9s", "Qs"), "QS is dealt twice"),
        (history() + "starting_stacks = [1]\n", "no stack for p3"),
        (history() + "antes = [1, 'x', 1]\n", "expected a number of chips"),
        pytest.param(history() + "# padding\n" * 110_000, "over 1 MiB", id="too large"),
    ],
)
def test_a_malformed_history_is_a_bad_line_at_its_header(text, reason):
    hands = played(several(history(), text, history()), "a.phhs")
    ((line, _, said),) = hands.findings.rejects
    assert line == 4
    assert reason in said
    assert len(hands.histories) == 2
    assert len(hands.texts) == 2


@pytest.mark.parametrize(
    ("zones", "utc"),
    [
        ("time_zone_abbreviation = 'EDT'", "05:30"),
        ("time_zone = '+02:00'", "23:30"),
        ("time_zone = 'UTC-3'", "04:30"),
        ("time_zone = 'America/New_York'\ntime_zone_abbreviation = 'EST'", "06:30"),
        ("time_zone = 'Nowhere'\ntime_zone_abbreviation = 'GMT'", "01:30"),
    ],
)
def test_either_zone_puts_the_time_in_utc(zones, utc):
    hand = played(history() + f"year = 2023\nmonth = 11\nday = 5\ntime = 01:30:00\n{zones}")
    ((at, is_utc),) = hand.of_histories("played_at", "is_utc")
    assert (at[11:16], is_utc) == (utc, True)


HIDDEN = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????"]


@pytest.mark.parametrize(
    ("shows", "more", "losers"),
    [
        (["p1 sm ????", "p2 sm 2c3c"], "", [0, None, None]),
        (["p1 sm ????", "p2 sm ????"], "", [None] * 3),
        (["p1 sm ????", "p1 sm AhAd", "p2 sm 2c3c"], "", [None] * 3),
        (["p1 sm ????", "p2 sm 2c3c"], "winnings = [100, 0, 0]", [None] * 3),
    ],
)
def test_hidden_cards_lose_only_to_known_ones(shows, more, losers):
    hand = played(history([*HIDDEN, *ALL_IN[3:], *BOARD, *shows]) + STAKES + more)
    assert hand.of_players("muck_order") == losers


def test_hidden_cards_do_not_lose_a_side_pot_that_no_known_hand_is_in():
    acts = ["p3 cbr 10", "p1 cbr 50", "p2 cc", *BOARD, "p3 sm 2c3c", "p1 sm ????", "p2 sm ????"]
    hand = played(history([*HIDDEN, *acts]) + STAKES.replace("50]", "10]"))
    assert hand.of_histories("is_judged") == [False]


@pytest.mark.parametrize(
    ("blind", "more", "paid"),
    [
        (-1, "", [2, 2, 3]),
        (-2, "", [2, 2, 2]),
        (-3, "", [2, 2, 3]),
        (-2, "winnings = [10, 0, 0]", [2, 2, 4]),
        (-1, "finishing_stacks = [54, 48, 48]", [2, 2, 2]),
    ],
)
def test_a_negative_blind_is_dead_as_far_as_the_result_allows(blind, more, paid):
    acts = [*HIDDEN, "p3 cc", "p1 cc", "p2 cc", BOARD[0], "p1 cbr 2", "p2 f", "p3 f"]
    hand = played(history(acts) + STAKES.replace("2, 0", f"2, {blind}") + more)
    assert hand.of_players("paid") == paid


@pytest.mark.parametrize("blinds", ["[2, 4, 0]", "[2, 3, 0]\nsmall_bet = 4"])
def test_a_short_big_blind_is_not_the_stake(blinds):
    stakes = f"starting_stacks = [50, 3, 50]\nblinds_or_straddles = {blinds}"
    assert played(history([*HIDDEN, "p3 f", "p1 f"], "FT") + stakes).of_histories("big_blind") == [
        4
    ]


def test_a_hidden_board_is_unknown_and_judges_no_one():
    hand = played(history([*ALL_IN, "d db ??????", "d db ??", "d db ??"]) + STAKES)
    assert hand.of_histories("board", "is_judged", "all_in_board") == [("", False, None)]


def test_an_amount_too_small_to_store_omits_its_hand():
    small = history([*HIDDEN, "p3 cbr 0.00004"]), history() + "antes = [0.00004, 0, 0]\n"
    reasons = [row.reason for row in played(several(*small)).omissions]
    assert len(reasons) == 2
    for reason in reasons:
        assert "four decimal places" in reason

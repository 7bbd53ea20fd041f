"""PokerNow's logs."""

import csv
import io
import random
import re

import pytest
import xlsxwriter

from pipeline.sources.faults import FileFault
from tests.histories.samples import POKERNOW, SAVED_AGAIN, changed, log, played


@pytest.mark.parametrize("order", [-1, 1], ids=["newest first", "sorted"])
def test_a_bomb_pot_with_two_boards_and_a_bounty(order):
    hand = played(log(order=order))
    assert hand.of_histories("hand_id", "id_lasts", "played_at", "is_utc") == [
        ("abc", True, "2025-01-01 10:00:00", True)
    ]
    assert hand.of_histories("betting", "is_play_money", "board", "later_boards") == [
        ("no limit", False, "7H 7D 3S 9C JD", ["AH KD TS 4C 5D"])
    ]
    assert hand.of_players("seat_number", "player", "site_id", "hero", "cards") == [
        (1, "Ann @ a1", "a1", True, "7C 2D"),
        (4, "B @ b", "b2", False, "AC QD"),
        (7, "Ann @ c3", "c3", False, "8S 8H"),
    ]
    assert hand.nets == {"Ann @ a1": 6, "B @ b": 2, "Ann @ c3": -8}


@pytest.mark.parametrize("order", [-1, 1], ids=["newest first", "sorted"])
def test_the_text_is_the_time_and_then_the_entries_and_the_context_is_hero(order):
    (text,) = played(log(order=order)).texts
    assert text[1:] == ("pokernow", "Ann @ a1", f"2025-01-01T10:00:00.000Z\n{POKERNOW}")


def test_hero_is_known_in_a_hand_from_the_cards_shown_in_another():
    hidden = changed("abc", "def", '"Ann @ a1" shows a 7♣, 2♦.\n', "", text=POKERNOW)
    assert played(log(hidden)).texts[0].context is None
    assert [text.context for text in played(log(f"{hidden}\n{POKERNOW}")).texts] == ["Ann @ a1"] * 2


def test_an_entry_of_several_lines_becomes_one():
    text = changed('"-- ending', '"Game Config Changes\n* Ante: 0 » 5",\n"-- ending', text=log())
    hand = played(text)
    assert "\nGame Config Changes * Ante: 0 » 5\n" in hand.texts[0].text
    assert (hand.nets["B @ b"], hand.histories[0].line) == (2, 27)


def test_the_number_of_a_hand_in_an_old_log_is_no_lasting_id():
    old = changed("(id: abc)  No Limit Texas Hold'em ", "", text=log())
    assert played(old).of_histories("hand_id", "id_lasts", "rules") == [("1", False, "holdem")]


@pytest.mark.parametrize(
    ("zone", "expected"),
    [("+02:00", ("2025-01-01 08:00:00", True)), ("", ("2025-01-01 10:00:00", False))],
)
def test_a_time_is_in_utc_if_it_has_an_offset(zone, expected):
    hand = played(changed(".000Z", zone, text=log()))
    assert hand.of_histories("played_at", "is_utc") == [expected]


@pytest.mark.parametrize(("old", "new"), SAVED_AGAIN)
def test_a_log_that_was_saved_again_reads_the_same(old, new):
    def record(hand):
        rows = [row._replace(line=0) for row in hand.histories + hand.players]
        return rows, hand.actions, hand.omissions, hand.findings.skipped

    assert record(played(changed(old, new, text=log()))) == record(played(log()))


def folded(number, blind=2, stack=900, after=""):
    return f"""\
-- starting hand #{number} (id: h{number})  (No Limit Texas Hold'em) (dealer: "Ann @ a1") --
Player stacks: #1 "Ann @ a1" (900) | #2 "Bo @ b2" ({stack})
"Ann @ a1" posts a small blind of 1
"Bo @ b2" posts a big blind of {blind}
"Ann @ a1" folds
"Bo @ b2" collected 2 from pot
-- ending hand #{number} --
{after}"""


def bomb(number):
    return POKERNOW.replace("hand #1", f"hand #{number}").replace("abc", f"h{number}") + "\n"


def rise(old, new):
    return f"The game's big blind was changed from {old} to {new}.\n"


def ordered(entries, at=None, order=str):
    """With an `order` column, from 10:00 on 1 January 2025."""
    header, *rows = log(entries, order=1).splitlines()
    rows = [f"{row},{order(173572560000000 + n * 100000)}\n" for n, row in enumerate(rows)]
    text = f"{header},order\n" + "".join(reversed(rows))
    return re.sub(r"2025-\S+Z", at, text) if at else text


@pytest.mark.parametrize("order", [-1, 1])
@pytest.mark.parametrize(
    ("entries", "blinds"),
    [
        (bomb(1) + folded(2), [2, 2]),
        (folded(1, after=rise(2, 4)) + bomb(2), [2, 4]),
        (bomb(1) + rise(2, 4) + folded(2, 4), [2, 4]),
        (rise(20, 6) + bomb(1), [6]),
        (folded(1, 4) + folded(2, 3, stack=3), [4, 4]),
        (folded(1, "3 and go all in", stack=3) + folded(2, 4), [4, 4]),
        (folded(1, 3, stack=3), [None]),
    ],
)
def test_a_hand_with_no_full_big_blind_has_the_games(entries, blinds, order):
    assert played(log(entries, order)).of_histories("big_blind")[::order] == blinds


@pytest.mark.parametrize(
    ("entries", "tournament"),
    [
        ('The player "Bo @ b2" is in the tournament with a stack of 900.\n' + folded(1), "h1"),
        (folded(1) + folded(2, after='"Bo @ b2" will be playing on table #2 (ID: x).'), "h1"),
        (folded(1, after=rise(2, 4)) + folded(2, 4), None),
    ],
)
def test_a_log_may_say_that_it_is_a_tournament(entries, tournament):
    hand = played(log(entries))
    assert (set(hand.of_histories("tournament")), hand.omissions) == ({tournament}, [])


@pytest.mark.parametrize("at", ["1/1/2025 10:00", "Jan 1 2025", "45658.4", "2025-01-01 11:00"])
@pytest.mark.parametrize("order", [str, '"{:,}"'.format, "{:.14E}".format])
def test_a_respelt_time_is_taken_from_the_order(at, order):
    entries = folded(1) + folded(2)
    assert played(ordered(entries, at, order)).texts == played(ordered(entries)).texts


@pytest.mark.parametrize("order", ["{:.5E}".format, lambda order: round(order, -9)])
def test_a_respelt_time_is_not_guessed_if_the_order_is_rounded(order):
    hand = played(ordered(folded(1), "1/2/2025 10:00", order))
    assert (hand.of_histories("played_at"), hand.nets) == ([None], {"Ann": -1, "Bo": 1})
    assert "played_at is null in 1 hand" in hand.findings.notices[0]


def test_a_log_in_any_order_reads_the_same():
    text = ordered(folded(1) + bomb(2))
    header, *rows = text.splitlines(keepends=True)
    for mixed in (sorted(rows), random.Random(1).sample(rows, len(rows)), rows + rows[5:]):
        texts = played(header + "".join(mixed)).texts
        assert [each[1:] for each in texts] == [each[1:] for each in played(text).texts[::-1]]


def test_missing_hands_are_named():
    late, gaps = played(log("".join(map(folded, (148, 150, 154))))).findings.notices
    assert "starts at hand 148" in late
    assert "lacks 4 hands (149 and 151 to 153)" in gaps
    assert played(log(folded(1) + folded(2))).findings.notices == []


@pytest.mark.parametrize("rest", ["x9 zz\nq,r\n", '"never closed,2025\nmore,2025\n'])
def test_rows_that_cannot_be_read_get_a_notice(rest):
    hand = played(log(folded(1), order=1) + rest)
    assert "cannot be read, starting at line 9" in hand.findings.notices[0]


def test_the_start_of_one_hand_is_not_joined_to_the_end_of_another():
    (omission,) = played(log(folded(1).replace("ending hand #1", "ending hand #3"))).omissions
    assert omission.reason == "cut short: the log lacks its last rows"


def test_a_notice_after_a_hand_is_passed_over():
    assert played(log(folded(1, after="Level 3 is in 4 minutes."))).nets == {"Ann": -1, "Bo": 1}


def test_a_player_who_logs_in_during_a_hand_has_the_new_id():
    login = 'The player "Bo @ z9" changed the ID from b2 to z9 because authenticated login.'
    entries = changed('"Bo @ b2" collected', f'{login}\n"Bo @ z9" collected', text=folded(1))
    assert played(log(entries)).of_players("site_id", "collected") == [("a1", 0), ("z9", 2)]


@pytest.mark.parametrize(
    ("saved", "read", "seen"), [("ascii", "ascii", r"'\?'"), ("utf-8", "cp1252", "'â™£'")]
)
def test_a_log_that_lost_its_suits_is_refused(saved, read, seen):
    with pytest.raises(FileFault, match=f"suits were saved as {seen}"):
        played(log(bomb(1) + folded(2)).encode(saved, "replace").decode(read))


@pytest.mark.parametrize("make", [log, ordered])
def test_a_log_that_lost_its_header_reads_the_same(make):
    text = make(folded(1) + bomb(2))
    assert played(text.partition("\n")[2]).actions == played(text).actions


def test_a_log_that_was_saved_as_a_workbook_reads_the_same():
    text, saved = ordered(folded(1) + bomb(2)), io.BytesIO()
    with xlsxwriter.Workbook(saved, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(text))):
            sheet.write_row(number, 0, row)
    assert played(saved.getvalue(), "log.xlsx").texts == played(text).texts

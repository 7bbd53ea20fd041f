import json

import pytest

from pipeline.sources.faults import FileFault
from tests.helpers import read

ONE, TWO = "8C TS KC 9H 4S", "7D 2S 5D 3S AC"


def extras(found):
    return [json.loads(extra) for extra in found.column("extra")]


@pytest.mark.parametrize("gap", [",", "\t", ";", "|"])
def test_columns_go_by_name_in_any_order_and_case(gap):
    found = read("My hands\nBET,Note,Hand\n765,first,32T3K\n,,\n28,,23456".replace(",", gap))
    assert [row[:3] for row in found.rows] == [(3, "32T3K", 765), (5, "23456", 28)]
    assert extras(found) == [{"Note": "first"}, {"Note": ""}]


@pytest.mark.parametrize(("name", "key", "line"), [("#", "#", 2), ('"hand\nno."', "hand no.", 3)])
def test_a_header_may_start_with_a_hash_or_span_lines(name, key, line):
    found = read(f"{name},cards,bid\n1,32T3K,765\n")
    assert (found.rows[0][:3], extras(found)) == ((line, "32T3K", 765), [{key: "1"}])
    assert found.findings.notices == []


def test_a_title_above_a_header_may_look_like_one():
    assert read(f"Table 3, hand 1\ndeal,cards\n1,{ONE}\n").column("line") == [3]


def test_padding_is_dropped_from_a_cell_but_not_from_inside_its_quotes():
    found = read('a,b,cards,bid\n  x  , " y " , "32T3K" , 765 \n')
    assert extras(found) == [{"a": "x", "b": " y "}]


def test_a_street_that_the_first_rows_never_reach_still_plays():
    found = read("p1,p2,board,turn\n" + "AcAd,KcKd,2c7d9h,\n" * 1000 + "AcAd,KcKd,2c7d9h,Kh\n")
    assert found.rows[-1].board == "2C 7D 9H KH"


def test_two_stray_quotes_do_not_swallow_the_rows_between_them():
    found = read('cards,bid,note\n32T3K,1,"oops\nKK677,2,\nT55J5,3,5 inch"\nQQQJA,4,\n')
    assert found.bad == {2: "a quoted cell runs on over other rows; close its quote, or remove it"}


@pytest.mark.parametrize("lost", ["", "NA", "n/a", "NaN", "#REF!"])
def test_a_deal_with_no_value_is_no_deal_of_its_own(lost):
    assert "the deal is missing" in read(f"deal,cards\n{lost},{ONE}\n1,{TWO}\n").bad[2]


def test_a_bet_beside_poker_hands_is_extra():
    assert extras(read(f"cards,bet\n{ONE},5\n")) == [{"bet": "5"}]
    assert extras(read(f"cards,bet\n{ONE} {TWO},5\n")) == [{"bet": "5"}] * 2


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("p1,p2,board,fourth\nAhKd,QsQc,2c7dKh,Qd\n", "the column 'fourth' holds cards"),
        (f"deal,cards\n1,{ONE}\n2,{ONE}\n1,{TWO}\n2,{TWO}\n", "the deal '1' comes back"),
        (f"deal,player,cards\n1,Ann,{ONE}\n2,ANN.,{ONE}\n", "'ANN.' and 'Ann' count as two"),
    ],
)
def test_a_table_that_may_mean_something_else_gets_a_notice(content, notice):
    assert read(content).findings.notices[0].startswith(notice)


def test_a_row_that_lost_its_deal_takes_both_neighbours_with_it():
    assert list(read(f"deal,cards\n1,{ONE}\n{TWO}\n2,{ONE}\n3,{ONE}\n").bad) == [2, 3, 4]


def test_a_quoted_cell_may_hold_separators_quotes_and_line_ends():
    found = read('note,cards,bid\n"a, ""b""\r\nc",32T3K,1\n5" nail,KK677,2\nx,KK67,3\n')
    assert (found.column("line"), list(found.bad)) == ([2, 4], [5])
    assert extras(found) == [{"note": 'a, "b"\nc'}, {"note": '5" nail'}]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("KK677", "found 1 cell, expected 2"),
        ("KK677,1,000", "found 3 cells, expected 2"),
        ('KK677,"1,000"', "is ambiguous"),
        ("KK677,", "the bid is missing"),
        ('KK677,"1', "no closing quote"),
        ("# a comment", "move comments above the header"),
    ],
)
def test_a_bad_row_costs_no_other_row(row, reason):
    found = read(f"cards,bid\n32T3K,765\n{row}\nT55J5,684\n")
    assert (found.column("line"), list(found.bad)) == ([2, 4], [3])
    assert reason in found.bad[3]


def test_a_row_may_be_a_deal_with_a_column_for_each_player():
    found = read("p2,board,p1,p3\nQsQc,2c7dKh,AhKd,\n,2c7dKh,AhKd,9s9d\n")
    assert found.rules == ["holdem"]
    assert [(row.line, row.seat, row.player, row.cards) for row in found.rows] == [
        (2, 1, "Player 1", "AH KD"),
        (2, 2, "Player 2", "QS QC"),
        (3, 1, "Player 1", "AH KD"),
        (3, 2, "Player 3", "9S 9D"),
    ]


def test_neighbouring_rows_of_one_deal_play_each_other():
    found = read(f"deal,player,cards\n7,Ann,{ONE}\n7,Bob,{TWO}\n8,Bob,{ONE}\n8,Ann,{TWO}\n")
    assert [(row.line, row.seat, row.player) for row in found.rows] == [
        (2, 1, "Ann"),
        (2, 2, "Bob"),
        (4, 1, "Bob"),
        (4, 2, "Ann"),
    ]


def test_an_accent_makes_the_same_name_however_it_is_encoded():
    found = read(f"deal,player,cards\n1,Zo\xeb,{ONE}\n2,Zoe\u0308,{ONE}\n")
    assert found.column("player") == ["Zo\xeb"] * 2


def test_a_bad_row_takes_its_deal_with_it():
    found = read(f"deal,cards\n1,{ONE}\n1,{TWO[:-1]}\n2,{ONE}\n2,{TWO}\n")
    assert found.column("line") == [4, 4]
    assert found.bad[2] == f"its deal has a bad row, line 3: {found.bad[3]}"


def test_a_deal_has_one_board_given_on_any_of_its_rows():
    found = read("deal,cards,board\n1,AhKd,\n1,QsQc,2c7dKh\n2,AhKd,2c7dKh\n2,QsQc,2c7d9h\n")
    assert found.column("board") == ["2C 7D KH"] * 2
    assert "the board differs" in found.bad[5]


@pytest.mark.parametrize("piece_size", [50, 1 << 20])
def test_an_overlong_deal_is_bad_in_every_row(piece_size):
    content = "deal,cards\n" + f"1,{ONE}\n" * 1200 + f"2,{ONE}\n2,{TWO}\n"
    found = read(content, shared=True, piece_size=piece_size)
    assert (found.findings.rejected, found.column("line")) == (1200, [1202, 1202])


def test_of_several_columns_the_one_that_holds_cards_is_taken():
    found = read(f"hand,cards\n17,{ONE}\n")
    assert (found.column("cards"), extras(found)) == ([ONE], [{"hand": "17"}])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"hand,cards\n{ONE},{TWO}\n", "the cards could be in the columns hand and cards"),
        ("hand,bid,bet\n32T3K,1,2\n", "the bid could be in the columns bid and bet"),
        ("hand,amount\n32T3K,1\n", "a column named bid or bet"),
    ],
)
def test_an_ambiguous_header_is_refused(content, message):
    with pytest.raises(FileFault, match=message) as refusal:
        read(content)
    assert refusal.value.line == 1

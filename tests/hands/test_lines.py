import gzip
import tracemalloc

import pytest

from pipeline.sources.faults import FileFault, NoHands
from tests.helpers import DEALS, EXAMPLE, Row, read, write

DEAL = "8C TS KC 9H 4S 7D 2S 5D 3S AC"


@pytest.mark.parametrize(
    "line",
    [
        "32t3k 765",
        "32103K 765",
        "3 2 10 3 K 765",
        '"32T3K","765"',
        "32T3K;0765;",
        " 32T3K\xa0765.00 ",
        "32T3K | 765.0  # the first",
    ],
)
def test_a_hand_with_a_bid_has_many_spellings(line):
    assert read(line).rows == [Row(1, "32T3K", 765)]


@pytest.mark.parametrize(
    "line",
    [
        "8c 10s Kc 9h 4s 7d 2s 5d 3s Ac",
        "8♣ T♠ K♣ 9♥ 4♠ 7♦ 2♠ 5♦ 3♠ A♣",
        "8♣️ 10♠️ K♣️ 9♥️ 4♠️ 7♦️ 2♠️ 5♦️ 3♠️ A♣️",
        "8cTsKc9h4s 7d2s5d3sAc",
        "8C,TS,KC,9H,4S,7D,2S,5D,3S,AC,",
        "8C TS KC 9H 4S | 7D 2S 5D 3S AC",
        "8C|TS|KC|9H|4S|7D|2S|5D|3S|AC",
        "['8C', 'TS', 'KC', '9H', '4S'] ['7D', '2S', '5D', '3S', 'AC']",
    ],
)
def test_a_deal_has_many_spellings(line):
    assert read(line).rows == [Row(1, DEAL[:14], seat=1), Row(1, DEAL[15:], seat=2)]


def test_labels_name_the_players_and_the_board():
    found = read(
        "Ann Lee: AhKd  BOARD: 2c 7d Kh  Zoë: Qs Qc\nBoard: 2c 3c 4c 5c | AhKd | 9s9d | 7s2d"
    )
    assert found.rules == ["holdem"]
    assert [(row.line, row.player, row.cards, row.board) for row in found.rows] == [
        (1, "Ann Lee", "AH KD", "2C 7D KH"),
        (1, "Zoë", "QS QC", "2C 7D KH"),
        (2, None, "AH KD", "2C 3C 4C 5C"),
        (2, None, "9S 9D", "2C 3C 4C 5C"),
        (2, None, "7S 2D", "2C 3C 4C 5C"),
    ]


@pytest.mark.parametrize(
    "name", ["Mr Smith", "de Vries", "Al Jones", "Ann [bot]", "TJ Lee", "J. Smith", "Team AS", "#2"]
)
def test_a_name_may_have_several_words(name):
    assert read(f"[Ann]: {DEAL[:14]} {name}: {DEAL[15:]}").column("player") == ["Ann", name]


@pytest.mark.parametrize("between", ["vs.", "-", "/"])
def test_what_stands_between_players_is_no_part_of_a_name(between):
    found = read(f"Ann: AH KD {between} Bob: QS QC {between} Board: 2C 7D 9H")
    assert found.column("player") == ["Ann", "Bob"]


def test_a_comment_with_tabs_is_no_header():
    assert read("#\thand\tbid\n32T3K\t765\n# checked, ok").rows == [Row(2, "32T3K", 765)]


def test_a_smaller_hand_with_a_typo_is_no_title_either():
    write("r.toml", 'name = "r"\nextends = "camel"\nhand_size = 4')
    assert list(read("32TX 5\nAAK2 2", rules=["r.toml"]).bad) == [1]


def test_a_web_page_saved_as_text_is_called_one():
    with pytest.raises(NoHands, match="a saved web page"):
        read("<!DOCTYPE html>\n<html><head><title>Results</title></head></html>\n")


def test_a_name_in_windows_1252_is_decoded():
    line = f"Zoë: {DEAL[:14]} Åke: {DEAL[15:]}"
    assert read(line.encode("cp1252")).column("player") == ["Zoë", "Åke"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_accent_far_down_a_file_is_decoded(encoding):
    line = f"Ann: {DEAL[:14]} Bob: {DEAL[15:]}\n"
    found = read((line * 10_000 + line.replace("Ann", "Zoë")).encode(encoding))
    assert found.rows[-2].player == "Zoë"


def test_a_damaged_byte_far_down_costs_only_its_line_and_is_named_as_the_cause():
    line = f"Zoë: {DEAL[:14]} Bob: {DEAL[15:]}\n".encode()
    found = read(line * 2000 + line.replace(b"AC", b"A\xe9"))
    assert set(found.column("player")) == {"Zoë", "Bob"}
    assert "save the file as UTF-8" in found.bad[2001]


def test_a_joker_is_jk_or_the_word():
    found = read("joker AH KH QH JH\njk 2c 3c 4c 5c", rules=["poker-joker"])
    assert found.column("cards") == ["JK AH KH QH JH", "JK 2C 3C 4C 5C"]


def test_line_numbers_are_those_of_an_editor():
    found = read("Hands 2023\r\n\r# mine\n,,\n32T3K 765\r\n\nKK67 1\rT55J5 684")
    assert (found.column("line"), list(found.bad)) == ([5, 8], [7])
    assert "1 title line" in found.findings.notices[0]


@pytest.mark.parametrize(
    "line",
    [
        "32T3X 765",
        "KK67 1",
        "32T3X 10",
        "T3K 765",
        "3XT3X 588",
        "9H 6C",
        "32T3K",
        "8C TS KC xx",
        "32T3K765",
        "32T3K-765",
        "32T3 K 765",
        "765 32T3K",
        "1. 32T3K 765",
        "Ann: 32T3K 765",
        "1,1,2,13,3",
    ],
)
def test_a_first_line_that_is_nearly_a_hand_is_bad_and_no_title(line):
    assert list(read(f"{line}\n{EXAMPLE}").bad) == [1]


@pytest.mark.parametrize(
    "line",
    ["Day 7", "2023-12-07 06:00", "hand, bid", "Poker night, hand 1", "Take 2", "ATTACK AT DAWN"],
)
def test_a_title_is_passed_over_and_quoted(line):
    found = read(f"Mine\n{line}\n{EXAMPLE}")
    assert (found.column("line"), found.bad) == ([3, 4, 5, 6, 7], {})
    assert f"line 1: 'Mine' to line 2: {line!r}" in found.findings.notices[0]


def test_captions_over_a_card_a_cell_are_a_title():
    assert read(f"Player 1,,,,,Player 2\n{DEAL.replace(' ', ',')}").column("seat") == [1, 2]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("32T3X 765", "'X' in '32T3X' is not a card; expected 2 to 9"),
        ("32T3 765", "has 4 cards, expected 5"),
        ("32T3KK 765", "has 6 cards, expected 5"),
        ("32T3K", "the bid is missing"),
        ("32T3K -5", "is negative"),
        ("32T3K 1.5", "is fractional"),
        ("32T3K 1.000", "is ambiguous"),
        ("32T3K 1,000", "found 3 fields, expected 2"),
        ("32T3K 1e3", "expected a whole number"),
        ("32T3K 0x10", "expected a whole number"),
        ("32T3K ７", "expected a whole number"),  # noqa: RUF001
        ("32T3K " + "1" * 19, "18 digits at most"),
        ("Total 2180", "is not a card"),
        pytest.param("32T3K 1" + " " * 2**16, "longer than 64 KiB", id="long"),
    ],
)
def test_a_bad_hand_says_what_was_found_and_expected(line, reason):
    found = read(f"{EXAMPLE}{line}\n{EXAMPLE}")
    assert (list(found.bad), len(found.rows)) == ([6], 10)
    assert reason in found.bad[6]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (DEAL.replace("9H", "1H"), "'1H' is not a card"),
        (DEAL.replace("9H", "9"), "'9' is not a card"),
        (DEAL[:-3], "found 9 cards, expected 10"),
        (DEAL[:14], "found 5 cards, expected 10"),
        (DEAL.replace("9H", "8C"), "8C is dealt twice"),
        (DEAL.replace("AC", "8C"), "--allow-shared-cards"),
        (DEAL.replace("AC", "JK"), "--rules poker-joker"),
        (DEAL.replace("9H", "9H |"), "has 4 cards, expected 5"),
        (f"Ann: {DEAL[:14]} Ann: {DEAL[15:]}", "'Ann' has two hands in one deal"),
        (f"Board: 2C 3C 4C | {DEAL[:14]}", "expected none in poker"),
    ],
)
def test_a_bad_deal_says_what_was_found_and_expected(line, reason):
    found = read(f"{DEALS}{line}\n")
    assert (list(found.bad), len(found.rows)) == ([4], 6)
    assert reason in found.bad[4]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Ann: AH KD Bob: QS QC", "the board is missing"),
        ("Board: 2C 7D Ann: AH KD Bob: QS QC", "has 2 cards, expected 3 to 5"),
        ("Board: 2C 7D AH Ann: AH KD Bob: QS QC", "AH is dealt twice"),
        ("Board: 2C 7D 9H 5X Ann: AH KD Bob: QS QC", "'5X' is not a card"),
        ("Board: 2C 7D 9H Board: 3C 4C 5C Ann: AH KD", "more than one board"),
        ("Board: 2C 7D 9H Ann: Bob: QS QC", "'Ann' has no cards"),
        ("Board: 2C 7D 9H ?? Ann: AH KD Bob: QS QC", "'??' is not a card"),
        ("Board: 2C 7D 9H  JC Lee: AH KD  Bob: QS QC", "'JC' may be on the board"),
        ("Board: 2c 7d 9h KdAnn: AH AD Bob: QS QC", "'Kd' may be on the board"),
        ("Board: 2C 7D 9H Thad Lee: AH KD Bob: QS QC", "'Thad' may be on the board"),
        ("Board: 2C 7D 9H turn 3D Ann: AH KD Bob: QS QC", "'3D' inside the name"),
        ("Board: 2C 7D 9H 3D/4D Ann: AH KD Bob: QS QC", "'3D' inside the name"),
        ("Board: 2C 7D 9H Ann: AH KD Bob AS AD Cy: QS QC", "'AS' inside the name"),
        ("Board: 2C 7D 9H | 3D | 4D | Ann: AH KD Bob: QS QC", "some cards have no name"),
    ],
)
def test_a_bad_board_deal_says_what_was_found_and_expected(line, reason):
    found = read("Board: 2C 7D KH Ann: AH KD Bob: QS QC\n" * 2 + line)
    assert list(found.bad) == [3]
    assert reason in found.bad[3]


def test_shared_cards_may_be_allowed_between_players_but_never_in_a_hand():
    found = read(f"{DEAL.replace('AC', '8C')}\n{DEAL.replace('9H', '8C')}", shared=True)
    assert (found.column("line"), list(found.bad)) == ([1, 1], [2])


def test_a_card_must_be_in_the_deck_of_every_rule_set():
    found = read("Board: 2C 7D KH | AH KD | QS QC", rules=["holdem", "short-deck"])
    assert "2C is not in the short-deck deck" in found.bad[1]


def test_in_a_draw_of_widths_the_larger_count_holds():
    assert list(read(f"{DEAL[:14]}\n{DEAL}").bad) == [1]


def test_a_deal_has_a_hundred_players_at_most():
    found = read("\n".join(" | ".join([DEAL[:14]] * count) for count in (100, 101)), shared=True)
    assert (len(found.rows), list(found.bad)) == (100, [2])


def test_games_without_suits_may_have_showdowns_and_games_with_them_bids():
    write("dice.toml", 'name = "dice"\nextends = "camel"\nscoring = "showdown"')
    write("stakes.toml", 'name = "stakes"\nextends = "poker"\nscoring = "bids"')
    assert read("32T3K KK677", rules=["dice.toml"]).column("seat") == [1, 2]
    assert read(f"{DEAL[:14]} 12", rules=["stakes.toml"]).rows == [Row(1, DEAL[:14], 12)]


def test_a_uci_row_is_a_lone_hand_with_its_label():
    found = read(
        "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS\n1,1,2,13,3,2,4,10,1,5,0\n1,1,5,2,1,3,1,4,1,5,8"
    )
    assert found.rows == [Row(2, "AH KS 2D TC 5H", seat=1, extra='{"label":"0"}')]
    assert found.bad == {3: "found '5' in field 3, expected a suit from 1 to 4"}


def test_every_bad_line_is_counted_and_the_first_thousand_are_kept():
    findings = read(EXAMPLE + "32T3X 1\n" * 2500, piece_size=4096).findings
    assert findings.rejected == 2500
    assert [reject.line for reject in findings.rejects] == list(range(6, 1006))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_endless_line_is_refused_without_being_held(pack):
    write("input.txt", pack(EXAMPLE.encode() + b"A" * 50_000_000))
    tracemalloc.start()
    try:
        found, peak = read(None), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "longer than 64 KiB" in found.bad[6]
    assert peak < 20_000_000


@pytest.mark.parametrize("content", ["", "\n# nothing\n", "Dear diary\n", b"\x89PNG\0\0\0"])
def test_a_file_about_something_else_has_no_hands(content):
    with pytest.raises(NoHands):
        read(content)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (gzip.compress(EXAMPLE.encode(), mtime=0)[:-9], "a.txt.gz", "gzip data is damaged"),
        (b"PK\x03\x04....[Content_Types].xml", "a.csv", "takes a .zip, or a workbook .xlsx"),
        (b"\xd0\xcf\x11\xe0....", "a.xls", "save it as .xlsx or CSV"),
        (b"PAR1 and no more", "a.parquet", "cannot read it as Parquet"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, name, message):
    with pytest.raises(FileFault, match=message):
        read(content, name=name)

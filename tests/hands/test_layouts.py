"""Columns of cards and streets, --column and --pattern, and the advice that leads to them."""

import shlex

import pytest

from pipeline.cards import RANKS
from pipeline.spelling import RANK_WORDS, SUIT_WORDS
from tests.helpers import ask, fill, make_database, read, write

DEAL = [("AC AD", "2C 7D 9H JS 4S", 2), ("8C TD", "2C 7D 9H JS 4S", 1)]
A_CARD_A_CELL = "2c,7d,9h,Js,4s,Ac,Ad,8c,Td"


def deal():
    return ask("select cards, board, place from showdowns order by line, seat")


def test_each_layout_that_needs_no_flag_gives_the_same_deal(cli):
    texts = [
        "River,TURN,p2,flop,p1\n4s,Js,8c Td,2c7d9h,Ac Ad",
        "p1,p2,board,turn,river\nAcAd,8cTd,2c7d9h,Js,4s",
        "p1,p2,board,flop,turn\nAcAd,8cTd,2c7d9hJs4s,2c7d9h,Js",
        "p1,p2,p3,community_cards,turn\nAcAd,8cTd,NA,2c7d9hJs4s,17",
        f"flop1,flop2,flop3,turn,river,p1_a,p1_b,p2_a,p2_b\n{A_CARD_A_CELL}",
        f"board 1,board 2,board 3,board 4,board 5,p1c1,p1c2,P2 card1,P2 card2\n{A_CARD_A_CELL}",
        "deal,hole1,hole2,board\n1,Ac,Ad,2c7d9hJs4s\n1,8c,Td,",
        "```text\n// a note\n2c7d9hJs4s AcAd 8cTd // a straight\n```",
        "Board: 2c7d9hJs4s Ann: AcAd // Bob: 8cTd",
    ]
    paths = [write(f"{at}.txt", text + "\n") for at, text in enumerate(texts)]
    make_database()
    status, _, err = cli("run", *paths)
    found = ask("select source, cards, board, place from showdowns order by source, line, seat")
    assert (status, found) == (0, [(path.name, *hand) for path in paths for hand in DEAL]), err


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (A_CARD_A_CELL, "--column board=1-5 --column p1=6,7 --column p2=8-9"),
        (
            f"A title\na,b,c,d,e,f,g,h,i\n{A_CARD_A_CELL}",
            "--column board=a-e --column p1=6,7 --column p2=h,i",
        ),
        ("p1,other,board\nAcAd,8cTd,2c7d9hJs4s", "--column player2=Other"),
        ("Results\ng 2c 7d 9h Js 4s AcAd 8cTd", "--pattern '{game} {board} {cards}'"),
        (
            "[A♣, A♦] v [8♣, 10♦] on 2c7d9h/Js/4s",
            "--pattern '{p1} v {p2} on {flop}/{turn}/{river}'",
        ),
        (
            "1 Ann Lee - AcAd 2c7d9hJs4s\n1 Bo - 8cTd 2c7d9hJs4s",
            "--pattern '{deal} {player} - {hole} {board}'",
        ),
    ],
)
def test_each_layout_that_flags_describe_gives_the_same_deal(cli, text, flags):
    make_database()
    status, _, err = cli("run", write("a.txt", text + "\n"), *shlex.split(flags))
    assert (status, deal()) == (0, DEAL), err


@pytest.mark.parametrize(
    "text",
    [
        "mine,theirs,middle\nAc Ad,8c Td,2c 7d 9h Js 4s",
        f"flop1,flop2,flop3,turn,river,me a,me b,you a,you b\n{A_CARD_A_CELL}",
        "holdem 2c7d9hJs4s AcAd 8cTd",
        "AcAd 8cTd 2c7d9hJs4s",
        "a,b,f,t,r\nAc Ad,8c Td,2c 7d 9h,Js,4s",
        "Ac Ad against 8c Td on 2c 7d 9h Js 4s.",
    ],
)
def test_a_refusal_gives_the_flags_that_read_the_file(cli, text):
    make_database()
    status, _, err = cli("run", write("a.txt", text + "\n"))
    flags = shlex.split(err.partition("if so, add ")[2])
    assert (status, cli("run", "a.txt", *flags).status, deal()) == (1, 0, DEAL)


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("a,b,c,d\nAc Ad,8c Td,Kh Ks,2c 7d 9h Js", "", "seems to name the cards"),
        ("board p1\n2c 7d 9h Js 4s Ac Ad 8c Td Kh", "", "--pattern"),
        ("p1,p2,flop,turn,river\nAcAd,8cTd,2c7d9h,,4s", "", "'turn' is empty"),
        ("hole1,hole2,board\nAc Ad,8c Td,2c7d9hJs4s", "", "holds several cards"),
        ("8C TS KC 9H 4S // 7D 2S 5D 3S AC", "", "'//' is not a card"),
        (
            "2c7d9h AcAd KhKs Ace\n2c7d9h AcAd 8cTx won",
            "--pattern '{board} {cards} {x}'",
            "a.txt:2",
        ),
        ("cards,bid\n32T3K,1.23457E+11", "", "the bid"),
        (
            "g 2c7d9hJs4s AcAd\ng 2x7d9hJs4s AcAd 8cTd KhKs",
            "--pattern '{g} {board} {cards}'",
            "a.txt:2",
        ),
    ],
)
def test_what_could_be_misread_is_refused(cli, text, flags, message):
    make_database()
    status, _, err = cli("run", write("a.txt", text + "\n"), *shlex.split(flags))
    assert status == 1, err
    assert message in err
    assert ask("from hands") == []


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("c1,c2,c3,c4,c5,d1,d2,d3,d4,d5\n8C,TS,KC,9H,4S,7D,2S,5D,3S,AC\n", 2),
        ("c1,c2,c3,c4,c5,amount\n3,2,T,3,K,765\n", 1),
        ("River Casino, turn 3\n8C TS KC 9H 4S 7D 2S 5D 3S AC\n", 2),
        ("Player 1       Player 2\n8C TS KC 9H 4S 7D 2S 5D 3S AC\n", 2),
    ],
)
def test_a_title_over_plain_lines_stays_a_title(text, hands):
    assert fill(write("a.csv", text)).ok
    assert ask("select count(*) from hands") == [(hands,)]


@pytest.mark.parametrize("suit", "CDHS")
def test_every_long_name(suit):
    names = dict(zip("CDHS", SUIT_WORDS, strict=True))
    lines = [
        f"{word.title()} of {names[suit]}, {rank}_OF_{names['CD'[suit == 'C']]}"
        for rank, word in zip(RANKS, RANK_WORDS, strict=True)
    ]
    rules = 'name = "r"\nhand_size = 2\ncategories = [{name = "x"}]'
    fill(write("a.txt", "\n".join(lines)), rules=write("r.toml", rules))
    expected = [(f"{rank}{suit} {rank}{'CD'[suit == 'C']}",) for rank in RANKS]
    assert ask("select cards from hands order by line") == expected


def test_uci_rows_may_start_with_an_id():
    fill(write("a.csv", "7,2,7,1,7,3,12,4,2,1,9\n"), write("b.csv", "900,2,7,1,7,3,12,4,2,1,9,1\n"))
    found = ask("select cards, extra from hands order by source")
    assert found == [("7S 7H QD 2C 9H", e) for e in ('{"id":"7"}', '{"id":"900","label":"1"}')]


def test_a_player_with_no_deal_stands_alone():
    reading = read("player,cards\nAnn,8C TS KC 9H 4S\nBob,8C TS KC 9H 5S\n")
    assert [row.seat for row in reading.rows] == [1, 1]
    assert "no deal column" in reading.findings.notices[0]


def test_the_flags_are_part_of_what_makes_a_file_changed():
    write("in/a.csv", "x,y,bid\n32T3K,KK677,5\n")
    write("in/b.txt", "32T3K 1\n")
    changes = [list(fill("in", columns={"cards": name}).changes.values()) for name in "xxy"]
    assert changes == [["new", "new"], ["unchanged"] * 2, ["changed", "unchanged"]]
    assert ask("select cards from hands order by source") == [("KK677",), ("32T3K",)]


@pytest.mark.parametrize("command", [["run"], ["check", "--answer=1"]])
@pytest.mark.parametrize(
    "flag",
    [
        *("--column=cards=nope", "--column=suit=1", "--column=cards", "--pattern={a} {b}"),
        *("--pattern={cards}{bid}", "--pattern={cards", "--pattern={cards} wins"),
    ],
)
def test_a_flag_that_is_ill_written_or_fits_no_file_is_a_usage_error(cli, command, flag):
    make_database()
    status, _, err = cli(*command, write("a.csv", "cards,bid\n32T3K,1\n"), flag)
    assert status == 2
    assert flag.partition("=")[0] in err

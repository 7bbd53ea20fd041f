"""Tournaments, from hands and summaries."""

import pytest

from pipeline.histories.prices import UNKNOWN, Price, award
from pipeline.store import files
from tests.helpers import DATA, EXAMPLE, ask, fill, load, set_up_once, write

COLUMNS = "player, currency, entries, buy_in::double, place, prize::double, hands"
SAMPLES = DATA / "tournaments"


def hand(number, *said, cost="$4+$1 USD", minute=0, hero="Ann"):
    lines = "".join(f"{line}\n" for line in said)
    return (
        f"PokerStars Hand #{number}{minute:02}: Tournament #{number}, {cost} Hold'em No Limit - "
        f"Level I (10/20) - 2025/04/04 20:{minute:02}:00 ET\n"
        "Table '1 1' 2-max Seat #1 is the button\n"
        "Seat 1: Ann (500 in chips)\nSeat 2: Bob (500 in chips)\n"
        "Ann: posts small blind 10\nBob: posts big blind 20\n"
        f"*** HOLE CARDS ***\nDealt to {hero} [2c 7d]\nAnn: folds\n"
        f"Uncalled bet (10) returned to Bob\nBob collected 20 from pot\n{lines}"
        "*** SUMMARY ***\nTotal pot 20 | Rake 0\n\n"
    )


def stars(number, *lines, cost="Buy-In: $4/$1 USD"):
    top = f"PokerStars Tournament #{number}, No Limit Hold'em\n{cost}\n9 players\n"
    return f"{top}Tournament started 2025/04/04 20:00:00 ET\n" + "\n".join(lines) + "\n"


def gg(number, *lines):
    top = f"Tournament #{number}, Teapot, $1M GTD, Hold'em No Limit\nBuy-in: $4+$1\n9 Players\n"
    return f"{top}Tournament started 2025/04/04 20:00:00 \n" + "\n".join(lines) + "\n"


def busted(number):
    """Ann is all in for her small blind, and loses."""
    board = (
        "*** FLOP *** [3c 8d Th]\n*** TURN *** [3c 8d Th] [Js]\n*** RIVER *** [3c 8d Th Js] [Ks]"
    )
    return hand(number).replace("Ann (500", "Ann (10").replace("Ann: folds", board)


def of_888(number, *lines):
    top = f"***** Tournament Summary *****\nTournament ID: {number}\nBuy-In: $ 10 + $ 1,50\n"
    return top + "\n".join(lines) + "\n\n"


def winamax(number, cost="1.80€ + 0.20€", kind="normal", won="", name="Teapot"):
    return (
        f"Winamax Poker - Tournament summary : {name}({number})\nPlayer : Ann\nBuy-In : {cost}\n"
        f"Registered players : 40\nMode : tt\nType : {kind}\nPrizepool : 72€\n"
        f"Tournament started 2024/06/01 18:00:00 UTC\nYou finished in 2nd place\n{won}\n"
    )


FIRST = "You finished in 1st place."
WINS = "Ann wins the tournament - congratulations!"
WINS_MONEY = "Ann wins the tournament and receives $10.00 - congratulations!"
SECOND = "You finished in 2nd place."
OUT = "Ann finished the tournament in 5th place"
PAID = "Ann finished the tournament in 2nd place and received $12.00."
BOUNTY = "Ann wins $1.50 for eliminating Cy and their own bounty increases by $1.50 to $3"
REBUY = "Ann re-buys and receives 500 chips for $4.00"
TICKET = "  2: Ann (Peru),  (qualified for the target tournament)"
# The files of each tournament, and its row.
CASES = {
    1: ([hand(1)], ("Ann", "USD", 1, 5, None, None, 1)),
    2: ([hand(2, OUT)], ("Ann", "USD", 1, 5, 5, 0, 1)),
    3: ([hand(3, BOUNTY, REBUY) + hand(3, PAID, minute=1)] * 2, ("Ann", "USD", 1, 9, 2, 13.5, 2)),
    4: (
        [hand(4, OUT) + hand(4, PAID, minute=1), stars(4, "  5: Ann (Peru),")],
        ("Ann", "USD", 2, 10, 2, 12, 2),
    ),
    5: ([hand(5, OUT) + hand(5, minute=1)], ("Ann", "USD", 2, 10, None, None, 2)),
    6: ([stars(6, "  1: Hero (Peru), $9 (100%)")], None),
    7: (
        [stars(7, "  2: Ann [2] (Korea, Republic of), $1,200.50 (9%)", "  7: Ann (Peru),", SECOND)]
        * 2,
        ("Ann", "USD", 2, 10, 2, 1200.5, 0),
    ),
    8: (
        [stars(8, "  1: Ann (Peru), still playing"), hand(8, PAID)],
        ("Ann", "USD", 1, 5, 2, 12, 1),
    ),
    9: (
        [stars(9, "Target Tournament #1 Buy-In: $10.00/1.00 USD", TICKET, SECOND)],
        ("Ann", "USD", 1, 5, 2, 11, 0),
    ),
    10: (
        [stars(10, "  2: Ann (Peru), $9 (9%)", SECOND, cost="Buy-In: 100 FPP")],
        ("Ann", "FPP", 1, 100, 2, None, 0),
    ),
    11: (
        [stars(11, "  2: Ann (Peru), 200 (9%)", SECOND, cost="Buy-In: 100/9")],
        ("Ann", "chips", 1, 109, 2, 200, 0),
    ),
    12: ([hand(12, PAID, cost="Freeroll ")], ("Ann", "USD", 1, 0, 2, 12, 1)),
    13: (
        [
            hand(13, BOUNTY, REBUY),
            stars(
                13,
                "Dear Ann,",
                "You finished the tournament in 2nd place. A USD 12.00 award has been credited.",
                "You made 2 rebuys and 1 addons for a total of USD 12.00.",
                "You collected 2 bounties for a total of USD 3.00.",
            ),
        ],
        ("Ann", "USD", 1, 17, 2, 15, 1),
    ),
    14: (
        [gg(14, "3rd : Hero, $50 Entry", "You made 2 re-entries and received a total of $50.")],
        ("Hero", "USD", 3, 15, 3, 50, 0),
    ),
    15: (
        [gg(15, "3rd : Hero, 900 chips", "You have advanced to Day2 with 900 chips.")],
        ("Hero", "USD", 1, 5, None, 0, 0),
    ),
    16: ([gg(16, "3rd : Hero, ¥90")], ("Hero", "USD", 1, 5, 3, None, 0)),
    17: (
        [hand(17, "Ann, Bob split the $3 bounty for eliminating Cy", OUT)],
        ("Ann", "USD", 1, 5, 5, 1.5, 1),
    ),
    18: (
        [hand(18, OUT, "Ann wins an entry to tournament #99")],
        ("Ann", "USD", 1, 5, 5, None, 1),
    ),
    19: (
        [stars(19, "  2: Ann (Peru),", "  2: Bob (Peru),", SECOND)],
        ("Ann", "USD", 1, 5, 2, 0, 0),
    ),
    20: (
        [stars(20, "  2: Ann (Peru),", "  2: Bob (Peru),", SECOND), hand(20)],
        ("Ann", "USD", 1, 5, 2, 0, 1),
    ),
    21: ([hand(21, PAID, cost="50FPP")], ("Ann", "FPP", 1, 50, 2, None, 1)),
    22: (
        [
            gg(
                22,
                "9th : Hero, $0 Entry$6.25",
                "You have re-entered 1 times, and have advanced to X",
            )
        ],
        ("Hero", "USD", 2, 10, None, 6.25, 0),
    ),
    23: ([hand(23, WINS, "Ann wins a '$11 Teapot' ticket")], ("Ann", "USD", 1, 5, 1, 11, 1)),
    24: ([hand(24, WINS, "Ann wins a '$500 Freeroll' ticket")], ("Ann", "USD", 1, 5, 1, None, 1)),
    25: ([hand(25, BOUNTY, WINS_MONEY)], ("Ann", "USD", 1, 5, 1, 10 + 1.5 + 3, 1)),
    26: ([hand(26, WINS_MONEY, cost="$4+$2+$1 USD")], ("Ann", "USD", 1, 7, 1, 10 + 2, 1)),
    27: (
        [stars(27, "  1: Ann (Peru), $9 (9%)", FIRST, cost="Buy-In: $4/$2/$1 USD")],
        ("Ann", "USD", 1, 7, 1, 9 + 2, 0),
    ),
    28: (
        [stars(28, "  1: Cy (Peru), still playing", "  2: Ann (Peru),")],
        ("Ann", "USD", 1, 5, 2, 0, 0),
    ),
    29: (
        [stars(29, "  2: Ann (Peru),", SECOND).replace("PokerStars", "Teapot Rooms")],
        ("Ann", "USD", 1, 5, 2, 0, 0),
    ),
    30: (
        [hand(30, cost="$4+$3+$1 USD"), stars(30, "  2: Ann (Peru),")],
        ("Ann", "USD", 1, 8, 2, 0, 1),
    ),
    31: ([busted(31) + hand(31, minute=1)], ("Ann", "USD", 2, 10, None, None, 2)),
    32: ([busted(32) + hand(32, REBUY, minute=1)], ("Ann", "USD", 1, 9, None, None, 2)),
    33: (
        [of_888(33, "Ann finished 31/40") + of_888(33, "Ann finished 3/44 and won $ 1.052,80")],
        ("Ann", "USD", 2, 23, 3, 1052.8, 0),
    ),
    34: (
        [of_888(34, "Rebuy: $ 10", "Ann performed 2 rebuys", "Ann finished 9/44")],
        ("Ann", "USD", 1, 31.5, 9, 0, 0),
    ),
    35: ([winamax(35, "2.25€ + 0.50€", "knockout")], ("Ann", "EUR", 1, 2.75, 2, 0, 0)),
    36: ([winamax(36, "4.50€ + 0.50€", "knockout")], ("Ann", "EUR", 1, 5, 2, 0, 0)),
    37: ([winamax(37, won="You won 72€ + Bounty 9€")], ("Ann", "EUR", 1, 2, 2, 81, 0)),
    38: ([winamax(38, won="You won Ticket 1000€")], ("Ann", "EUR", 1, 2, 2, None, 0)),
}


@set_up_once
def tournaments():
    for number, (texts, _) in CASES.items():
        for copy, text in enumerate(texts):
            write(f"in/{number}-{copy}.txt", text)
    load("in")
    return ask(f"select tournament::int, {COLUMNS} from tournaments")


@pytest.mark.parametrize("number", CASES)
def test_a_tournament_has_one_row_of_what_is_known(tournaments, number):
    expected = CASES[number][1]
    assert [row[1:] for row in tournaments if row[0] == number] == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'$11 Teapot' ticket", Price(110_000, "USD")),
        ("'Teapot $1M' ticket", UNKNOWN),
        ("Step 2 ticket", UNKNOWN),
        ("$5 + 100 FPP", UNKNOWN),
    ],
)
def test_a_ticket_is_worth_only_what_it_states(text, expected):
    assert award(text) == expected


def test_a_file_of_summaries_is_kept_as_any_other_is(cli, monkeypatch):
    text = (SAMPLES / "pokerstars-summaries.txt").read_text()
    path = write("in/a.txt", text.replace("\n", "\r\n").encode("utf-16"))
    status, out, _ = cli("run", "in")
    assert status == 0
    assert out.startswith("1 file of tournament summaries\n\nTournaments: ")
    assert fill("in").changes == {"in/a.txt": "unchanged"}
    monkeypatch.setattr(files, "code_digest", lambda part: "another")
    assert fill("in").changes == {"in/a.txt": "changed"}
    assert "tournament summaries hold no hands" in cli("check", path, "--answer", 1).err
    write(path, text[: text.rindex("4 players")])
    assert "cut short" in load("in").errors[0]
    assert ask("select status, (select count(*) from tournaments) from sources") == [("stale", 2)]
    path.unlink()
    load("in", prune=True)
    assert ask("from tournaments") == []


def test_a_summary_joins_hands_that_were_loaded_before_and_have_since_left_their_file():
    fill(write("a.txt", (SAMPLES / "pokerstars-hands.txt").read_text()))
    load(write("a.txt", hand(1)), SAMPLES / "pokerstars-summaries.txt")
    assert ask(f"select {COLUMNS}, entrants from tournaments where tournament = '7001'") == [
        ("Ann", "USD", 1, 5.5, 1, 15, 2, 3)
    ]


def test_an_alias_names_the_hero_of_hands_and_of_summaries():
    fill(SAMPLES, players={"Annabel": ["Ann"]})
    rows = ask("select player, hands, prize from tournaments order by tournament")
    assert rows == [("Annabel", 2, 15), ("Annabel", 0, 0), ("Hero", 0, 31.5)]


def test_hands_after_a_summary_are_not_passed_over():
    (error,) = fill(write("a.txt", stars(1, SECOND) + hand(1))).errors
    assert error.startswith("a.txt:8: a hand follows a tournament summary")


def test_only_a_summary_that_counts_for_no_one_or_is_not_believed_gets_a_notice(cli):
    write("in/mine.txt", stars(1, "  2: Ann (Peru),", SECOND))
    write("in/mine too.txt", stars(2, "  2: Ann (Peru),"))
    write("in/no one's.txt", stars(3, "  2: Bob (Peru),"))
    write("in/too much.txt", winamax(4, won="You won Ticket 1000€"))
    _, out, err = cli("run", "in")
    assert [line.split(": ")[1] for line in err.splitlines()] == [
        "in/no one's.txt",
        "in/too much.txt",
    ]
    assert '[tournaments."Winamax 4"]' in err
    assert "load those too" not in out

    write("pipeline.toml", '[tournaments."Winamax 4"]\nprize = 10\nplace = 3\nbuy_in = 4')
    assert "Winamax 4" not in cli("run", "in").err
    assert ask("select place, net from tournaments where site = 'Winamax'") == [(3, 6)]


def test_the_user_can_give_a_result_that_no_file_states(cli):
    write("pipeline.toml", '[tournaments."888poker 5500"]\nprize = 9')
    assert "+4.00" in cli("run", DATA / "sites/888poker.txt").out


def test_each_folders_hero_has_their_own_tournaments():
    write("ada/1.txt", gg(1, "3rd : Hero, $50"))
    write("bo/1.txt", gg(1, "9th : Hero, $0"))
    load("ada", "bo", players={"Ada": ["ada/"], "Bo": ["bo/"]})
    assert ask("select player, net from tournaments order by 1") == [("Ada", 45), ("Bo", -5)]


def test_summaries_whose_file_is_gone_are_read_again_from_their_texts(monkeypatch):
    entries = of_888(1, "Ann finished 9/9") + of_888(1, "Ann finished 3/44 and won $ 50")
    path = write("a.txt", entries + winamax(2, name=r"Soir\u00e9e"))
    fill(path)
    before = ask("from tournaments order by all")
    path.unlink()
    monkeypatch.setattr(files, "code_digest", lambda part: "another")
    assert "a.txt: read again from" in load(write("b.txt", EXAMPLE)).notices[0]
    assert ask("from tournaments order by all") == before
    assert ask("select entries, name from tournaments order by 1") == [(1, "Soirée"), (2, None)]


def test_a_tournament_has_a_format_and_a_bounty_alone_is_not_the_money():
    of_three = stars(3, "Total Prize Pool: $10", "  1: Ann (Peru), $10", FIRST).replace(
        "9 p", "3 p"
    )
    texts = [
        winamax(1, kind="knockout", won="You won Bounty 0.45€"),
        winamax(2, won="You won 8€ + Bounty 1€"),
        of_three,
        of_three.replace("#3", "#4").replace("Pool: $10", "Pool: $13.50"),
        gg(5, "90th : Hero, $7").replace("$4+$1", "$2+$1+$2").replace("9 P", "200 P"),
        gg(6, "30th : Hero, $7").replace("$4+$1", "$2+$1+$2").replace("9 P", "200 P"),
    ]
    load(*(write(f"{number}.txt", text) for number, text in enumerate(texts)))
    columns = "bounties::double, in_the_money, format, knockout"
    assert ask(f"select {columns} from tournaments order by tournament") == [
        (0.45, False, "scheduled", True),
        (1, True, "scheduled", False),
        (0, True, "spin", False),
        (0, True, "sit and go", False),
        (7, False, "scheduled", True),
        (None, None, "scheduled", True),
    ]


def test_the_summary_gives_cashes_by_format_and_buy_in_and_the_chips_of_spins(cli):
    for number in range(1, 5):
        won = ["You won 8€", "You won Bounty 1€", "", ""][number - 1]
        write(f"in/{number}.txt", winamax(number, f"{11 - 2 * number}€ + 1€", "knockout", won))
    write("in/5.txt", winamax(5))
    lines = [line.split() for line in cli("run", "in").out.splitlines()]
    assert ["scheduled,", "knockout", "4", "25.0%", "1.00"] in [line[:5] for line in lines]
    assert [line[0] for line in lines if line[1:2] == ["1"]][-5:] == [
        *("2.00", "4.00", "6.00", "8.00", "10.00")
    ]

    spins = (hand(number, OUT).replace("2-max", "3-max") for number in (6, 7))
    out = cli("run", write("spins.txt", "".join(spins))).out
    assert "In 2 spins: -10 chips won in each, and -10 expected" in out


def test_a_knockouts_summary_with_no_bounty_and_no_hands_gets_a_notice():
    write("in/old.txt", winamax(35, "2.25€ + 0.50€", "knockout"))
    write("in/new.txt", winamax(36, "2.25€ + 2.25€ + 0.50€", "knockout"))
    (notice,) = load("in").notices
    assert notice.startswith("in/old.txt: the summary of Winamax 35 may leave the bounty out")

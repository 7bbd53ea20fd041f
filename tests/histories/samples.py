"""Made-up histories, and what the readers make of them with no database."""

from datetime import datetime, timedelta
from typing import NamedTuple

from pipeline.cards import show, unpack
from pipeline.histories.amounts import CHIP
from pipeline.histories.batch import TABLES
from pipeline.layouts import ACTIONS
from pipeline.options import Options
from pipeline.reading.reader import read_source
from pipeline.rules import find_all
from pipeline.sources.file import open_source
from pipeline.sources.findings import Findings
from tests.helpers import write

MONEY = ("big_blind", "pot", "rake", "stack", "paid", "collected", "outside")

HAND = """\
PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2025/07/04 21:30:00 CET [2025/07/04 15:30:00 ET]
Table 'Home' 6-max Seat #1 is the button
Seat 1: Ann ($20 in chips)
Seat 2: Bob ($60 in chips)
Seat 3: Cy ($100 in chips)
Seat 5: Dee ($100 in chips)
Seat 6: Eve ($100 in chips) is sitting out
Bob: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [As Ah]
Dee: folds
Ann: raises $18 to $20 and is all-in
Bob: raises $40 to $60 and is all-in
Cy: calls $58
*** FLOP *** [3c 8d Th]
*** TURN *** [3c 8d Th] [2s]
*** RIVER *** [3c 8d Th 2s] [6s]
*** SHOW DOWN ***
Bob: shows [Kc Kd] (a pair of Kings)
Cy: shows [Jc Jd] (a pair of Jacks)
Ann: shows [As Ah] (a pair of Aces)
Bob collected $80 from side pot
Ann collected $57 from main pot
*** SUMMARY ***
Total pot $140 Main pot $57. Side pot $80. | Rake $3

"""


def changed(*pairs, text=HAND):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


# What moves money besides plain bets: the changes to HAND, and some of the nets that follow.
BESIDE_THE_BETS = {
    "dead blind": (
        ("*** HOLE", "Dee: posts small & big blinds $3\n*** HOLE", "$57", "$60", "$140", "$143"),
        {"Ann": 40, "Dee": -3},
    ),
    "cash drop": (
        ("Bob: posts", "Cash Drop to Pot : total $5\nBob: posts", "$57", "$62", "$140", "$145"),
        {"Ann": 42},
    ),
    "fees": (("Rake $3", "Rake $2 | Jackpot $1 | Bingo $0"), {"Ann": 37}),
    "GG's cash-out": (
        ("*** SHOW", "Cy: Receives Cashout ($9)\nBob: Pays Cashout Risk ($4)\n*** SHOW"),
        {"Bob": 16, "Cy": -51},
    ),
    "cash-out": (
        (
            *("collected $57 from main pot", "cashed out the hand for $40 | Cash Out Fee $1"),
            *("$3\n", "$3\nSeat 1: Ann showed [As Ah] and won ($57) (pot not awarded)\n"),
        ),
        {"Ann": 20},
    ),
    "chat": (
        ("Dee: folds", 'Dee: folds\nDee said, "Cy: bets $5"\nGuest9 joins the table at seat #4'),
        {"Cy": -60},
    ),
    "names": (("Ann", "Bob: calls $1", "Dee", "Bob collected"), {"Bob: calls $1": 37, "Bob": 20}),
    "indented": (("\n", "\n "), {"Ann": 37}),
}

POKERNOW = """\
-- starting hand #1 (id: abc)  No Limit Texas Hold'em (dead button) --
Player stacks: #1 "Ann @ a1" (50) | #4 "B @ b @ b2" (50) | #7 "Ann @ c3" (50)
Your hand is 7♣, 2♦
"Ann @ a1" posts a bet of 5 (bomb pot bet)
"B @ b @ b2" calls 5 (bomb pot bet)
"Ann @ c3" calls 5 (bomb pot bet)
Flop:  [7♥, 7♦, 3♠]
Flop (second board):  [A♥, K♦, 10♠]
"Ann @ a1" bets 10
"B @ b @ b2" calls 10
"Ann @ c3" folds
Turn: 7♥, 7♦, 3♠ [9♣]
Turn (second board): A♥, K♦, 10♠ [4♣]
River: 7♥, 7♦, 3♠, 9♣ [J♦]
River (second board): A♥, K♦, 10♠, 4♣ [5♦]
"Ann @ a1" shows a 7♣, 2♦.
"B @ b @ b2" shows a A♣, Q♦.
"Ann @ a1" collected 18 from pot with Three of a Kind, 7's (combination: 7♣, 7♥, 7♦, J♦, 9♣)
"B @ b @ b2" collected 17 from pot with Pair, A's on the second board
-- ending hand #1 --
"Ann @ c3" paid 3 for the 7-2 bounty to "Ann @ a1"
"Ann @ a1" collected 3 from the 7-2 bounty
"Ann @ c3" shows a 8♠.
"Ann @ c3" shows a 8♥."""


# What a spreadsheet or an editor may change in a log.
SAVED_AGAIN = [
    ("entry,at", "sep=,\n entry , at "),
    (",2025", ", 2025"),
    (" hand #", "\xa0hand #"),
    ("'", "\u2019"),
]


def log(entries=POKERNOW, order=-1):
    rows = [
        '"' + entry.replace('"', '""') + f'",2025-01-01T10:00:{at:02}.000Z\n'
        for at, entry in enumerate(entries.splitlines())
    ]
    return "entry,at\n" + "".join(rows[::order])


DEALT = ["d dh p1 AhKd", "d dh p2 QsQc", "d dh p3 7s2d"]
BOARD = ["d db 8c7dKh", "d db 9s", "d db Td"]
SHOWDOWN = [*DEALT, "p3 f", *BOARD, "p1 sm AhKd", "p2 sm"]
STAKES = "blinds_or_straddles = [1, 2, 0]\nstarting_stacks = [50, 50, 50]\n"
ALL_IN = [*DEALT, "p3 f", "p1 cbr 50", "p2 cc"]


def history(actions=SHOWDOWN, variant="NT"):
    return f"variant = {variant!r}\nactions = {actions!r}\n"


def several(*histories):
    return "".join(f"[hand-{n}]\n{text}" for n, text in enumerate(histories, 1))


ABOUT = """\
winnings = [97.5, 0, 0]
venue = 'Club'
hand = 5
currency = 'EUR'
seats = [2, 4, 9]
seat_count = 9
time = 12:00:00
time_zone = 'Asia/Tokyo'
day = 2
month = 1
year = 2024
[_mine]
note = 1
"""
MIXED = several(
    history(),
    history(variant="XX"),
    history([action.replace("2d", "6d") for action in SHOWDOWN], "NS"),
    history(ALL_IN) + STAKES,
    history([*DEALT, "p3 f", "p1 f"]),
)


class Played(NamedTuple):
    """A file's rows, as `pipeline/histories/rows.py` names them."""

    histories: list
    players: list
    actions: list
    omissions: list
    texts: list
    events: list
    findings: Findings

    def of_players(self, *fields):
        return [_shown(row, fields) for row in self.players]

    def of_histories(self, *fields):
        return [_shown(row, fields) for row in self.histories]

    @property
    def moves(self):
        """Of a file of one history."""
        names = {row.seat: row.player for row in self.players}
        return [
            f"{names[row.seat]} {'dead ' * row.is_dead}{ACTIONS[row.action]}"
            + f" {row.amount / CHIP:g}" * bool(row.amount)
            + " all in" * row.all_in
            for row in self.actions
        ]

    @property
    def nets(self):
        return {row.player: (row.collected + row.outside - row.paid) / CHIP for row in self.players}


def _shown(row, fields):
    def shown(field, value):
        if value is None:
            return None
        if field in ("cards", "board"):
            return show(unpack(value))
        if field == "later_boards":
            return [show(unpack(board)) for board in value]
        if field == "played_at":
            return str(datetime(1970, 1, 1) + timedelta(microseconds=value))
        return value / CHIP if field in MONEY else value

    values = tuple(shown(field, getattr(row, field)) for field in fields)
    return values if len(values) > 1 else values[0]


def played(text, name="a.txt", rules=(), piece_size=1 << 20):
    findings = Findings()
    with open_source(write(name, text), piece_size) as file:
        batches = list(read_source(file, Options(find_all(rules)), findings))
    tables = ([row for batch in batches for row in getattr(batch, name)] for name in TABLES)
    return Played(*tables, findings)

"""The lines above the seats of a partypoker history: its game, time, table and tournament."""

import re
from contextlib import suppress
from datetime import datetime

from pipeline.histories.amounts import CENT, CURRENCIES, SIGN, WRITTEN
from pipeline.histories.builder import Builder
from pipeline.histories.clock import in_utc, is_guessed
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named, rules_named
from pipeline.histories.prices import UNKNOWN, price
from pipeline.histories.record import Betting

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# As in `Thu Dec 05 18:57:46 EST 2019`, or `Monday, August 30, 16:08:09 EDT 2010`.
TIME = re.compile(rf"({'|'.join(MONTHS)})\w* (\d\d?),? (\d\d?):(\d\d):(\d\d) (\S+) (\d{{4}})")
TABLE = re.compile(r"(?m)^Table (.*?) ?\( ?(Real|Play) Money ?\)")
BUTTON = re.compile(r"Seat (\d+) is the button")
SIZE = re.compile(r"Total number of players ?: ?\d+ ?/ ?(\d+)")
TOURNAMENT = re.compile(r"(?:Tournament #|Trny: ?)(\d+)")
BUY_IN = re.compile(rf"\(Buyin ([^)]*)\)|({WRITTEN}(?: [A-Z]{{3}})?) Buy-in")
KIND = re.compile(r"\(([\w ]+) Tournament #")
BLINDS = re.compile(rf"(?m)(?:^|Blinds(?:-Antes)? ?\(){WRITTEN}/({WRITTEN})")
CURRENCY = re.compile(rf"\( ?({SIGN})?[^()]*?({SIGN})?(?: ([A-Z]{{3}}))? ?\)$")


def read_header(hand: Builder, lines: list[str], body: str, seat_line: str) -> None:
    """Call this once the players are seated. An old history gives its level below the seats."""
    history, top = hand.history, "\n".join(lines)
    if not lines or not (table := TABLE.search(top)):
        raise Omitted(Why.UNKNOWN_LINE, "its table cannot be read")
    _read_time(hand, lines[0])
    history.rules = rules_named(lines[0].replace("Stud Hi-Lo", "Stud Hi/Lo"))
    history.betting = betting_named(lines[0]) or Betting.LIMIT
    history.table_name, history.is_play_money = table[1], table[2] == "Play"
    if size := SIZE.search(top):
        hand.size_table(size[1])
    if (button := BUTTON.search(top)) and button[1] != "0":
        hand.button(button[1])
    if history.betting is not Betting.LIMIT and (blinds := BLINDS.search(body)):
        history.big_blind = hand.amount(blinds[1]) or None
    if tournament := TOURNAMENT.search(body):
        history.tournament, history.rake = tournament[1], 0
        cost, kind = BUY_IN.search(lines[0]), KIND.search(lines[0])
        # The kind, such as `SNG JackPot`, is all the name that a new history gives.
        name = kind[1] if kind else table[1].partition(f" ({tournament[1]})")[0]
        hand.enter(price(cost[1] or cost[2]) if cost else UNKNOWN, name)
        return
    history.chip = CENT
    if not history.is_play_money and (marks := CURRENCY.search(seat_line)):
        history.currency = marks[3] or CURRENCIES.get(marks[1] or marks[2], "chips")


def _read_time(hand: Builder, line: str) -> None:
    if not (found := TIME.search(line)):
        return
    month, day, hour, minute, second, zone, year = found.groups()
    with suppress(ValueError):  # No chips hang on it.
        date = int(year), MONTHS.index(month) + 1, int(day)
        written = datetime(*date, int(hour), int(minute), int(second))
        hand.history.played_at, hand.history.is_utc = in_utc(written, zone)
        if not hand.history.is_utc or is_guessed(written, zone):
            hand.history.doubtful_zone = zone

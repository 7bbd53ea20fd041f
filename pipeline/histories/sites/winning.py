"""The Winning network, of Americas Cardroom and Black Chip Poker, in its text since 2019."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from pipeline.histories.amounts import CENT, CURRENCIES, SIGN, WRITTEN
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named, rules_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.prices import UNKNOWN
from pipeline.histories.record import (
    MAX_HISTORY_BYTES,
    MAX_STRAY_CHARACTERS,
    Betting,
    History,
    Move,
)
from pipeline.histories.split import cut_at
from pipeline.words import quoted

START = re.compile(r"(?:Game )?Hand #(\d+) - ")
HEADER = re.compile(
    rf"{START.pattern}(?:(?P<name>.*?) ?Tournament #(?P<tournament>\d+) - )?"
    r"(?P<game>[^()]*)\((?P<betting>[^()]*)\) - (?:Level \d+ \()?"
    rf"{WRITTEN}/(?P<big_blind>{WRITTEN}).*?- ?(?P<time>\d{{4}}/[\d/]+ [\d:]+) ?(?P<zone>\w*)"
)
TABLE = re.compile(r"(?:Table '(.*)'|(.*?)) (\d+)-max(?: Seat #(\d+) is the button)?")
SEAT = re.compile(rf"Seat (\d+): (.*) \(({WRITTEN})\)(?: is sitting out)?")
SUMMARY = "\n*** SUMMARY ***"
TOTAL = re.compile(rf"(?m)^Total pot ({WRITTEN})((?: \| [A-Za-z ]+ {WRITTEN})*) *$")
RESULT = re.compile(r"(?m)^Seat (\d+): (.*)")
WON = re.compile(rf".* and won ({WRITTEN})")
MUCKED = re.compile(r".* mucked \[([^\]-]*)\]")


def _turn_up(hand: Builder, run: str | None, cards: bytes) -> None:
    hand.board(cards, int(run or 1))


ALL_IN = "(?P<all_in> and is all-in)?"
DEEDS: Table = {
    "folds": Move.FOLD,
    "checks": Move.CHECK,
    f"calls <chips>{ALL_IN}": Move.CALL,
    f"bets <chips>{ALL_IN}": Move.BET,
    f"raises <chips> to {WRITTEN}{ALL_IN}": Move.BET,  # The first sum is what the player adds.
    "caps <chips>( and is all-in)?": lambda hand, who, chips: hand.act(who, Move.BET, chips, True),
    f"posts ante <chips>{ALL_IN}": Move.ANTE,
    f"posts the small blind <chips>{ALL_IN}": Move.SMALL_BLIND,
    f"posts (the big blind )?<chips>{ALL_IN}": Move.BIG_BLIND,
    f"posts dead <chips>{ALL_IN}": Builder.post_both_blinds,
    f"(straddles|posts straddle) <chips>{ALL_IN}": Move.STRADDLE_TO,
    r"shows \[[^\]]*-[^\]]*\].*": ignore,  # only some of the cards
    r"shows \[<cards>\]( \(.*)?": Builder.show,
    "mucks hand": Builder.muck,
    "collected <chips> from (main|side) pot.*": Builder.collect,
    "does not show|sits out|is sitting out|waits for (the )?big blind": ignore,
}
LINES: Table = {
    "Dealt to <text>": Builder.dealt_to,
    r"\*\*\* (FLOP|TURN|RIVER)( (?P<run>[123]))? \*\*\* \[<cards>\]": _turn_up,
    r"\*\*\* (HOLE CARDS|RUN IT TWICE|SHOW DOWN( \d)?) \*\*\*": ignore,
    r"Uncalled bet \(<chips>\) returned to <text>": (
        lambda hand, chips, name: hand.give_back(hand.who(name), chips)
    ),
}
IDLE = (
    rf"(Main|Side) pot(\(\d+\))?( \d)? {WRITTEN}( \| Rake {WRITTEN})?"
    r"|.* (will be allowed to play after the button|waits for (the )?big blind|sits out)"
)
GRAMMAR = Grammar((" ",), DEEDS, LINES, IDLE)


def claims(opening: str) -> bool:
    return bool(re.search(rf"{HEADER.pattern}\s+.*-max", opening))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, None, str]]:
    return cut_at(START, pieces)


def parse(hand: Builder, text: str, context: str | None) -> None:
    history, start = hand.history, START.match(text)
    history.site, history.hand_id, history.id_lasts = "Winning", start and start[1], True
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    body, _, summary = text.partition(SUMMARY)
    if not (total := TOTAL.search(summary)):
        raise Omitted(Why.CUT_SHORT, "it has no summary")
    header, *lines = (line for line in map(str.strip, body.split("\n")) if line)
    _read_header(hand, header)
    if not lines or not (table := TABLE.fullmatch(lines[0])):
        raise Omitted(Why.UNKNOWN_LINE, "its table cannot be read")
    others = []
    for line in lines[1:]:
        if seat := SEAT.fullmatch(line):
            hand.seat(seat[2], hand.amount(seat[3]), seat[1])
        else:
            others.append(line)
    history.table_name = table[1] or table[2]
    hand.size_table(table[3])
    if table[4]:
        hand.button(table[4])
    GRAMMAR.read(hand, others)
    hand.find_hero()
    # The total is what is left after the rake and the jackpot's fee.
    history.pot = hand.amount(total[1])
    history.rake = sum(map(hand.amount, re.findall(WRITTEN, total[2])))
    _read_results(hand, summary)


def _read_header(hand: Builder, line: str) -> None:
    history = hand.history
    if not (header := HEADER.fullmatch(line)):
        raise Omitted(Why.UNKNOWN_LINE, quoted(line))
    with suppress(ValueError):  # No chips hang on it.
        written = datetime(*map(int, re.split("[/ :]", header["time"])))  # type: ignore[arg-type]
        history.played_at, history.is_utc = in_utc(written, header["zone"])
    history.rules = rules_named(header["game"].replace("H/L", "Hi/Lo"))
    history.betting = betting_named(header["betting"])
    if history.betting is not Betting.LIMIT:  # whose header may name the bets
        history.big_blind = hand.amount(header["big_blind"]) or None
    if header["tournament"]:
        history.tournament = header["tournament"]
        hand.enter(UNKNOWN, header["name"] or None)
    else:
        sign = re.search(SIGN, header["big_blind"])
        history.currency, history.chip = CURRENCIES[sign[0]] if sign else "chips", CENT


def _read_results(hand: Builder, summary: str) -> None:
    """Read the seats' last lines. With no showdown, only these name the winner."""
    payouts, end = [], 0
    for result in RESULT.finditer(summary):
        number, said = result.groups()
        if (who := hand.in_seat(number)) is None:
            continue
        said, end = said.removeprefix(hand.history.names[who]), result.end()
        if won := WON.match(said):
            payouts.append((number, won[1]))
        elif mucked := MUCKED.match(said):
            hand.see(who, card_codes(mucked[1]))
    if _is_all_paid_out(hand.history):
        hand.history.pot = None  # It is wrong where a side pot is returned with an uncalled bet.
    else:
        hand.collect_by_seat(payouts)
    hand.history.has_stray_text = len(summary) - end > MAX_STRAY_CHARACTERS
    if not hand.history.collected:
        raise Omitted(Why.CUT_SHORT, "it names no winner")


def _is_all_paid_out(history: History) -> bool:
    paid_out = sum(history.collected.values()) + sum(history.returned.values())
    return paid_out + (history.rake or 0) == sum(chips for _, _, chips in history.events)

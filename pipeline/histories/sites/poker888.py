"""888poker and its brands. A history states no pot, rake or return, and has no last line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from pipeline.histories.amounts import CENT, CHIP, CURRENCIES, SIGN, WRITTEN, read_in_any_locale
from pipeline.histories.antes import return_uncalled_ante
from pipeline.histories.builder import Builder
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named, rules_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.prices import NOTHING, UNKNOWN, Price
from pipeline.histories.record import (
    MAX_HISTORY_BYTES,
    MAX_STRAY_CHARACTERS,
    Betting,
    History,
    Move,
)
from pipeline.histories.sites.poker888_cards import in_english, languages
from pipeline.histories.split import split
from pipeline.words import quoted

BANNER = re.compile(r"\*\*\*\*\* ([^*\n]{1,60}) Hand History for Game (\d+)")
STAKES = re.compile(rf"{WRITTEN} ?/ ?({WRITTEN}) Blinds (.+) - \*\*\*(.*)")
WHEN = re.compile(r" *(\d\d?) (\d\d?) (\d{4})[ -]+(\d\d?):(\d\d):(\d\d)")
TABLE = re.compile(
    r"(?:Tournament #(?P<tournament>\d+) ?(?P<cost>.*?)(?: - Table #(?P<number>\d+))?"
    r"|Table (?P<name>.*?))(?: (?P<size>\d+) Max)?(?: \((?P<money>Real Money|Practice Play)\))?"
)
BUTTON = re.compile(r"Seat (\d+) is the button")
COUNT = re.compile(r"Total number of players ?: (\d+)")
SEAT = re.compile(r"Seat (\d+): (.*) \( ?([^()]*?) ?\)")
SUMMARY = "** Summary **"
NEXT_HAND = re.compile(r"#Game No|\nSeat \d")
SPACED_SIGN = re.compile(rf"({SIGN}) (?=\d)")
CARDS_BEFORE = {"flop": 0, "turn": 3, "river": 4}
SECOND_RUNOUT = re.compile(r"(\*\* Second runout \*\*)(?=\s+\*\* Dealing (\w+))")
RUNOUT_OF_SHARE = re.compile(r"(?m)^ *(?:First|Second) runout (?=.* (?:collected|shows) \[)")


def _post_dead(hand: Builder, who: int, dead: int, live: int) -> None:
    hand.act(who, Move.DEAD_BLIND, dead)
    if live:
        hand.act(who, Move.BIG_BLIND, live)


def _muck(hand: Builder, who: int, cards: bytes) -> None:
    hand.see(who, cards)
    hand.muck(who)


def _turn_up(hand: Builder, cards: bytes) -> None:
    boards = hand.history.boards
    hand.board(b"".join(boards[-1:]) + cards, run=max(len(boards), 1))


def _run_again(hand: Builder, street: str) -> None:
    """Start a second board, with the cards that the first had before this street."""
    if len(hand.history.boards) != 1:
        raise Omitted(Why.UNKNOWN_LINE, "a second runout follows no first")
    hand.turn_up(b"", CARDS_BEFORE[street], run=2)


PAYS = r" \[ ?<chips> ?\]"
DEEDS: Table = {
    "folds": Move.FOLD,
    "checks": Move.CHECK,
    f"calls{PAYS}": Move.CALL,
    f"(bets|raises){PAYS}": Move.BET,  # a raise names what it adds
    f"posts (the )?ante{PAYS}": Move.ANTE,
    f"posts small blind{PAYS}": Move.SMALL_BLIND,
    f"posts big blind{PAYS}": Move.BIG_BLIND,
    r"posts dead blind \[ ?<chips> \+ <chips> ?\]": _post_dead,
    r"shows \[<cards>\]": Builder.show,
    r"mucks \[<cards>\]": _muck,
    "did not show his hand": ignore,
    f"collected{PAYS}": Builder.collect_share,
}
LINES: Table = {
    "Dealt to <text>": Builder.dealt_to,
    r"\*\* Dealing (flop|turn|river) \*\* \[<cards>\]": _turn_up,
    r"\*\* (Dealing down cards|First runout|Summary) \*\*": ignore,
    r"\*\* Second runout \*\* from the (?P<street>flop|turn|river)": _run_again,
}
GRAMMAR = Grammar((" ",), DEEDS, LINES, r"\((Hi|Lo): .*\)")


def claims(opening: str) -> bool:
    return bool(re.search(rf"{BANNER.pattern}.*\s+.* Blinds .* - \*\*\*", opening))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    texts = split(pieces, lambda text: (found.start() for found in BANNER.finditer(text)))
    next(texts)  # what comes before the first
    language = None
    for line, text in texts:
        if len(text) <= MAX_HISTORY_BYTES:
            before, found, number = text.rpartition("#Game No")  # of the next hand
            text = (before if found and "\n" not in number.strip() else text).rstrip()
            if len(fitting := languages(text)) == 1:
                language = fitting[0]
        yield line, language, text


def parse(hand: Builder, text: str, context: str | None) -> None:
    history, banner = hand.history, BANNER.match(text)
    if not banner:
        raise Omitted(Why.CUT_SHORT, "it has no first line")
    history.site, history.hand_id, history.id_lasts = "888poker", banner[2], True
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    hand.amount = read_in_any_locale
    text = in_english(SPACED_SIGN.sub(r"\1", _to_its_end(history, text)), context)
    if " runout " in text:
        text = RUNOUT_OF_SHARE.sub("", SECOND_RUNOUT.sub(r"\1 from the \2", text))
    lines = [line for line in map(str.rstrip, text.split("\n")[1:]) if line]
    if len(lines) < 4 or not (stakes := STAKES.fullmatch(lines[0].lstrip())):
        raise Omitted(Why.UNKNOWN_LINE, "its blinds and game cannot be read")
    big_blind, game, when = stakes.groups()
    if found := WHEN.match(when):
        day, month, year, hour, minute, second = map(int, found.groups())
        with suppress(ValueError):  # no chips hang on it
            history.played_at, _ = in_utc(datetime(year, month, day, hour, minute, second))
    history.rules, history.betting = _game(game)
    history.big_blind = read_in_any_locale(big_blind) or None
    _read_table(hand, lines[1], big_blind, banner[1])
    GRAMMAR.read(hand, lines[2 + _read_seats(hand, lines[2:]) :])
    hand.find_hero()
    # The winner of a side pot may be said to muck.
    history.mucked = [who for who in history.mucked if who not in history.collected]
    return_uncalled_ante(history)


def _to_its_end(history: History, text: str) -> str:
    """Cut the text at the hand's end, which is the first empty line after the payout."""
    body, found, rest = text.partition(SUMMARY)
    summary = NEXT_HAND.split(rest, maxsplit=1)[0]
    if (paid := summary.rfind(" collected [")) < 0:
        raise Omitted(Why.CUT_SHORT, "it has no payout" if found else "it has no summary")
    summary = summary[:paid] + summary[paid:].partition("\n\n")[0]
    # A hand of this site's that has lost its first line is counted by its summary.
    stray = rest[len(summary) :]
    history.has_stray_text = len(stray) > MAX_STRAY_CHARACTERS and SUMMARY not in stray
    return body + SUMMARY + summary


@lru_cache(maxsize=64)
def _game(words: str) -> tuple[str, Betting | None]:
    return rules_named(words.replace("OmahaHL", "Omaha Hi/Lo")), betting_named(words)


def _read_table(hand: Builder, line: str, big_blind: str, brand: str) -> None:
    history = hand.history
    if not (table := TABLE.fullmatch(line.lstrip())):
        raise Omitted(Why.UNKNOWN_LINE, quoted(line))
    history.table_name, history.tournament = table["name"] or table["number"], table["tournament"]
    hand.size_table(table["size"] or "")
    if table["money"]:
        history.is_play_money = table["money"] == "Practice Play"
    if history.tournament:  # whose chips may be written as money
        history.rake, history.chip = 0, CHIP
        hand.enter(cost_of(table["cost"], brand, history.is_play_money))
    else:
        history.currency, history.chip = (
            _currency(big_blind, brand, history.is_play_money) or "chips",
            CENT,
        )


def _currency(amount: str, brand: str, is_play_money: bool | None) -> str | None:
    if is_play_money:
        return "chips"
    sign = re.search(SIGN, amount)
    return sign and ("CAD" if sign[0] == "$" and ".ca-on" in brand else CURRENCIES[sign[0]])


def cost_of(text: str, brand: str, is_play_money: bool | None = None) -> Price:
    """Read a sum such as `$ 10 + $ 1,50`."""
    text = SPACED_SIGN.sub(r"\1", text)
    if text == "Free":
        return NOTHING
    if currency := _currency(text, brand, is_play_money):
        with suppress(Omitted):  # such as a ticket
            return Price(
                sum(read_in_any_locale(part.strip()) for part in text.split("+")), currency
            )
    return UNKNOWN


def _read_seats(hand: Builder, lines: list[str]) -> int:
    """Seat the players, and return the number of lines that this took."""
    button, done = None, 0
    for done, line in enumerate(map(str.lstrip, lines)):  # noqa: B007
        if seat := SEAT.fullmatch(line):
            hand.seat(seat[2], read_in_any_locale(seat[3]), seat[1])
        elif found := BUTTON.fullmatch(line):
            button = found[1]
        elif not COUNT.fullmatch(line):
            break
    if button:
        hand.button(button)
    return done

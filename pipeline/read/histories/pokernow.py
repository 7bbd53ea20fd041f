"""PokerNow's log: a CSV file with a row for each thing that happened, the newest first."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

from pipeline.read.faults import FileFault
from pipeline.read.histories import record
from pipeline.read.histories.clock import in_utc
from pipeline.read.histories.record import CHIP, Found, History, Omitted, add, amount, card_codes
from pipeline.rules import BUILTINS
from pipeline.words import quoted

STARTS = "-- starting hand #"
TOP_LINES = 10  # a spreadsheet may have put a few above the header
LOOK_AHEAD = 2000  # histories, among which to find out whose log it is
WHO = r'"(.+? [@#] [\w-]+)"'
START = re.compile(
    rf"-- starting hand #(\d+) +(?:\(id: (\w+)\))? *(.*?) *"
    rf"(?:\(dealer: {WHO}\)|\(dead button\))? *(?:--)?$"
)
STACK = re.compile(rf"(?:#\d+ )?{WHO} \(([\d.]+)\)(?: \| |$)")
DEED = re.compile(rf"{WHO} (.*)")
GAME = re.compile(r"(?i)\(?(?:\w+ limit )?(?:(texas hold.em)|omaha( [56])?(?: (hi/lo).*| hi)?)\)?")
VERBS = {
    "folds": record.FOLD,
    "checks": record.CHECK,
    "calls": record.CALL_TO,
    "bets": record.RAISE_TO,
    "raises": record.RAISE_TO,
    "posts a bet": record.RAISE_TO,
    "posts an ante": record.ANTE,
    "posts a small blind": record.SMALL_BLIND,
    "posts a big blind": record.BIG_BLIND,
    "posts a missing small blind": record.DEAD_BLIND,
    "posts a missed big blind": record.BIG_BLIND,
    "posts a straddle": record.STRADDLE_TO,
}
ACTION = re.compile(
    rf"({'|'.join(VERBS)})(?:(?: and all in)?(?: to| of| with)? ([\d.]+))?"
    r"(?: and (?:go )?all in)?( \(bomb pot bet\))?(?: and (?:go )?all in)?"
)
SHOWS = re.compile(r"shows a (.*)\.")
COLLECTS = re.compile(
    r"(?:collected ([\d.]+) from pot|(?:gained|wins) ([\d.]+))(?:.*\(hand: (.*)\)|.*)"
)
PAYS_BOUNTY = re.compile(rf"paid ([\d.]+) for the .* bounty to {WHO}\.?")
RETURNS = re.compile(rf"Uncalled bet of ([\d.]+) returned to {WHO}")
STREET = re.compile(r"(?i)(?:flop|turn|river)( \(second \w+\))?:(.*)")
IDLE = re.compile(
    r"(?i)(the (player|admin|game's) |warning|important|undealt cards|dead (small|big) blind"
    r"|game config|.*run it twice|.* decide whether |collected .* bounty)"
)


class Entry(NamedTuple):
    line: int
    text: str
    at: str


def read(pieces: Iterable[bytes]) -> Iterator[Found]:
    histories, heroes = _histories(_entries(pieces)), set[str]()
    while some := list(islice(histories, LOOK_AHEAD)):
        heroes = heroes | _heroes(some)  # a new set, for the earlier ones may yet be parsed
        for entries in some:
            yield Found(entries[0].line, entries[0].text, partial(_parse, entries, heroes))


def find_header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The number of lines above it, its delimiter, and the names of the columns."""
    for titles, line in enumerate(lines[:TOP_LINES]):
        delimiter = max(",;\t", key=line.count)
        names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
        if "at" in names and ("entry" in names or "msg" in names):
            return titles, delimiter, names
    return None


def _entries(pieces: Iterable[bytes]) -> Iterator[Entry]:
    lines = (f"{line}\n" for piece in pieces for line in piece.decode().split("\n")[:-1])
    top = list(islice(lines, TOP_LINES))
    if not (found := find_header(top)):
        raise FileFault("the log has no header; expected the columns entry and at")
    titles, delimiter, names = found
    rows = csv.reader(chain(top[titles + 1 :], lines), delimiter=delimiter, skipinitialspace=True)
    entry, at = names.index("entry" if "entry" in names else "msg"), names.index("at")
    first = line = titles + 2
    try:
        for row in rows:
            if len(row) > entry and row[entry]:
                yield Entry(line, row[entry].strip(), row[at] if len(row) > at else "")
            line = first + rows.line_num
    except csv.Error as error:
        raise FileFault(f"the log is damaged ({error}); download it again", line) from None


def _histories(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    """Each from its start to the next one's, for players may show cards after it has ended."""
    top = list(islice(entries, 200))
    is_newest_first = bool(top) and top[0].at >= top[-1].at  # someone may have sorted it
    held: list[Entry] = []
    size = 0
    for entry in chain(top, entries):
        is_start = entry.text.startswith(STARTS)
        if is_start:
            if is_newest_first or _is_play(held):
                yield [entry, *reversed(held)] if is_newest_first else held
            held, size = [], 0
            if is_newest_first:
                continue
        if size <= record.MAX_HISTORY_BYTES:
            held.append(entry)
            size += len(entry.text)
    if _is_play(held):
        yield held[::-1] if is_newest_first else held


def _is_play(entries: list[Entry]) -> bool:
    """A log starts with players taking their seats, unless its oldest rows have been cut off."""
    return any(entry.text.startswith(("-- ", '"')) for entry in entries)


def _heroes(histories: list[list[Entry]]) -> set[str]:
    """The log says `Your hand is` and names no one. Its owner is whoever shows those cards, or else
    the one player who is at the table whenever it says so."""
    showing, seated = set(), None
    for entries in histories:
        own = next((e.text[13:] for e in entries if e.text.startswith("Your hand is ")), None)
        for text in [entry.text for entry in entries] if own else ():
            if text.endswith(f" shows a {own}.") and (found := DEED.match(text)):
                showing.add(found[1])
            elif text.startswith("Player"):
                here = {player for player, _ in STACK.findall(text)}
                seated = here if seated is None else seated & here
    return showing or (seated if seated and len(seated) == 1 else set())


@lru_cache(maxsize=1 << 14)
def _action(text: str) -> tuple[int, int] | None:
    found = ACTION.fullmatch(text)
    if not found or (found[2] is None) != (found[1] in ("folds", "checks")):
        return None
    return record.ANTE if found[3] else VERBS[found[1]], amount(found[2] or "0")


def _rules(game: str) -> str:
    found = GAME.fullmatch(game)
    if not found or found[1]:
        return "holdem" if found else ""
    return "omaha" + (found[2] or "").replace(" ", "-") + "-hi-lo" * bool(found[3])


def _parse(entries: list[Entry], heroes: set[str]) -> History:
    start = START.match(entries[0].text)
    if not start:
        raise Omitted(f"{record.CUT_SHORT}: the log starts in the middle of it")
    rules = _rules(start[3] or "Texas Hold'em")  # the oldest logs name no game
    history = History("PokerNow", start[2] or start[1], rules, rake=0, collected={})
    with suppress(ValueError):
        history.played_at = in_utc(datetime.fromisoformat(entries[0].at).replace(tzinfo=None), "")
    try:
        if rules not in BUILTINS:
            raise Omitted(f"{record.UNKNOWN_GAME}: {quoted(start[3])}")
        if sum(len(entry.text) for entry in entries) > record.MAX_HISTORY_BYTES:
            raise Omitted(record.TOO_LONG)
        texts = [entry.text for entry in entries[1:]]
        end = next((at for at, text in enumerate(texts) if text.startswith("-- ending")), None)
        if end is None:
            raise Omitted(f"{record.CUT_SHORT}: the log stops before its end")
        players = _seat(history, texts[:end], start[4], heroes)
        for at, text in enumerate(texts):
            if at != end and not _read(history, players, text, is_over=at > end):
                raise Omitted(f"{record.UNKNOWN_LINE}: {quoted(text)}")
    except Omitted as omitted:
        omitted.history = history
        raise
    return history


def _seat(
    history: History, texts: list[str], dealer: str | None, heroes: set[str]
) -> dict[str, int]:
    line = next(
        (text for text in texts if text.startswith(("Player stacks:", "Players stacks:"))), ""
    )
    stacks = STACK.findall(line.partition(": ")[2])
    players = {player: who for who, (player, _) in enumerate(stacks)}
    names = [player.rsplit(" ", 2)[0] for player in players]
    history.names = [n if names.count(n) == 1 else p for n, p in zip(names, players, strict=True)]
    history.stacks = [amount(stack) for _, stack in stacks]
    history.chip = CHIP // 100 if stacks and "." in stacks[0][1] else CHIP
    history.button = players.get(dealer or "")
    if len(own := heroes.intersection(players)) == 1:
        history.hero = players[own.pop()]
    if len(players) != len(stacks) or not stacks:
        raise Omitted(f"{record.UNBALANCED}: it does not list its players' stacks")
    return players


def _read(history: History, players: dict[str, int], text: str, is_over: bool) -> bool:
    """Whether the entry is understood."""
    if (found := DEED.match(text)) and found[1] in players:
        who, deed = players[found[1]], found[2]
        if not is_over and (action := _action(deed)):
            what, chips = action
            if what == record.BIG_BLIND:  # a missed one includes the player's small blind
                chips -= sum(c for w, p, c in history.events if (w, p) == (record.SMALL_BLIND, who))
            history.events.append((what, who, chips))
        elif (found := PAYS_BOUNTY.fullmatch(deed)) and found[2] in players:
            add(history.outside, who, -amount(found[1]))
            add(history.outside, players[found[2]], amount(found[1]))
        elif found := SHOWS.fullmatch(deed):
            _see(history, who, found[1], is_over)
        elif not is_over and (found := COLLECTS.fullmatch(deed)) and history.collected is not None:
            add(history.collected, who, amount(found[1] or found[2]))
            if found[3]:
                _see(history, who, found[3], is_over)
        else:
            return bool(IDLE.match(deed))
    elif not is_over and (found := STREET.fullmatch(text)):
        run = int(bool(found[1]))
        history.boards += [b""] * (run + 1 - len(history.boards))
        history.boards[run] = card_codes(found[2])
        history.events += [(record.NEXT_STREET, -1, 0)] * (not run)
    elif text.startswith("Your hand is "):
        if history.hero is not None:
            history.cards[history.hero] = card_codes(text[13:])
    elif (found := RETURNS.fullmatch(text)) and found[2] in players:
        add(history.returned, players[found[2]], amount(found[1]))
    else:
        is_idle = IDLE.match(text) or text.startswith(("Player stacks", "Players stacks"))
        return bool(is_idle) or not any(map(str.isdigit, text))
    return True


def _see(history: History, who: int, text: str, is_over: bool) -> None:
    """A player may show one card at a time."""
    history.cards[who] = bytes(dict.fromkeys(history.cards.get(who, b"") + card_codes(text)))
    if not is_over:
        history.shown.add(who)

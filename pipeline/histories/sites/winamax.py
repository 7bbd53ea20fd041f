"""Winamax's text. It returns no bet: what is collected includes any that was not called."""

import re
from functools import lru_cache, partial
from itertools import takewhile

from pipeline.histories.amounts import CENT, CHIP
from pipeline.histories.builder import Builder
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named, rules_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.prices import NOTHING, UNKNOWN, Price, price, with_points
from pipeline.histories.record import MAX_HISTORY_BYTES, Betting, History, Move
from pipeline.histories.sites.pokerstars_time import TIME, read_time
from pipeline.histories.split import cut_at
from pipeline.words import quoted

START = re.compile(r"Winamax Poker - (?:(?!Winamax Poker - ).){1,300}? - HandId: #")
HEADER = re.compile(rf"Winamax Poker - (.+?) - HandId: #([\w-]+) - (.+) \(([^()]+)\) - {TIME}")
ENTRY = re.compile(r'Tournament "?(.*?)"? buyIn: *(.*?)(?: level:.*)?')
TABLE = re.compile(r"Table:? '(.*)'(?: (\d+)-max)?(?: \((\w+) money\))?(?: Seat #(\d+) is the)?")
TOURNAMENT = re.compile(r".*\((\d+)\)")
SEAT = re.compile(r"Seat (\d+): (.*) \((\d[^\s()]*)(?:, [^()]*)?\)")
PAYOUT = re.compile(r"(?m)^Seat (\d+): .* won (\d\S*)")
ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
TOTAL = re.compile(r"\nTotal pot (\S+) \| (?:No rake|Rake (\S+))")
STRAY = re.compile(r"\n(?!Seat \d+:|Total pot|Board|\s).")
MAX_STRAY_LINES = 2  # too few to be a hand
BLINDS = (Move.SMALL_BLIND, Move.BIG_BLIND)
OWN_GAMES = {
    "Omaha8": "omaha-hi-lo",
    "5 Card Omaha Hi/Lo": "omaha-5",  # so it was named for a time, though played for high alone
    "7-Card Stud": "stud",
    "7stud": "stud",
    "7-Card Stud Hi/Lo": "stud-hi-lo",
    "7stud8": "stud-hi-lo",
    "2-7 Triple Draw": "deuce-to-seven",
    "Lowball27": "deuce-to-seven",
}


def _post_late(hand: Builder, who: int, blind: str, chips: int) -> None:
    """Note a late blind. Both may be given as the small one, with nothing for the big one."""
    if blind == "big":
        if chips:
            hand.post(who, Move.BIG_BLIND, chips)
    elif chips > (hand.history.big_blind or chips):
        hand.post_both_blinds(who, chips)
    else:
        hand.post(who, Move.DEAD_BLIND, chips)


ALL_IN = "( and is all-in)?"  # which the stacks tell too
DEEDS: Table = {
    "folds": Move.FOLD,
    "checks": Move.CHECK,
    f"calls <chips>{ALL_IN}": Move.CALL,
    f"bets <chips>{ALL_IN}": Move.BET,
    rf"raises -\S+ to <chips>{ALL_IN}": Move.BET,  # this total leaves out the player's bring-in
    rf"raises \S+ to <chips>{ALL_IN}": Move.RAISE_TO,
    f"posts ante <chips>{ALL_IN}": Move.ANTE,
    f"posts small blind <chips>{ALL_IN}": Move.SMALL_BLIND,
    f"posts big blind <chips>{ALL_IN}": Move.BIG_BLIND,
    f"posts (?P<blind>small|big) blind <chips>{ALL_IN} out of position{ALL_IN}": _post_late,
    f"(brings in|bring-in) <chips>{ALL_IN}": Move.BRING_IN,
    r"stands pat( \[.*\])?": Move.DRAW,
    r"discards( \d cards?)?( \[.*\])?": Builder.discard,
    r"shows \[<cards>\].*": Builder.show,
    r"collected <chips> from (main |side )?pot( \d+)? ?(\((HI|LO)\))?": Builder.collect,
    "(denies|deny) (small blind|big blind|SB|BB)": ignore,
}
LINES: Table = {
    "Dealt to <text>": Builder.dealt_to,
    r"\*\*\* (FLOP|TURN|RIVER) \*\*\*:?<cards>": Builder.board,
    r"\*\*\* ([4-7]th STREET|FOURTH|FIFTH|SIXTH|SEVENTH) \*\*\*": Builder.street,
    r"\*\*\* (ANTE/BLINDS|PRE-FLOP|3rd STREET|THIRD|\w+-(BET|DRAW)|SHOW DOWN) \*\*\*": ignore,
    "(Escape|Hold-up) to Pot: total <chips>": Builder.add_to_pot,
}
GRAMMAR = Grammar((" ",), DEEDS, LINES, idle="")


def claims(opening: str) -> bool:
    """Tell whether the file has a header and a table, and does not start with a summary."""
    if not (first := START.search(opening)) or not TABLE.search(opening, first.end()):
        return False
    return "Tournament summary :" not in opening[: first.start()]


cut = partial(cut_at, START)


def parse(hand: Builder, text: str, context: str | None) -> None:
    history = hand.history
    history.site, text = "Winamax", unescaped(text)
    body, _, summary = re.sub(r"\n +", "\n", text).partition("\n*** SUMMARY ***")
    header, *lines = filter(None, map(str.rstrip, body.split("\n")))
    if not (found := HEADER.match(header)):
        raise Omitted(Why.CUT_SHORT, "its first line has no date")
    kind, history.hand_id, game, stakes, *when = found.groups()
    history.id_lasts = True
    read_time(history, (*when, "", "", "", ""))
    history.has_stray_text = len(STRAY.findall(summary)) > MAX_STRAY_LINES
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    if not (total := TOTAL.search(summary)) or not lines:
        raise Omitted(Why.CUT_SHORT, "it has no summary")
    _read_game(hand, game, stakes)
    if history.rules == "omaha-5" and "(LO)" in body:
        history.rules = "omaha-5-hi-lo"
    # Early clients round a large pot, as in `6.02k`.
    history.pot = None if total[1].endswith(("k", "M")) else hand.amount(total[1])
    history.rake = hand.amount(total[2] or "0")
    hand.late_blinds_are_dead = False
    GRAMMAR.read(hand, lines[_read_table(hand, kind, lines) :])
    hand.find_hero()
    if history.pot is not None:
        hand.collect_by_seat((found[1], found[2]) for found in PAYOUT.finditer(summary))
    if history.tournament and " bounty)" in body and history.hero is not None:
        hand.carry_bounty(history.names[history.hero], UNKNOWN)  # The summary pays it.
    is_misnamed = bool(history.events) and history.events[0][0] is Move.RAISE_TO
    if is_misnamed:
        _post_first_raise(history)
    if is_misnamed or " out of position" in body:
        _take_dead_blinds_from_raises(history)


def unescaped(text: str) -> str:
    r"""Turn each `\u00e9` into its letter, as the site leaves some in the names of tournaments."""

    def letters(found: re.Match[str]) -> str:
        meant = bytes.fromhex(found[0].replace("\\u", "")).decode("utf-16-be", "replace")
        return meant if meant.isprintable() else found[0]

    return ESCAPE.sub(letters, text) if "\\u" in text else text


def _read_game(hand: Builder, game: str, stakes: str) -> None:
    history, sizes = hand.history, stakes.split("/")
    history.rules, history.betting = _game(game)
    if history.rules not in ("stud", "stud-hi-lo", "razz"):
        names_bets = history.betting is Betting.LIMIT and len(sizes) > 1
        history.big_blind = hand.amount(sizes[-2 if names_bets else -1])


@lru_cache(maxsize=64)
def _game(text: str) -> tuple[str, Betting | None]:
    name = re.sub(r" \w+ limit$", "", text)
    return OWN_GAMES.get(name) or rules_named(name), betting_named(text)


def _read_table(hand: Builder, kind: str, lines: list[str]) -> int:
    """Read the table and its seats, and return the number of lines that this took."""
    history, done = hand.history, 1
    if not (table := TABLE.match(lines[0])):
        raise Omitted(Why.UNKNOWN_LINE, quoted(lines[0]))
    history.table_name, size, money, button = table.groups()
    hand.size_table(size or "")
    is_real = money == "real" if money else "€" in kind + "".join(lines[1:2])
    history.is_play_money = not is_real if money or is_real else None
    if kind.startswith("Tournament"):
        if not (number := TOURNAMENT.match(table[1])):
            raise Omitted(Why.UNKNOWN_LINE, f"{quoted(lines[0])} names no tournament")
        history.tournament = number[1]
        hand.enter(*_entry(kind, is_real))
    else:
        history.currency = "EUR" if is_real else "chips"
    history.chip = CHIP if history.tournament else CENT
    while done < len(lines) and (seat := SEAT.fullmatch(lines[done])):
        hand.seat(seat[2], hand.amount(seat[3]), seat[1])
        done += 1
    if button:
        hand.button(button)
    return done


@lru_cache(maxsize=256)
def _entry(kind: str, is_real: bool) -> tuple[Price, str | None]:
    name, cost = found.groups() if (found := ENTRY.fullmatch(kind)) else (None, "")
    if cost in ("Free", "Gratuit"):
        return NOTHING, name
    paid = price(with_points(cost).replace("-", "+"))
    return Price(paid.amount, "EUR") if is_real and paid.currency == "chips" else paid, name


def _post_first_raise(history: History) -> None:
    """Turn a raise before the blinds into a late post, of which at most a big blind is live."""
    (_, who, chips), *events = history.events
    blinds = list(takewhile(lambda event: event[0] in BLINDS, events))
    posted = sum(amount for _, poster, amount in blinds if poster == who)
    live = min(chips, max(0, (history.big_blind or 0) - posted))
    late = [(Move.DEAD_BLIND, who, chips - live), (Move.BIG_BLIND, who, live)]
    history.events[:] = blinds + late + events[len(blinds) :]


def _take_dead_blinds_from_raises(history: History) -> None:
    """Take a player's dead blind out of their raises before the flop, whose totals count it."""
    dead: dict[int, int] = {}
    for at, (move, who, chips) in enumerate(history.events):
        if move is Move.NEXT_STREET or move is Move.DRAW:
            break
        if move is Move.DEAD_BLIND:
            dead[who] = chips
        elif move is Move.RAISE_TO:
            history.events[at] = move, who, chips - dead.get(who, 0)

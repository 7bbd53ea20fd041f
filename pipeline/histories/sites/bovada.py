"""Bovada, Ignition and Bodog, whose lines call each player by their position in the hand."""

import re
from functools import partial

from pipeline.histories.amounts import CENT, CHIP, CURRENCIES
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.prices import NOTHING, UNKNOWN, award, price
from pipeline.histories.record import MAX_HISTORY_BYTES, Move
from pipeline.histories.replay import Replay
from pipeline.histories.sites.bovada_table import (
    UNNAMED,
    mark_streets,
    name_forced_bets,
    read_seats,
)
from pipeline.histories.sites.pokerstars_time import TIME, read_time
from pipeline.histories.split import cut_at
from pipeline.words import quoted

START = re.compile(r"(?:Bovada|Ignition|Bodog(?:\.\w+| UK| Canada|88)?) Hand #(\w+)")
HEADER = re.compile(rf"{START.pattern}(.*) {TIME}")
PROOF = re.compile(r" : (?:Card dealt to a spot|Set dealer|Ante chip|Small [bB]lind|Table enter)")
GAME = re.compile(
    r" (HOLDEM|OMAHA|7CARD)( HiLo|_HL)?(?: ?Zone ?Poker)? +(?=Tourn|\w+ Limit|1 on 1)"
)
RULES = {"HOLDEM": "holdem", "OMAHA": "omaha", "7CARD": "stud"}
TABLE = re.compile(r"(?:TBL|ID)#([^\s,]+)")
TOURNAMENT = re.compile(r"Tournament #([\w-]+)")
# The stakes of a limit table may be its bets. A level is always the blinds.
BIG_BLIND = re.compile(r"(?:Level \d+ \([\d,]+/|(?:No|Pot) Limit.*\n.*Stakes: \S+-)([^\s)]*\d)")
BUY_IN = re.compile(r"\nTable Info: .*Buyin: (\S*\d(?: \+ \S*\d)*)")
TOTAL = re.compile(r"\s*Total Pot ?\((\S+)\)(?: \| Rake \((\S+)\))?\s*(?:Board \[(.*)\])?")
ME = re.compile(r" +\[ME\]")
# Some exports write a line several times over. No one can do one of these twice running.
ECHO = re.compile(r"(?m)^(.+ : (?:Call|Bet|Raise|All-in|Ante|Big|Small|Fold|Return).*)(?:\n\1$)+")
PAID = re.compile(r" : Hand [rR]esult(?:-Side [pP]ot)? (\S+)")
PAID_ECHO = re.compile(r"(?m)^(.+ : Hand [rR]esult.*)(?:\n\1$)+")
MAX_RAKE = 0.1  # of the pot, which is twice what the site takes


def _deal(hand: Builder, who: int, cards: bytes) -> None:
    """Add cards to a player's hand, because stud's come a street at a time."""
    hand.deal(who, hand.history.cards.get(who, b"") + cards)


def _go_all_in(hand: Builder, who: int, chips: int) -> None:
    if hand.history.cards:
        hand.act(who, Move.BET, chips)
    else:  # an ante or a blind; `name_forced_bets` tells which, once it can see the others'
        hand.act(who, UNNAMED, chips)


def _finish(hand: Builder, who: int, place: str) -> None:
    hand.finish(hand.history.names[who], int(place), NOTHING)


def _win_prize(hand: Builder, who: int, text: str) -> None:
    """Give a prize to the finish that the line before announced."""
    name, events = hand.history.names[who], hand.history.tournament_events
    ranked = [each for each in events if each.event == "finish" and each.player == name]
    if ranked:
        events.remove(ranked[-1])
    hand.finish(name, ranked[-1].place if ranked else None, price(text))


WHY = r"(?: ?\([A-Za-z -]+\))?"  # such as `(timeout)`
PAYS = rf"(?: chip info)?{WHY} <chips>"
DEEDS: Table = {
    r"Card dealt to a spot \[<cards>\]": _deal,
    rf"Folds?{WHY}( & [sS]hows .*)?": Move.FOLD,
    f"Checks?{WHY}": Move.CHECK,
    f"Calls?{PAYS}": Move.CALL,
    f"([bB]ets|D(ouble)? bets){PAYS}": Move.BET,
    rf"([rR]aises{WHY}|All-in\(raise[a-z-]*\))( \S+ to)? <chips>": Move.RAISE_TO,
    f"All-in{PAYS}": _go_all_in,
    f"Ante chip{PAYS}": Move.ANTE,
    f"(Ante/)?Small [bB]lind{PAYS}": Move.SMALL_BLIND,
    f"(Big [bB]lind(/Bring in)?|Posts chip){PAYS}": Move.BIG_BLIND,
    f"Posts dead chip{PAYS}": Builder.post_both_blinds,
    f"Bring[_ ]in( chip)?{PAYS}": Move.BRING_IN,
    "Return uncalled (portion of bet|blind) <chips>": Builder.give_back,
    "Hand [rR]esult(-Side [pP]ot)? <chips>": Builder.collect,
    "Showdown.*": lambda hand, who: hand.history.shown.add(who),  # it lists the best five
    "Mucks.*": Builder.muck,
    "Does not show.*": ignore,
    r"Ranking (?P<place>\d{1,6})": _finish,
    r"Prize Cash \[<text>\]": _win_prize,
    r"Prize .*?\[<text>\]": lambda hand, who, text: hand.win_ticket(
        hand.history.names[who], award(text)
    ),
    r"BOUNTY PRIZE \[<text>\]": lambda hand, who, text: hand.win_bounty(
        hand.history.names[who], price(text)
    ),
    # These give the chips, and not what they cost.
    r"(Rebuyin|Double rebuys|Addon) [\d,]+": lambda hand, who: hand.rebuy(
        hand.history.names[who], UNKNOWN
    ),
}
LINES: Table = {
    r"\*\*\* (FLOP|TURN|RIVER|[4-7]TH STREET) \*\*\*<cards>": Builder.board,
    r"\*\*\* (HOLE CARDS|3RD STREET) \*\*\*": ignore,
    r"Card (to the|dealt to) table \[<cards>\]": lambda hand, cards: hand.lay(
        b"".join(hand.history.boards) + cards
    ),
}
IDLE = (
    r"(.* : |: )?(Set dealer.*|Draw for dealer.*|Table (deposit \S+|(enter|leave) user)|Stand"
    r"|(Enter|Leave)\(Auto\)|Seat (sit \w+|stand|re-join)|Sit ?out.*|Re-join)"
    "|(Table|Player|Seating) Info: .*"
)
GRAMMAR = Grammar((" : ",), DEEDS, LINES, IDLE)


def claims(opening: str) -> bool:
    """Tell whether the file has a header and a line that only this site writes.

    Converters keep the site's name over PokerStars' lines, so a header is not enough.
    """
    header = HEADER.search(opening)
    return bool(header and PROOF.search(opening, header.end()))


cut = partial(cut_at, START)


def parse(hand: Builder, text: str, context: str | None) -> None:
    history = hand.history
    body, is_whole, summary = text.partition("\n*** SUMMARY ***")
    _read_header(hand, body)
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    if not is_whole:
        raise Omitted(Why.CUT_SHORT, "it has no summary")
    total = TOTAL.match(summary)
    GRAMMAR.read(hand, _lines(hand, ME.sub("", read_seats(hand, body)), total))
    if total and total[3] and history.rules in ("holdem", "omaha", "omaha-hi-lo"):
        hand.lay(max(b"".join(history.boards), card_codes(total[3]), key=len))
    name_forced_bets(hand)
    mark_streets(history)
    _find_rake(hand, total)


def _read_header(hand: Builder, body: str) -> None:
    history = hand.history
    if not (found := HEADER.match(body)):
        raise Omitted(Why.CUT_SHORT, "its first line has no date")
    history.site, history.hand_id, history.id_lasts = "Bovada", found[1], True
    read_time(history, (*found.groups()[2:], "", "", "", ""))
    about = found[2]
    if not (game := GAME.search(about)):
        raise Omitted(Why.UNKNOWN_GAME, quoted(about.strip(" :-")))
    history.rules = f"{RULES[game[1]]}-hi-lo" if game[2] else RULES[game[1]]
    history.betting = betting_named(about)
    history.table_name = table[1] if (table := TABLE.search(about)) else None
    if blind := BIG_BLIND.search(body):
        history.big_blind = hand.amount(blind[1])
    if tournament := TOURNAMENT.search(about):
        history.tournament = tournament[1]
        hand.enter(price(cost[1]) if (cost := BUY_IN.search(body)) else UNKNOWN)
    else:
        history.currency = next((CURRENCIES[sign] for sign in CURRENCIES if sign in body), "chips")
        history.is_play_money = history.currency == "chips"
    history.chip = CHIP if history.currency == "chips" else CENT


def _lines(hand: Builder, text: str, total: re.Match[str] | None) -> list[str]:
    """Return the lines, without those that only echo the one before.

    Two equal pots may be won, so only the total tells a payout's echo.
    """
    lines = [line.strip() for line in text.split("\n")]
    if all(map(str.__ne__, lines, lines[1:])):
        return lines
    text = ECHO.sub(r"\1", "\n".join(lines))
    if total and sum(map(hand.amount, PAID.findall(text))) > hand.amount(total[1]):
        text = PAID_ECHO.sub(r"\1", text)
    return text.split("\n")


def _find_rake(hand: Builder, total: re.Match[str] | None) -> None:
    """Work out the pot and the rake, which is seldom stated. Many summaries are empty."""
    history = hand.history
    if total:
        history.pot = hand.amount(total[1])
    else:
        replay = Replay(history)
        history.pot = sum(replay.paid) + sum(replay.returned) - sum(history.returned.values())
    unpaid = history.pot - sum(history.collected.values())
    if total and total[2]:
        history.rake = hand.amount(total[2])
    else:  # if it cannot be rake, the payout will be found not to add up
        is_rake = not history.tournament and 0 < unpaid <= history.pot * MAX_RAKE
        history.rake = unpaid if is_rake else 0

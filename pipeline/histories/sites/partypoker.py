"""partypoker and its brands, such as bwin.

Since 2019 a history ends in a summary with a line for each player. An older one ends with the
lines that say who wins. In both, what a player wins includes their uncalled bet.
"""

import re
from collections.abc import Iterable, Iterator

from pipeline.histories.amounts import WRITTEN
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.prices import NOTHING, award
from pipeline.histories.record import MAX_HISTORY_BYTES, NO_ONE, Move
from pipeline.histories.sites.partypoker_header import read_header
from pipeline.histories.split import cut_at

BANNER = re.compile(r"\*{5} Hand History [Ff]or Game (\w+)")
NEXT_HAND = re.compile(r"\n\s*(?:#Game No|Game #\d+ starts).*")
CHAT = re.compile(r"\n(?!Board:|Trny:|Rake:)[^\s:]+: .*")
UNIT = "(?: [A-Z]{3}| chips)"
SEAT = re.compile(rf"[Ss]eat (\d+): (.*?) \( ?({WRITTEN}){UNIT}? ?\)")
SUMMARY = "** Summary **"
POTS = re.compile(
    rf"(?m)^Main Pot: ({WRITTEN})((?: Side Pot \d+: {WRITTEN})*)(?: Rake: ({WRITTEN}))?$"
)
BALANCE = re.compile(
    rf"(?m)^(?P<name>.*) balance {WRITTEN}, (?:bet {WRITTEN}, collected (?P<won>{WRITTEN}), )?"
    rf"(?:net|lost|sits out|didn't bet)[^\[\n]*(?:\[(?P<cards>[^\]\n]*)\])?"
)


def _turn_up(hand: Builder, cards: bytes) -> None:
    hand.board(b"".join(hand.history.boards[:1]) + cards)


def _finish(hand: Builder, name: str, place: str, prize: str | None) -> None:
    hand.finish(name, int(place), award(prize) if prize else NOTHING)


def _cash_out(hand: Builder, who: int) -> None:
    raise Omitted(Why.UNKNOWN_LINE, "a player cashes out, and what that paid is not clear")


PAYS = rf" [\[(] ?<chips>{UNIT}? ?[\])]\.?"
PLACE = r"(?P<place>\d{1,6})( place)?"
DEEDS: Table = {
    r"folds\.?": Move.FOLD,
    r"checks\.?": Move.CHECK,
    f"calls{PAYS}": Move.CALL,
    f"(bets|raises|completes|is all-In){PAYS}": Move.BET,  # Each names what the player adds.
    f"raises <chips>{UNIT}? to {WRITTEN}{UNIT}?": Move.BET,
    f"posts ante( of)?{PAYS}": Move.ANTE,
    f"posts small blind{PAYS}": Move.SMALL_BLIND,
    f"posts big blind{PAYS}": Move.BIG_BLIND,
    rf"posts big blind \+ dead{PAYS}": Builder.post_both_blinds,
    f"bring-ins{PAYS}": Move.BRING_IN,
    # A loser who does not show is still given with their cards.
    r"(shows|doesn't show) \[<cards>\][^\[]*": Builder.show,
    rf"wins (Lo \([^)]*\) )?<chips>({UNIT}\.?|{UNIT}? from the .*)": Builder.collect_share,
    "opted for cash-out": _cash_out,
    r"is all-In\.|does not show cards\.|Forward Folds|opens|Cash-out Premium .*": ignore,
}
LINES: Table = {
    "Dealt to <text>": Builder.dealt_to,
    r"\*\* Dealing (Flop|Turn|River) \*\*( ?:)? \[<cards>\]": _turn_up,
    r"\*\* Dealing ((Fourth|Fifth|Sixth) street|River) \*\*": Builder.street,
    r"\*\* Dealing( down cards)? \*\*": ignore,
    rf"Player <text> finished in {PLACE}( and received (?P<prize>.*?))?\.?": _finish,
}
IDLE = (
    r"Creating (Main|Side) Pot .*|Your time bank .*|There was no qualifying low hand"
    r"|Congratulations to .*|Trny: ?\d+.*|Blinds(-Antes)? ?\(.*"
    r"|.* (has (joined|left) the table|is sitting out|could not respond in time"
    r"|will be using (his|her|their) time bank|has been (reconnected|moved|eliminated)"
    r"|is disconnected|will be moved)\b.*"
)
GRAMMAR = Grammar((" ",), DEEDS, LINES, IDLE)


def claims(opening: str) -> bool:
    return bool(re.search(rf"{BANNER.pattern}.*\s+.* - .*\d:\d\d", opening))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, None, str]]:
    for line, _, text in cut_at(BANNER, pieces):
        if len(text) <= MAX_HISTORY_BYTES:
            text = CHAT.sub("", NEXT_HAND.sub("", text))
        yield line, None, text


def parse(hand: Builder, text: str, context: str | None) -> None:
    history, banner = hand.history, BANNER.match(text)
    history.site, history.hand_id, history.id_lasts = "partypoker", banner and banner[1], True
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    body, has_summary, summary = text.partition(SUMMARY)
    if not has_summary and " wins " not in body:
        raise Omitted(Why.CUT_SHORT, "it names no winner")
    lines = body.split("\n")[1:]
    seats = [seat for seat in map(SEAT.fullmatch, lines) if seat]
    if not seats:
        raise Omitted(Why.UNKNOWN_LINE, "its seats cannot be read")
    for seat in sorted(seats, key=lambda seat: (len(seat[1]), seat[1])):
        hand.seat(seat[2], hand.amount(seat[3]), seat[1])
    first_seat = lines.index(seats[0][0])
    read_header(hand, lines[:first_seat], body, seats[0][0])
    GRAMMAR.read(hand, (line for line in lines[first_seat:] if not SEAT.fullmatch(line)))
    hand.find_hero()
    history.collects_uncalled = history.has_usual_rake = True
    if has_summary:
        _read_summary(hand, summary)


def _read_summary(hand: Builder, summary: str) -> None:
    """Read the pots and who collects them. The balances are not used, because a few are wrong."""
    balances = list(BALANCE.finditer(summary))
    acted = {hand.history.names[who] for _, who, _ in hand.history.events if who != NO_ONE}
    if not (pots := POTS.search(summary)) or acted - {each["name"] for each in balances}:
        raise Omitted(Why.CUT_SHORT, "its summary is not whole")
    side_pots = re.findall(f": ({WRITTEN})", pots[2])
    hand.history.pot = sum(map(hand.amount, [pots[1], *side_pots]))
    hand.history.rake = hand.amount(pots[3] or "0")
    for balance in balances:
        if balance["won"]:
            hand.collect(hand.who(balance["name"]), hand.amount(balance["won"]))
        if balance["cards"]:
            hand.show(hand.who(balance["name"]), card_codes(balance["cards"]))

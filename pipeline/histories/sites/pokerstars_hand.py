"""Read one hand in PokerStars' layout: its header, its seats, its lines and its summary."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from pipeline.histories.amounts import CENT, CHIP, CURRENCIES, SIGN, amount_reader
from pipeline.histories.antes import return_uncalled_ante
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named, rules_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.record import (
    MAX_HISTORY_BYTES,
    MAX_STRAY_CHARACTERS,
    Betting,
    History,
    Move,
)
from pipeline.histories.sites.pokerstars_events import read_events
from pipeline.histories.sites.pokerstars_time import TIME, read_time

HEADER = re.compile(r"\W*(.+?) (?:Hand|Game) #([\w-]+):")
TIMES = re.compile(rf"[ -]{TIME}(?:.*\[{TIME})?")
STAKES = re.compile(rf"[(,] ?(?:Button Blind )?({SIGN}?\d[\d.,]*)(?:/({SIGN}?\d[\d.,]*))?[ )/(]")
TABLE = re.compile(r"Table (?:ID )?'(.*)'(?: +(\d+)-[Mm]ax)?(?:.*Seat #(\d+) is the button)?")
SEAT = re.compile(r"Seat (\d+): (.*) \((\S+) in [cC]hips(?:, [^()]*)?\)(.*)")
UNSEEN_DEAL = re.compile(r"\nDealt to [^\n:[]*+(?=\n)")  # GGPoker has one for each opponent
TOTAL = re.compile(r"\nTotal pot:? (\S+)(.*)")
BOARD = re.compile(r"\nBoard \[(.*)\]")
FEE = re.compile(r"\| (?!Main pot|Side pot|STP)[A-Za-z ]+:? (\S+)")
TAX = re.compile(r"\| Tax (\S+)")
MAX_TAX_ERROR = 5 * CENT
# A line that no summary has. One or two, such as a rule between hands, are too few to be a hand.
STRAY = re.compile(r"\n(?!Seat \d+:|Total pot|(?:\w+ )?Board|Hand was run|Game ended:|\s)(.+)")
MAX_STRAY_LINES = 2
OUTCOME = re.compile(r"(?m)^Seat (\d+): .*?(?: (showed|mucked) \[([^\]]*)\]| (mucked)$)(.*)")
SEAT_LINE = re.compile(r"(?m)^Seat (\d+): (.*)")
PAYOUT = re.compile(r" (?:collected|won) \((\S+)\)")
RUPEES = re.compile(r"(?:₹|₨|\bRs\.?) ?(\d[\d,]*)(?: (?=\.\d))?")  # such as `₹1520 .35`
MARKS_REAL_MONEY = ("PokerStars", "Full Tilt")  # so a sum with no currency is play money


def _fold_face_up(hand: Builder, who: int, cards: bytes) -> None:
    hand.act(who, Move.FOLD)
    hand.see(who, cards)


def _insure(hand: Builder, _: int) -> None:
    hand.history.is_insured = True


def _turn_up_early(hand: Builder, cards: bytes) -> None:
    hand.history.early_cards = len(cards)
    if cards:
        hand.lay(cards)


PAYS = r"(( \S+)? to)? <chips>(?P<all_in> and is all-in| and has reached the \S+ cap)?"
CASH_OUT = "cashed out the hand for <chips>( .*)?"
DEEDS: Table = {
    "folds": Move.FOLD,
    r"folds \[<cards>\]": _fold_face_up,
    "checks": Move.CHECK,
    f"calls{PAYS}": Move.CALL,
    f"bets{PAYS}": Move.BET,
    f"(raises|completes it){PAYS}": Move.RAISE_TO,
    f"posts (the )?ante{PAYS}": Move.ANTE,
    f"posts small blind{PAYS}": Move.SMALL_BLIND,
    f"posts (big|button) blind{PAYS}": Move.BIG_BLIND,
    f"posts small & big blinds{PAYS}": Builder.post_both_blinds,
    f"posts missed blind{PAYS}": Move.DEAD_BLIND,
    f"(posts )?straddle{PAYS}": Move.STRADDLE_TO,
    f"brings in for{PAYS}": Move.BRING_IN,
    r"stands pat( on)?( \[.*\])?": Move.DRAW,
    r"discards( \d cards?)?( \[.*\])?": Builder.discard,
    r"shows \[<cards>\].*": Builder.show,
    "mucks hand": Builder.muck,
    "doesn't show hand": ignore,
    r"collected <chips> from (main |side )?pot([- ]\d+)?": Builder.collect,
    CASH_OUT: Builder.cash_out,
    r"Receives Cashout \(<chips>\)": Builder.cash_out,
    r"Pays Cashout Risk \(<chips>\)": lambda hand, who, chips: hand.win_outside(who, -chips),
    "(?i:(get|pays?|receives) .*all-in insurance.*)": _insure,
}
STREET = r"(FLOP|TURN|RIVER|[4-6]th STREET) \*\*\*<cards>"
LINES: Table = {
    "Dealt to <text>": Builder.dealt_to,
    rf"\*\*\* (FIRST )?{STREET}": Builder.board,
    rf"\*\*\* SECOND {STREET}": partial(Builder.board, run=2),
    rf"\*\*\* THIRD {STREET}": partial(Builder.board, run=3),
    r"\*\*\* PRE-FLOP \*\*\*<cards>": _turn_up_early,
    r"\*\*\* (HOLE CARDS|DEALING HANDS|3rd STREET|(\w+ )?(DRAW|SHOW ?DOWN)) \*\*\*": ignore,
    r"Uncalled bet \(<chips>\) returned to <text>": (
        lambda hand, chips, name: hand.give_back(hand.who(name), chips)
    ),
    "(Cash Drop to Pot ?: total|STP added:) <chips>": Builder.add_to_pot,
}
IDLE = (
    ".*( (joins|leaves) the table.*| is (dis)?connected| has returned| has timed out.*"
    "| is sitting out| sits out| was removed from the table.*| after the button"
    "| finished the tournament.*| wins the tournament.*| bounty.*| for eliminating .*"
    "| elimination .*| re-buys and receives.*| takes the add-on.*| wins an entry.*"
    "| wins a .*ticket.*|: Chooses to EV Cashout)"
)
GRAMMAR = Grammar((": ", " "), DEEDS, LINES, IDLE)


def seats_payouts(text: str) -> Iterator[tuple[str, str]]:
    """Yield the seat and amount of each payout that the summary states."""
    for number, outcome in SEAT_LINE.findall(text.partition("\n*** SUMMARY ***")[2]):
        yield from ((number, chips) for chips in PAYOUT.findall(outcome))


def read(hand: Builder, text: str, grammar: Grammar = GRAMMAR) -> None:
    """Tell the builder all that the text says. A site with words of its own gives its grammar."""
    is_too_long = len(text) > MAX_HISTORY_BYTES
    if "\n *** " in text:  # an archive may indent every line
        text = re.sub(r"\n +", "\n", text)
    if "₹" in text or "₨" in text or "(Rs" in text:
        text = RUPEES.sub(r"₹\1", text)
    body, _, summary = text.partition("\n*** SUMMARY ***")
    header, *lines = map(str.rstrip, UNSEEN_DEAL.sub("", body).split("\n"))
    if "" in lines:
        lines = list(filter(None, lines))
    _read_header(hand.history, header)
    if stray := STRAY.search(summary):
        strays = STRAY.findall(summary)
        if len(strays) > MAX_STRAY_LINES or sum(map(len, strays)) > MAX_STRAY_CHARACTERS:
            hand.history.has_stray_text = True
            # Another hand's board and cards must not be taken for this one's.
            if (gap := summary.find("\n\n", stray.start() - 1)) > 0:
                summary = summary[:gap]
    if is_too_long:
        raise Omitted(Why.TOO_LONG)
    if "\nHand cancelled" in body:
        raise Omitted(Why.CANCELLED)
    if not (total := TOTAL.search(summary)):
        raise Omitted(Why.CUT_SHORT, "it has no summary")
    hand.history.pot = hand.amount(total[1])
    hand.history.rake = _fees(total[2])
    grammar.read(hand, lines[_read_seats(hand, lines) :])
    hand.find_hero()
    if hand.history.tournament:
        read_events(hand, header, body)
        return_uncalled_ante(hand.history)
    _read_summary(hand, summary)
    if "Tax" in total[2] and (tax := TAX.search(total[2])):
        # GGPoker rounds its tax apart from the payout, so the fees may overshoot.
        over = sum(hand.history.collected.values()) + hand.history.rake - hand.history.pot
        if 0 < over <= min(hand.amount(tax[1]), MAX_TAX_ERROR):
            hand.history.rake -= over


def _read_header(history: History, line: str) -> None:
    if not (found := HEADER.match(line)) or not (when := TIMES.search(line, found.end())):
        raise Omitted(Why.CUT_SHORT, "its first line has no date")
    brand, history.hand_id = found.groups()
    about, times = line[found.end() : when.start()], when.groups()
    history.site, history.id_lasts = _site(brand), True
    read_time(history, times)
    game = _game(history.site, about)
    history.rules, history.betting, history.big_blind = game.rules, game.betting, game.big_blind
    history.tournament, history.currency = game.tournament, game.currency
    history.is_play_money = game.is_play_money
    history.chip = CHIP if game.currency == "chips" else CENT


@lru_cache(maxsize=256)
def _site(brand: str) -> str:
    brand = re.sub(r"( (Zoom|Rush|Home Game))+$", "", brand)
    return "GGPoker" if brand == "Poker" else brand


class _Game(NamedTuple):
    rules: str
    betting: Betting | None
    big_blind: int | None
    tournament: str | None
    currency: str
    is_play_money: bool | None


@lru_cache(maxsize=1 << 12)
def _game(site: str, about: str) -> _Game:
    about = re.sub(r"\{.*\}", "", about)  # a club's name
    rules, betting = rules_named(about), betting_named(about)
    tournament = re.search(r"(?i)tournament #(\w+)(, \d[\d,]*\+\d[\d,+]* )?", about)
    # The last pair, because a level's ante may follow it alone: `Level1(10/20(4))`.
    pairs = STAKES.findall(about + " ")[::-1] or [("", "")]
    small, big = max(pairs, key=lambda pair: bool(pair[1]))
    blind = (small if betting is Betting.LIMIT else big or small).rstrip(".,")  # limit names bets
    has_blinds = blind and rules not in ("stud", "stud-hi-lo", "razz")
    code = re.search(r" ([A-Z]{3})\)", about)
    currency = "chips" if tournament else code[1] if code else CURRENCIES.get(small[:1], "chips")
    is_real = currency != "chips" or re.search(rf"{SIGN}\d|\d ?(FPP|SC|USD|EUR|GBP)\b", about)
    is_bare = site in MARKS_REAL_MONEY and (tournament[2] if tournament else small)
    return _Game(
        rules=rules,
        betting=betting,
        big_blind=amount_reader(".")(blind) if has_blinds else None,
        tournament=tournament[1] if tournament else None,
        currency=currency,
        is_play_money=False if is_real else True if is_bare else None,
    )


@lru_cache(maxsize=1 << 10)
def _fees(text: str) -> int:
    return sum(map(amount_reader("."), FEE.findall(text)))


def _read_seats(hand: Builder, lines: list[str]) -> int:
    """Seat the players, and return the number of lines that this took."""
    table = TABLE.match(lines[0]) if lines else None
    first = 1 if table else 0
    seats = [seat.groups() for seat in takewhile(bool, map(SEAT.match, lines[first:])) if seat]
    if seats:
        numbers, names, stacks, notes = zip(*seats, strict=True)
        hand.seat_all(names, stacks, numbers)
        for who, note in enumerate(notes) if any(notes) else ():
            if "[hero]" in note:
                hand.history.hero = who
    if table:
        hand.history.table_name, size, button = table.groups()
        hand.size_table(size or "")
        if "(Play Money)" in lines[0][table.end(1) :]:
            hand.history.is_play_money = True
        if button:
            hand.button(button)
    return first + len(seats)


def _read_summary(hand: Builder, summary: str) -> None:
    history = hand.history
    if len(history.boards) == 1 and (board := BOARD.search(summary)):
        hand.lay(max(history.boards[0], card_codes(board[1]), key=len))
    if " mucked" in summary or hand.cashed_out:
        ends = (line for line in summary.split("\n") if " mucked" in line or " showed" in line)
        for number, how, cards, _, rest in OUTCOME.findall("\n".join(ends)):
            if (who := hand.in_seat(number)) is None:
                continue
            hand.see(who, card_codes(cards))
            if how != "showed":
                hand.muck(who)
            elif "not awarded" in rest:  # the site keeps what a player who cashed out has won
                won = sum(map(hand.amount, re.findall(r" won \((\S+)\)", rest)))
                kept = won - history.collected.get(who, 0)
                hand.collect(who, kept)
                hand.win_outside(who, -kept)
    history.mucked = [who for who in history.mucked if who not in history.shown]

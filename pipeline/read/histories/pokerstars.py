"""PokerStars' English text, which GGPoker and many smaller sites write too."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from pipeline.read.histories import record
from pipeline.read.histories.pokerstars_header import read_header, starts
from pipeline.read.histories.record import Found, History, Omitted, add, amount, card_codes
from pipeline.read.histories.split import split
from pipeline.words import quoted

TABLE = re.compile(r"Table (?:ID )?'(.*)'(?:.*Seat #(\d+) is the button)?")
SEAT = re.compile(r"Seat (\d+): (.+) \((\S+) in chips(?:, [^()]*)?\)(.*)")
BOTH_BLINDS = -1
BLINDS = {record.SMALL_BLIND, record.BIG_BLIND, BOTH_BLINDS}
VERBS = {
    "folds": record.FOLD,
    "checks": record.CHECK,
    "calls": record.CALL,
    "bets": record.BET,
    "raises": record.RAISE_TO,
    "completes it": record.RAISE_TO,
    "posts the ante": record.ANTE,
    "posts ante": record.ANTE,
    "posts small blind": record.SMALL_BLIND,
    "posts big blind": record.BIG_BLIND,
    "posts button blind": record.BIG_BLIND,
    "posts small & big blinds": BOTH_BLINDS,
    "posts missed blind": record.DEAD_BLIND,
    "posts straddle": record.STRADDLE_TO,
    "straddle": record.STRADDLE_TO,
    "brings in for": record.BRING_IN,
    "stands pat": record.DRAW,
    "discards": record.DRAW,
}
ACTION = re.compile(
    rf"({'|'.join(VERBS)})(?: \d cards?| on)?(?:(?: \S+)? to)?(?: ([^\s[]+))?(?: \[(.*)\])?"
    r"( and is all-in| and has reached the \S+ cap)?"
)
STREET = re.compile(
    r"\*\*\* (FIRST |SECOND |THIRD )?(PRE-FLOP|FLOP|TURN|RIVER|[4-6]th STREET) \*\*\*(.*)"
)
RUNS = {None: 0, "FIRST ": 0, "SECOND ": 1, "THIRD ": 2}
IDLE_HEADING = re.compile(
    r"\*\*\* (HOLE CARDS|DEALING HANDS|3rd STREET|(\w+ )?(DRAW|SHOW ?DOWN)) \*\*\*"
)
# What may follow a player's name.
SHOWS = re.compile(r":? shows \[([^\]]*)\].*")
COLLECTS = re.compile(r" collected (\S+) from (?:main |side )?pot(?:[- ]\d+)?")
CASHES_OUT = re.compile(r" cashed out the hand for (\S+).*|: Receives Cashout \((\S+)\)")
PAYS_RISK = re.compile(r": Pays Cashout Risk \((\S+)\)")
INSURES = re.compile(r"(?i): (get|pays?|receives) .*all-in insurance.*")
# Lines about the table.
RETURNS = re.compile(r"Uncalled bet \((\S+)\) returned to (.+)")
ADDS = re.compile(r"(?:Cash Drop to Pot ?: total|STP added:) (\S+)")
# These move no chips in the hand, though they may hold a number, if only in a name.
IDLE = re.compile(
    r""".+ said, ".*|.*(?: (?:joins|leaves) the table.*| is (?:dis)?connected| has returned
    | has timed out.*| is sitting out| sits out| was removed from the table.*| after the button
    | finished the tournament.*| wins the tournament.*| bounty.*| for eliminating .*| elimination .*
    | re-buys and receives.*| takes the add-on.*| wins an entry.*| wins a .*ticket.*
    |: Chooses to EV Cashout)""".replace("\n    ", "")
)
TOTAL = re.compile(r"(?m)^Total pot (\S+)(.*)")
BOARD = re.compile(r"\nBoard \[(.*)\]")
FEE = re.compile(r"\| (?!Main pot|Side pot|STP)[A-Za-z ]+ (\S+)")
OUTCOME = re.compile(r"(?m)^Seat (\d+): .*?(?: (showed|mucked) \[([^\]]*)\]| (mucked)$)(.*)")


def read(pieces: Iterable[bytes]) -> Iterator[Found]:
    histories = split(pieces, starts)
    next(histories)  # what comes before the first, such as the top of an e-mail
    for line, text in histories:
        yield Found(line, text, partial(_parse, text))


def _parse(text: str) -> History:
    if "\n *** " in text:  # an archive may indent every line
        text = re.sub(r"\n +", "\n", text)
    body, _, summary = text.partition("\n*** SUMMARY ***")
    header, *lines = map(str.rstrip, body.split("\n"))
    history = read_header(header)
    try:
        if len(text) > record.MAX_HISTORY_BYTES:
            raise Omitted(record.TOO_LONG)
        if "\nHand cancelled" in body:
            raise Omitted(record.CANCELLED)
        if not (total := TOTAL.search(summary)):
            raise Omitted(f"{record.CUT_SHORT}: it has no summary")
        history.pot, history.rake = amount(total[1]), sum(map(amount, FEE.findall(total[2])))
        reader = _Reader(history)
        reader.read_body(lines)
        reader.read_summary(summary)
    except Omitted as omitted:
        omitted.history = history
        raise
    return history


@lru_cache(maxsize=1 << 15)
def _action(text: str) -> tuple[int, int, bool, str | None] | None:
    """What a player does, the amount, whether that is all in, and any cards."""
    found = ACTION.fullmatch(text)
    if not found or (found[2] is None) != (
        VERBS[found[1]] in (record.FOLD, record.CHECK, record.DRAW)
    ):
        return None
    return VERBS[found[1]], amount(found[2] or "0"), bool(found[4]), found[3]


class _Reader:
    def __init__(self, history: History) -> None:
        self.history = history
        self.players: dict[str, int] = {}
        self.seats: dict[str, int] = {}
        self.collected: dict[int, int] = {}
        self.cashed_out: set[int] = set()
        self.dealt: list[int] = []  # the players whose hidden cards the history gives
        self.has_blind = False

    def read_body(self, lines: list[str]) -> None:
        history, players, events = self.history, self.players, self.history.events
        for line in lines[self._read_seats(lines) :]:
            name, _, rest = line.rpartition(": ")
            who = players.get(name)
            if who is None or not (action := _action(rest)):
                self._read_other(line)
                continue
            what, chips, is_all_in, cards = action
            if what in BLINDS:
                what, chips = self._blind(what, who, chips)
            events.append((what, who, chips))
            if is_all_in:
                events.append((record.ALL_IN, who, 0))
            if cards and what == record.FOLD:
                self._see(who, cards)
            elif what == record.DRAW and rest.startswith("discards"):
                history.cards.pop(who, None)  # until the history says what they now hold
        history.collected = self.collected
        if history.hero is None:
            history.hero = self.dealt[0] if len(self.dealt) == 1 else players.get("Hero")

    def _read_seats(self, lines: list[str]) -> int:
        """Gives the number of lines that it has read."""
        history, button, done = self.history, None, 0
        names, stacks = history.names, history.stacks
        for done, line in enumerate(lines):
            if seat := SEAT.match(line):
                number, name, stack, more = seat.groups()
                who = self.players[name] = self.seats[number] = len(names)
                names.append(name)
                stacks.append(amount(stack))
                if more and "[hero]" in more:
                    history.hero = who
            elif not done and (table := TABLE.match(line)):
                history.table_name, button = table.groups()
            elif line:
                break
        if button in self.seats:
            history.button = self.seats[button]
        elif button and self.seats:
            before = [who for number, who in self.seats.items() if int(number) <= int(button)]
            history.button = before[-1] if before else len(history.names) - 1
        return done

    def _blind(self, what: int, who: int, chips: int) -> tuple[int, int]:
        """A small blind that is posted out of turn, to come back into the game, is dead."""
        if what == BOTH_BLINDS:
            posted = [c for w, _, c in self.history.events if w == record.BIG_BLIND]
            live = min(chips, max([self.history.big_blind or 0, *posted]))
            self.history.events.append((record.DEAD_BLIND, who, chips - live))
            return record.BIG_BLIND, live
        is_dead, self.has_blind = what == record.SMALL_BLIND and self.has_blind, True
        return record.DEAD_BLIND if is_dead else what, chips

    def _read_other(self, line: str) -> None:
        history = self.history
        if not line or (line.startswith("*** ") and self._read_heading(line)):
            return
        if line.startswith("Dealt to ") and self._read_dealt(line[9:]):
            return
        if (found := RETURNS.fullmatch(line)) and found[2] in self.players:
            add(history.returned, self.players[found[2]], amount(found[1]))
            return
        # One name may start another, so try each until the rest of the line makes sense.
        named = sorted(filter(line.startswith, self.players), key=len, reverse=True)
        for name in named:
            if self._read_deed(self.players[name], line[len(name) :]):
                return
        if found := ADDS.fullmatch(line):
            history.added += amount(found[1])
        elif not IDLE.fullmatch(line):
            rest = line[len(named[0]) :] if named else line
            if rest.startswith((": ", "*** ")) or any(map(str.isdigit, rest)):
                raise Omitted(f"{record.UNKNOWN_LINE}: {quoted(line)}")

    def _read_heading(self, line: str) -> bool:
        history, found = self.history, STREET.fullmatch(line)
        if not found:
            return bool(IDLE_HEADING.fullmatch(line))
        run, street, cards = RUNS[found[1]], found[2], card_codes(found[3])
        if street == "PRE-FLOP":
            history.early_cards = len(cards)
        elif not run:
            history.events.append((record.NEXT_STREET, -1, 0))
        if cards:
            history.boards += [b""] * (run + 1 - len(history.boards))
            history.boards[run] = cards
        return True

    def _read_dealt(self, text: str) -> bool:
        if text in self.players:  # GGPoker names those whose cards it hides
            return True
        name = text
        while name and name not in self.players:  # a name may hold brackets too
            name = name.rpartition(" [")[0]
        if not name:
            return False
        who = self.players[name]
        try:
            cards = card_codes(text[len(name) :])
        except Omitted:  # no chips hang on it, so the hand is only unknown
            cards = bytes(len(self.history.cards.get(who, b"")) + 1)
        is_first = who not in self.history.cards and who not in self.dealt
        if is_first and len(cards) > 1 and 0 not in cards:  # in stud, the others show one card
            self.dealt.append(who)
        self.history.cards[who] = cards if who in self.dealt else b""
        return True

    def _read_deed(self, who: int, rest: str) -> bool:
        history = self.history
        if found := COLLECTS.fullmatch(rest):
            add(self.collected, who, amount(found[1]))
        elif found := SHOWS.fullmatch(rest):
            self._see(who, found[1])
            history.shown.add(who)
        elif rest == ": mucks hand":
            history.mucked.append(who)
        elif rest == ": doesn't show hand":
            pass
        elif found := CASHES_OUT.fullmatch(rest):
            add(history.outside, who, amount(found[1] or found[2]))
            self.cashed_out.add(who)
        elif found := PAYS_RISK.fullmatch(rest):
            add(history.outside, who, -amount(found[1]))
        elif INSURES.fullmatch(rest):
            history.is_insured = True
        else:
            return False
        return True

    def _see(self, who: int, text: str) -> None:
        cards, held = card_codes(text), self.history.cards.get(who, b"")
        if len(cards) >= len(held) and 0 not in cards and set(cards) != set(held):
            if held and 0 not in held and self.history.boards:
                raise Omitted(f"{record.BAD_CARDS}: a player shows cards that were not dealt")
            self.history.cards[who] = cards

    def read_summary(self, summary: str) -> None:
        history = self.history
        if len(history.boards) == 1 and (board := BOARD.search(summary)):
            history.boards[0] = max(history.boards[0], card_codes(board[1]), key=len)
        if " mucked" in summary or self.cashed_out:
            for number, how, cards, _, rest in OUTCOME.findall(summary):
                if (who := self.seats.get(number)) is None:
                    continue
                self._see(who, cards)
                if how != "showed":
                    history.mucked.append(who)
                elif "not awarded" in rest:  # the site keeps what a player who cashed out has won
                    kept = sum(map(amount, re.findall(r" won \((\S+)\)", rest)))
                    kept -= self.collected.get(who, 0)
                    add(self.collected, who, kept)
                    add(history.outside, who, -kept)
        history.mucked = [who for who in history.mucked if who not in history.shown]

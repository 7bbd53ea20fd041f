"""The one builder: a site says what happened, in order, and this keeps the `History`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from pipeline.cards import MAX_PLAYERS
from pipeline.histories.amounts import amount_reader
from pipeline.histories.cards import UNSEEN, card_codes, unseen
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.prices import Price
from pipeline.histories.record import NO_ONE, History, Move, TournamentEvent
from pipeline.words import quoted

MAX_SEAT_DIGITS = 4
# Looking these up in their class is slow, and they are needed for every hand.
SMALL_BLIND, BIG_BLIND, ALL_IN = Move.SMALL_BLIND, Move.BIG_BLIND, Move.ALL_IN
NEXT_STREET = Move.NEXT_STREET, NO_ONE, 0


class Builder:
    """A builder fills in a `History` as a site's reader tells it what happened.

    The reader sets the facts about the whole hand, such as its id and its rake, in `history`. Any
    method may raise Omitted. The omission is known by the site, id and time set until then.
    """

    def __init__(self) -> None:
        self.history = History()
        self.players: dict[str, int] = {}  # by their names as the lines write them
        self.amount = amount_reader(".")  # a site with other numbers sets its own
        self.late_blinds_are_dead = True  # False for a site that says which are
        self.cashed_out: set[int] = set()
        self._dealt: list[int] = []  # those whose hidden cards the history gives
        self._has_blind = False

    # The table.

    def seat(
        self,
        name: str,
        stack: int | None,
        number: str | None = None,
        site_id: str | None = None,
        written: str | None = None,
    ) -> int:
        """Seat the next player round the table. `written` is for lines that call them otherwise."""
        history = self.history
        if not name and name in history.names:
            raise Omitted(Why.BLANK_NAMES)
        who = self.players[written or name] = len(history.names)
        history.names.append(name)
        history.stacks.append(stack)
        history.seat_numbers.append(_seat_number(number))
        history.site_ids.append(site_id)
        return who

    def seat_all(
        self,
        names: Sequence[str],
        stacks: Iterable[str],
        numbers: Iterable[str],
        site_ids: Iterable[str] = (),
        written: Sequence[str] = (),
    ) -> None:
        """Seat the whole table at once, which is quicker than `seat`."""
        history = self.history
        if names.count("") > 1:
            raise Omitted(Why.BLANK_NAMES)
        self.players = dict(zip(written or names, count()))
        history.names, history.site_ids = list(names), list(site_ids) or [None] * len(names)
        history.stacks = list(map(self.amount, stacks))
        history.seat_numbers = list(map(_seat_number, numbers))

    def size_table(self, seats: str) -> None:
        """Note the number of seats. An impossible one moves no chips, so it is left unknown."""
        if seats.isdecimal() and len(seats) < 4 and int(seats) <= MAX_PLAYERS:
            self.history.table_size = int(seats)

    def button(self, number: str) -> None:
        """Place the button, once all are seated.

        If no one has that seat, the last player before it acts last.
        """
        numbers, button = self.history.seat_numbers, _seat_number(number) or 0
        if button in numbers:
            self.history.button = numbers.index(button)
        elif numbers:
            before = [who for who, seat in enumerate(numbers) if (seat or 0) < button]
            self.history.button = before[-1] if before else len(numbers) - 1

    def who(self, written: str) -> int:
        if written not in self.players:
            raise Omitted(Why.UNKNOWN_LINE, f"{quoted(written)} has no seat")
        return self.players[written]

    def in_seat(self, number: str) -> int | None:
        numbers, seat = self.history.seat_numbers, _seat_number(number)
        return numbers.index(seat) if seat in numbers else None

    def names_starting(self, line: str) -> list[str]:
        """Return the players' names that the line starts with, the longest first.

        One name may start another, or hold a colon or a whole deed.
        """
        return sorted(filter(line.startswith, self.players), key=len, reverse=True)

    def find_hero(self) -> None:
        """Take as hero the one player whose cards were dealt face up, or else whoever is `Hero`.

        Call this once all are dealt.
        """
        if self.history.hero is None:
            is_clear = len(self._dealt) == 1
            self.history.hero = self._dealt[0] if is_clear else self.players.get("Hero")

    # The betting.

    def post(self, who: int, move: Move, chips: int, all_in: object = False) -> None:
        """Note a forced bet. A small blind that is posted late, to rejoin the game, is dead."""
        if move is SMALL_BLIND or move is BIG_BLIND:
            if move is SMALL_BLIND and self._has_blind and self.late_blinds_are_dead:
                move = Move.DEAD_BLIND
            self._has_blind = True
        self.act(who, move, chips, all_in)

    def post_both_blinds(self, who: int, chips: int, all_in: object = False) -> None:
        """Note two blinds given as one sum, of which a big blind is live and the rest is dead."""
        posted = [amount for move, _, amount in self.history.events if move is BIG_BLIND]
        live = min(chips, max([self.history.big_blind or 0, *posted]))
        self.act(who, Move.DEAD_BLIND, chips - live)
        self.act(who, BIG_BLIND, live, all_in)

    def act(self, who: int, move: Move, chips: int = 0, all_in: object = False) -> None:
        """Note a player's move.

        `all_in` is needed only where a player may be all in with chips left, as at a cap.
        """
        self.history.events.append((move, who, chips))
        if all_in:
            self.history.events.append((ALL_IN, who, 0))

    def street(self) -> None:
        self.history.events.append(NEXT_STREET)

    # The cards.

    def deal(self, who: int, cards: bytes) -> None:
        """Set all the cards that the player now holds."""
        self.history.cards[who] = cards

    def dealt_to(self, text: str) -> None:
        """Read what follows `Dealt to`: a name, and in brackets any cards that hero can see."""
        if text in self.players:
            return
        name = text
        while name and name not in self.players:  # a name may hold brackets too
            name = name.rpartition(" [")[0]
        if not name:
            return
        who, held = self.players[name], self.history.cards
        try:
            cards = card_codes(text[len(name) :])
        except Omitted:  # no chips hang on it, so the hand is only unknown
            cards = unseen(len(held.get(who, b"")) + 1)
        is_first = who not in held and who not in self._dealt
        if is_first and len(cards) > 1 and UNSEEN not in cards:  # in stud, the others show one
            self._dealt.append(who)
        held[who] = cards if who in self._dealt else b""

    def discard(self, who: int) -> None:
        """Note a draw. The player's cards are then unknown until the history gives them again."""
        self.act(who, Move.DRAW)
        self.history.cards.pop(who, None)

    def board(self, cards: bytes, run: int = 1) -> None:
        """Start a street, and set the whole board so far. Stud's streets have no cards."""
        if run == 1:
            self.history.events.append(NEXT_STREET)
        if cards:
            self.lay(cards, run)

    def lay(self, cards: bytes, run: int = 1) -> None:
        """Set the whole board so far, without starting a street."""
        boards = self.history.boards
        while len(boards) < run:
            boards.append(b"")
        boards[run - 1] = cards

    def turn_up(self, cards: bytes, after: int, run: int = 1) -> None:
        """Add cards to a board, after its first few. A later run shares those with the first."""
        boards = self.history.boards
        so_far = boards[run - 1] if run <= len(boards) else b"".join(boards[:1])
        self.lay(so_far[:after] + cards, run)

    def see(self, who: int, cards: bytes) -> None:
        """Note cards that come to light in any way, unless more is already known of that hand."""
        held = self.history.cards.get(who, b"")
        if len(cards) >= len(held) and UNSEEN not in cards and set(cards) != set(held):
            if held and UNSEEN not in held and self.history.boards:
                raise Omitted(Why.BAD_CARDS, "a player shows cards that were not dealt")
            self.history.cards[who] = cards

    def show(self, who: int, cards: bytes) -> None:
        """Note that a player shows their cards at the showdown, to claim the pot."""
        self.see(who, cards)
        self.history.shown.add(who)

    def muck(self, who: int) -> None:
        self.history.mucked.append(who)

    # The payout.

    def give_back(self, who: int, chips: int) -> None:
        """Note that an uncalled bet is returned. The replay also finds those left unsaid."""
        _add(self.history.returned, who, chips)

    def collect(self, who: int, chips: int) -> None:
        _add(self.history.collected, who, chips)

    def collect_share(self, who: int, chips: int) -> None:
        """Note a share of one pot, where only the shares show that the payout is whole."""
        self.collect(who, chips)
        self.history.shares.append((who, chips))

    def is_paid_as_stated(self, paid: Iterable[int]) -> bool:
        """Say whether these payouts make the stated pot, which may be before or after the rake."""
        return (self.history.pot or 0) - sum(paid) in (0, self.history.rake)

    def collect_by_seat(self, payouts: Iterable[tuple[str, str]]) -> None:
        """Take each seat's payout from the summary, if those make the pot and the lines do not."""
        if self.cashed_out or self.is_paid_as_stated(self.history.collected.values()):
            return
        collected: dict[int, int] = {}
        for number, chips in payouts:
            if (who := self.in_seat(number)) is not None:
                _add(collected, who, self.amount(chips))
        if self.is_paid_as_stated(collected.values()):
            self.history.collected = collected

    def add_to_pot(self, chips: int) -> None:
        """Note chips that the site itself adds to the pot."""
        self.history.added += chips

    def win_outside(self, who: int, chips: int) -> None:
        """Note money that a player wins outside the pot. A loss is negative."""
        _add(self.history.outside, who, chips)

    def cash_out(self, who: int, chips: int) -> None:
        self.win_outside(who, chips)
        self.cashed_out.add(who)

    # A tournament's money. These take a name, since the player may have no seat in this hand.

    def enter(self, cost: Price, name: str | None = None) -> None:
        """Note what one entry costs, with its fee and bounty, and the tournament's name."""
        self.history.tournament_events.append(TournamentEvent("entry", None, *cost, name=name))

    def rebuy(self, player: str, cost: Price, entry: str | None = None) -> None:
        """Note what a player pays for a rebuy or an add-on. `entry` is as for `finish`."""
        self.history.tournament_events.append(TournamentEvent("rebuy", player, *cost, name=entry))

    def win_bounty(self, player: str, bounty: Price) -> None:
        self.history.tournament_events.append(TournamentEvent("bounty", player, *bounty))

    def carry_bounty(self, player: str, bounty: Price) -> None:
        """Note the bounty on a player's own head after this hand, which the winner will keep."""
        self.history.tournament_events.append(TournamentEvent("own bounty", player, *bounty))

    def win_ticket(self, player: str, value: Price) -> None:
        self.history.tournament_events.append(TournamentEvent("ticket", player, *value))

    def finish(
        self, player: str, place: int | None, prize: Price, entry: str | None = None
    ) -> None:
        """Note a player's result. If every hand repeats it, `entry` is the code of their entry."""
        event = TournamentEvent("finish", player, *prize, place, entry)
        self.history.tournament_events.append(event)


@lru_cache(maxsize=256)
def _seat_number(text: str | None) -> int | None:
    if not text:
        return None
    if len(text) > MAX_SEAT_DIGITS:
        raise Omitted(Why.UNKNOWN_LINE, f"{quoted(text)} is not a seat number")
    return int(text)


def _add(amounts: dict[int, int], who: int, more: int) -> None:
    amounts[who] = amounts.get(who, 0) + more

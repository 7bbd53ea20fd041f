"""What Bovada leaves to be worked out: the order of the seats, short blinds, and old streets."""

import re
from typing import NamedTuple

from pipeline.histories.builder import NEXT_STREET, Builder
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.record import Event, History, Move

SEAT = re.compile(r"\nSeat (\d+): (.+?)( +\[ME\])? +\((\S+) in chips\)")
STUD_SEAT = re.compile(r"\n(Seat\+(\d+))( +\[ME\])? ?: (\S+) in chips")
POSITIONS = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 9)), "Dealer")
TURNS = {position: turn for turn, position in enumerate(POSITIONS)}
UNNAMED = Move.MATCH  # which the site has no other use for
BLINDS = (Move.SMALL_BLIND, Move.BIG_BLIND)
FORCED = (*BLINDS, Move.ANTE, Move.DEAD_BLIND)


class Seat(NamedTuple):
    number: str
    position: str
    me: str
    stack: str


def read_seats(hand: Builder, body: str) -> str:
    """Seat the players, and return the text that follows the seats."""
    seats = [Seat(*each) for each in SEAT.findall(body)]
    seats += [Seat(number, name, *rest) for name, number, *rest in STUD_SEAT.findall(body)]
    if len({seat.position for seat in seats}) < len(seats):
        raise Omitted(Why.UNBALANCED, "its players cannot be told apart")
    by_number = sorted(seats, key=lambda seat: seat.number.zfill(8))
    in_turn = sorted(by_number, key=lambda seat: TURNS.get(seat.position, 0))
    # A tournament may number its entrants, and not the seats of the table.
    are_seats = any(in_turn[at:] + in_turn[:at] == by_number for at in range(len(seats)))
    for number, position, me, stack in by_number if are_seats else in_turn:
        name = "Hero" if me else f"Seat {number}"
        hand.seat(name, hand.amount(stack), number if are_seats else None, written=position)
    history = hand.history
    history.hero = history.names.index("Hero") if "Hero" in history.names else None
    history.button = hand.players.get("Dealer")
    return STUD_SEAT.sub("", SEAT.sub("", body)).partition("\n")[2]


def name_forced_bets(hand: Builder) -> None:
    """Work out which forced bet each unnamed one is.

    An ante or a blind that takes a whole stack is written only as `All-in`. In stud, a blind is the
    bring-in.
    """
    events, players = hand.history.events, hand.players
    is_stud = hand.history.rules.startswith("stud")
    for at, (move, who, chips) in enumerate(events):
        if is_stud and move is Move.BIG_BLIND:
            events[at] = Move.BRING_IN, who, chips
        elif move is UNNAMED:
            antes = {poster: ante for what, poster, ante in events if what is Move.ANTE}
            small = players.get("Small Blind", players.get("Dealer") if len(players) == 2 else None)
            if is_stud or (who not in antes and chips <= max(antes.values(), default=0)):
                events[at] = Move.ANTE, who, chips
            else:
                events[at] = Move.SMALL_BLIND if who == small else Move.BIG_BLIND, who, chips


def mark_streets(history: History) -> None:
    """Add the streets to a history of early 2012, which has no headings.

    A street ends when no one is left to act.
    """
    is_past_first = any(history.boards) or history.rules.startswith("stud")
    if not is_past_first or NEXT_STREET in history.events:
        return
    left = [stack or 0 for stack in history.stacks]
    able, bets, is_over = set(history.cards), [0] * len(left), False
    waiting = able.copy()
    marked: list[Event] = []
    for move, who, chips in history.events:
        if is_over and len(able) > 1:
            marked.append(NEXT_STREET)
            waiting, bets = able.copy(), [0] * len(left)
        marked.append((move, who, chips))
        added, high = chips - bets[who] if move is Move.RAISE_TO else chips, max(bets)
        left[who] -= added
        if move not in (Move.ANTE, Move.DEAD_BLIND):
            bets[who] += added
        if move is Move.FOLD or not left[who]:
            able.discard(who)
        waiting = able.copy() if bets[who] > high else waiting & able
        if move not in FORCED:
            waiting.discard(who)
        is_over = not waiting
    history.events = marked

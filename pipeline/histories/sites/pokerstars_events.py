"""What a tournament hand in PokerStars' format says of money: buy-in, rebuys, bounties, prizes."""

import re
from functools import lru_cache

from pipeline.histories.builder import Builder
from pipeline.histories.prices import (
    CODE,
    NOTHING,
    PRICE,
    UNKNOWN,
    Price,
    award,
    part_for_bounty,
    price,
)
from pipeline.histories.record import TournamentEvent

BUY_IN = re.compile(rf"(?i:tournament) #\w+, (?:(Freeroll)|({PRICE})) ")
NAME = re.compile(
    r"Tournament #\w+, (.+?),? (?:Hold'em|Omaha|PLO-?\d?|Short ?Deck)"
    r"(?: No Limit| Pot Limit| Limit| \([^()]*\))? - Level"
)
SIGNS = ("the tournament", " wins ", " bounty for ", " and receives ")
FINISH = re.compile(
    r"(.+?) (?:finished the tournament(?: in (\d{1,9})\w\w place)?|(wins) the tournament)"
    r"(?: and receive[sd] (.+?))?(?:\.| - congratulations!)?"
)
TICKET = re.compile(r"(.+?) wins an? (entry to tournament.*|.*[Tt]icket.*)")
REBUY = re.compile(r"(.+?) (?:re-buys|takes the add-on) and receives \S+ chips(?: for (.+?))?\.?")
BOUNTY = re.compile(
    r"(.+?) (?:wins|(split)) (?:the )?(\S+) (?:bounty )?for (?:eliminating|splitting the elim).*"
)
OWN_BOUNTY = re.compile(
    r"(?m)^Seat \d+: (.+) \(\S+ in chips, (\S+) bounty\)"
    r"|^(.+?) wins \S+ for .* own bounty increases by \S+ to (\S*\d)"
)


def read_events(hand: Builder, header: str, body: str) -> None:
    # GGPoker gives only a name, and a sum in that may as well be a guarantee.
    if hand.history.site == "GGPoker":
        name = NAME.search(header)
        hand.enter(UNKNOWN, name[1] if name else None)
        dollars = None
    else:
        found = BUY_IN.search(header)
        cost = _buy_in(*found.groups()) if found else UNKNOWN
        hand.enter(cost)
        dollars = cost.currency
        _carry_bounty(hand, body, found[2] if found and found[2] else "", dollars)
    if any(sign in body for sign in SIGNS):
        for line in body.split("\n"):
            if any(sign in line for sign in SIGNS):
                _read_line(hand, line.rstrip(), dollars)
        _let_tickets_be_prizes(hand.history.tournament_events)


def _carry_bounty(hand: Builder, body: str, cost: str, dollars: str | None) -> None:
    """Note hero's own bounty. It grows in a progressive knockout, and is else in the buy-in."""
    if hand.history.hero is None:
        return
    name, own = hand.history.names[hand.history.hero], _first_bounty(cost)
    if " bounty" in body:
        stated = [
            at_start or later
            for seated, at_start, winner, later in OWN_BOUNTY.findall(body)
            if name in (seated, winner)
        ]
        own = price(stated[-1], dollars) if stated else own
    if own:
        hand.carry_bounty(name, own)


@lru_cache(maxsize=256)
def _first_bounty(cost: str) -> Price | None:
    return part_for_bounty(cost, 1)


def _let_tickets_be_prizes(events: list[TournamentEvent]) -> None:
    """Take a winner who is paid no stated sum, but wins a ticket, to have won just that."""
    holders = {each.player for each in events if each.event == "ticket"}
    for at, each in enumerate(events):
        if each.event == "finish" and each.amount is None and each.player in holders:
            events[at] = each._replace(amount=0)


@lru_cache(maxsize=256)
def _buy_in(freeroll: str | None, text: str) -> Price:
    if freeroll:
        return NOTHING
    # A bare number may be the start of the game's name, as in `7 Card Stud`.
    return price(text) if re.search(rf"^\D|\+|{CODE}", text) else UNKNOWN


def _read_line(hand: Builder, line: str, dollars: str | None) -> None:
    if found := FINISH.fullmatch(line):
        name, place, wins, prize = found.groups()
        paid = award(prize, dollars) if prize else UNKNOWN if wins else NOTHING
        hand.finish(name, 1 if wins else int(place) if place else None, paid)
    elif found := BOUNTY.fullmatch(line):
        amount, currency = price(found[3], dollars)
        names = [found[1]]
        if found[2]:
            listed = f", {found[1].replace(' and ', ', ')}, "
            names = [name for name in hand.players if f", {name}, " in listed]
        for name in names:
            hand.win_bounty(name, Price(amount and amount // len(names), currency))
    elif found := REBUY.fullmatch(line):
        hand.rebuy(found[1], price(found[2] or "", dollars))
    elif found := TICKET.fullmatch(line):
        hand.win_ticket(found[1], award(found[2], dollars))

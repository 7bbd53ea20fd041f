"""What a site's reader makes of one history, in the words that all sites share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pipeline.cards import CODES
from pipeline.layouts import MONEY_PLACES
from pipeline.read.scan.spelling import FILLER, TEN, respell
from pipeline.words import quoted

MAX_HISTORY_BYTES = 1 << 20
CHIP = 10**MONEY_PLACES  # amounts are whole numbers of the smallest part that is stored
MAX_AMOUNT = 10**12 * CHIP
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
AMOUNT = re.compile(r"[$€£¥₹₮]?([0-9]{1,20}|[0-9]{1,3}(?:,[0-9]{3}){1,6})(?:\.([0-9]{1,4})0*)?")
PAIRS = re.compile("..?", re.DOTALL)
USUAL_CODES = {card.capitalize(): code for card, code in CODES.items() if len(card) == 2}

# What can happen. An amount is what the player adds, or after _TO, their total on the street.
(
    FOLD,
    CHECK,
    CALL,
    CALL_TO,
    MATCH,  # a check or a call, of whatever it takes
    BET,
    RAISE_TO,
    ANTE,
    DEAD_BLIND,  # in the pot, but no bet
    SMALL_BLIND,
    BIG_BLIND,
    STRADDLE_TO,
    BRING_IN,
    DRAW,
    ALL_IN,  # said of the player's last action: a cap may end their betting with chips left
    NEXT_STREET,
) = range(16)

Event = tuple[int, int, int]  # what, who, and how much


class Omitted(Exception):
    """The history cannot be scored. The text is the reason, and starts with one of these."""

    history: "History | None" = None  # as far as it was read, to know it by in another export


CUT_SHORT, CANCELLED, UNKNOWN_GAME = "cut short", "cancelled", "an unknown game"
UNBALANCED, UNKNOWN_LINE = "its chips do not add up", "a line that is not understood"
BAD_CARDS, TOO_LONG = "impossible cards", "over 1 MiB"


class Malformed(Exception):
    """It breaks its format's specification, and is a bad line. The text names the fix."""


@dataclass(slots=True)
class History:
    """Players are numbered from 0, in their order round the table."""

    site: str | None
    hand_id: str | None
    rules: str  # a built-in's name
    played_at: int | None = None  # in microseconds from 1970
    table_name: str | None = None
    tournament: str | None = None
    currency: str = "chips"
    big_blind: int | None = None  # where the one posted may not tell
    identity: str | None = ""  # what else a repeat must share, or None if there is no telling
    chip: int = CHIP  # the most by which a split may be uneven

    names: list[str] = field(default_factory=list)
    stacks: list[int | None] = field(default_factory=list)
    button: int | None = None  # the player on it, or the last before it
    hero: int | None = None
    events: list[Event] = field(default_factory=list)
    antes_are_dead: bool = False  # even against a player who is all in for less than one

    cards: dict[int, bytes] = field(default_factory=dict)  # codes, with 0 for one never seen
    boards: list[bytes] = field(default_factory=list)
    early_cards: int = 0  # of the board, turned up before any betting
    shown: set[int] = field(default_factory=set)
    mucked: list[int] = field(default_factory=list)  # in order
    last_street: int | None = None  # to be reached by a showdown, if nothing else marks the end

    added: int = 0  # to the pot by the site
    pot: int | None = None
    rake: int | None = None  # None if it is whatever was not paid out
    returned: dict[int, int] = field(default_factory=dict)
    collected: dict[int, int] | None = None  # from the pot; None if the record does not say
    outside: dict[int, int] = field(default_factory=dict)  # won or lost beside it, as by a cash-out
    finishing_stacks: list[int] | None = None
    is_insured: bool = False


@lru_cache(maxsize=1 << 14)
def amount(text: str) -> int:
    value = -1
    if found := AMOUNT.fullmatch(text):
        value = int(found[1].replace(",", "") + (found[2] or "").ljust(MONEY_PLACES, "0"))
    if not 0 <= value < MAX_AMOUNT:
        raise Omitted(f"{UNKNOWN_LINE}: {quoted(text)} is no amount")
    return value


def show_amount(value: int) -> str:
    return f"{Decimal(value) / CHIP:f}"


@lru_cache(maxsize=1 << 15)
def card_codes(text: str) -> bytes:
    """From `Ah Kd`, `AhKd` or `10♥, 2♦`. A card that is hidden in whole or in part is 0."""
    cards = PAIRS.findall(text.replace(" ", "").replace("[", "").replace("]", ""))
    if all(usual := list(map(USUAL_CODES.get, cards))):
        return bytes(filter(None, usual))
    plain = respell(text.encode(errors="replace")).translate(None, FILLER + b" ,[]").decode()
    plain = plain.upper().replace(TEN, "T")
    cards = PAIRS.findall(plain)
    codes = [0 if "?" in card or card == "XX" else CODES.get(card, -1) for card in cards]
    if -1 in codes or len(plain) % 2:
        raise Omitted(f"{BAD_CARDS}: {quoted(text)} is not cards")
    return bytes(codes)


def add(amounts: dict[int, int], player: int, more: int) -> None:
    amounts[player] = amounts.get(player, 0) + more


class Found(NamedTuple):
    """A history in a file, not yet read."""

    line: int
    text: str
    parse: Callable[[], History]

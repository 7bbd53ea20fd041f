"""PHH, the Poker Hand History format: TOML, with a history under each header."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from functools import lru_cache, partial
from typing import Any
from unicodedata import normalize

import rtoml

from pipeline.histories.amounts import CHIP, CURRENCIES, MAX_AMOUNT
from pipeline.histories.builder import MAX_SEAT_DIGITS, Builder
from pipeline.histories.cards import UNSEEN, card_codes, unseen
from pipeline.histories.clock import agreed, in_utc, is_guessed, moments
from pipeline.histories.faults import Malformed, Omitted, Why
from pipeline.histories.record import MAX_HISTORY_BYTES, NO_ONE, Betting, History, Move
from pipeline.histories.sites.phh_posts import Joining, best_reading, post
from pipeline.histories.split import split
from pipeline.words import CUT_MARK, quoted

# The rules of each variant, and its last street.
VARIANTS = {
    "NT": ("holdem", 3),
    "FT": ("holdem", 3),
    "NS": ("short-deck", 3),
    "PO": ("omaha", 3),
    "FO/8": ("omaha-hi-lo", 3),
    "F7S": ("stud", 4),
    "F7S/8": ("stud-hi-lo", 4),
    "FR": ("razz", 4),
    "N2L1D": ("deuce-to-seven", 1),
    "F2L3D": ("deuce-to-seven", 3),
    "FB": ("badugi", 3),
}
BETTINGS = {"N": Betting.NO_LIMIT, "P": Betting.POT_LIMIT, "F": Betting.LIMIT}  # by first letter
KEYS = re.compile(r"""(?m)^[ \t]*variant\s*=\s*["']"""), re.compile(r"(?m)^[ \t]*actions\s*=\s*\[")
# A header that starts with _, or has a dot, is a user's own table within a history.
HEADER = re.compile(
    r"""(?m)^[ \t]*\[[ \t]*(?:[A-Za-z0-9-][\w-]*|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$"""
)
CONTENT = re.compile(r"(?m)^[ \t]*[^\s#]")
PLAYER = re.compile(r"p([1-9][0-9]?)")
VERBS = {"f": Move.FOLD, "cc": Move.MATCH, "cbr": Move.RAISE_TO, "pb": Move.BRING_IN}
Keys = dict[str, Any]


def claims(opening: str) -> bool:
    return all(key.search(opening) for key in KEYS)


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, None, str]]:
    for line, text in split(pieces, lambda text: map(re.Match.start, HEADER.finditer(text))):
        if CONTENT.search(text):
            yield line, None, text if len(text) > MAX_HISTORY_BYTES else text.rstrip()


def parse(hand: Builder, text: str, context: str | None) -> None:
    keys = _keys(text)
    variant, actions = keys.get("variant"), keys.get("actions")
    if not isinstance(variant, str):
        raise Malformed("the history has no variant; expected one such as variant = 'NT'")
    if variant not in VARIANTS:
        raise Omitted(Why.UNKNOWN_GAME, f"the variant {quoted(variant)}")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise Malformed("the history has no actions; expected a list of strings")
    steps = list(map(_step, actions))
    blinds = keys.get("blinds_or_straddles")
    has_joiner = isinstance(blinds, list) and any(
        isinstance(blind, int | float) and blind < 0 for blind in blinds
    )
    build = partial(_build, keys, steps)
    build(hand, best_reading(build) if has_joiner else Joining.USUAL)


def _build(keys: Keys, steps: list[tuple[str, int, Any]], hand: Builder, joining: Joining) -> None:
    history, variant = hand.history, keys["variant"]
    history.rules, history.last_street = VARIANTS[variant]
    history.betting = BETTINGS[variant[0]]
    history.antes_are_dead = not keys.get("ante_trimming_status", False)
    _seat(hand, keys, 1 + max((who for _, who, _ in steps), default=0))
    count = len(history.names)
    antes, blinds = (
        _amounts(keys, key, count) or [0] * count for key in ("antes", "blinds_or_straddles")
    )
    least_bet = keys.get("min_bet", keys.get("small_bet"))
    is_sound = isinstance(least_bet, int | float) and 0 < least_bet * CHIP < MAX_AMOUNT
    post(hand, antes, blinds, _amount(least_bet, "min_bet") if is_sound else 0, joining)
    _play(hand, steps, _amount(keys.get("bring_in", 0), "bring_in"))
    _describe(history, keys)


def _keys(text: str) -> Keys:
    if len(text) > MAX_HISTORY_BYTES:
        raise Malformed("the history is over 1 MiB; start each with a header such as [1]")
    if CUT_MARK in text:
        raise Malformed("a line is longer than 64 KiB in this history; split it")
    header = HEADER.match(text)
    try:
        keys = rtoml.loads(text[header.end() :] if header else text)
    except ValueError as error:
        what = str(error).strip().rpartition("\n")[2]
        raise Malformed(f"the history is not valid TOML ({what}); correct or remove it") from None
    if any(isinstance(value, dict) and _holds_history(value) for value in keys.values()):
        raise Malformed("found a history under a header with a dot or a _; use one such as [2]")
    return keys


def _holds_history(table: Keys) -> bool:
    return "actions" in table or any(
        isinstance(v, dict) and _holds_history(v) for v in table.values()
    )


@lru_cache(maxsize=1 << 14)
def _step(action: str) -> tuple[str, int, Any]:
    """Split an action into its verb, its player, and its cards or amount."""
    try:
        match action.partition("#")[0].split():
            case ["d", "dh", player, cards]:
                return "dh", _number(player), card_codes(cards)
            case ["d", "db", cards]:
                return "db", NO_ONE, card_codes(cards)
            case [player, "f" | "cc" | "pb" as verb]:
                return verb, _number(player), 0
            case [player, "cbr", amount]:
                return "cbr", _number(player), _amount(float(amount), action)
            case [player, "sm"]:
                return "muck", _number(player), b""
            case [player, "sm" | "sd" as verb, *cards] if len(cards) < 2:
                return verb, _number(player), card_codes("".join(cards).strip("-"))
            case []:
                return "", NO_ONE, 0
    except (Omitted, ValueError) as fault:
        if isinstance(fault, Omitted) and fault.why is Why.OUT_OF_RANGE:
            raise
    raise Malformed(f"the action {quoted(action)} is not PHH; expected one like 'p1 cc'")


def _number(player: str) -> int:
    if not (found := PLAYER.fullmatch(player)):
        raise Malformed(f"an action is by {quoted(player)}; expected a player such as p1")
    return int(found[1]) - 1


def _amount(value: object, key: str) -> int:
    if type(value) is int and abs(whole := value * CHIP) < MAX_AMOUNT:  # as most are
        return whole
    if not (isinstance(value, int | float) and abs(value * CHIP) < MAX_AMOUNT):
        raise Malformed(f"{quoted(key)} has {quoted(str(value))}; expected a number of chips")
    chips: int = round(value * CHIP)
    # A third of a pot may be rounded, but not an amount of which that would lose much.
    if chips != value * CHIP and not math.isclose(chips, value * CHIP, rel_tol=1e-4, abs_tol=1e-6):
        raise Omitted(Why.OUT_OF_RANGE, f"{value:g} has more than four decimal places")
    return chips


def _amounts(keys: Keys, key: str, players: int) -> list[int] | None:
    values = keys.get(key)
    if values is not None and not (isinstance(values, list) and len(values) == players):
        raise Malformed(f"{key} is not a list of {players} numbers; give one for each player")
    return None if values is None or math.inf in values else [_amount(v, key) for v in values]


def _text(keys: Keys, key: str) -> str | None:
    return str(keys[key]) if key in keys else None


def _seat(hand: Builder, keys: Keys, named: int) -> None:
    stacks, names = keys.get("starting_stacks", [math.inf] * named), keys.get("players", [])
    if not isinstance(stacks, list) or len(stacks) < named:
        raise Malformed(f"starting_stacks has no stack for p{named}; give one for each player")
    if not isinstance(names, list):
        raise Malformed("players is not a list; expected a list of names")
    names = [normalize("NFC", str(name).strip()) for name in names] + [""] * len(stacks)
    for who, number in enumerate(_seat_numbers(keys, len(stacks))):
        stack = None if stacks[who] == math.inf else _amount(stacks[who], "starting_stacks")
        hand.seat(names[who] or f"Player {who + 1}", stack, number)
    hand.size_table(str(keys.get("seat_count")))
    hand.history.button = len(stacks) - 1


def _seat_numbers(keys: Keys, players: int) -> Sequence[str | None]:
    """Return the seats' numbers. Impossible ones are left unknown, because they move no chips."""
    numbers = list(map(str, seats)) if isinstance(seats := keys.get("seats"), list) else []
    are_sound = all(number.isdecimal() and len(number) <= MAX_SEAT_DIGITS for number in numbers)
    return numbers if are_sound and len(numbers) == players else [None] * players


def _play(hand: Builder, steps: list[tuple[str, int, Any]], bring_in: int) -> None:
    history = hand.history
    cards, boards = history.cards, history.boards
    is_stud, shared = history.last_street == 4, 0  # the board's cards when the betting ended
    for verb, who, value in steps:
        if verb in VERBS:
            if verb == "pb":
                antes = sum(chips for _, payer, chips in history.events if payer == who)
                value = min(bring_in, (history.stacks[who] or MAX_AMOUNT) - antes)
            hand.act(who, VERBS[verb], value)
            shared = len(boards[0]) if boards else 0
        elif verb == "dh":
            held = cards.get(who, b"") + value
            if is_stud and len(held) > max([3, *map(len, cards.values())]):
                hand.street()
            hand.deal(who, held)
        elif verb == "db":
            if not boards or len(boards[-1]) == 5:  # the rest of the board is dealt again
                hand.lay(boards[0][:shared] if boards else b"", len(boards) + 1)
            before = len(boards[-1])
            hand.lay(boards[-1] + value, len(boards))
            if len(boards) == 1 and not is_stud:
                for _ in range(max(before, 2), len(boards[0])):  # from its third card, each is one
                    hand.street()
        elif verb == "sd":
            hand.act(who, Move.DRAW)
            hand.deal(who, _without(history, who, value))
        elif verb == "muck":
            hand.muck(who)
        elif verb == "sm":
            hand.deal(who, _revealed(history, who, value))
            history.shown.add(who)
    for who in range(len(history.names)):
        cards.setdefault(who, b"")
    if is_stud and boards:  # the deck ran out, and the last card is everyone's
        hand.street()
        cards |= {who: held + boards[0] for who, held in cards.items() if len(held) == 6}


def _without(history: History, who: int, discards: bytes) -> bytes:
    held = bytearray(history.cards.get(who, b""))
    for card in discards:
        if card not in held and UNSEEN not in held:
            if card != UNSEEN:
                raise Malformed(f"p{who + 1} discards a card that was not dealt; correct one")
            held = bytearray(unseen(len(held)))  # there is no telling which are left
        held = held.replace(bytes([card if card in held else UNSEEN]), b"", 1)
    return bytes(held)


def _revealed(history: History, who: int, shown: bytes) -> bytes:
    dealt = history.cards.get(who, b"")
    new = bytes(card for card in shown if card != UNSEEN and card not in dealt)
    if dealt and len(new) > dealt.count(UNSEEN):
        raise Malformed(f"p{who + 1} shows cards that were not dealt to them; correct one")
    was_hidden = not dealt or UNSEEN in dealt
    is_whole = len(shown) >= len(dealt) and UNSEEN not in shown
    if was_hidden and is_whole and set(dealt) - {UNSEEN} <= set(shown):
        return shown
    for card in new:
        dealt = dealt.replace(unseen(1), bytes([card]), 1)
    return dealt


def _describe(history: History, keys: Keys) -> None:
    count = len(history.names)
    history.site, history.hand_id = _text(keys, "venue"), _text(keys, "hand")
    history.table_name = _text(keys, "table")
    history.currency = _text(keys, "currency") or CURRENCIES.get(
        str(keys.get("currency_symbol")), "chips"
    )
    history.is_play_money = None if history.currency == "chips" else False
    if "level" in keys:  # Only a tournament has levels. Its currency is that of its prizes.
        history.tournament, history.currency = _text(keys, "event") or "unnamed", "chips"
    elif history.currency == "chips":
        history.tournament = _text(keys, "event")
    _read_time(history, keys)
    if None not in history.stacks:
        history.finishing_stacks = _amounts(keys, "finishing_stacks", count)
    history.collected = dict(enumerate(_amounts(keys, "winnings", count) or []))
    history.says_who_won = any(history.collected.values())
    # A hand's number may start afresh at each session.
    history.id_lasts = history.hand_id is not None and history.played_at is not None
    amounts = [stack or 0 for stack in history.stacks] + [chips for _, _, chips in history.events]
    history.chip = math.gcd(*amounts) or CHIP


def _read_time(history: History, keys: Keys) -> None:
    names = ("time_zone", "time_zone_abbreviation")
    zones = [str(keys.get(name, "")) if "time" in keys else "" for name in names]
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        clock = keys.get("time", time())
        clock = time.fromisoformat(clock) if isinstance(clock, str) else clock
        local = datetime.combine(datetime(keys["year"], keys["month"], keys["day"]), clock)
        if any(known := [moments(local, zone) for zone in zones]):
            history.played_at, history.is_utc = agreed(*known), True
            named = zones[0] if known[0] else zones[1]
            history.doubtful_zone = named if is_guessed(local, named) else ""
        else:
            history.played_at, history.doubtful_zone = in_utc(local)[0], zones[0] or zones[1]

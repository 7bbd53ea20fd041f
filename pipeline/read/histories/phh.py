"""PHH, the Poker Hand History format: TOML, with a history under each header."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from functools import lru_cache, partial
from typing import Any
from unicodedata import normalize

import rtoml

from pipeline.read.histories import record
from pipeline.read.histories.clock import in_utc
from pipeline.read.histories.record import (
    CHIP,
    CURRENCIES,
    MAX_AMOUNT,
    MAX_HISTORY_BYTES,
    Found,
    History,
    Malformed,
    Omitted,
    card_codes,
)
from pipeline.read.histories.split import split
from pipeline.read.source.decode import CUT
from pipeline.words import quoted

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
# A header that starts with _, or has a dot, is a user's own table within a history.
HEADER = re.compile(
    r"""(?m)^[ \t]*\[[ \t]*(?:[A-Za-z0-9-][\w-]*|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$"""
)
CONTENT = re.compile(r"(?m)^[ \t]*[^\s#]")
PLAYER = re.compile(r"p([1-9][0-9]?)")
VERBS = {"f": record.FOLD, "cc": record.MATCH, "pb": record.BRING_IN}
Keys = dict[str, Any]


def read(pieces: Iterable[bytes]) -> Iterator[Found]:
    for line, text in split(
        pieces, lambda text: (found.start() for found in HEADER.finditer(text))
    ):
        header = HEADER.match(text)
        body = text[header.end() :] if header else text
        if header or CONTENT.search(body):
            yield Found(line, text, partial(_parse, body))


def _parse(text: str) -> History:
    if len(text) > MAX_HISTORY_BYTES - 100:
        raise Malformed("the history is over 1 MiB; start each with a header such as [1]")
    if CUT.decode() in text:
        raise Malformed("a line is longer than 64 KiB in this history; split it")
    try:
        keys = rtoml.loads(text)
    except ValueError as error:
        what = str(error).strip().rpartition("\n")[2]
        raise Malformed(f"the history is not valid TOML ({what}); correct or remove it") from None
    if any(isinstance(value, dict) and _holds_history(value) for value in keys.values()):
        raise Malformed("found a history under a header with a dot or a _; use one such as [2]")
    variant, actions = keys.get("variant"), keys.get("actions")
    if not isinstance(variant, str):
        raise Malformed("the history has no variant; expected one such as variant = 'NT'")
    if variant not in VARIANTS:
        raise Omitted(f"{record.UNKNOWN_GAME}: the variant {quoted(variant)}")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise Malformed("the history has no actions; expected a list of strings")
    steps = list(map(_step, actions))
    rules, last_street = VARIANTS[variant]
    history = History(_text(keys, "venue"), _text(keys, "hand"), rules, last_street=last_street)
    _seat(history, keys, 1 + max((who for _, who, _ in steps), default=0))
    _play(history, steps, _amount(keys.get("bring_in", 0), "bring_in"))
    _describe(history, keys)
    return history


def _holds_history(table: Keys) -> bool:
    return "actions" in table or any(
        isinstance(v, dict) and _holds_history(v) for v in table.values()
    )


@lru_cache(maxsize=1 << 14)
def _step(action: str) -> tuple[str, int, Any]:
    """The verb, the player, and the cards or the amount."""
    try:
        match action.partition("#")[0].split():
            case ["d", "dh", player, cards]:
                return "dh", _number(player), card_codes(cards)
            case ["d", "db", cards]:
                return "db", -1, card_codes(cards)
            case [player, "f" | "cc" | "pb" as verb]:
                return verb, _number(player), 0
            case [player, "cbr", amount]:
                return "cbr", _number(player), _amount(float(amount), action)
            case [player, "sm"]:
                return "muck", _number(player), b""
            case [player, "sm" | "sd" as verb, *cards] if len(cards) < 2:
                return verb, _number(player), card_codes("".join(cards).strip("-"))
            case []:
                return "", -1, 0
    except (Omitted, ValueError):
        pass
    raise Malformed(f"the action {quoted(action)} is not PHH; expected one like 'p1 cc'")


def _number(player: str) -> int:
    if not (found := PLAYER.fullmatch(player)):
        raise Malformed(f"an action is by {quoted(player)}; expected a player such as p1")
    return int(found[1]) - 1


def _amount(value: object, key: str) -> int:
    if not (isinstance(value, int | float) and abs(value * CHIP) < MAX_AMOUNT):
        raise Malformed(f"{quoted(key)} has {quoted(str(value))}; expected a number of chips")
    chips: int = round(value * CHIP)
    return chips


def _amounts(keys: Keys, key: str, players: int) -> list[int] | None:
    values = keys.get(key)
    if values is not None and not (isinstance(values, list) and len(values) == players):
        raise Malformed(f"{key} is not a list of {players} numbers; give one for each player")
    return None if values is None or math.inf in values else [_amount(v, key) for v in values]


def _text(keys: Keys, key: str) -> str | None:
    return str(keys[key]) if key in keys else None


def _seat(history: History, keys: Keys, named: int) -> None:
    """The players, their stacks, and the forced bets."""
    stacks, names = keys.get("starting_stacks", [math.inf] * named), keys.get("players", [])
    if not isinstance(stacks, list) or len(stacks) < named:
        raise Malformed(f"starting_stacks has no stack for p{named}; give one for each player")
    if not isinstance(names, list):
        raise Malformed("players is not a list; expected a list of names")
    count = len(stacks)
    names = [normalize("NFC", str(name).strip()) for name in names] + [""] * count
    history.names = [names[who] or f"Player {who + 1}" for who in range(count)]
    history.stacks = [None if s == math.inf else _amount(s, "starting_stacks") for s in stacks]
    history.button = count - 1
    history.antes_are_dead = not keys.get("ante_trimming_status", False)

    antes, blinds = (
        _amounts(keys, key, count) or [0] * count for key in ("antes", "blinds_or_straddles")
    )
    # The lists start with the small blind, which between two players is the button's.
    order = [1, 0] if count == 2 else range(count)
    left = [MAX_AMOUNT if stack is None else stack for stack in history.stacks]
    if not history.antes_are_dead:  # what no one can match is not taken
        most = sorted([0, *(min(ante, left[who]) for who, ante in zip(order, antes, strict=True))])[
            -2
        ]
        antes = [min(ante, most) for ante in antes]
    has_blinds = any(blind > 0 for blind in blinds[:2])
    for forced in (antes, blinds):
        for at, (who, due) in enumerate(zip(order, forced, strict=True)):
            # A negative blind is one posted to join the game.
            is_big = at == 1 or due < 0 or not has_blinds
            blind = record.BIG_BLIND if is_big else record.STRADDLE_TO if at else record.SMALL_BLIND
            if posted := min(abs(due), left[who]):
                history.events.append((record.ANTE if forced is antes else blind, who, posted))
                left[who] -= posted
    history.big_blind = max(blinds[:2] if has_blinds else blinds, default=0) or None


def _play(history: History, steps: list[tuple[str, int, Any]], bring_in: int) -> None:
    events, cards, boards = history.events, history.cards, history.boards
    is_stud, shared = history.last_street == 4, 0  # the board's cards when the betting ended
    for verb, who, value in steps:
        if verb in VERBS or verb == "cbr":
            if verb == "pb":
                antes = sum(chips for _, payer, chips in events if payer == who)
                value = min(bring_in, (history.stacks[who] or MAX_AMOUNT) - antes)
            events.append((VERBS.get(verb, record.RAISE_TO), who, value))
            shared = len(boards[0]) if boards else 0
        elif verb == "dh":
            most = max(map(len, cards.values()), default=0)
            cards[who] = cards.get(who, b"") + value
            if is_stud and len(cards[who]) > max(most, 3):
                events.append((record.NEXT_STREET, -1, 0))
        elif verb == "db":
            if not boards or len(boards[-1]) == 5:  # the rest of the board is dealt again
                boards.append(boards[0][:shared] if boards else b"")
            before = len(boards[-1])
            boards[-1] += value
            if len(boards) == 1 and not is_stud:
                streets = max(len(boards[0]) - 2, 0) - max(before - 2, 0)
                events += [(record.NEXT_STREET, -1, 0)] * streets
        elif verb == "sd":
            events.append((record.DRAW, who, 0))
            cards[who] = _without(history, who, value)
        elif verb == "muck":
            history.mucked.append(who)
        elif verb == "sm":
            cards[who] = _revealed(history, who, value)
            history.shown.add(who)
    for who in range(len(history.names)):
        cards.setdefault(who, b"")
    if is_stud and boards:  # the deck ran out, and the last card is everyone's
        events.append((record.NEXT_STREET, -1, 0))
        cards |= {who: held + boards[0] for who, held in cards.items() if len(held) == 6}


def _without(history: History, who: int, discards: bytes) -> bytes:
    held = bytearray(history.cards.get(who, b""))
    for card in discards:
        if card not in held and 0 not in held:
            if card:
                raise Malformed(f"p{who + 1} discards a card that was not dealt; correct one")
            held = bytearray(len(held))  # there is no telling which are left
        held = held.replace(bytes([card if card in held else 0]), b"", 1)
    return bytes(held)


def _revealed(history: History, who: int, shown: bytes) -> bytes:
    dealt = history.cards.get(who, b"")
    new = bytes(card for card in shown if card and card not in dealt)
    if dealt and len(new) > dealt.count(0):
        raise Malformed(f"p{who + 1} shows cards that were not dealt to them; correct one")
    if (
        len(shown) >= len(dealt)
        and 0 not in shown
        and 0 in dealt + b"\0" * (not dealt)
        and set(dealt) - {0} <= set(shown)
    ):
        return shown
    for card in new:
        dealt = dealt.replace(b"\0", bytes([card]), 1)
    return dealt


def _describe(history: History, keys: Keys) -> None:
    count = len(history.names)
    history.table_name = _text(keys, "table")
    history.currency = _text(keys, "currency") or CURRENCIES.get(
        str(keys.get("currency_symbol")), "chips"
    )
    history.tournament = _text(keys, "event") if history.currency == "chips" else None
    history.played_at = _played_at(keys)
    if None not in history.stacks:
        history.finishing_stacks = _amounts(keys, "finishing_stacks", count)
    if any(winnings := _amounts(keys, "winnings", count) or []):
        history.collected = dict(enumerate(winnings))
    # A hand's number may start afresh at each table or session, so a repeat must share more.
    is_dated = history.hand_id is not None and history.played_at is not None
    history.identity = (
        repr((history.table_name, history.names, history.stacks)) if is_dated else None
    )
    amounts = [stack or 0 for stack in history.stacks] + [chips for _, _, chips in history.events]
    history.chip = math.gcd(*amounts) or CHIP


def _played_at(keys: Keys) -> int | None:
    try:
        clock = keys.get("time", time())
        clock = time.fromisoformat(clock) if isinstance(clock, str) else clock
        local = datetime.combine(datetime(keys["year"], keys["month"], keys["day"]), clock)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    zone = keys.get("time_zone") or keys.get("time_zone_abbreviation") or ""
    return in_utc(local.replace(tzinfo=None), str(zone) if "time" in keys else "")

"""PokerNow's JSON download: one object with the downloader's id, and a list of hands.

A history's text is one hand's object, and its line is its place in the list.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeAlias

from pipeline.histories.amounts import CENT, CHIP, MAX_AMOUNT
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Damaged, Omitted, Why
from pipeline.histories.record import MAX_HISTORY_BYTES, Betting, Move
from pipeline.histories.sites.pokernow import MOST_DIGITS, names_and_ids, post_big_blind
from pipeline.histories.sites.pokernow_log import about_missing_hands
from pipeline.words import quoted

Json: TypeAlias = dict[str, Any]

MAX_SIZE = 100 << 20
OPENING = re.compile(
    r'\s*\{(?=.*"gameId"\s*:)(?=.*"hands"\s*:\s*\[).*"(playerId|dealerSeat)"', re.S
)
GAMES = {"th": ("holdem", Betting.NO_LIMIT), "plo": ("omaha", Betting.POT_LIMIT)}
# The events' types.
CHECK, ANTE, BIG_BLIND, SMALL_BLIND, MISSED_BIG, MISSED_SMALL, STRADDLE, CALL, RAISE = range(9)
BOARD, WIN, FOLD, SHOW, VOTE, END, UNCALLED, BOUNTY = 9, 10, 11, 12, 14, 15, 16, 18
# A call and a raise name the player's total on the street. The smallest bet is written as a call.
MOVES = {
    SMALL_BLIND: Move.SMALL_BLIND,
    MISSED_SMALL: Move.DEAD_BLIND,
    CALL: Move.RAISE_TO,
    RAISE: Move.RAISE_TO,
}
CARDS_BEFORE = {1: 0, 2: 3, 3: 4}  # by a board event's `turn`


def claims(opening: str) -> bool:
    return bool(OPENING.match(opening))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str] | str]:
    download = _load(pieces)
    hero, numbers = download.get("playerId"), set()
    for place, hand in enumerate(download["hands"], 1):
        yield place, json.dumps(hero), json.dumps(hand, separators=(",", ":"))
        numbers.add(_number(hand) if isinstance(hand, dict) else None)
    yield from about_missing_hands(filter(None, numbers))


def _load(pieces: Iterable[str]) -> Json:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > MAX_SIZE:
            raise Damaged(f"the download is over {MAX_SIZE >> 20} MiB; load the game's CSV log")
    try:
        download: Json = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Damaged(
            "the JSON is cut short or is not valid; download it again",
            getattr(error, "lineno", None),
        ) from None
    if not isinstance(download.get("hands"), list):
        raise Damaged("the JSON has no list of hands; download it again")
    return download


def parse(hand: Builder, text: str, context: str | None) -> None:
    hand.history.site = "PokerNow"
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    try:
        record = json.loads(text)
        _describe(hand, record)
        _seat(hand, record, hero=json.loads(context or "null"))
        events = [event["payload"] for event in record["events"]]
        for event in events:
            _read_event(hand, event, record)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Omitted(
            Why.UNKNOWN_LINE, f"its JSON is not as expected ({quoted(str(error))})"
        ) from None
    if not hand.history.collected or all(event["type"] != END for event in events):
        raise Omitted(Why.CUT_SHORT, "the download stops before its end")


def _describe(hand: Builder, record: Json) -> None:
    history = hand.history
    history.hand_id, history.id_lasts = _text(record["id"]), True
    history.hand_number = _number(record)
    with suppress(TypeError, ValueError, OverflowError, OSError):  # No chips hang on it.
        started = datetime.fromtimestamp(record.get("startedAt", "") / 1000, UTC)
        history.played_at, history.is_utc = in_utc(started)
    if record["gameType"] not in GAMES:
        raise Omitted(Why.UNKNOWN_GAME, quoted(str(record["gameType"])))
    if record.get("bombPot") or record.get("doubleBoard"):
        raise Omitted(Why.UNKNOWN_GAME, "a bomb pot or a double board; load the game's CSV log")
    history.rules, history.betting = GAMES[record["gameType"]]
    history.rake, history.is_play_money, hand.late_blinds_are_dead = 0, False, False
    history.chip = CENT if record["cents"] else CHIP
    history.big_blind = _chips(hand, record["bigBlind"]) or None


def _seat(hand: Builder, record: Json, hero: object) -> None:
    players = sorted(record["players"], key=lambda player: player["seat"])
    names, ids, _ = names_and_ids(tuple(_text(p["name"] + " @ " + p["id"]) for p in players))
    for player, name, site_id in zip(players, names, ids, strict=True):
        who = hand.seat(name, _chips(hand, player["stack"]), str(player["seat"]), site_id)
        _see(hand, who, player.get("hand"))
        if site_id == hero:
            hand.history.hero = who
    hand.history.button = hand.in_seat(str(record.get("dealerSeat") or ""))


def _read_event(hand: Builder, event: Json, record: Json) -> None:
    kind = event["type"]
    if kind == BOARD:
        _turn_up(hand, event)
    elif kind == BOUNTY:
        _pay_bounty(hand, event)
    elif kind not in (VOTE, END):
        _read_deed(hand, _who(hand, event.get("seat")), event, record)


def _read_deed(hand: Builder, who: int, event: Json, record: Json) -> None:
    kind, chips = event["type"], _chips(hand, event.get("value", 0))
    if kind in MOVES:
        hand.post(who, MOVES[kind], chips)
    elif kind in (FOLD, CHECK):
        hand.act(who, Move.FOLD if kind == FOLD else Move.CHECK)
    elif kind in (BIG_BLIND, MISSED_BIG):
        post_big_blind(hand, who, chips)
    elif kind == UNCALLED:
        hand.give_back(who, chips)
    elif kind in (WIN, SHOW):
        if kind == WIN:
            hand.collect(who, chips)
        if _see(hand, who, event.get("cards")):
            hand.history.shown.add(who)
    # PokerNow does not document its types, so these two are taken only if the hand bears them out.
    elif kind == ANTE and 0 < chips <= _chips(hand, record.get("ante") or 0):
        hand.act(who, Move.ANTE, chips)
    elif kind == STRADDLE and event["seat"] == record.get("straddleSeat"):
        hand.act(who, Move.STRADDLE_TO, chips)
    else:
        raise Omitted(Why.UNKNOWN_LINE, f"an event of the type {quoted(str(kind))}")


def _turn_up(hand: Builder, event: Json) -> None:
    run = event.get("run", 1)
    if run not in (1, 2):
        raise Omitted(Why.UNKNOWN_LINE, "a third board")
    if run == 1:
        hand.street()
    hand.turn_up(card_codes(" ".join(event["cards"])), CARDS_BEFORE[event["turn"]], run)


def _pay_bounty(hand: Builder, event: Json) -> None:
    """Note the bounty for winning with 7-2, which is paid outside the pot."""
    for sign, key in (1, "receivedBounties"), (-1, "paidBounties"):
        for seat, value in event[key]:
            hand.win_outside(_who(hand, seat), sign * _chips(hand, value))
    if sum(hand.history.outside.values()):
        raise Omitted(Why.UNBALANCED, "the bounties that are paid are not those received")


def _see(hand: Builder, who: int, cards: list[str | None] | None) -> bool:
    """Note a player's cards, and say whether all are given. One may be shown alone."""
    if not cards or None in cards:
        return False
    if (len(cards) == 2) != (hand.history.rules == "holdem"):
        raise Omitted(Why.BAD_CARDS, f"a hand of {len(cards)} cards is not {hand.history.rules}")
    hand.see(who, card_codes(" ".join(map(str, cards))))
    return True


def _who(hand: Builder, seat: object) -> int:
    if (who := hand.in_seat(str(seat or ""))) is None:
        raise Omitted(Why.UNKNOWN_LINE, "an event of no player's")
    return who


def _chips(hand: Builder, value: object) -> int:
    if type(value) is float and value.is_integer():  # as pandas saves a whole number
        value = int(value)
    if type(value) is not int or not 0 <= value * hand.history.chip < MAX_AMOUNT:
        raise Omitted(Why.UNKNOWN_LINE, f"{quoted(str(value))} is not an amount")
    return value * hand.history.chip


def _number(record: Json) -> int | None:
    number = str(record.get("number"))
    return int(number) if number.isdecimal() and len(number) <= MOST_DIGITS else None


def _text(value: str) -> str:
    """Check a text. JSON can spell half of a character, which could not be stored."""
    return value.encode().decode()

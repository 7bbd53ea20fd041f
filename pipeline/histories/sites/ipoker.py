"""The iPoker network's XML. A hand lists its players, with what each won, and its rounds.

A player's `bet` is not used, because it may lack an ante or count a blind twice.
`ipoker_xml` cuts the hands from a file, and `ipoker_session` reads the header above them.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from pipeline.histories.builder import Builder
from pipeline.histories.cards import UNSEEN, card_codes
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.payout import is_usual_rake
from pipeline.histories.record import Move
from pipeline.histories.replay import Replay
from pipeline.histories.sites.ipoker_session import Session, read_sum, session_of
from pipeline.histories.sites.ipoker_xml import Element, cut_sessions, elements_of_game
from pipeline.words import quoted

SESSION = re.compile(r"<session\b[^>]*sessioncode[^>]*>\s*<general")
GAME_CODE = re.compile(r"""<game\s[^>]*?gamecode=["'](\w+)["']""")
# By an action's `type`. Each sum is what the player adds, but for a raise's.
MOVES = {
    "0": Move.FOLD,
    "1": Move.SMALL_BLIND,
    "2": Move.BIG_BLIND,
    "3": Move.CALL,
    "4": Move.CHECK,
    "5": Move.BET,
    "6": Move.BET,  # all in, from an old client
    "7": Move.BET,  # all in
    "15": Move.ANTE,
    "23": Move.RAISE_TO,
}
SITS_OUT = ("8", "9")
TIME_FORMATS = (
    *("%Y/%m/%d %H:%M:%S", "%d-%b-%Y %H:%M:%S", "%d.%m.%Y %H:%M:%S"),
    *("%d-%m-%Y %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%d/%m/%Y %H:%M"),
)
CARDS_BEFORE = {"Flop": 0, "Turn": 3, "River": 4}
RUNS = {"board1": 1, "board2": 2, "board3": 3}


def claims(opening: str) -> bool:
    return bool(SESSION.search(opening))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    return cut_sessions(pieces)


def parse(hand: Builder, text: str, context: str | None) -> None:
    history, session, code = hand.history, session_of(context or "{}"), GAME_CODE.match(text)
    history.site, history.hand_id, history.id_lasts = "iPoker", code and code[1], bool(code)
    general, *rounds = _by_round(elements_of_game(text))
    session.describe(hand)
    try:
        _read_general(hand, general, session)
        for number, elements in enumerate(rounds):
            _read_round(hand, elements, is_first=not number)
    except KeyError as missing:
        raise Omitted(Why.CUT_SHORT, f"an element has no {missing}") from None
    if not any(history.collected.values()):
        raise Omitted(Why.CUT_SHORT, "no one wins")
    history.hero = hand.players.get(session.hero)
    history.has_usual_rake = True
    history.collects_uncalled = session.is_old_client and _is_uncalled_bet_won(hand)
    if not history.rules:
        pockets = (each for each in rounds[0] if each.attributes.get("type") == "Pocket")
        is_omaha = any(len(each.text.split()) > 2 for each in pockets)
        history.rules = "omaha" if is_omaha else "holdem"


def _by_round(elements: list[Element]) -> list[list[Element]]:
    """Group the elements: those above the rounds, and then those of each street.

    Round 0 has the blinds, and is the same street as round 1.
    """
    groups: list[list[Element]] = [[], []]
    group = groups[0]
    for element in elements:
        if element.tag != "round":
            group.append(element)
        elif element.attributes.get("no") in ("0", "1"):
            group = groups[1]
        else:
            groups.append(group := [])
    return groups


def _read_general(hand: Builder, elements: list[Element], session: Session) -> None:
    history, players = hand.history, []
    for element in elements:
        if element.tag == "player" and element.attributes["name"]:  # An empty seat has no name.
            players.append(element.attributes)
        elif element.tag == "knockout" and players:
            hand.win_bounty(players[-1]["name"], session.price(element.attributes["tobalance"]))
        elif element.tag == "startdate":
            history.played_at = _time(element.text)
        elif element.tag == "bigblind" and session.is_tournament:
            history.big_blind = read_sum(element.text) or None
    for player in sorted(players, key=lambda each: _number(each["seat"])):
        who = hand.seat(player["name"], read_sum(player["chips"]), player["seat"])
        if player.get("cashout", "0") != "0":
            raise Omitted(Why.UNKNOWN_LINE, "a player cashes out, and what that paid is not clear")
        hand.collect(who, read_sum(player["win"]))
        if player.get("dealer") == "1":
            history.button = who


def _read_round(hand: Builder, elements: list[Element], is_first: bool) -> None:
    actions, has_cards = [], False
    for element in elements:
        if element.tag == "action":
            actions.append(element.attributes)
        elif element.tag == "cards":
            _read_cards(hand, element)
            has_cards = True
    if not is_first and (actions or has_cards):
        hand.street()
    for action in sorted(actions, key=lambda each: _number(each["no"])):
        who = hand.who(action["player"])
        if action["sum"] == "DP":  # Disconnect protection puts a player all in for no more chips.
            hand.act(who, Move.CHECK, all_in=True)
        else:
            _act(hand, who, action["type"], read_sum(action["sum"]))


def _read_cards(hand: Builder, element: Element) -> None:
    kind, cards = element.attributes["type"], _codes(element.text)
    if kind == "Pocket":
        if cards and UNSEEN not in cards:
            hand.show(hand.who(element.attributes["player"]), cards)
        return
    run = RUNS.get(element.attributes.get("board", "board1"))
    if not run or kind not in CARDS_BEFORE:
        raise Omitted(Why.UNKNOWN_LINE, f"cards of the type {quoted(kind)}")
    hand.turn_up(cards, CARDS_BEFORE[kind], run)


def _act(hand: Builder, who: int, code: str, chips: int) -> None:
    events, move = hand.history.events, MOVES.get(code)
    if code in SITS_OUT and not chips:
        if any(by == who for _, by, _ in events):  # They leave an ante behind.
            hand.act(who, Move.FOLD)
    elif move is None:
        raise Omitted(Why.UNKNOWN_LINE, f"an action of the type {quoted(code)}")
    elif move is Move.BIG_BLIND and any(did is move and paid < chips for did, _, paid in events):
        hand.post_both_blinds(who, chips)
    else:
        hand.post(who, move, chips)


def _is_uncalled_bet_won(hand: Builder) -> bool:
    """Tell whether `win` includes an uncalled bet. It does in most old clients, but not in all."""
    replay = Replay(hand.history)
    won = [chips - replay.returned[who] for who, chips in hand.history.collected.items()]
    pot = sum(replay.paid)
    return min(won) >= 0 and is_usual_rake(pot - sum(won), pot, hand.history.chip)


@lru_cache(maxsize=1 << 14)
def _codes(text: str) -> bytes:
    """Read cards that have the suit first, such as `H10 SA`. A hidden one is `X`."""
    return card_codes(
        " ".join("??" if "X" in card else card[1:] + card[0] for card in text.split())
    )


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise Omitted(Why.UNKNOWN_LINE, f"{quoted(text)} is not a number")
    return int(text)


def _time(text: str) -> int | None:
    """Read a time in the form of the client's locale. It names no zone."""
    with suppress(ValueError):
        return in_utc(datetime.fromisoformat(text))[0]
    for form in TIME_FORMATS:
        with suppress(ValueError):
            return in_utc(datetime.strptime(text, form))[0]
    return None

"""The cards of a history, checked, and what they can tell about its showdown."""

from typing import NamedTuple

from pipeline.cards import NAMES
from pipeline.histories.cards import UNSEEN, unseen
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.record import History
from pipeline.histories.replay import Replay
from pipeline.rules import BUILTINS, RuleSet, builtin

BOARD_CARDS = (0, 3, 4, 5)  # on each street


class Showdown(NamedTuple):
    rules: RuleSet
    cards: dict[int, bytes]  # those that are known in full
    boards: list[bytes]
    mucked: list[int]  # in order
    is_judged: bool  # the cards tell who wins, if only because one player is left
    hands: int  # that are compared: none unless it is judged among several
    all_in_board: bytes | None  # as it was when the betting ended, if luck did the rest


def showdown(
    history: History, replay: Replay, collected: list[int] | None, allow_shared_cards: bool
) -> Showdown:
    """Check the cards, and work out who mucked and whether the cards can tell the winner."""
    rules, live = _rules_of(history), replay.live
    cards, boards = _cards(history, replay, rules, allow_shared_cards)
    is_board_hidden = any(UNSEEN in board for board in boards)
    if is_board_hidden:
        boards = [_known_streets(boards[0])]
    if len(live) == 1:
        return Showdown(rules, cards, boards[:1], [], True, 0, None)

    mucked = [who for who in history.mucked if who in live]
    if collected:  # a player who neither shows nor wins has given up; PHH need not say who shows
        kept = history.shown.union(cards if history.last_street is not None else ())
        mucked += [who for who in live if not collected[who] and who not in kept]
    if history.last_street is not None:
        mucked += _hidden_losers(history, replay, cards.keys() - mucked, collected)
    mucked = list(dict.fromkeys(mucked))[: len(live) - 1]
    seen = [who in cards for who in live if who not in mucked]
    is_judged = (len(seen) == 1 or all(seen)) and not is_board_hidden
    if history.hides_winners:
        return Showdown(rules, cards, boards, mucked, False, 0, None)

    all_in_board = None
    is_all_in = len(set(live) - replay.all_in) < 2 and replay.last_bet_street < 3
    if boards and not is_board_hidden and is_all_in and all(who in cards for who in live):
        known = boards[0][: BOARD_CARDS[replay.last_bet_street] or history.early_cards]
        all_in_board = known if all(board.startswith(known) for board in boards) else None
    hands = len(live) if is_judged else 0
    return Showdown(rules, cards, boards, mucked, is_judged, hands, all_in_board)


def _known_streets(board: bytes) -> bytes:
    return board[: max(size for size in BOARD_CARDS if UNSEEN not in board[:size])]


def _hidden_losers(
    history: History, replay: Replay, known: set[int], collected: list[int] | None
) -> list[int]:
    """Return the players who show unknown cards, as with PHH's `sm ????`, and so lose.

    Such a hand loses only if a known hand is in every pot that its player is in.
    """
    hidden = [who for who in replay.live if who in history.shown and who not in known]
    if not hidden:
        return []
    stakes = replay.stakes()
    covered = max((stakes[who] for who in replay.live if who in known), default=-1)
    return [who for who in hidden if stakes[who] <= covered and not (collected and collected[who])]


def _rules_of(history: History) -> RuleSet:
    """Return the game's rule set. Omaha goes by the cards dealt, whatever the site calls it."""
    name = history.rules
    if (
        name in ("omaha", "omaha-hi-lo")
        and (size := max(map(len, history.cards.values()), default=4)) > 4
    ):
        name = name.replace("omaha", f"omaha-{size}")
        if name not in BUILTINS:
            raise Omitted(Why.UNKNOWN_GAME, name)
    return builtin(name)


def _cards(
    history: History, replay: Replay, rules: RuleSet, allow_shared_cards: bool
) -> tuple[dict[int, bytes], list[bytes]]:
    """Check the cards, and return the hands that are known in full and the boards.

    A stud hand may have been folded early, with fewer cards.
    """
    size, live = rules.shape.cards, replay.live
    least = 3 if size == 7 else size
    is_shown_down = len(live) > 1
    cards, is_overdealt = {}, False
    for who, held in history.cards.items():
        if len(held) > size:
            is_overdealt = True
        if UNSEEN not in held and len(held) >= (size if is_shown_down and who in live else least):
            cards[who] = held
    boards = history.boards if rules.shape.board else []
    if is_shown_down:
        if rules.shape.board and set(map(len, boards)) != {5}:
            raise Omitted(Why.CUT_SHORT, "the board is not whole")
        held_by = (history.cards.get(who, b"") for who in live)
        if history.last_street is not None and any(0 < len(held) < size for held in held_by):
            raise Omitted(Why.CUT_SHORT, "it stops before the showdown")
    for board in boards:
        # Only PHH may hide a board.
        if (UNSEEN in board and history.last_street is None) or len(board) > 5:
            raise Omitted(Why.BAD_CARDS, "the board is not five known cards or fewer")
    if is_overdealt:
        raise Omitted(Why.BAD_CARDS, f"a hand has more cards than {rules.name} deals")
    # Discards may be dealt again, and in stud a last card may be shared.
    hands = list(cards.values()) if rules.shape.board else [cards.get(w, b"")[:6] for w in live]
    for board in boards or [b""]:
        for held in hands if allow_shared_cards else [b"".join(hands)]:
            every = board.replace(unseen(1), b"") + held
            if len(set(every)) < len(every):
                twice = next(code for code in every if every.count(code) > 1)
                raise Omitted(Why.BAD_CARDS, f"{NAMES[twice]} is dealt twice")
            if outside := every.translate(None, rules.codes):
                raise Omitted(Why.BAD_CARDS, f"{NAMES[outside[0]]} is not in the {rules.name} deck")
    return cards, boards

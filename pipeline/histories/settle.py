"""Play one history through, and work out its rows."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress, repeat, starmap
from typing import Any, NamedTuple, cast

from pipeline.cards import MAX_PLAYERS
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.payout import payout
from pipeline.histories.positions import positions
from pipeline.histories.pots import Pots
from pipeline.histories.record import History
from pipeline.histories.replay import Replay
from pipeline.histories.rows import ActionRow, HistoryRow, PlayerRow
from pipeline.histories.showdown import Showdown, showdown
from pipeline.layouts import ACTIONS, STREETS

FLOP, FOURTH, FIRST_DRAW = map(STREETS.index, ("flop", "fourth", "first draw"))
ANTE = ACTIONS.index("ante")
_packed = partial(int.from_bytes, byteorder="little")
# With each field given for the whole table, which is quicker than making each row by name.
PlayerColumns: Callable[..., tuple[Iterable[object], ...]] = cast(Any, PlayerRow)


class Settled(NamedTuple):
    row: HistoryRow
    players: Iterable[tuple[Any, ...]]  # the values of a PlayerRow for each
    actions: list[tuple[Any, ...]]  # and of each ActionRow
    compared: bytes  # every card of the boards and the hands at its showdown


def settle(line: int, history: History, allow_shared_cards: bool) -> Settled:
    """Return a history's rows. Raise Omitted if its betting, payout or cards are impossible."""
    if len(set(history.names)) < len(history.names) or len(history.names) > MAX_PLAYERS:
        raise Omitted(Why.UNBALANCED, "its players cannot be told apart")
    replay = Replay(history)
    if len(replay.dealt_in) < 2:
        raise Omitted(Why.CUT_SHORT, "fewer than two players are dealt in")
    pots, rake, collected = payout(history, replay)
    end = showdown(history, replay, collected, allow_shared_cards)
    shape = end.rules.shape
    is_stud = not shape.board and shape.cards == 7
    if replay.street > (4 if is_stud else 3):
        raise Omitted(Why.BAD_CARDS, f"it has more streets than {end.rules.name}")

    poster, big_blind = replay.big_blind or (None, 0)
    if poster is None or (poster in replay.all_in and history.big_blind):
        big_blind = max(big_blind, history.big_blind or 0)
    elif history.stacks[poster] == big_blind + replay.antes[poster]:
        big_blind = 0  # it may be all in for less, and nothing else tells the stake
    dealt_in = tuple(sorted(replay.dealt_in))
    places = {} if is_stud else _places(replay, dealt_in, poster)
    board, *later_boards = map(_packed, end.boards or [b""])
    row = HistoryRow(
        line=line,
        site=history.site,
        hand_id=history.hand_id,
        id_lasts=history.id_lasts,
        hand_number=history.hand_number,
        played_at=history.played_at,
        is_utc=history.is_utc,
        rules=end.rules.name,
        betting=history.betting,
        table_name=history.table_name,
        table_size=history.table_size,
        tournament=history.tournament,
        currency=history.currency,
        is_play_money=history.is_play_money,
        big_blind=big_blind or None,
        players=len(dealt_in),
        board=board,
        later_boards=later_boards or None,
        pot=sum(pots.amounts),
        pots=pots.amounts,
        added=history.added,
        rake=rake,
        chip=history.chip,
        is_judged=end.is_judged,
        hands_compared=end.hands,
        all_in_board=None if end.all_in_board is None else _packed(end.all_in_board),
        actions=len(replay.actions),
        second_street=FLOP if shape.board else FOURTH if is_stud else FIRST_DRAW,
    )
    compared = [*end.boards, *(end.cards.get(who, b"") for who in replay.live)] if end.hands else []
    players = _players(line, replay, pots, end, places, collected)
    return Settled(row, players, replay.actions, b"".join(compared))


def _places(replay: Replay, dealt_in: tuple[int, ...], big: int | None) -> dict[int, str]:
    """Return each player's position. `big` posted the first big blind."""
    posts = replay.history.button, replay.small_blind, big
    spent = _spent(replay) if replay.all_in else ()
    numbers = list(filter(None, replay.history.seat_numbers))
    if numbers == sorted(numbers) or len(set(numbers)) < len(replay.paid):
        return positions(dealt_in, *posts, spent)
    # The history lists its seats out of turn.
    button, small, big = (None if who is None else numbers[who] for who in posts)
    taken = tuple(sorted(numbers[who] for who in dealt_in))
    named = positions(taken, button, small, big, tuple(numbers[who] for who in spent))
    return {numbers.index(number): name for number, name in named.items()}


def _spent(replay: Replay) -> tuple[int, ...]:
    """Return the players who are all in for the ante, unless it is a bomb pot with no blinds."""
    stacks = replay.history.stacks
    spent = tuple(who for who in sorted(replay.all_in) if replay.antes[who] == stacks[who])
    actions = starmap(ActionRow, replay.actions)
    is_bet = spent and any(not row.street and row.action != ANTE for row in actions)
    return spent if is_bet else ()


def _players(
    line: int,
    replay: Replay,
    pots: Pots,
    end: Showdown,
    places: dict[int, str],
    collected: list[int] | None,
) -> Iterable[tuple[Any, ...]]:
    """Return the values of a PlayerRow for each player who was dealt in."""
    history, seats = replay.history, range(len(replay.paid))
    cards, outside, hero = [0] * len(seats), [0] * len(seats), [False] * len(seats)
    muck_order: list[int | None] = [None] * len(seats)
    for who, held in end.cards.items():
        cards[who] = _packed(held)
    for who, chips in history.outside.items():
        outside[who] = chips
    for order, who in enumerate(end.mucked):
        muck_order[who] = order
    if history.hero is not None:
        hero[history.hero] = True
    columns = PlayerColumns(
        line=repeat(line),
        seat=seats,
        seat_number=history.seat_numbers,
        player=history.names,
        site_id=history.site_ids,
        position=map(places.get, seats),
        hero=hero,
        stack=history.stacks,
        cards=cards,
        paid=replay.paid,
        last_pot=map(pots.reach.get, seats),
        muck_order=muck_order,
        collected=collected or repeat(None),
        outside=outside,
    )
    rows = zip(*columns, strict=False)
    is_everyone = len(replay.dealt_in) == len(seats)
    return rows if is_everyone else compress(rows, map(replay.dealt_in.__contains__, seats))

"""Play a history's betting through: what each action adds, and what each player pays."""

from itertools import starmap
from typing import Any

from pipeline.histories.faults import Omitted, Why
from pipeline.histories.record import NO_ONE, History, Move
from pipeline.histories.rows import ActionRow
from pipeline.layouts import ACTIONS
from pipeline.words import quoted

# The actions as they are stored.
FOLDS, CHECKS, CALLS, BETS, RAISES, RETURNS, DRAWS = map(
    ACTIONS.index, ("fold", "check", "call", "bet", "raise", "return", "draw")
)
FORCED = {
    Move.ANTE: ACTIONS.index("ante"),
    Move.DEAD_BLIND: ACTIONS.index("small blind"),
    Move.SMALL_BLIND: ACTIONS.index("small blind"),
    Move.BIG_BLIND: ACTIONS.index("big blind"),
    Move.STRADDLE_TO: ACTIONS.index("straddle"),
    Move.BRING_IN: ACTIONS.index("bring-in"),
}
NAMES_A_TOTAL = {Move.RAISE_TO, Move.CALL_TO, Move.STRADDLE_TO}
NEVER_RAISES = {Move.CHECK, Move.CALL, Move.CALL_TO, Move.MATCH}
NO_BETTING = {Move.DRAW, Move.ALL_IN, Move.NEXT_STREET}
# Looking these up in their class is slow, and they are needed for every action.
FOLD, MATCH, ANTE, DEAD_BLIND = Move.FOLD, Move.MATCH, Move.ANTE, Move.DEAD_BLIND
SMALL_BLIND, BIG_BLIND, DRAW, ALL_IN = Move.SMALL_BLIND, Move.BIG_BLIND, Move.DRAW, Move.ALL_IN
BOTTOMLESS = 1 << 62  # a stack that is not known


class Replay:
    """A replay turns a history's events into actions, and keeps what each player has paid.

    It raises Omitted if the betting cannot have gone so.
    """

    def __init__(self, history: History, is_finished: bool = True) -> None:
        self.history, count = history, len(history.names)
        self.left = [BOTTOMLESS if stack is None else stack for stack in history.stacks]
        self.paid, self.returned = [0] * count, [0] * count
        self.antes, self.dead = [0] * count, [0] * count
        self.dealt_in = {who for _, who, _ in history.events}.union(history.cards)
        self.dealt_in.discard(NO_ONE)
        self._unfolded = self.dealt_in.copy()
        self.all_in: set[int] = set()
        self.actions: list[tuple[Any, ...]] = []  # of ActionRow, which is slow to make
        self.street = self.last_bet_street = 0
        self.big_blind: tuple[int, int] | None = None  # who posted the first, and how much
        self.small_blind: int | None = None  # who posted the first that is live
        self._play(is_finished)
        self.live = sorted(self._unfolded)

    def _play(self, is_finished: bool) -> None:
        """Go through the events. `bets` are the totals on this street, and `high` the largest."""
        left, paid, actions, live = self.left, self.paid, self.actions, self._unfolded
        street, bets, high = 0, [0] * len(paid), 0
        acted: set[int] = set()
        drawn: set[int] = set()
        for what, who, amount in self.history.events:
            if what in NO_BETTING:
                if what is ALL_IN:
                    self.all_in.add(who)
                    actions[-1] = ActionRow(*actions[-1])._replace(all_in=True)
                    continue
                # A round of draws starts a street, whether or not the site says so.
                if what is not DRAW or not drawn or acted or who in drawn:
                    if high:
                        self._end_street(bets, high)
                        bets, high = [0] * len(paid), 0
                    acted, drawn = set(), set()
                    street = self.street = street + 1
                if what is DRAW:
                    drawn.add(who)
                    actions.append((street, who, DRAWS, 0, False, False))
                continue
            if who not in live:
                raise self._impossible(who, "acts after folding")
            if what is FOLD:
                live.remove(who)
                actions.append((street, who, FOLDS, 0, False, False))
                self.last_bet_street = street
                continue

            if what is MATCH:
                amount = min(high - bets[who], left[who])
            elif what in NAMES_A_TOTAL:
                amount -= bets[who]
            if not 0 <= amount <= left[who]:
                raise self._impossible(
                    who, "takes chips back" if amount < 0 else "bets more than their stack"
                )
            if what in FORCED:
                action = FORCED[what]
                if what is BIG_BLIND and not self.big_blind:
                    self.big_blind = who, amount
                elif what is SMALL_BLIND and self.small_blind is None:
                    self.small_blind = who
            else:
                acted.add(who)
                if not amount:
                    actions.append((street, who, CHECKS, 0, False, False))
                    continue
                is_call = what in NEVER_RAISES or bets[who] + amount <= high
                action = CALLS if is_call else RAISES if high else BETS
                self.last_bet_street = street
            if what is ANTE:
                self.antes[who] += amount
            elif what is DEAD_BLIND:
                self.dead[who] += amount
            else:
                bets[who] += amount
                if bets[who] > high:
                    high = bets[who]
            paid[who] += amount
            left[who] -= amount
            if not left[who]:
                self.all_in.add(who)
            is_all_in, is_dead = not left[who], what is DEAD_BLIND
            actions.append((street, who, action, amount, is_all_in, is_dead))
        if is_finished:
            self._check_ending(acted, drawn, bets, high)
            if high:
                self._end_street(bets, high)

    def _end_street(self, bets: list[int], high: int) -> None:
        """Check that all have called or folded, and return any bet that no one called."""
        live = self._unfolded
        for who in live if len(live) > 1 else ():
            if bets[who] == high or who in self.all_in:
                continue
            if not self.street and bets[who] + self.dead[who] == high:
                bets[who] = high
                self._revive_blind(who)
            elif any(bets[other] > bets[who] for other in live):
                raise self._impossible(who, "neither calls nor folds")
        if bets.count(high) == 1:
            who, uncalled = bets.index(high), high - sorted([0, *bets])[-2]
            self.paid[who] -= uncalled
            self.left[who] += uncalled
            self.returned[who] += uncalled
            self.actions.append((self.street, who, RETURNS, -uncalled, False, False))

    def _revive_blind(self, who: int) -> None:
        """Make a player's dead blind live, because the site let it count towards their call."""
        self.dead[who] = 0
        rows = starmap(ActionRow, self.actions)
        self.actions[:] = [row._replace(is_dead=False) if row.seat == who else row for row in rows]

    def _check_ending(self, acted: set[int], drawn: set[int], bets: list[int], high: int) -> None:
        """Raise Omitted if no one is left, or if the history stops before the betting ends."""
        history, live = self.history, self._unfolded
        if not live:
            raise Omitted(Why.UNBALANCED, "no player is left in the hand")
        if history.last_street is not None and len(live) > 1:
            able = live - self.all_in
            is_over = len(able) < 2 or able <= acted or history.shown or history.mucked
            is_called = all(bets[who] == high for who in able)
            if (
                self.street < history.last_street
                or not (is_over and is_called)
                or (drawn and live - drawn)
            ):
                raise Omitted(Why.CUT_SHORT, "it stops before the showdown")

    def _impossible(self, who: int, what: str) -> Omitted:
        return Omitted(Why.UNBALANCED, f"{quoted(self.history.names[who])} {what}")

    def stakes(self) -> list[int]:
        """Return what each player has in the pot that others must match to win it.

        The rest is dead money. Antes are dead, unless someone is all in for one, and so may win
        only that much from each of the others.
        """
        if not any(self.antes) and not any(self.dead):
            return self.paid
        stakes = [
            paid - dead - ante
            for paid, dead, ante in zip(self.paid, self.dead, self.antes, strict=True)
        ]
        is_shared = sum(map(bool, self.antes)) > 1 and not self.history.antes_are_dead
        if is_shared and any(not stakes[who] for who in self.all_in):
            return [stake + ante for stake, ante in zip(stakes, self.antes, strict=True)]
        return stakes

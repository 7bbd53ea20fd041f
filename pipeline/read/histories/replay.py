"""Play a history's betting through: what each action adds, and what each player pays."""

from pipeline.layouts import ACTIONS
from pipeline.read.histories import record
from pipeline.read.histories.record import CUT_SHORT, UNBALANCED, History, Omitted
from pipeline.words import quoted

FOLD, CHECK, CALL, BET, RAISE, RETURN, DRAW = map(
    ACTIONS.index, ("fold", "check", "call", "bet", "raise", "return", "draw")
)
FORCED = {
    record.ANTE: ACTIONS.index("ante"),
    record.DEAD_BLIND: ACTIONS.index("small blind"),
    record.SMALL_BLIND: ACTIONS.index("small blind"),
    record.BIG_BLIND: ACTIONS.index("big blind"),
    record.STRADDLE_TO: ACTIONS.index("straddle"),
    record.BRING_IN: ACTIONS.index("bring-in"),
}
TOTALS = {record.RAISE_TO, record.CALL_TO, record.STRADDLE_TO}
BOTTOMLESS = 1 << 62  # a stack that is not known
ACTION_FIELDS = 5


class Replay:
    """Raises Omitted if the betting cannot have gone so."""

    def __init__(self, history: History) -> None:
        self.history, count = history, len(history.names)
        self.left = [BOTTOMLESS if stack is None else stack for stack in history.stacks]
        self.paid, self.returned = [0] * count, [0] * count
        self.antes, self.dead = [0] * count, [0] * count
        self.dealt_in = {who for _, who, _ in history.events}.union(history.cards) - {-1}
        self.folded: set[int] = set()
        self.all_in: set[int] = set()
        self.vpip: set[int] = set()
        self.pfr: set[int] = set()
        self.actions: list[int] = []  # street, player, action, amount and all_in, in turn
        self.street = self.last_bet_street = 0
        self.big_blind: tuple[int, int] | None = None  # who posted the first, and how much
        self._play()
        self.live = sorted(self.dealt_in - self.folded)

    def _play(self) -> None:
        left, paid, actions, folded = self.left, self.paid, self.actions, self.folded
        bets, high = [0] * len(paid), 0  # on this street
        acted: set[int] = set()
        drawn: set[int] = set()
        for what, who, amount in self.history.events:
            if what >= record.DRAW:
                if what == record.ALL_IN:
                    self.all_in.add(who)
                    actions[-1] = 1
                    continue
                # A round of draws starts a street, whether or not the site says so.
                if what == record.NEXT_STREET or not drawn or acted or who in drawn:
                    self._end_street(bets, high)
                    bets, high, acted, drawn = [0] * len(paid), 0, set(), set()
                    self.street += 1
                if what == record.DRAW:
                    drawn.add(who)
                    actions += self.street, who, DRAW, 0, 0
                continue
            if who in folded:
                raise self._impossible(who, "acts after folding")
            if what == record.FOLD:
                folded.add(who)
                actions += self.street, who, FOLD, 0, 0
                self.last_bet_street = self.street
                continue

            if what == record.MATCH:
                amount = min(high - bets[who], left[who])
            elif what in TOTALS:
                amount -= bets[who]
            if not 0 <= amount <= left[who]:
                raise self._impossible(
                    who, "takes chips back" if amount < 0 else "bets more than their stack"
                )
            if what >= record.ANTE:
                action = FORCED[what]
                if what == record.BIG_BLIND and not self.big_blind:
                    self.big_blind = who, amount
            else:
                acted.add(who)
                if not amount:
                    actions += self.street, who, CHECK, 0, 0
                    continue
                is_call = what <= record.MATCH or bets[who] + amount <= high
                action = CALL if is_call else RAISE if high else BET
                self.last_bet_street = self.street
                if not self.street:
                    self.vpip.add(who)
                    if not is_call:
                        self.pfr.add(who)
            if what == record.ANTE:
                self.antes[who] += amount
            elif what == record.DEAD_BLIND:
                self.dead[who] += amount
            else:
                bets[who] += amount
                if bets[who] > high:
                    high = bets[who]
            paid[who] += amount
            left[who] -= amount
            if not left[who]:
                self.all_in.add(who)
            actions += self.street, who, action, amount, not left[who]
        self._check_ending(acted, drawn, bets, high)
        self._end_street(bets, high)

    def _end_street(self, bets: list[int], high: int) -> None:
        """What no one called goes back."""
        if not high:
            return
        live = self.dealt_in - self.folded
        for who in live - self.all_in if len(live) > 1 else ():
            if not self.street and bets[who] + self.dead[who] == high:
                bets[who], self.dead[who] = high, 0  # at this site, that blind was live
            if bets[who] < high and any(bets[other] > bets[who] for other in live):
                raise self._impossible(who, "neither calls nor folds")
        if uncalled := high - sorted([0, *bets])[-2]:
            who = bets.index(high)
            self.paid[who] -= uncalled
            self.left[who] += uncalled
            self.returned[who] += uncalled
            self.actions += self.street, who, RETURN, -uncalled, 0

    def _check_ending(self, acted: set[int], drawn: set[int], bets: list[int], high: int) -> None:
        history, live = self.history, self.dealt_in - self.folded
        if not live:
            raise Omitted(f"{UNBALANCED}: no player is left in the hand")
        if history.last_street is not None and len(live) > 1:
            able = live - self.all_in
            is_over = len(able) < 2 or able <= acted or history.shown or history.mucked
            is_called = all(bets[who] == high for who in able)
            if (
                self.street < history.last_street
                or not (is_over and is_called)
                or (drawn and live - drawn)
            ):
                raise Omitted(f"{CUT_SHORT}: it stops before the showdown")

    def _impossible(self, who: int, what: str) -> Omitted:
        return Omitted(f"{UNBALANCED}: {quoted(self.history.names[who])} {what}")

    def stakes(self) -> list[int]:
        """What each player has in the pot that others must match to win it. The rest is dead money.

        Antes are dead, unless someone is all in for one, and so may win only so much of the others.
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

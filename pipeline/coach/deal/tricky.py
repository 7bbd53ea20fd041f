"""A small file with the main boundaries, on which each known mistake gives its own answer."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from pipeline.arrays import Bytes, Ints, pack_codes
from pipeline.coach.check.mistakes import Mistake, Order, mistakes, order_of
from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.deal.boundaries import essentials
from pipeline.coach.deal.dealer import MAX_BID, DealShape, as_text, loaded_deals
from pipeline.coach.puzzles import MAX_LINES, PUZZLES, beyond_euler
from pipeline.hands.batch import Hands
from pipeline.hands.entry import Game
from pipeline.layouts import LEVEL_SHIFT
from pipeline.odds import Dice
from pipeline.rules import RuleSet, builtin

POOL = 20_000  # deals to choose from; without suits no category is very rare, and fewer do
TRIES = 20
MOST_EXTRA_DEALS = 40  # so that the seeds of a class give many different counts of wins
BIDS = range(10_000_000, 90_000_000)  # each fits in 32 bits, but the total does not
PUZZLE_BIDS = range(1, MAX_BID + 1)


def deal_tricky(
    shape: DealShape, count: int, seed: int, puzzle: str | None = None
) -> tuple[str, list[str]]:
    """Return the text of a tricky file, and the mistakes that it cannot tell apart.

    The file has `count` lines, if that is enough. With a puzzle, it has only what that allows.
    """
    dice = Dice(seed)
    pool = Pool(shape, dice, is_for_euler=puzzle == "euler54")
    for deal in range(pool.boundaries):
        pool.take(np.array([deal]))
    for level in np.setdiff1d(pool.levels, pool.levels[pool.picked_deals])[::-1]:
        pool.take(np.flatnonzero((pool.levels == level).any(axis=1)))
    if not shape.rules.shape.bids:
        extra = int(dice.below(MOST_EXTRA_DEALS, 1)[0])
        bids, alike = None, _showdowns(pool, count or len(pool.picked_deals) + extra, dice)
    elif puzzle:
        bids, alike = _with_bids(pool, count, dice, map(builtin, PUZZLES[puzzle]), PUZZLE_BIDS)
    else:
        bids, alike = _with_bids(pool, count, dice, [shape.rules], BIDS)
    order = dice.shuffled(len(pool.picked_deals))
    text = as_text(
        shape, pool.cards[pool.picked_deals][order], None if bids is None else bids[order]
    )
    return text, alike


class Pool:
    """A pool has deals that are rich in rare hands and close calls, and picks from them."""

    def __init__(self, shape: DealShape, dice: Dice, is_for_euler: bool) -> None:
        self.shape, self.rules = shape, shape.rules
        self.cards = loaded_deals(shape, dice, POOL if self.rules.suits else POOL // 4)
        self.boundaries = 0  # This many of the first deals are boundaries.
        if self.rules.shape.bids or shape.players == 2:
            first = essentials(self.rules).cards.reshape(-1, shape.cards)
            if shape.players == 2:
                first = _in_either_seat(shape, first, dice)
            if is_for_euler:
                first, self.cards = (d[~beyond_euler(self.rules, d)] for d in (first, self.cards))
            self.cards, self.boundaries = np.vstack([first, self.cards]), len(first)
        own = self.cards[:, shape.board :].reshape(-1, self.rules.shape.cards)
        self.hands = pack_codes(own)
        self.boards = np.repeat(pack_codes(self.cards[:, : shape.board]), shape.players)
        self.strengths = order_of(self.rules)(self.hands, self.boards)
        self.levels = (self.strengths >> LEVEL_SHIFT).reshape(len(self.cards), -1)
        by_set = pack_codes(np.sort(own, axis=1)) if self.rules.suits else self.hands
        # Hands with bids must differ even in strength, so that the answer does not hang on ties.
        identity = self.strengths if self.rules.shape.bids else by_set
        self._identity = identity.reshape(len(self.cards), -1)
        self._used: set[int] = set()
        self.picked_deals: list[int] = []

    def take(self, candidates: Ints) -> bool:
        """Choose the first of these deals that repeats no hand."""
        for deal in candidates.tolist():
            hands = set(self._identity[deal].tolist())
            if len(hands) == self.shape.players and not hands & self._used:
                self._used |= hands
                self.picked_deals.append(deal)
                return True
        return False


def _in_either_seat(shape: DealShape, deals: Bytes, dice: Dice) -> Bytes:
    """Swap the two hands of about half of the deals, because a boundary has its winner first."""
    return np.where(dice.below(2, len(deals), 1), deals, shape.swapped(deals))


def _with_bids(
    pool: Pool, count: int, dice: Dice, rule_sets: Iterable[RuleSet], allowed: range
) -> tuple[Ints, list[str]]:
    """Add a pair that each mistake misorders. Random bids then set the totals apart."""
    known = {rules: list(_shown_mistakes(pool, rules, dice)) for rules in rule_sets}
    # Small bids cannot overflow, and where both parts are asked, each has its own right answer.
    harmless = ("overflow-32", "other-part") if allowed is PUZZLE_BIDS else ()
    for deal in range(len(pool.cards)):
        if len(pool.picked_deals) < count:
            pool.take(np.array([deal]))

    for _ in range(TRIES):
        bids = allowed.start + dice.below(len(allowed), len(pool.picked_deals))
        cards = pool.hands[pool.picked_deals]
        scoreboard = Scoreboard([Hands(Game(tuple(known)), np.arange(len(bids)), cards, bid=bids)])
        answers = {("", scoreboard.right_sums(rules)["shared"].answer) for rules in known} | {
            (mistake.id, answer)
            for rules, shown in known.items()
            for mistake in shown
            if mistake.id not in harmless
            for answer, _, _ in scoreboard.wrong_answers(rules, mistake)
        }
        if not (alike := _mistakes_alike(answers)):
            break
        if len(bids) < MAX_LINES:
            pool.take(dice.shuffled(len(pool.cards)))
    del pool.picked_deals[len(bids) :]
    return bids, alike


def _shown_mistakes(pool: Pool, rules: RuleSet, dice: Dice) -> Iterator[Mistake]:
    """Pick two hands that each mistake misorders, and yield the mistakes that can be shown."""
    distinct = np.unique(order_of(rules)(pool.hands, None), return_index=True)[1]
    for mistake in mistakes(rules):
        is_shown = not mistake.orders  # Any hands will do for such a one.
        for order in mistake.orders:
            steps = np.flatnonzero(np.diff(order(pool.hands[distinct], None)) < 0)
            for at in steps[dice.shuffled(len(steps))[:1]]:
                is_shown = True
                pool.take(distinct[at : at + 1])
                pool.take(distinct[at + 1 : at + 2])
        if is_shown:
            yield mistake


def _mistakes_alike(answers: set[tuple[str, int]]) -> list[str]:
    """List the mistakes that share an answer with another, or with the right one (id "")."""
    times = Counter(answer for _, answer in answers)
    return sorted({name for name, answer in answers if name and times[answer] > 1})


def _showdowns(pool: Pool, count: int, dice: Dice) -> list[str]:
    """Keep adding the kind of deal that leaves the fewest answers alike."""
    if pool.shape.players == 1:
        while len(pool.picked_deals) < count and pool.take(dice.shuffled(len(pool.cards))):
            pass
        return []
    names, columns = zip(*_wins(pool), strict=True)
    wins, ids = np.stack(columns, axis=1), np.array(names)
    rivals = (ids[:, None] != ids) & (wins.T[:, None] != wins.T).any(axis=2)
    kinds, kind_of = np.unique(wins, axis=0, return_inverse=True)
    exhausted = np.zeros(len(kinds), bool)

    def clashes(totals: Ints) -> Ints:
        same: Ints = ((totals[..., None] == totals[..., None, :]) & rivals).sum(axis=(-1, -2))
        return same

    totals = wins[pool.picked_deals].sum(axis=0)
    while (clashes(totals) or len(pool.picked_deals) < count) and not exhausted.all():
        if len(pool.picked_deals) > count + pool.boundaries + 10 * len(ids):
            break
        cost = clashes(totals + kinds) * 1000 + dice.below(1000, len(kinds))
        kind = np.where(exhausted, cost.max() + 1, cost).argmin()
        if pool.take(np.flatnonzero(kind_of == kind)):
            totals = totals + kinds[kind]
        else:
            exhausted[kind] = True
    clashing = ((totals[:, None] == totals) & rivals).any(axis=1)
    return sorted(set(ids[clashing].tolist()) - {""})


def _wins(pool: Pool) -> Iterator[tuple[str, Ints]]:
    """Give what each deal adds to the right answer, and to each wrong one."""
    players = pool.shape.players
    line, seat = np.divmod(np.arange(len(pool.hands)), players)
    sizes = np.full(len(line), players)
    hands = Hands(
        Game((pool.rules,)), line, pool.hands, seat=seat + 1, players=sizes, board=pool.boards
    )
    scoreboard = Scoreboard([hands])

    def shares(order: Order) -> np.ndarray:
        return scoreboard.shares(pool.rules, order).reshape(-1, players)

    right = shares(order_of(pool.rules))
    yield "", (right[:, 0] == 1).astype(np.int64)
    yield "splits-counted-as-wins", (right[:, 0] > 0).astype(np.int64)
    for other in range(1, players):
        yield "other-player", (right[:, other] == 1).astype(np.int64)
    for mistake in mistakes(pool.rules):
        for order in mistake.orders:
            yield mistake.id, (shares(order)[:, 0] == 1).astype(np.int64)

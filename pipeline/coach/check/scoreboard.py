"""Play a file's hands under any ordering, with the store's own SQL in a database in memory."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.arrays import Ints
from pipeline.classify.batch import low_scores
from pipeline.coach.check.mistakes import Mistake, Order, Sums, order_of
from pipeline.defaults import TIE_MODES
from pipeline.errors import PipelineError, UsageError
from pipeline.hands.batch import Hands
from pipeline.hands.entry import Game
from pipeline.hands.flags import check_flags, require_flags_fit
from pipeline.options import Options
from pipeline.reading.showdowns import read_as_hands
from pipeline.rules import RuleSet
from pipeline.sources.faults import FileFault
from pipeline.sources.file import open_source
from pipeline.sources.findings import Findings, Reject
from pipeline.sources.piped import STDIN, saved
from pipeline.store import migration, sql
from pipeline.store.connection import in_memory


def read_whole(path: Path, options: Options) -> tuple[Game, list[Hands], list[str]]:
    """Return a file's game, hands and notices. Any bad line is an error."""
    check_flags(options)
    is_piped = str(path) == "-"
    if not is_piped and (not path.exists() or path.is_dir()):
        what = "this is a folder" if path.is_dir() else "no such file"
        raise UsageError(f"{path}: {what}; give the file that your program read")
    findings = Findings()
    try:
        with saved({}, is_piped) as piped, open_source(piped.get(STDIN, path)) as file:
            batches = list(read_as_hands(file, options, findings))
    except FileFault as fault:
        require_flags_fit(options, findings.flags)
        raise PipelineError(Reject(fault.line, None, str(fault)).located(str(path))) from None
    require_flags_fit(options, findings.flags)
    games = {hands.game.rule_sets: hands.game for hands in batches}
    game = next(iter(games.values()), None)
    if game and (unfit := set(options.rules) - set(game.rule_sets)):
        rules = unfit.pop()
        raise UsageError(
            f"--rules {rules.name} does not fit {path}: it takes {rules.shape}, "
            f"and the file has {game.shape}; name another, or leave it out"
        )
    if findings.rejected:
        raise findings.refusal(str(path))
    if not game:
        raise PipelineError(f"{path}: no hands; give a file that holds some")
    if len(games) > 1:
        raise PipelineError(f"{path}: it mixes games, so it has no one answer; use `pipeline run`")
    return (
        game,
        [hands for hands in batches if len(hands.line)],
        [f"{path}: {text}" for text in findings.notices],
    )


@cache
def _macros() -> sql.Connection:
    """Return the database that all scoreboards share, because it is slow to make."""
    db = in_memory()
    migration.create_macros(db)
    return db


class Scoreboard:
    """A scoreboard holds a file's hands, and gives their results under any order."""

    def __init__(self, batches: Sequence[Hands]) -> None:
        def column(name: str) -> Ints:
            return np.concatenate([getattr(hands, name) for hands in batches])

        self._db = sql.execute(_macros().cursor(), "store/settings")
        self._right: dict[RuleSet, dict[str | None, Sums]] = {}
        self.lines, self.cards = column("line"), column("cards")
        self.boards = None if batches[0].board is None else column("board")
        self.has_bids = batches[0].bid is not None
        if self.has_bids:
            self._hands = pa.table({"line": self.lines, "bid": column("bid")})
            self._distinct, self._which = np.unique(self.cards, return_inverse=True)
            return
        seats = column("seat")
        self._mucked = np.zeros(len(seats), bool) if batches[0].mucked is None else column("mucked")
        self._hands = pa.table({"line": self.lines, "seat": seats, "players": column("players")})
        labels = (
            hands.player.labels[hands.player.indexes[at]] if hands.player else None
            for hands in batches
            for at in range(len(hands.line))
        )
        ids: dict[str, int] = {}
        names = (
            label or f"Player {seat}" for label, seat in zip(labels, seats.tolist(), strict=True)
        )
        self.players = np.array([ids.setdefault(name, len(ids)) for name in names])
        self.first_player = next(iter(ids))

    def shares(self, rules: RuleSet, order: Order) -> NDArray[np.float64]:
        """Return each hand's share of its pot. In a split game, `order` is for the high half."""
        seen = np.flatnonzero((self.cards != 0) & ~self._mucked.astype(bool))
        cards, boards = self.cards[seen], None if self.boards is None else self.boards[seen]
        high, low = np.zeros((2, len(self.cards)), np.int64) - self._mucked
        high[seen], low[seen] = order(cards, boards), low_scores(rules, cards, boards)[0]
        strengths, lows = pa.array(high), pa.array(low)
        hands = self._hands.append_column("strength", strengths).append_column("low_strength", lows)
        return np.asarray(sql.table(self._db, "check/shares", hands=hands)["share"])

    def sums(self, rules: RuleSet, order: Order) -> dict[str | None, Sums]:
        """Return the sums for each way to rank identical hands. Showdowns have just one."""
        if not self.has_bids:
            shares = self.shares(rules, order)
            first, *others = np.bincount(self.players, shares == 1).astype(int).tolist()
            splits = np.count_nonzero((shares > 0) & (shares < 1) & (self.players == 0))
            return {None: Sums(first, splits=int(splits), others=others)}
        strengths = pa.array(order(self._distinct, None)[self._which])
        hands = self._hands.append_column("strength", strengths)
        totals = {
            ties: sql.rows(self._db, "check/total", hands=hands, ties=ties)[0] for ties in TIE_MODES
        }
        return {
            ties: Sums(int(row["winnings"]), row["bids"], row["hands"])
            for ties, row in totals.items()
        }

    def right_sums(self, rules: RuleSet) -> dict[str | None, Sums]:
        """Return the right sums, which are cached because every mistake in summing uses them."""
        if rules not in self._right:
            self._right[rules] = self.sums(rules, order_of(rules))
        return self._right[rules]

    def wrong_answers(
        self, rules: RuleSet, mistake: Mistake
    ) -> Iterator[tuple[int, str | None, Order | None]]:
        """Give each answer that a mistake can lead to, with its ties and its wrong order."""
        orders: Sequence[Order | None] = mistake.orders
        for order in orders or [None]:
            for ties, sums in (
                self.sums(rules, order) if order else self.right_sums(rules)
            ).items():
                yield from ((answer, ties, order) for answer in mistake.answers(sums))

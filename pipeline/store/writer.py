"""Gather the hands of many files into large inserts, which run while the next are read."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import count
from types import TracebackType
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.hands.batch import Hands, Names
from pipeline.histories import Facts
from pipeline.layouts import LINE_SHIFT, PLAYERS_SHIFT
from pipeline.reading.reader import Batch
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.histories import HistoryWriter
from pipeline.store.rule_sets import RuleSetIds
from pipeline.store.sql import ROW_GROUP, Connection
from pipeline.workers import Workers

INSERT_BYTES = 16 << 20
INSERT_HISTORIES = 10_000
LARGE_TABLES = ("bids", "seats", "extras")


class Target(NamedTuple):
    table: str
    rules_id: int | None = None  # to score with on the way in


class Writer:
    """While this is open, nothing else may use the connection."""

    def __init__(
        self, db: Connection, workers: Workers, rule_sets: RuleSetIds, first_file_id: int
    ) -> None:
        self.workers, self.rule_sets, self.first_file_id = workers, rule_sets, first_file_id
        self.written: dict[int, set[int]] = {}  # the rule sets of each file that has new rows
        self._db, self._file_ids = db, count(first_file_id)
        self._thread = ThreadPoolExecutor(1)
        self._running: Future[None] | None = None
        self._waiting: dict[Target, list[pa.RecordBatch]] = {}
        self._histories = HistoryWriter()
        self._bytes = 0
        self._player_ids: dict[str | None, int] = {}
        self._file_id: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        try:
            if kind is None:
                self._flush(everything=True)
                self._wait()
        finally:
            self.workers.stop()
            while self._running and not self._running.done():
                self._db.interrupt()
                wait([self._running], 0.05)
            self._thread.shutdown()

    def new_file_id(self) -> int:
        return next(self._file_ids)

    def add(self, file_id: int, batch: Batch) -> None:
        """Queue a batch of a file, and start an insert if enough are waiting."""
        self.written.setdefault(file_id, set())
        if isinstance(batch, Hands):
            self._add_hands(file_id, batch)
        elif isinstance(batch, Facts):
            self._add_facts(file_id, batch)
        else:
            ids = {game: self._rules_ids(file_id, each) for game, each in batch.games.items()}
            self._histories.add(file_id, batch, ids)
        if self._bytes >= INSERT_BYTES or self._histories.count >= INSERT_HISTORIES:
            self._flush(everything=False)

    def forget_omission(self, file_id: int, line: int) -> None:
        """Delete a stored history that was cut short, before it is added again."""
        self._wait()
        sql.execute(self._db, "load/forget_omission", file_id=file_id, line=line)
        sql.execute(self._db, "load/forget_text", file_id=file_id, line=line)

    def _rules_ids(self, file_id: int, rule_sets: Iterable[RuleSet]) -> list[int]:
        """Give the ids of these rule sets, and note that they score the file."""
        ids = [self.rule_sets.id_of(rules) for rules in rule_sets]
        self.written[file_id].update(ids)
        return ids

    def _add_hands(self, file_id: int, hands: Hands) -> None:
        size, line = len(hands.line), hands.line
        if not size:
            return
        rules_ids = self._rules_ids(file_id, hands.game.rule_sets)
        file, zeros = np.full(size, file_id, np.int32), np.zeros(size, np.int64)
        if hands.seat is None or hands.players is None:
            self._queue(Target("bids"), file_id=file, line=line, cards=hands.cards, bid=hands.bid)
        else:
            seats = {
                "file_id": file,
                "seat_key": line << LINE_SHIFT | hands.players << PLAYERS_SHIFT | hands.seat,
                "cards": hands.cards,
                "board": zeros if hands.board is None else hands.board,
            }
            ids = self._ids_of(hands.player, file_id) if hands.player else zeros
            named = seats | {"player_id": ids.astype(np.int32)}
            # A view places hands under the first rule set, unless that splits the pot.
            first = None if hands.game.rule_sets[0].low else rules_ids.pop(0)
            self._queue(Target("seats", first), **named)
            for rules_id in rules_ids:
                one_board = {"run": np.ones(size, np.int8), "mucked": np.zeros(size, bool)}
                self._queue(Target("results", rules_id), **seats, **one_board)
        if hands.extra is not None:
            seat = zeros if hands.seat is None else hands.seat
            extra = pa.array(hands.extra, pa.large_string())
            self._queue(Target("extras"), file_id=file, line=line, seat=seat, extra=extra)

    def _add_facts(self, file_id: int, facts: Facts) -> None:
        columns = dict(zip(facts.rows.column_names, facts.rows.columns, strict=True))
        if size := len(facts.rows):
            self._queue(Target(facts.table), file_id=np.full(size, file_id, np.int32), **columns)

    def _ids_of(self, names: Names, file_id: int) -> Ints:
        if file_id != self._file_id:
            self._file_id, self._player_ids = file_id, {None: 0}
        ids = self._player_ids
        if new := [name for name in dict.fromkeys(names.labels) if name not in ids]:
            numbers = [ids.setdefault(name, len(ids)) for name in new]
            # With its type given, a list is converted many times quicker.
            columns = {"player_id": np.array(numbers), "player": pa.array(new, pa.string())}
            self._queue(Target("players"), file_id=np.full(len(new), file_id), **columns)
        return np.array([ids[name] for name in names.labels], np.int64).take(names.indexes)

    def _queue(self, target: Target, **columns: object) -> None:
        batch = pa.RecordBatch.from_pydict(columns)
        self._waiting.setdefault(target, []).append(batch)
        self._bytes += batch.get_total_buffer_size()

    def _flush(self, everything: bool) -> None:
        waiting, self._waiting, self._bytes = self._waiting, {}, 0
        tables = {}
        for target, batches in waiting.items():
            table = pa.Table.from_batches(batches)
            rows = len(table)
            # The rest are never held back, which could cut in two a deal that is to be placed.
            if target.table in LARGE_TABLES and not everything:
                rows = rows // ROW_GROUP * ROW_GROUP or rows
            tables[target] = table.slice(0, rows)
            if rows < len(table):
                self._waiting[target] = table.slice(rows).to_batches()
        histories, self._histories = self._histories, HistoryWriter()
        self._wait()
        self._running = self._thread.submit(self._insert, tables, histories)

    def _wait(self) -> None:
        if self._running:
            self._running.result()

    def _insert(self, tables: dict[Target, pa.Table], histories: HistoryWriter) -> None:
        if histories.count:
            histories.store(self._db, self.workers)
        for (name, rules_id), rows in tables.items():
            groups = pa.Table.from_batches(rows.combine_chunks().to_batches(ROW_GROUP))
            if rules_id:  # Hands in deals are classified on their way in.
                sql.execute(self._db, f"rank/{name}", id=rules_id, new_hands=groups)
            else:
                sql.insert(self._db, name, groups)

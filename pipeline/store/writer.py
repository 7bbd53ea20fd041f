"""Gather the hands of many files into large inserts, which run while the next are read."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from types import TracebackType
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.hands.batch import Hands, Names
from pipeline.histories import Facts, Histories
from pipeline.layouts import LINE_SHIFT, PLAYERS_SHIFT
from pipeline.store import sql
from pipeline.store.histories import HistoryWriter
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

    def __init__(self, db: Connection, workers: Workers) -> None:
        self._db, self._workers = db, workers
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
            self._workers.stop()
            while self._running and not self._running.done():
                self._db.interrupt()
                wait([self._running], 0.05)
            self._thread.shutdown()

    def add(self, file_id: int, hands: Hands, rules_ids: Iterable[int]) -> None:
        count, line = len(hands.line), hands.line
        file, zeros = np.full(count, file_id, np.int32), np.zeros(count, np.int64)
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
            others = list(rules_ids)
            is_plain = not hands.game.rule_sets[0].low  # so that the view can place it
            self._queue(Target("seats", others.pop(0) if is_plain else None), **named)
            for rules_id in others:
                one_board = {"run": np.ones(count, np.int8), "mucked": np.zeros(count, bool)}
                self._queue(Target("results", rules_id), **seats, **one_board)
        if hands.extra is not None:
            seat = zeros if hands.seat is None else hands.seat
            extra = pa.array(hands.extra, pa.large_string())
            self._queue(Target("extras"), file_id=file, line=line, seat=seat, extra=extra)
        if self._bytes >= INSERT_BYTES:
            self._flush(everything=False)

    def add_histories(
        self, file_id: int, batch: Histories, rules_ids: Mapping[str, Sequence[int]]
    ) -> None:
        self._histories.add(file_id, batch, rules_ids)
        if self._histories.count >= INSERT_HISTORIES:
            self._flush(everything=False)

    def add_facts(self, file_id: int, facts: Facts) -> None:
        columns = dict(zip(facts.rows.column_names, facts.rows.columns, strict=True))
        if count := len(facts.rows):
            self._queue(Target(facts.table), file_id=np.full(count, file_id, np.int32), **columns)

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
            histories.store(self._db, self._workers)
        for (name, rules_id), rows in tables.items():
            groups = pa.Table.from_batches(rows.combine_chunks().to_batches(ROW_GROUP))
            if rules_id:  # Hands in deals are classified on their way in.
                sql.execute(self._db, f"rank/{name}", id=rules_id, new_hands=groups)
            else:
                sql.execute(self._db, f"load/insert_{name}", **{f"new_{name}": groups})

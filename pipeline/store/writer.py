"""Gather the hands of many files into large inserts, which run while the next are read."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from types import TracebackType
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from pipeline.cards import Ints
from pipeline.read.game import Hands, Names
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.sql import Connection

ROW_GROUP = 122_880  # DuckDB writes whole groups of this many rows straight to disk
INSERT_BYTES = 16 << 20


class Target(NamedTuple):
    table: str
    rules: RuleSet | None = None  # to score with on the way in


class Writer:
    """While this is open, nothing else may use the connection."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(1)
        self._running: Future[None] | None = None
        self._waiting: dict[Target, list[pa.RecordBatch]] = {}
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
            while self._running and not self._running.done():
                self._db.interrupt()
                wait([self._running], 0.05)
            self._thread.shutdown()

    def add(self, file_id: int, games: dict[int, RuleSet], hands: Hands) -> None:
        """`games` has the file's rule sets by game_id."""
        rows, line, cards = len(hands.line), hands.line, hands.cards
        file, zeros = np.full(rows, file_id, np.int32), np.zeros(rows, np.int64)
        if hands.seat is None or hands.players is None:
            self._queue(Target("bids"), file_id=file, line=line, cards=cards, bid=hands.bid)
        else:
            seating = hands.seat | hands.players << 8
            if hands.player:
                seating |= self._ids_of(hands.player, file_id) << 16
            board = zeros if hands.board is None else hands.board
            for game_id, rules in games.items():
                game = np.full(rows, game_id, np.int32)
                columns = {"line": line, "seating": seating, "cards": cards, "board": board}
                self._queue(Target("seats", rules), game_id=game, **columns)
        if hands.extra is not None:
            seat = zeros if hands.seat is None else hands.seat
            self._queue(Target("extras"), file_id=file, line=line, seat=seat, extra=hands.extra)
        if self._bytes >= INSERT_BYTES:
            self._flush(everything=False)

    def _ids_of(self, names: Names, file_id: int) -> Ints:
        if file_id != self._file_id:
            self._file_id, self._player_ids = file_id, {None: 0}
        ids = self._player_ids
        if new := [name for name in names.labels if name not in ids]:
            numbers = [ids.setdefault(name, len(ids)) for name in new]
            self._queue(
                Target("players"), file_id=[file_id] * len(new), player_id=numbers, player=new
            )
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
            rows = len(table) if everything else len(table) // ROW_GROUP * ROW_GROUP or len(table)
            tables[target] = table.slice(0, rows)
            if rows < len(table):
                self._waiting[target] = table.slice(rows).to_batches()
        self._wait()
        self._running = self._thread.submit(self._insert, tables)

    def _wait(self) -> None:
        if self._running:
            self._running.result()

    def _insert(self, tables: dict[Target, pa.Table]) -> None:
        for (name, rules), table in tables.items():
            # A batch for each row group lets DuckDB's threads share the work.
            groups = table.combine_chunks().to_batches(ROW_GROUP)
            rows = pa.Table.from_batches(list(map(_in_lists, groups)) if rules else groups)
            offered = sql.offer(self._db, rows)
            if rules:
                sql.score(self._db, f"load/insert_{name}", rules)
            else:
                sql.execute(self._db, f"load/insert_{name}")
            offered.withdraw()


def _in_lists(batch: pa.RecordBatch) -> pa.RecordBatch:
    """As the UDF takes them."""
    offsets = np.append(np.arange(0, len(batch), 2048), len(batch)).astype(np.int32)
    lists = [pa.ListArray.from_arrays(offsets, column) for column in batch.columns]
    return pa.RecordBatch.from_arrays(lists, batch.schema.names)

"""Gather the hands of many files into large inserts, which run while the next are read."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from types import TracebackType
from typing import Self

import numpy as np
import pyarrow as pa

from pipeline.read.game import Hands
from pipeline.store import sql
from pipeline.store.sql import Connection

ROW_GROUP = 122_880  # DuckDB writes whole groups of this many rows straight to disk
INSERT_ROWS = 4 * ROW_GROUP
INSERT_BYTES = 64 << 20

TEXT, NUMBER = pa.large_string(), pa.int64()
_COMMON = {"file_id": NUMBER, "line": NUMBER, "cards": NUMBER, "extra": TEXT}
BIDS = pa.schema(_COMMON | {"bid": NUMBER})
SEATS = pa.schema(_COMMON | {"seat": NUMBER, "players": NUMBER, "board": NUMBER, "player": TEXT})


def as_batch(file_id: int, hands: Hands) -> pa.RecordBatch:
    schema, rows = (SEATS if hands.bid is None else BIDS), len(hands.line)
    columns = hands._asdict() | {"file_id": np.full(rows, file_id)}
    arrays = [
        pa.nulls(rows, field.type) if columns[field.name] is None else columns[field.name]
        for field in schema
    ]
    return pa.RecordBatch.from_arrays(arrays, schema=schema)


class Writer:
    """While this is open, nothing else may use the connection."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(1)
        self._running: Future[None] | None = None
        # By the rule sets to score with. Hands with bids are scored later, and share the key ().
        self._waiting: dict[tuple[int, ...], list[pa.RecordBatch]] = {}
        self._rows = self._bytes = 0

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

    def add(self, file_id: int, rules_ids: Sequence[int], hands: Hands) -> None:
        batch = as_batch(file_id, hands)
        self._waiting.setdefault(tuple(rules_ids) if hands.bid is None else (), []).append(batch)
        self._rows += len(batch)
        self._bytes += batch.get_total_buffer_size()
        if self._rows >= INSERT_ROWS or self._bytes >= INSERT_BYTES:
            self._flush(everything=False)

    def _flush(self, everything: bool) -> None:
        waiting, self._waiting = self._waiting, {}
        self._rows = self._bytes = 0
        for rules_ids, batches in waiting.items():
            table = pa.Table.from_batches(batches)
            rows = len(table) if everything else len(table) // ROW_GROUP * ROW_GROUP or len(table)
            if rows < len(table):
                self._waiting[rules_ids] = table.slice(rows).to_batches()
                self._rows += len(table) - rows
            self._wait()
            self._running = self._thread.submit(self._insert, table.slice(0, rows), rules_ids)

    def _wait(self) -> None:
        if self._running:
            self._running.result()

    def _insert(self, table: pa.Table, rules_ids: tuple[int, ...]) -> None:
        sql.offer(self._db, table.combine_chunks())
        if not rules_ids:
            sql.execute(self._db, "load/insert_bids")
        for rules_id in rules_ids:
            sql.execute(self._db, "load/insert_seats", rules_id=rules_id)

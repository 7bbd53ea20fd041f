"""Judge and store a batch of hand histories, by the statements in `sql/histories/`."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pyarrow as pa

from pipeline.histories import Histories, as_tables
from pipeline.odds import AllIn, expected_winnings
from pipeline.store import scoring, sql
from pipeline.store.sql import Connection
from pipeline.workers import Workers

ALL_INS_A_TASK = 50
EXPECTED = pa.schema(
    {"file_id": pa.int32(), "line": pa.int64(), "seat": pa.int64(), "pots": pa.float64()}
)


class HistoryWriter:
    """Batches wait here until there are enough to be worth a round of statements."""

    def __init__(self) -> None:
        self.batches: list[tuple[int, Histories]] = []
        self.rules_ids: dict[str, Sequence[int]] = {}  # to score with, by the game that was dealt
        self.count = 0

    def add(self, file_id: int, batch: Histories, rules_ids: Mapping[str, Sequence[int]]) -> None:
        self.batches.append((file_id, batch))
        self.rules_ids |= rules_ids
        self.count += len(batch.histories) + len(batch.omissions)

    def store(self, db: Connection, workers: Workers) -> None:
        new = {f"new_{name}": rows for name, rows in as_tables(self.batches).items()}
        with sql.given(db, **new), ThreadPoolExecutor(1) as meanwhile:
            sql.execute(db, "histories/contenders")
            expected = meanwhile.submit(_expected, sql.table(db, "histories/all_ins"), workers)
            for rules, rules_ids in self.rules_ids.items():
                hands = sql.table(db, "histories/showdown_hands", rules=rules)
                scoring.classify_as_played(db, rules, hands)
                for rules_id in rules_ids:
                    sql.execute(db, "rank/results", id=rules_id, new_hands=hands)
            for step in ("store_showdowns", "winners", "store_histories"):
                sql.execute(db, f"histories/{step}")
            sql.execute(db, "histories/store_details", expected=expected.result())


def _expected(all_ins: pa.Table, workers: Workers) -> pa.Table:
    """Return what each player in an all-in may expect: each pot times their equity in it."""
    rows = all_ins.to_pylist()
    spots = [AllIn(*(row[name] for name in AllIn._fields)) for row in rows]
    tasks = (spots[at : at + ALL_INS_A_TASK] for at in range(0, len(spots), ALL_INS_A_TASK))
    results = chain.from_iterable(workers.map(expected_winnings, tasks))
    expected = [
        {"file_id": row["file_id"], "line": row["line"], "seat": seat, "pots": pots}
        for row, due in zip(rows, results, strict=True)
        for seat, pots in zip(row["seats"], due, strict=True)
    ]
    return pa.Table.from_pylist(expected, EXPECTED)

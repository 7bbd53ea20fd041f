"""Judge and store a batch of hand histories, by the statements in `sql/histories/`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from pipeline.odds import Deal, pot_equities
from pipeline.read import Histories, as_tables
from pipeline.rules import BUILTINS, builtin
from pipeline.store import scoring, sql
from pipeline.store.sql import Connection

EXPECTED = pa.schema(
    {"file_id": pa.int32(), "line": pa.int64(), "seat": pa.int64(), "pots": pa.float64()}
)


class HistoryWriter:
    """Batches wait here until there are enough to be worth a round of statements."""

    def __init__(self, first_player_id: int) -> None:
        self.first_player_id = first_player_id
        self.batches: list[tuple[int, Histories]] = []
        self.rules_ids: dict[str, Sequence[int]] = {}  # to score with, by the game that was dealt
        self.count = self.players = 0

    def add(self, file_id: int, batch: Histories, rules_ids: Mapping[str, Sequence[int]]) -> None:
        self.batches.append((file_id, batch))
        self.rules_ids |= rules_ids
        self.count += batch.count + len(batch.omissions)
        self.players += len(batch.texts["players"])

    def store(self, db: Connection) -> None:
        new = {f"new_{name}": rows for name, rows in as_tables(self.batches).items()}
        players = new["new_players"]
        ids = np.asarray(players["player"].combine_chunks().dictionary_encode().indices, np.int64)
        new["new_players"] = players.append_column(
            "player_id", pa.array(self.first_player_id + ids)
        )
        with sql.given(db, **new):
            sql.execute(db, "histories/contenders")
            for game, rules_ids in self.rules_ids.items():
                hands = sql.table(db, "histories/showdown_hands", id=BUILTINS.index(game))
                scoring.score(db, "histories/strengths", scoring.built_in_id(game), hands)
                for rules_id in rules_ids:
                    scoring.score(db, "score/results", rules_id, hands)
            for step in ("store_showdowns", "side_pots", "winners", "store_histories"):
                sql.execute(db, f"histories/{step}")
            expected = _expected(sql.table(db, "histories/all_ins"))
            sql.execute(db, "histories/store_details", expected=expected)


def _expected(all_ins: pa.Table) -> pa.Table:
    """For each player who was all in, the sum of each pot times their equity in it."""
    rows = []
    for row in all_ins.to_pylist():
        hands = tuple(map(_codes, row["cards"]))
        deal = Deal(builtin(BUILTINS[row["game"]]), hands, _codes(row["all_in_board"]))
        pots = [
            [at for at, cap in enumerate(row["caps"]) if cap >= least] for least in row["pot_caps"]
        ]
        due = [0.0] * len(hands)
        for pot, amount, shares in zip(
            pots, row["pot_amounts"], pot_equities(deal, pots), strict=True
        ):
            for at, share in zip(pot, shares, strict=True):
                due[at] += amount * share
        rows += [
            {"file_id": row["file_id"], "line": row["line"], "seat": seat, "pots": pots_due}
            for seat, pots_due in zip(row["seats"], due, strict=True)
        ]
    return pa.Table.from_pylist(rows, EXPECTED)


def _codes(hand: int) -> bytes:
    return hand.to_bytes(8, "little").rstrip(b"\0")

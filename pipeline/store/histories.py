"""Judge and store a batch of hand histories, by the statements in `sql/histories/`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from pipeline.read import Histories, as_tables
from pipeline.rules import BUILTINS
from pipeline.store import scoring, sql
from pipeline.store.sql import Connection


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
            for step in (
                "store_showdowns",
                "side_pots",
                "winners",
                "store_histories",
                "store_details",
            ):
                sql.execute(db, f"histories/{step}")

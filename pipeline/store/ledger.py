"""What the database knows of files and rule sets, and what a run changes in that."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any

import pyarrow as pa

from pipeline.errors import PipelineError
from pipeline.read.faults import Reject
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import counted, some_of

LARGE_FILE = 100_000  # hands, above which a file is worth a statement of its own


@dataclass
class StoredFile:
    """A row of `_pipeline.files`."""

    file_id: int
    source: str
    status: str = "rejected"
    hands: int = 0
    rejected: int = 0
    skipped: int = 0
    sha256: str | None = None
    size: int | None = None
    loaded_at: datetime | None = None
    recipe: str | None = None
    notices: list[str] = field(default_factory=list)


def stored_rule_sets(db: Connection) -> dict[int, RuleSet]:
    return {
        row["rules_id"]: RuleSet.from_keys(json.loads(row["definition"]))
        for row in sql.rows(db, "store/rule_sets")
    }


class Ledger:
    """Changes are collected here and written together, so a thousand files cost no more SQL."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.files = {row["source"]: StoredFile(**row) for row in sql.rows(db, "store/files")}
        self.rule_sets = stored_rule_sets(db)
        self._stored_rules = set(self.rule_sets)
        self._rules_ids = {rules.definition: id_ for id_, rules in self.rule_sets.items()}
        self._first_new = 1 + max((file.file_id for file in self.files.values()), default=0)
        self._ids = count(self._first_new)
        self._first_new_game = 1 + sql.rows(db, "store/last_game")[0]["game_id"]
        self._game_ids = count(self._first_new_game)
        self._hands_gone: list[int] = []
        self._files_gone: list[int] = []
        self._moved: list[dict[str, Any]] = []
        self._written: list[StoredFile] = []
        self._rejects: list[dict[str, Any]] = []
        self._games: list[dict[str, Any]] = []

    def new_file_id(self) -> int:
        return next(self._ids)

    def _rules_id(self, rules: RuleSet) -> int:
        if rules.definition not in self._rules_ids:
            id_ = self._rules_ids[rules.definition] = 1 + max(self.rule_sets, default=0)
            self.rule_sets[id_] = rules
        return self._rules_ids[rules.definition]

    def discard_hands(self, file_id: int) -> None:
        self._hands_gone.append(file_id)

    def remove(self, source: str) -> None:
        file_id = self.files.pop(source).file_id
        self._files_gone.append(file_id)
        self.discard_hands(file_id)

    def move(self, old: str, new: str) -> None:
        """What was stored under the new name gives way."""
        if new in self.files:
            self.remove(new)
        self.files[new] = self.files.pop(old)
        self.files[new].source = new
        self._moved.append({"file_id": self.files[new].file_id, "source": new})

    def record(self, file: StoredFile, rejects: Iterable[Reject]) -> None:
        """The file's earlier hands go, unless it keeps their `file_id`."""
        if earlier := self.files.get(file.source):
            self._files_gone.append(earlier.file_id)
            if earlier.file_id != file.file_id and earlier.hands:
                self.discard_hands(earlier.file_id)
        self.files[file.source] = file
        self._written.append(file)
        self._rejects += [reject._asdict() | {"file_id": file.file_id} for reject in rejects]

    def add_games(
        self, file_id: int, rule_sets: Iterable[RuleSet], ties: str | None
    ) -> dict[int, RuleSet]:
        """By game_id. They last unless the file's hands are discarded."""
        games = {next(self._game_ids): rules for rules in rule_sets}
        self._games += [
            {"game_id": id_, "file_id": file_id, "rules_id": self._rules_id(rules), "ties": ties}
            for id_, rules in games.items()
        ]
        return games

    def write(self) -> None:
        for id_ in sorted(set(self.rule_sets) - self._stored_rules):
            rules = self.rule_sets[id_]
            names = [category.name for category in rules.categories]
            row = {"rules": rules.name, "definition": rules.definition, "categories": names}
            sql.execute(self._db, "load/insert_rule_set", rules_id=id_, **row)
        for name, rows in [
            ("move_files", self._moved),
            ("insert_games", self._games),
            ("forget_hands", [{"file_id": id_} for id_ in self._hands_gone]),
            ("forget_files", [{"file_id": id_} for id_ in self._files_gone]),
            ("insert_files", [vars(file) for file in self._written]),
            ("insert_rejects", self._rejects),
        ]:
            if rows:
                sql.offer(self._db, pa.Table.from_pylist(rows))
                sql.execute(self._db, f"load/{name}")
        if self._hands_gone:
            sql.execute(self._db, "load/forget_rule_sets")
        if len({rules.name for rules in self.rule_sets.values()}) < len(self.rule_sets):
            self._refuse_outdated()

    def _refuse_outdated(self) -> None:
        if outdated := sql.rows(self._db, "load/outdated"):
            name = outdated[0]["rules"]
            sources = [row["source"] for row in outdated if row["rules"] == name]
            raise PipelineError(
                f"the rule set {name} has changed, but {counted(len(sources), 'stored file')} "
                f"would keep the old one: {some_of(sources, 5)}. Nothing was loaded. "
                "Reload every such file in this run (with its bad lines corrected, or with "
                "--prune if it has gone), or give the new rules another name"
            )

    def score(self) -> None:
        """Classify, rank and sum the new hands. Those of deals were classified as they came."""
        db, first_new = self._db, self._first_new
        hands = {file.file_id: file.hands for file in self._written}
        games = [game for game in self._games if hands.get(game["file_id"])]
        with_bids = [game for game in games if game["ties"]]
        if len(with_bids) < len(games):
            sql.execute(db, "load/insert_standings", first_new=self._first_new_game)
        if not with_bids:
            return
        sql.execute(db, "load/distinct_hands", first_new=first_new)
        used = {game["rules_id"]: self.rule_sets[game["rules_id"]] for game in with_bids}
        for rules_id, rules in used.items():
            sql.score(db, "load/insert_strengths", rules, rules_id=rules_id)
        others = [id_ for id_, rules in used.items() if rules.suits or rules.tiebreak != "as-dealt"]
        sql.execute(db, "load/count_ties", first_new=first_new, others=others)
        large = [game for game in with_bids if hands[game["file_id"]] > LARGE_FILE]
        for game in large:
            sql.execute(db, "load/total", **game)
        if len(large) < len(with_bids):
            sql.execute(db, "load/total_the_rest")

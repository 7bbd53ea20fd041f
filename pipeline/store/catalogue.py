"""What the database knows of files and rule sets, and what a run changes in that."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

from pipeline.errors import PipelineError
from pipeline.histories import Histories
from pipeline.rules import RuleSet, builtin, is_built_in
from pipeline.sources.findings import Reject
from pipeline.store import derived, sql
from pipeline.store.plan import Settings, StoredFile
from pipeline.store.sql import Connection
from pipeline.words import counted, some_of

Row = dict[str, Any]


def as_rule_set(row: Row, name: str | None = None) -> RuleSet:
    """From a row of `store/rule_sets.sql`."""
    try:
        return _rule_set(row["definition"], name)
    except TypeError:
        raise PipelineError(
            f"the stored rule set {row['rules']} has a key that this release does not know; "
            "upgrade pipeline"
        ) from None


@lru_cache(maxsize=64)
def _rule_set(definition: str, name: str | None) -> RuleSet:
    """Scorers and odds are cached by identity, so equal rule sets are made one object."""
    rules = RuleSet.from_keys(json.loads(definition))
    rules = replace(rules, name=name or rules.name)
    return builtin(rules.name) if is_built_in(rules) else rules


def stored_rule_sets(db: Connection) -> dict[int, RuleSet]:
    """Each under the name that its results are filed under."""
    rows = sql.rows(db, "store/rule_sets")
    return {row["rules_id"]: as_rule_set(row, row["rules"]) for row in rows}


class Catalogue:
    """Changes are collected here and written together, so a thousand files cost no more SQL."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.files = {row["source"]: StoredFile(**row) for row in sql.rows(db, "store/files")}
        stored = sql.rows(db, "store/rule_sets")
        self.rule_sets: dict[int, RuleSet] = {row["rules_id"]: as_rule_set(row) for row in stored}
        self._users_own = {r["rules"]: r["rules_id"] for r in stored if not r["is_built_in"]}
        self.first_new = 1 + max((file.file_id for file in self.files.values()), default=0)
        self.grown: dict[int, int] = {}  # the first new line, by the id of a stored file
        self._stored = list(self.files.values())
        self._stored_history_files = self._history_files()
        self._stored_rules = set(self.rule_sets)
        self._rules_ids = {rules.definition: id_ for id_, rules in self.rule_sets.items()}
        self._file_ids = count(self.first_new)
        self._hands_gone: set[int] = set()
        self._files_gone: set[int] = set()
        self._moves: dict[int, Row] = {}
        self._recorded: dict[str, StoredFile] = {}
        self._renumbered: list[Row] = []
        self._rejects: list[Row] = []
        self._scorings: dict[tuple[int, int], str | None] = {}  # the ties, by file and rule set

    def _history_files(self) -> set[tuple[int, str]]:
        return {(file.file_id, source) for source, file in self.files.items() if file.histories}

    @property
    def histories_have_changed(self) -> bool:
        return bool(self.grown) or self._history_files() != self._stored_history_files

    def leaving(self) -> list[StoredFile]:
        """The stored files whose hands are to go, unless the same content has been read again."""
        renamed = (
            file._replace(source=self._moves.get(file.file_id, {}).get("source", file.source))
            for file in self._stored
            if file.file_id in self._hands_gone
        )
        return [
            file
            for file in renamed
            if file.source not in self.files or self.files[file.source].sha256 != file.sha256
        ]

    def new_file_id(self) -> int:
        return next(self._file_ids)

    def meant_by(self, rules: RuleSet) -> RuleSet:
        """Where a user's stored rule set bears a built-in's name, the name means theirs."""
        is_theirs = rules.name in self._users_own and is_built_in(rules)
        return self.rule_sets[self._users_own[rules.name]] if is_theirs else rules

    def rules_id(self, rules: RuleSet) -> int:
        if rules.definition not in self._rules_ids:
            id_ = self._rules_ids[rules.definition] = 1 + max(self.rule_sets, default=0)
            self.rule_sets[id_] = rules
        return self._rules_ids[rules.definition]

    def add_scoring(self, file_id: int, rules: RuleSet, ties: str | None = None) -> int:
        """Gives the rules_id. The scoring lasts unless the file's hands are discarded."""
        rules_id = self.rules_id(rules)
        self._scorings[file_id, rules_id] = ties if rules.shape.bids else None
        return rules_id

    def add_games(self, file_id: int, batch: Histories) -> dict[str, list[int]]:
        """As `add_scoring`, for each game that the batch has a showdown of."""
        if file_id < self.first_new:
            self.grown.setdefault(file_id, batch.first_line)
        return {
            dealt: [self.add_scoring(file_id, rules) for rules in rule_sets]
            for dealt, rule_sets in batch.games.items()
        }

    def scored_with(self, file: StoredFile) -> list[RuleSet]:
        digests = Settings.stored(file).rules.values()
        return [rules for rules in self.rule_sets.values() if rules.digest in digests]

    def new_rules_ids(self, *, bids: bool) -> list[int]:
        """Of the rule sets that score hands of this run."""
        ids = {rules_id for file_id, rules_id in self._scorings if file_id not in self._hands_gone}
        return sorted(id_ for id_ in ids if self.rule_sets[id_].shape.bids == bids)

    def discard_hands(self, file_id: int) -> None:
        self._hands_gone.add(file_id)

    def restore(self, file: StoredFile) -> None:
        """Rows that were to go stay, as this file's."""
        self._hands_gone.remove(file.file_id)
        self.record(file, ())

    def give_up_hands(self, stale: StoredFile) -> None:
        """Of a stale file that this run has recorded. It becomes a rejected one."""
        self.discard_hands(stale.file_id)
        now = StoredFile(
            stale.file_id, stale.source, rejected=stale.rejected, size=stale.stale_size
        )
        self.record(now._replace(sha256=stale.stale_sha256, loaded_at=stale.loaded_at), ())

    def remove(self, source: str) -> None:
        file_id = self.files.pop(source).file_id
        self._files_gone.add(file_id)
        self.discard_hands(file_id)

    def move(self, old: str, new: str, database_path: str) -> None:
        """What was stored under the new name gives way."""
        if new in self.files and new != old:
            self.remove(new)
        self.files[new] = self.files.pop(old)._replace(source=new, database_path=database_path)
        self._moves[self.files[new].file_id] = self.files[new]._asdict()

    def record(self, file: StoredFile, rejects: Iterable[Reject]) -> None:
        """The file's earlier hands go, unless it keeps their `file_id`."""
        if earlier := self.files.get(file.source):
            self._files_gone.add(earlier.file_id)
            if earlier.file_id != file.file_id:
                self.discard_hands(earlier.file_id)
        self.files[file.source] = file
        self._recorded[file.source] = file
        self._rejects += [reject._asdict() | {"file_id": file.file_id} for reject in rejects]

    def renumber(self, file: StoredFile) -> None:
        """Its histories have been read again from their texts, under its new `file_id`."""
        self._renumbered.append({"old_id": self.files[file.source].file_id, "new_id": file.file_id})
        self.record(file, ())

    def write(self) -> None:
        rule_sets = [
            {
                "rules_id": id_,
                "rules": rules.name,
                "definition": rules.definition,
                "categories": [category.name for category in rules.levels],
                "is_built_in": is_built_in(rules),
            }
            for id_, rules in self.rule_sets.items()
            if id_ not in self._stored_rules
        ]
        scorings = [
            {"file_id": file_id, "rules_id": rules_id, "ties": ties}
            for (file_id, rules_id), ties in self._scorings.items()
        ]
        self._execute("insert_rule_sets", new_rule_sets=rule_sets)
        self._execute("insert_scorings", new_scorings=scorings)
        self._execute("move_files", moves=list(self._moves.values()))
        self._execute("carry_over", renumbered=self._renumbered)
        gone = [{"file_id": id_} for id_ in self._hands_gone]
        self._execute("forget_hands", gone=gone)
        self._execute("forget_files", gone=[{"file_id": id_} for id_ in self._files_gone])
        self._execute(
            "insert_files", new_files=[file._asdict() for file in self._recorded.values()]
        )
        self._execute("insert_rejects", new_rejects=self._rejects)
        if self._hands_gone:
            derived.forget(self._db, sql.as_table(gone))
            sql.execute(self._db, "load/forget_rule_sets")
        if len({rules.name for rules in self.rule_sets.values()}) < len(self.rule_sets):
            sql.execute(self._db, "load/name_built_ins")
            self._refuse_outdated()

    def _execute(self, statement: str, **inputs: list[Row]) -> None:
        if all(inputs.values()):
            tables = {name: sql.as_table(rows) for name, rows in inputs.items()}
            sql.execute(self._db, f"load/{statement}", **tables)

    def _refuse_outdated(self) -> None:
        if outdated := sql.rows(self._db, "load/outdated"):
            name = outdated[0]["rules"]
            sources = [row["source"] for row in outdated if row["rules"] == name]
            raise PipelineError(
                f"the rule set {name} has changed, but {counted(len(sources), 'stored file')} "
                f"would keep the old one: {some_of(sources, 5)}. Nothing was loaded. Reload every "
                "such file in this run (with its bad lines corrected, or with --prune if it has "
                "gone), or give the new rules another name"
            )

"""The rule sets that a database holds."""

import json
from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from typing import Any

from pipeline.advice import forget_command
from pipeline.errors import PipelineError
from pipeline.rules import RuleSet, builtin, is_built_in
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import counted, some_of

Row = dict[str, Any]


def as_rule_set(row: Row) -> RuleSet:
    """Make a rule set from a row of `_pipeline.rule_sets`."""
    try:
        return _rule_set(row["definition"])
    except TypeError:
        raise PipelineError(
            f"the stored rule set {row['rules']} has a key that this release does not know; "
            "upgrade pipeline"
        ) from None


@lru_cache(maxsize=64)
def _rule_set(definition: str) -> RuleSet:
    """Scorers and odds are cached by identity, so equal rule sets are made one object."""
    rules = RuleSet.from_keys(json.loads(definition))
    return builtin(rules.name) if is_built_in(rules) else rules


def stored_rule_sets(db: Connection) -> dict[int, RuleSet]:
    return {row["rules_id"]: as_rule_set(row) for row in sql.rows(db, "store/rule_sets")}


class RuleSetIds:
    """The stored rule sets by id, and those that a run adds to them."""

    def __init__(self, db: Connection) -> None:
        self.by_id = stored_rule_sets(db)
        self._stored = set(self.by_id)
        self._ids = {rules.definition: rules_id for rules_id, rules in self.by_id.items()}

    def id_of(self, rules: RuleSet) -> int:
        """Give a rule set's id, which is new if no stored one has its definition."""
        if rules.definition not in self._ids:
            rules_id = self._ids[rules.definition] = 1 + max(self.by_id, default=0)
            self.by_id[rules_id] = rules
        return self._ids[rules.definition]

    def with_digests(self, digests: Container[str]) -> list[RuleSet]:
        return [rules for rules in self.by_id.values() if rules.digest in digests]

    def store_new(self, db: Connection) -> None:
        rows = [
            {
                "rules_id": rules_id,
                "rules": rules.name,
                "definition": rules.definition,
                "categories": [category.name for category in rules.levels],
                "is_built_in": is_built_in(rules),
            }
            for rules_id, rules in self.by_id.items()
            if rules_id not in self._stored
        ]
        sql.insert(db, "rule_sets", rows)

    def require_one_meaning(self, db: Connection, database: Path) -> None:
        """Refuse a run that would leave two stored rule sets with one name."""
        names = [rules.name for rules in self.by_id.values()]
        if len(set(names)) < len(names) and (outdated := sql.rows(db, "load/outdated")):
            name = outdated[0]["rules"]
            sources = [row["source"] for row in outdated if row["rules"] == name]
            raise PipelineError(
                f"the rule set {name} has changed, but {counted(len(sources), 'stored file')} "
                f"would keep the old one: {some_of(sources, 5)}. Nothing was loaded. Give the "
                "new rules another name, or load every such file in this run, with its bad lines "
                "corrected. To remove such a file and its hands for good, run: "
                + forget_command(sources[:5], database)
            )

"""Notice a query that runs, but probably does not ask what was meant."""

import json
from collections.abc import Iterator
from typing import Any

from pipeline.errors import did_you_mean
from pipeline.query import values
from pipeline.store import sql
from pipeline.store.contents import Contents
from pipeline.store.sql import Connection
from pipeline.words import listed, quoted, some_of

Node = dict[str, Any]  # of DuckDB's parse tree

COMPARISONS = ("COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN", "COMPARE_NOT_IN")
STORED = {
    "source": "source",
    "rules": "rules",
    "category": "category",
    "joker_category": "category",
}
SUMS = ("sum", "count", "count_star", "count_if", "avg", "mean")
ONCE_FOR_EACH_RULE_SET = ("rankings", "totals", "showdowns", "standings")
MOST_LISTED = 12


def doubts(db: Connection, statements: str, found: Contents) -> Iterator[str]:
    """Yield a note for each doubt about the statements, which have run."""
    for statement in db.extract_statements(statements) if found.version else ():
        ((tree,),) = db.execute("select json_serialize_sql(?)", [statement.query]).fetchall()
        query = Query(json.loads(tree), found)
        if query.ours:
            yield from _about_values(db, query)
            yield from _about_rule_sets(db, query)


class Query:
    """A query's parse tree, flattened."""

    def __init__(self, tree: Node, found: Contents) -> None:
        self.nodes = list(_nodes(tree))
        subqueries = {node["key"].lower() for node in self.nodes if type(node.get("key")) is str}
        tables = [
            n for n in self.of_type("BASE_TABLE") if n["table_name"].lower() not in subqueries
        ]
        ours = [node for node in tables if f"main.{node['table_name'].lower()}" in found.our_views]
        # These are our relations, by the names that the query gives them.
        self.ours = {(n["alias"] or n["table_name"]).lower(): n["table_name"].lower() for n in ours}
        others = self.of_type("TABLE_FUNCTION", "EXPRESSION_LIST")
        self.reads_others = len(ours) < len(tables) or bool(others)
        self.aliases = {node["alias"].lower() for node in self.nodes if node.get("alias")}

    def of_type(self, *types: str) -> list[Node]:
        return [node for node in self.nodes if node.get("type") in types]

    def names(self, column: str) -> bool:
        """Say whether the query names a column, or groups by all those of a `*`."""
        named = [node["column_names"][-1] for node in self.of_type("COLUMN_REF")]
        named += [name for node in self.nodes for name in node.get("using_columns", ())]
        return column in map(str.lower, named) or any(
            node["aggregate_handling"] == "FORCE_AGGREGATES"
            and any(each["type"] == "STAR" for each in node["select_list"])
            for node in self.of_type("SELECT_NODE")
        )

    def comparisons(self) -> Iterator[tuple[list[str], str, str]]:
        """Yield each text that is compared with a column of ours, after its relations and name."""
        for node in self.of_type(*COMPARISONS):
            sides = node.get("children") or [node["left"], node["right"]]
            columns = [side["column_names"] for side in sides if side["type"] == "COLUMN_REF"]
            if len(columns) != 1:
                continue
            *_, owner, column = ["", *map(str.lower, columns[0])]
            is_unclear = self.reads_others or column in self.aliases
            if owner in self.ours or not is_unclear:
                relations = [self.ours[owner]] if owner in self.ours else list(self.ours.values())
                yield from ((relations, column, text) for text in _texts(sides))


def _nodes(tree: object) -> Iterator[Node]:
    waiting = [tree]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict):
            yield each
            waiting += reversed(each.values())
        elif isinstance(each, list):
            waiting += reversed(each)


def _texts(sides: list[Node]) -> Iterator[str]:
    literals = (side.get("literal", {}) for side in sides)
    return (literal["text"] for literal in literals if literal.get("kind") == "STRING")


def _about_values(db: Connection, query: Query) -> Iterator[str]:
    stored: list[dict[str, str]] = []
    for relations, column, text in query.comparisons():
        held = [value for name in relations for value in values.fixed_values(name, column)]
        if column in STORED:
            stored = stored or sql.rows(db, "query/values")
            held = [row["held"] for row in stored if row["name"] == STORED[column]]
        if column == "category" and "decisions" in relations:
            held += values.usual_values("decisions", column)
        if held and text not in held:
            hint = did_you_mean(text, held) or f"; it is {some_of(sorted(set(held)), MOST_LISTED)}"
            yield f"{column} is never {quoted(text)}{hint}"


def _about_rule_sets(db: Connection, query: Query) -> Iterator[str]:
    relations = [name for name in ONCE_FOR_EACH_RULE_SET if name in query.ours.values()]
    calls = query.of_type("FUNCTION", "WINDOW_AGGREGATE")
    adds_up = any(call["function_name"] in SUMS and not call["distinct"] for call in calls)
    if not (relations and adds_up) or query.names("rules"):
        return
    for row in sql.rows(db, "query/rule_sets"):
        are_mixed = row["has_twice"] or (len(row["rule_sets"]) > 1 and not query.names("source"))
        read = [name for name in relations if (name in values.WITH_BIDS) == row["has_bids"]]
        if are_mixed and read:
            fix = f"add where rules = '{row['rule_sets'][0]}', or group by rules"
            if row["has_bids"] and "camel" in row["rule_sets"]:
                fix += ", or ask camel_cards, which has one row for each hand"
            yield f"this adds up the rows of {listed(row['rule_sets'])} in {read[0]}; {fix}"

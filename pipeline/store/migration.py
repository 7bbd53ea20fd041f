"""Bring the facts of an earlier format to today's, by a chain of steps.

Each file `sql/migrations/<n>_to_<n + 1>/<table>.sql` is a query that gives a table of the later
format from those of the earlier, which it reads as `$<table>`. A table with no file stays as it is,
and a new one starts empty. Nothing derived is migrated, because an upgrade makes it again.
"""

import re
from string import Template

from pipeline.store import sql
from pipeline.store.definitions import FORMAT_VERSION, definitions, scripts_in
from pipeline.store.sql import Connection


def create_facts(db: Connection) -> None:
    """Create each table of `sql/facts/` that is missing."""
    db.execute("create schema if not exists _pipeline")
    for script in scripts_in("facts"):
        sql.execute(db, script)


def create_macros(db: Connection) -> None:
    db.execute("create schema if not exists _pipeline")
    for each in definitions():
        if each.kind == "macro":
            sql.execute(db, each.script)


def migrate(db: Connection, version: int) -> None:
    """Put the facts in today's tables, and clear our private schema of all that was derived."""
    private = sql.rows(db, "store/private_names")
    tables = [row["name"] for row in private if row["kind"] == "table"]
    for row in private:
        if row["kind"] != "table":
            db.execute(f'drop {row["kind"]} _pipeline."{row["name"]}"')

    facts = _fact_names()
    rewritten = _queries(version, {name: name for name in tables})
    old = [name for name in tables if name in rewritten or name not in facts]
    for name in old:
        db.execute(f'alter table _pipeline."{name}" rename to "old_{name}"')
    create_facts(db)
    create_macros(db)
    places = {name: f"_pipeline.{name}" for name in tables}
    places |= {name: f"_pipeline.old_{name}" for name in old}
    for name, query in _queries(version, places).items():
        if name in facts:
            db.execute(f"insert into _pipeline.{name} by name {query}")
    for name in old:
        db.execute(f'drop table _pipeline."old_{name}"')


def _fact_names() -> set[str]:
    texts = map(sql.text, scripts_in("facts"))
    return {name for text in texts for name in re.findall(r"exists _pipeline\.(\w+)", text)}


def _queries(version: int, places: dict[str, str]) -> dict[str, str]:
    """Chain the steps into one query for each table that they change.

    `places` says where each stored table is to be read.
    """
    queries: dict[str, str] = {}
    for step in range(version, FORMAT_VERSION):
        for script in scripts_in(f"migrations/{step}_to_{step + 1}"):
            query = Template(sql.text(script))
            # A query that reads a table which the old format lacked would give no rows.
            if places.keys() >= set(query.get_identifiers()):
                queries[script.rpartition("/")[2]] = query.substitute(places)
        places = places | {name: f"({query})" for name, query in queries.items()}
    return queries

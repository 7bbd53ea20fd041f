"""Bring a database of an earlier format up to date, or read it as if it were.

Each file `sql/migrations/from_<version>/<table>.sql` is a query that gives one of today's tables
from those of that format, which it reads as `_pipeline.old_<table>`. A table with no file stays as
it is, and a new one starts empty. Views and macros are never migrated, but made afresh.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.store import schema, sql
from pipeline.store.sql import Connection

# The tables of each earlier format that have since been rewritten or given up.
REPLACED = {1: ("files", "games", "rule_sets", "seats", "standings", "strengths")}
UPGRADED = "_pipeline_upgraded"  # the catalog in which an earlier format is read as today's


def prepare(db: Connection, path: Path) -> list[str]:
    """Make a database ready for a run, inside the run's transaction. Gives notices."""
    found = schema.contents(db, path)
    schema.check_names(found, path)
    notices = []
    if found.version is None:
        schema.create(db)
    elif found.version < schema.FORMAT_VERSION:
        notices.append(
            f"upgraded it from format {found.version}, so earlier releases can no longer open it"
        )
        for name in schema.FIRST_VIEWS:
            if name in found.views and not found.views[name]:  # ours have comments
                db.execute(f"alter view main.{name} rename to {name}_before_upgrade")
                notices.append(f"your own view {name} is now {name}_before_upgrade")
        _migrate(db, found.version)
    if found.version != schema.FORMAT_VERSION:
        sql.execute(db, "store/set_version", version=schema.FORMAT_VERSION)
    return notices + schema.create_views(db, found)


def _migrate(db: Connection, version: int) -> None:
    for row in sql.rows(db, "store/private_names"):
        if row["kind"] != "table":
            db.execute(f'drop {row["kind"]} _pipeline."{row["name"]}"')
    for table in REPLACED[version]:
        db.execute(f"alter table _pipeline.{table} rename to old_{table}")
    schema.create(db)
    for table, query in _queries(version).items():
        db.execute(f"insert into _pipeline.{table} by name {query}")
    for table in REPLACED[version]:
        db.execute(f"drop table _pipeline.old_{table}")


def read_as_current(db: Connection, found: schema.Contents) -> None:
    """On a read-only connection, stand views in for the migration, in a catalog in memory.

    The relations that the file has, and a user's views over them, go on reading the file.
    """
    assert found.version is not None
    stored = _catalog(db)
    tables = [row["name"] for row in sql.rows(db, "store/private_names") if row["kind"] == "table"]
    columns = _columns(db)
    db.execute(f"attach if not exists ':memory:' as {UPGRADED} (read_write); use {UPGRADED}")
    if not sql.rows(db, "store/private_names"):  # connections in one process share the catalog
        schema.create_macros(db)
        for table in tables:
            name = f"old_{table}" if table in REPLACED[found.version] else table
            db.execute(f"create view _pipeline.{name} as from {stored}._pipeline.{table}")
        for table, query in _queries(found.version).items():
            db.execute(f"create view _pipeline.{table} as {query}")
        schema.create(db)
        for name in schema.VIEWS:
            sql.execute(db, f"schema/views/{name}")
    current = _columns(db)
    db.execute(f"use {stored}")
    for name in schema.VIEWS:
        if not found.is_users(name) and columns.get(name) != current[name]:
            db.execute(f"create temp view {name} as from {UPGRADED}.main.{name}")


@contextmanager
def private_tables(db: Connection, found: schema.Contents) -> Iterator[None]:
    """On a read-only connection, let our own statements find today's tables."""
    if found.version == schema.FORMAT_VERSION:
        yield
        return
    stored = _catalog(db)
    db.execute(f"use {UPGRADED}")
    yield
    db.execute(f"use {stored}")


def _catalog(db: Connection) -> str:
    ((name,),) = db.execute("select current_database()").fetchall()
    return '"' + str(name).replace('"', '""') + '"'


def _queries(version: int) -> dict[str, str]:
    files = sorted((sql.FOLDER / "migrations" / f"from_{version}").glob("*.sql"))
    return {file.stem: sql.text(f"migrations/from_{version}/{file.stem}") for file in files}


def _columns(db: Connection) -> dict[str, int]:
    return {row["name"]: row["columns"] for row in sql.rows(db, "store/view_columns")}

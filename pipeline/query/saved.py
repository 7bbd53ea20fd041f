"""Save a user's query as a view. Nothing else is written, so an older database stays as it is."""

import re
from pathlib import Path

import duckdb

from pipeline import disk, interrupts
from pipeline.errors import PipelineError, UsageError
from pipeline.query import functions, guard
from pipeline.store import sql
from pipeline.store.connection import gist, open_file
from pipeline.store.contents import contents
from pipeline.store.definitions import public_names
from pipeline.store.sql import Connection
from pipeline.words import quoted

NAME = re.compile(r"[^\W\d_]\w*")


def check(db: Connection, path: Path, name: str, query: str) -> None:
    """Refuse what cannot be saved, before the query is run."""
    if not NAME.fullmatch(name):
        raise UsageError(
            f"--save: found {quoted(name)}, expected a letter and then letters, digits or _"
        )
    if name.lower() in public_names():
        raise UsageError(f"--save: {name} is one of pipeline's relations; choose another name")
    if not path.exists():
        raise PipelineError(f"there is no database at {path}; make one with `pipeline run FOLDER`")
    kinds = {each.lower(): kind for each, kind in contents(db, path).kinds.items()}
    if kinds.get(f"main.{name.lower()}") == "table":
        raise UsageError(f"--save: {name} is a table of yours; choose another name")
    if [each.type for each in db.extract_statements(query)] != [duckdb.StatementType.SELECT]:
        raise UsageError("--save: a view is one SELECT and no more; a PIVOT needs its IN list")


def keep(path: Path, name: str, query: str) -> list[str]:
    """Store a query that has passed `check` and has run, and return the notices."""
    with disk.OPENING:
        db = open_file(path, read_only=False)
    with db:
        found = contents(db, path)
        is_replaced = f"main.{name.lower()}" in map(str.lower, found.kinds)
        notices = [f"{'replaced your' if is_replaced else 'saved the'} view {name} in {path}"]
        if not _binds(db, query):
            functions.register(db, [])
            if not found.is_up_to_date and not _binds(db, query):
                raise PipelineError(
                    f"cannot save {name} yet, because it reads what only an upgraded {path} has; "
                    "upgrade that with `pipeline run FOLDER`, and save again"
                )
            notices.append(
                "the view calls pipeline's Python functions, which other DuckDB clients lack; "
                "read it with `pipeline query` or pipeline.connect()"
            )
        guard.lock_settings(db)
        try:
            db.begin()
            db.execute(f'create or replace view main."{name}" as {query}')
            if not _binds(db, f'from main."{name}"'):
                raise UsageError(f"--save: {name} would read itself; choose another name")
            with interrupts.held():
                db.commit()
        except duckdb.Error as error:
            raise PipelineError(f"cannot save {name} in {path}: {gist(error)}") from None
    return notices


def columns(db: Connection) -> dict[str, list[str]]:
    """List the columns of each table and view that is the user's."""
    rows = sql.rows(db, "query/columns")
    return {row["name"]: row["columns"] for row in rows if row["name"] not in public_names()}


def _binds(db: Connection, query: str) -> bool:
    """Tell whether all that a query names can be found, without running it."""
    try:
        db.sql(query)
    except (duckdb.CatalogException, duckdb.BinderException):
        return False
    return True

"""The one upgrade: the facts go to today's format, and all that is derived is made again.

A run upgrades the database itself. A reader upgrades a temporary copy: see `upgraded_copy.py`.
"""

import json
from hashlib import sha256
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.rules import BUILTINS
from pipeline.store import derived, migration, sql
from pipeline.store.comments import add_shared_comments
from pipeline.store.contents import Contents, contents
from pipeline.store.definitions import FORMAT_VERSION, definitions, schema_digest
from pipeline.store.sql import Connection
from pipeline.version import __version__


def prepare(db: Connection, path: Path) -> list[str]:
    """Make a database ready for a run, inside the run's transaction. Return the notices."""
    found = contents(db, path)
    _refuse_if_not_ours_to_write(found, path)
    derived.register_udf(db)
    notices = _format_notices(db, found.version)
    if not found.is_up_to_date:
        notices += upgrade(db, path, found)
        found = contents(db, path)
    use_our_views(db, found)
    return notices + [
        f"the database has its own {each.name.removeprefix('main.')}, so our view of that name is "
        "left out; to get it, rename yours and run again"
        for each in found.left_out
    ]


def upgrade(db: Connection, path: Path, found: Contents) -> list[str]:
    """Give a new or older database today's schema. Return a notice for each rule set renamed.

    The connection must have the UDF of `derived.register_udf`.
    """
    if found.version is None:
        migration.create_facts(db)
        _create_derived(db, found)
        return []
    migration.migrate(db, found.version)
    db.execute("update _pipeline.format set version = ?", [FORMAT_VERSION])
    found = contents(db, path)
    for name in found.our_views:
        db.execute(f"drop view {name}")
    notices = _free_built_in_names(db)
    _create_derived(db, found)
    derived.refresh(db, 0, {})
    return notices


def use_our_views(db: Connection, found: Contents) -> None:
    """Let this connection alone find our view where the user has taken its name."""
    for each in found.left_out:
        statement = sql.text(each.script).partition("\ncomment on ")[0]
        db.execute(statement.replace("view main.", "temp view ", 1))


def _create_derived(db: Connection, found: Contents) -> None:
    """Create the macros, the views and the derived tables, which start empty."""
    wanted = [each for each in definitions() if not found.is_users(each.name)]
    for each in wanted:
        if each.kind == "table":
            derived.create(db, each)
        elif each.kind == "view" and not each.is_public:
            # DuckDB then checks a private view when it is first used, which spares a first run.
            head, _, query = sql.text(each.script).partition(f"view {each.name} as")
            db.execute(f"{head}view {each.name} with (defer_binding) as{query}")
        else:
            sql.execute(db, each.script)
    views = [each.name for each in wanted if each.is_public]
    add_shared_comments(db, [name.removeprefix("main.") for name in views])
    db.execute("delete from _pipeline.format")
    stamp = {"version": FORMAT_VERSION, "digest": schema_digest(), "release": __version__}
    sql.execute(db, "store/set_stamp", views=views, **stamp)


def _free_built_in_names(db: Connection) -> list[str]:
    """Rename each rule set of the user's whose name a built-in has taken since it was stored."""
    stored = sql.rows(db, "store/rule_sets")
    names = {row["rules"] for row in stored}
    notices = []
    for row in stored:
        if row["is_built_in"] or row["rules"].lower() not in BUILTINS:
            continue
        name = row["rules"]
        while name in names:
            name = f"my-{name}"
        definition = json.dumps(json.loads(row["definition"]) | {"name": name})
        sql.execute(db, "store/rename_rule_set", id=row["rules_id"], name=name, text=definition)
        sql.execute(
            db,
            "store/rename_in_settings",
            old_name=row["rules"],
            new_name=name,
            old_digest=sha256(row["definition"].encode()).hexdigest(),
            new_digest=sha256(definition.encode()).hexdigest(),
        )
        notices.append(
            f"your rule set {row['rules']} is now called {name}, because a built-in has its name; "
            "use the new name in your queries"
        )
    return notices


def _format_notices(db: Connection, version: int | None) -> list[str]:
    if version is None or version == FORMAT_VERSION:
        return []
    notices = [f"upgraded it from format {version}, so earlier releases can no longer open it"]
    if version == 2 and db.execute("from _pipeline.histories limit 1").fetchall():
        notices.append(
            "its hand histories lack what format 2 did not keep, such as their texts and the "
            "kind of betting; load their files again if you have not"
        )
    return notices


def _refuse_if_not_ours_to_write(found: Contents, path: Path) -> None:
    if found.version is None and "_pipeline" in found.kinds:
        raise PipelineError(
            f"{path} is not a pipeline database, and already has a schema named _pipeline; "
            "choose another --db, or rename that schema"
        )
    if found.is_from_later_release:
        raise PipelineError(
            f"{path} was written by a later release, {found.release}, so this one can only read "
            "it; upgrade pipeline, or choose another --db"
        )

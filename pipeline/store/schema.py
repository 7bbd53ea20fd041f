"""Make a database ready for a run: the facts in today's format, and all else as it is defined."""

import re
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.store import derived, migration, sql
from pipeline.store.comments import add_shared_comments
from pipeline.store.contents import FIRST_VIEWS, Contents, Made, contents
from pipeline.store.definitions import FORMAT_VERSION, Definition, definitions
from pipeline.store.sql import Connection
from pipeline.version import __version__
from pipeline.words import listed


def prepare(db: Connection, path: Path) -> list[str]:
    """Inside the run's transaction. Gives notices."""
    found = contents(db, path)
    _check_names(found, path)
    _check_release(found, path)
    notices = []
    if found.version is None:
        migration.create_facts(db)
    elif found.version < FORMAT_VERSION:
        migration.migrate(db, found)
        notices.append(
            f"upgraded it from format {found.version}, so earlier releases can no longer open it"
        )
        if found.version == 2 and sql.rows(db, "store/has_histories"):
            notices.append(
                "its hand histories lack what format 2 did not keep, such as which PokerNow games "
                "were tournaments; load their files again if you have not"
            )
    if found.version != FORMAT_VERSION:
        sql.execute(db, "store/set_version", version=FORMAT_VERSION)
    derived.register_udf(db)
    if outdated := found.outdated:
        _remake(db, found, outdated)
    stand_in(db, found)
    return notices + [
        f"the database has its own {each.name.removeprefix('main.')}, so our view of that name is "
        "left out; to get it, rename yours and run again"
        for each in found.taken
    ]


def stand_in(db: Connection, found: Contents) -> None:
    """On this connection alone, our statements find our view where a user has taken its name."""
    for each in found.taken:
        db.execute(each.as_view(temporary=True))


def _remake(db: Connection, found: Contents, outdated: list[Definition]) -> None:
    current = [each for each in definitions() if each not in outdated]
    kept = [found.made[name] for each in current for name in each.names if name in found.made]
    for old in found.made.values():
        if old not in kept:
            db.execute(f"drop {old.kind} if exists {old.name}")
    for each in outdated:
        if each.kind == "table":
            derived.create(db, each)
        else:
            sql.execute(db, each.script)
    add_shared_comments(db, [each.name.removeprefix("main.") for each in outdated])
    if found.version is not None:
        derived.refresh(db, 0, {}, outdated)
    new = [Made(n, each.kind, each.digest, __version__) for each in outdated for n in each.names]
    made = sql.as_table([row._asdict() for row in kept + new])
    sql.execute(db, "store/set_made", new_made=made)


def _check_names(found: Contents, path: Path) -> None:
    kinds = {name: found.kinds.get(f"main.{name}") for name in FIRST_VIEWS.split()}
    if found.version is None:
        clashes = [name for name in kinds if kinds[name]]
        if clashes := sorted(clashes + ["_pipeline"] * ("_pipeline" in found.kinds)):
            raise PipelineError(
                f"{path} is not a pipeline database, and already has {listed(clashes)}; "
                "choose another --db, or rename what clashes"
            )
    elif tables := [name for name in kinds if kinds[name] == "table"]:
        raise PipelineError(
            f"{path} has a table named {tables[0]} in place of our view; rename the table"
        )


def _check_release(found: Contents, path: Path) -> None:
    """A later release may derive tables that this one would leave stale."""

    def order(release: str) -> list[int]:
        return [int(number) for number in re.findall("[0-9]+", release)[:3]]

    latest = max((each.release for each in found.made.values()), key=order, default="0")
    if order(latest) > order(__version__):
        raise PipelineError(
            f"{path} was written by a later release, {latest}, so this one can only read it; "
            "upgrade pipeline, or choose another --db"
        )

"""Create our schema in a database, or bring an older one up to date."""

from itertools import product
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import listed

# To change anything in sql/schema/, raise this and add sql/migrations/<new version>.sql.
FORMAT_VERSION = 1
VIEWS = (
    "sources",
    "hands",
    "rankings",
    "totals",
    "showdowns",
    "standings",
    "categories",
    "rejects",
)
SCRIPTS = ("tables", "macros/show_cards", "macros/ranked", "macros/place", "played", "seated")


def _names(db: Connection) -> set[tuple[str, str]]:
    return {(row["kind"], row["name"].lower()) for row in sql.rows(db, "store/names")}


def stored_version(db: Connection, path: Path) -> int | None:
    """None if the database is not ours yet. A newer format is refused."""
    if ("_pipeline", "format") not in _names(db):
        return None
    version: int = sql.rows(db, "store/version")[0]["version"]
    if version > FORMAT_VERSION:
        raise PipelineError(
            f"{path} has format version {version}, and this release knows up to "
            f"{FORMAT_VERSION}; upgrade pipeline, or choose another --db"
        )
    return version


def prepare(db: Connection, path: Path) -> None:
    """Call this inside the run's transaction."""
    version = stored_version(db, path)
    if version is None:
        ours = {("schema", "_pipeline"), *product(("table", "view"), VIEWS)}
        if clashes := sorted(name for _, name in ours & _names(db)):
            raise PipelineError(
                f"{path} is not a pipeline database, and already has {listed(clashes)}; "
                "choose another --db, or rename what clashes"
            )
        create(db)
    else:
        for newer in range(version + 1, FORMAT_VERSION + 1):
            sql.execute(db, f"migrations/{newer}")
        _restore_views(db, path)
    if version != FORMAT_VERSION:
        sql.execute(db, "store/set_version", version=FORMAT_VERSION)


def _restore_views(db: Connection, path: Path) -> None:
    """They hold no data, so one that a user has dropped is simply made again."""
    names = _names(db)
    for view in VIEWS:
        if ("table", view) in names:
            raise PipelineError(
                f"{path} has a table named {view} in place of our view; rename the table"
            )
        if ("view", view) not in names:
            sql.execute(db, f"schema/views/{view}")


def create(db: Connection) -> None:
    for script in (*SCRIPTS, *(f"views/{view}" for view in VIEWS)):
        sql.execute(db, f"schema/{script}")

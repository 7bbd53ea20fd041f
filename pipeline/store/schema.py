"""Our schema in a database: its tables, and the views and macros that are made over them."""

from pathlib import Path
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import listed

# To change anything in sql/schema/ after a release, raise this. See `migration.py`.
FORMAT_VERSION = 2
# These names have always been ours. A user may have taken any later one first.
FIRST_VIEWS = (
    "sources",
    "hands",
    "rankings",
    "totals",
    "showdowns",
    "standings",
    "categories",
    "rejects",
)
HISTORY_VIEWS = ("histories", "player_hands", "actions", "pots", "omissions")
VIEWS = (*FIRST_VIEWS, *HISTORY_VIEWS, "leaderboard", "fairness")
MACROS = ("layouts", "cards", "starting_hand", "rank", "place", "chi_squared")
PRIVATE_VIEWS = ("scored", "ranked_bids", "placed", "counted_histories", "dealt_cards", "fairness")


class Contents(NamedTuple):
    """What a database holds."""

    version: int | None  # None if it is not ours yet
    has_our_schema: bool
    tables: set[str]  # in schema main
    views: dict[str, str | None]  # likewise, with their comments

    def is_users(self, name: str) -> bool:
        """A view is known as ours by its comment."""
        if name in self.views and name not in FIRST_VIEWS:
            comment = (self.views[name] or "").replace("'", "''")
            return f"'{comment}';" not in sql.text(f"schema/views/{name}")
        return name in self.tables


def contents(db: Connection, path: Path) -> Contents:
    """A newer format is refused."""
    names = sql.rows(db, "store/names")
    version = None
    if any(row["kind"] == "format" for row in names):
        version = sql.rows(db, "store/version")[0]["version"]
        if version > FORMAT_VERSION:
            raise PipelineError(
                f"{path} was written by a later release, in format {version}, and this one reads "
                f"up to {FORMAT_VERSION}; upgrade pipeline, or choose another --db"
            )
    return Contents(
        version,
        any(row["kind"] == "schema" for row in names),
        {row["name"] for row in names if row["kind"] == "table"},
        {row["name"]: row["comment"] for row in names if row["kind"] == "view"},
    )


def create(db: Connection) -> None:
    """The tables that are missing, and the private views and macros."""
    create_macros(db)
    for script in ("tables", "history_tables", *PRIVATE_VIEWS):
        sql.execute(db, f"schema/{script}")


def create_macros(db: Connection) -> None:
    sql.execute(db, "schema/private")
    for script in MACROS:
        sql.execute(db, f"schema/macros/{script}")


def check_names(found: Contents, path: Path) -> None:
    taken = [name for name in FIRST_VIEWS if name in found.tables]
    if found.version is None:
        taken += [name for name in FIRST_VIEWS if name in found.views]
        if clashes := sorted(taken + ["_pipeline"] * found.has_our_schema):
            raise PipelineError(
                f"{path} is not a pipeline database, and already has {listed(clashes)}; "
                "choose another --db, or rename what clashes"
            )
    elif taken:
        raise PipelineError(
            f"{path} has a table named {taken[0]} in place of our view; rename the table"
        )


def create_views(db: Connection, found: Contents) -> list[str]:
    """Those that are missing or are of an older format. Gives a notice for each name taken."""
    taken = [name for name in VIEWS if found.is_users(name)]
    for name in VIEWS:
        if name not in taken and (name not in found.views or found.version != FORMAT_VERSION):
            sql.execute(db, f"schema/views/{name}")
    return [
        f"the database has its own {name}, so our view of that name is left out; "
        "to get it, rename yours and run again"
        for name in taken
    ]

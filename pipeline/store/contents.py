"""What a database holds, which of that is ours, and whether it needs an upgrade."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.store import sql
from pipeline.store.definitions import FORMAT_VERSION, Definition, definitions, schema_digest
from pipeline.store.sql import Connection
from pipeline.version import __version__


class Contents(NamedTuple):
    """The names in a database. Each has its schema, as in `main.hands`."""

    kinds: dict[str, str]  # "table" or "view" by name, and "schema" for our private one
    version: int | None = None  # None if no run has been stored in it
    # The rest are known only in today's format.
    our_views: frozenset[str] = frozenset()  # the public ones
    digest: str | None = None
    release: str | None = None

    def is_users(self, name: str) -> bool:
        is_ours = name in self.our_views or name.startswith("_pipeline.")
        return name in self.kinds and not is_ours

    @property
    def left_out(self) -> list[Definition]:
        """List our views whose names the user has taken."""
        return [each for each in definitions() if self.is_users(each.name)]

    @property
    def is_up_to_date(self) -> bool:
        has_every_view = all(each.name in self.kinds for each in definitions() if each.is_public)
        return self.digest == schema_digest() and has_every_view

    @property
    def is_from_later_release(self) -> bool:
        return _numbers(self.release or "0") > _numbers(__version__)


def contents(db: Connection, path: Path) -> Contents:
    """Look at what a database holds. One of a later format is refused."""
    names = sql.rows(db, "store/names")
    kinds = {row["name"]: row["kind"] for row in names}
    if "_pipeline.format" not in kinds:
        return Contents(kinds)
    ((version,),) = db.execute("select max(version) from _pipeline.format").fetchall()
    if version > FORMAT_VERSION:
        raise PipelineError(
            f"{path} was written by a later release, in format {version}, and this one reads "
            f"up to {FORMAT_VERSION}; upgrade pipeline, or choose another --db"
        )
    if version < FORMAT_VERSION:
        return Contents(kinds, version)
    (stamp,) = sql.rows(db, "store/stamp")
    # A view that a user has put in place of ours does not read our private schema.
    ours = {row["name"] for row in names if row["reads_ours"]}.intersection(stamp["views"])
    return Contents(kinds, version, frozenset(ours), stamp["digest"], stamp["release"])


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", release)[:3]]

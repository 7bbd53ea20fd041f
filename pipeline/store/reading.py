"""Open a database to read it. It has today's relations, whichever release wrote it."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from pipeline import disk
from pipeline.errors import PipelineError, UsageError
from pipeline.store import sql
from pipeline.store.connection import is_blank, limit_memory, open_file
from pipeline.store.contents import Contents, contents
from pipeline.store.definitions import FORMAT_VERSION
from pipeline.store.schema import use_our_views
from pipeline.store.sources import source_path
from pipeline.store.sql import Connection
from pipeline.store.upgraded_copy import open_upgraded_copy, upgrade_copy

Notify = Callable[[str], None]


class Reading(NamedTuple):
    """A read-only connection, and what its database holds."""

    db: Connection
    contents: Contents

    def stored(self, statement: str) -> list[dict[str, Any]]:
        """Give the rows of one of our statements, or none if no run has been stored."""
        return [] if self.contents.version is None else sql.rows(self.db, statement)


def open_to_read(
    path: Path, memory_limit: str | None = None, notify: Notify = lambda _: None
) -> Reading:
    """Open a database, or an upgraded copy if it is not up to date. The file is never written."""
    with ExitStack() as on_failure:
        db = on_failure.enter_context(_open(path))
        found = contents(db, path)
        if found.version is not None and not found.is_up_to_date:
            notify(_why_copied(found, path))
            with db:
                db, notices = open_upgraded_copy(path, memory_limit)
            on_failure.enter_context(db)
            for notice in notices:
                notify(f"{path}: {notice}")
            found = contents(db, path)
        limit_memory(db, memory_limit)
        on_failure.pop_all()
    return Reading(db, found)


def readable_file(path: Path, folder: Path, memory_limit: str | None, notify: Notify) -> Path:
    """Give a file to attach: the database, or an upgraded copy in `folder` if it needs one."""
    with _open(path) as db:
        found = contents(db, path)
        if found.version is None or found.is_up_to_date:
            return disk.real_path(path)
        notify(_why_copied(found, path))
        return upgrade_copy(path, folder, memory_limit)[0]


def _open(path: Path) -> Connection:
    with disk.OPENING:
        if not os.path.lexists(path) or is_blank(path):
            raise PipelineError(
                f"there is no database at {path}; make one with `pipeline run FOLDER`"
            )
        return open_file(path, read_only=True)


def _why_copied(found: Contents, path: Path) -> str:
    if found.is_from_later_release:
        return (
            f"{path} was written by a later release, {found.release}, so reading it takes a "
            "temporary copy with this release's views; upgrade pipeline to read it as it is"
        )
    state = "is not up to date" if found.version == FORMAT_VERSION else "is from an earlier release"
    return (
        f"{path} {state}, so reading it takes an upgraded temporary copy; "
        "the next `pipeline run` upgrades the file itself"
    )


@contextmanager
def own_reading(
    path: Path,
    memory_limit: str | None = None,
    output: Path | None = None,
    notify: Notify = lambda _: None,
) -> Iterator[Connection]:
    """Open a database for our own statements, which need our views even if a user has the names."""
    reading = open_to_read(path, memory_limit, notify)
    with reading.db as db:
        if not reading.stored("store/has_files"):
            raise PipelineError(f"{path} is empty; load hands with `pipeline run FOLDER` first")
        if output:
            protect_files(reading, path, output)
        try:
            use_our_views(db, reading.contents)
            yield db
        except duckdb.OutOfMemoryException:
            raise PipelineError("out of memory; raise --memory-limit") from None


def protect_files(reading: Reading, path: Path, output: Path) -> None:
    """Refuse to write a result over the database, or over a file that was loaded into it."""
    if not output.exists() or not path.exists():
        return
    from pipeline.sources.file import on_disk

    home = disk.real_path(path).parent
    kept = [path]
    for file in reading.stored("store/files"):
        # The database may have moved since it last saw the file.
        old_home = source_path(file["database_path"] or path.name, home).parent
        kept += [on_disk(source_path(file["source"], folder)) for folder in {home, old_home}]
    if any(os.path.exists(file) and output.samefile(file) for file in kept):
        raise UsageError(f"{output} is the database or one of its input files; choose another -o")

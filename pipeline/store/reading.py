"""Open a database to read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from pipeline.disk import real_path
from pipeline.errors import PipelineError, UsageError
from pipeline.store import sql
from pipeline.store.connection import Reading, open_to_read
from pipeline.store.overlay import private_tables
from pipeline.store.schema import stand_in
from pipeline.store.sources import source_path
from pipeline.store.sql import Connection


def stored_rows(reading: Reading, statement: str) -> list[dict[str, Any]]:
    if reading.contents.version is None:
        return []
    with private_tables(*reading):
        return sql.rows(reading.db, statement)


@contextmanager
def own_reading(
    path: Path, memory_limit: str | None = None, output: Path | None = None
) -> Iterator[Connection]:
    """For our own statements, which find today's private tables and our own public views."""
    reading = open_to_read(path, memory_limit)
    with reading.db as db:
        if not stored_rows(reading, "store/has_files"):
            raise PipelineError(f"{path} is empty; load hands with `pipeline run FOLDER` first")
        if output:
            protect_files(reading, path, output)
        try:
            with private_tables(*reading):
                stand_in(*reading)
                yield db
        except duckdb.OutOfMemoryException:
            raise PipelineError("out of memory; raise --memory-limit") from None


def protect_files(reading: Reading, path: Path, output: Path) -> None:
    """Refuse to write a result over the database, or over a file that was loaded into it."""
    if not output.exists() or not path.exists():
        return
    from pipeline.sources.file import on_disk

    stored = stored_rows(reading, "store/files")
    home = real_path(path).parent
    kept = [path]
    for file in stored:  # the database may have moved since
        was = source_path(file["database_path"] or path.name, home).parent
        kept += [on_disk(source_path(file["source"], folder)) for folder in {home, was}]
    if any(os.path.exists(file) and output.samefile(file) for file in kept):
        raise UsageError(f"{output} is the database or one of its input files; choose another -o")

"""Read a database that is not up to date, by upgrading a temporary copy of it."""

import shutil
import tempfile
import weakref
from pathlib import Path

import duckdb

from pipeline import disk, interrupts
from pipeline.errors import PipelineError
from pipeline.store import derived, sql
from pipeline.store.connection import CONFIG, gist, limit_memory
from pipeline.store.contents import contents
from pipeline.store.schema import upgrade
from pipeline.store.sql import Connection

# Beside a database, these hold what was committed and has not yet reached the file itself.
LOG_SUFFIXES = (".wal", ".wal.checkpoint", ".wal.recovery")


def open_upgraded_copy(path: Path, memory_limit: str | None) -> tuple[Connection, list[str]]:
    """Return a read-only connection to the copy, and the upgrade's notices.

    The caller must have the database open, because that keeps writers out while it is copied.
    """
    folder = None
    try:
        with interrupts.held():
            folder = Path(tempfile.mkdtemp(prefix="pipeline."))  # only this user may enter it
            interrupts.state.drafts += (folder,)
        db, notices = _copy_and_upgrade(path, folder, memory_limit)
    except BaseException as error:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, duckdb.OutOfMemoryException):
            raise PipelineError("out of memory; raise --memory-limit") from None
        if isinstance(error, OSError | duckdb.OperationalError | duckdb.FatalException):
            raise PipelineError(
                f"cannot upgrade a temporary copy of {path} to read it: {gist(error)}; "
                "set TMPDIR to a folder with more room, or upgrade it with `pipeline run`"
            ) from None
        raise
    weakref.finalize(db, shutil.rmtree, folder, ignore_errors=True)
    # An open file outlives its name, so from here on not even a kill leaves the copy behind.
    # Windows may refuse, and then the copy goes with the connection or the program.
    shutil.rmtree(folder / "copy", ignore_errors=True)
    return db, notices


def _copy_and_upgrade(
    path: Path, folder: Path, memory_limit: str | None
) -> tuple[Connection, list[str]]:
    original = disk.real_path(path)
    copy = folder / "copy" / original.name  # A query may name the database, as in hands.main.pots.
    copy.parent.mkdir()
    disk.copy_database(original, copy)
    for suffix in LOG_SUFFIXES:
        if Path(f"{original}{suffix}").exists():
            shutil.copyfile(f"{original}{suffix}", f"{copy}{suffix}")

    def connect(read_only: bool) -> Connection:
        config = CONFIG | {"temp_directory": disk.as_utf8(folder / "spill")}
        return sql.execute(duckdb.connect(disk.as_utf8(copy), read_only, config), "store/settings")

    with connect(read_only=False) as db:
        limit_memory(db, memory_limit)
        derived.register_udf(db)
        db.begin()
        notices = upgrade(db, path, contents(db, path))
        db.commit()
    return connect(read_only=True), notices

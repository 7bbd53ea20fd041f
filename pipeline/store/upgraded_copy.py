"""Read a database that is not up to date, by upgrading a temporary copy of it."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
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
    with interrupts.held():
        folder = _temporary_folder(path)
        interrupts.state.drafts += (folder,)
    try:
        copy, notices = upgrade_copy(path, folder, memory_limit)
        db = _connect(copy, folder, read_only=True)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(db, shutil.rmtree, folder, ignore_errors=True)
    # An open file outlives its name, so from here on not even a kill leaves the copy behind.
    # Windows may refuse, and then the copy goes with the connection or the program.
    shutil.rmtree(copy.parent, ignore_errors=True)
    return db, notices


def _temporary_folder(path: Path) -> Path:
    with _explaining(path):
        return Path(tempfile.mkdtemp(prefix="pipeline."))  # Only this user may enter it.


def upgrade_copy(path: Path, folder: Path, memory_limit: str | None) -> tuple[Path, list[str]]:
    """Make an upgraded copy in a folder, in place of any earlier one. Give it and the notices."""
    original = disk.real_path(path)
    copy = folder / "copy" / original.name  # A query may name the database, as in hands.main.pots.
    with _explaining(path):
        shutil.rmtree(copy.parent, ignore_errors=True)
        copy.parent.mkdir()
        disk.copy_database(original, copy)
        for suffix in LOG_SUFFIXES:
            if Path(f"{original}{suffix}").exists():
                shutil.copyfile(f"{original}{suffix}", f"{copy}{suffix}")
        with _connect(copy, folder, read_only=False) as db:
            limit_memory(db, memory_limit)
            derived.register_udf(db)
            db.begin()
            notices = upgrade(db, path, contents(db, path))
            db.commit()
    return copy, notices


def _connect(copy: Path, folder: Path, read_only: bool) -> Connection:
    config = CONFIG | {"temp_directory": disk.as_utf8(folder / "spill")}
    return sql.execute(duckdb.connect(disk.as_utf8(copy), read_only, config), "store/settings")


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise PipelineError("out of memory; raise --memory-limit") from None
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        raise PipelineError(
            f"cannot upgrade a temporary copy of {path} to read it: {gist(error)}; "
            "set TMPDIR to a folder with more room, or upgrade it with `pipeline run`"
        ) from None

"""A run's one transaction: all of it is stored or none, and the caller is told which."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from pipeline import disk, interrupts
from pipeline.errors import PipelineError, UsageError
from pipeline.store import connection, sql
from pipeline.store.sql import Connection

# The databases of this program's runs. On Windows nothing else keeps two threads apart.
_being_written: set[Path] = set()


@contextmanager
def transaction(
    path: Path, memory_limit: str | None = None, on_stored: Callable[[], None] = lambda: None
) -> Iterator[Connection]:
    """An open database. Unless the block ends well, it is left as it was.

    A new database is kept only if a file was stored in it.
    """
    with _opened(path) as file:
        try:
            connection.limit_memory(file.db, memory_limit)
            file.db.begin()
            yield file.db
            file.check_in_place()
            if not file.is_new or sql.rows(file.db, "store/has_files"):
                with interrupts.held():
                    file.db.commit()
                    file.is_new = False
                    on_stored()
        except duckdb.OutOfMemoryException:
            raise PipelineError(
                "out of memory, so nothing was loaded; raise --memory-limit"
            ) from None
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise PipelineError(
                f"cannot write {path}: {connection.gist(error)}; "
                "free some disk space, or choose another --db"
            ) from None


class _File:
    """An open database. `is_new` holds from when we make it until something is stored."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_new = path, False
        if path == connection.MEMORY:
            self.db, self._status = connection.in_memory(), None
            return
        was_missing = _make_room(path)
        try:
            self.db = connection.open_file(path, read_only=False)
        except connection.CannotOpen:
            if was_missing and connection.is_blank(path):
                _remove(path)
            raise
        self._status = path.stat()
        # Another process may have made it and stored a run since we looked.
        self.is_new = was_missing and self._status.st_size <= connection.HEADER_BYTES
        self.is_new &= not os.path.exists(f"{disk.real_path(path)}.wal")

    def _is_in_place(self) -> bool:
        try:
            return self._status is None or os.path.samestat(self.path.stat(), self._status)
        except OSError:
            return False

    def check_in_place(self) -> None:
        if not self._is_in_place():
            raise PipelineError(
                f"{self.path} was moved or removed during the run, so nothing was stored; run again"
            )

    def close(self) -> None:
        # While we still hold the lock, no one else can be using it. Windows wants it closed first.
        is_left = self.is_new and self._is_in_place() and not _remove(self.path)
        self.db.close()
        if is_left:
            _remove(self.path)


@contextmanager
def _opened(path: Path) -> Iterator[_File]:
    if path.name.partition(".")[0].lower() == "_pipeline":
        raise UsageError(f"{path}: DuckDB would confuse this name with our schema's; rename it")
    file, real = None, disk.real_path(path)
    try:
        with interrupts.held(), disk.OPENING:
            if real in _being_written:
                raise connection.held_here(path)
            file = _File(path)
            if path != connection.MEMORY:
                _being_written.add(real)
        yield file
    finally:
        if file:
            with interrupts.held(), disk.OPENING:
                _being_written.discard(real)
                file.close()


def _make_room(path: Path) -> bool:
    """Whether there is no database yet."""
    try:
        if connection.is_blank(path):
            path.resolve().unlink()
        elif not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        return not path.exists()
    except OSError as error:
        raise PipelineError(
            f"cannot create {path}: {error.strerror}; choose another --db"
        ) from None


def _remove(path: Path) -> bool:
    real = disk.real_path(path)
    with suppress(OSError):
        Path(f"{real}.wal").unlink(missing_ok=True)
        real.unlink()
        return True
    return False

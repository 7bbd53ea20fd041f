"""Open a database, and say plainly what is wrong when that fails."""

import os
import re
import tempfile
from pathlib import Path

import duckdb

from pipeline import disk
from pipeline.defaults import DATABASE
from pipeline.errors import PipelineError, UsageError
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import quoted

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.4.0",
    "autoinstall_known_extensions": False,
}
MEMORY = Path(":memory:")
SIZE = re.compile(r"(?i)[0-9]+(\.[0-9]+)? ?[KMGT]i?B")
HEADER_BYTES = 3 * disk.PAGE_BYTES  # the size of a database with nothing in it
# This is anchored, because the rest of DuckDB's message has the path, which may say anything.
LOCKED = re.compile(
    r"(?s)IO Error: (Could not set lock on file .*Conflicting lock is held"
    # Windows words the cause in the user's language; DuckDB then names the holder in English.
    r'|Cannot open file "[^"]*": .*'
    r"(being used by another process|Sharing violation|File is already open in))"
)

# The path by which we opened each file. Given another, DuckDB would reopen it and drop the lock.
_opened_as: dict[tuple[int, int], str] = {}


class CannotOpen(PipelineError):
    """Opening failed, and not because of a lock."""


def database_path(db: disk.PathLike | None) -> Path:
    return Path(disk.with_home(db or os.environ.get("PIPELINE_DB") or DATABASE))


def spill_folder(path: Path) -> Path:
    """Name the folder where a reader sorts what does not fit in memory.

    Readers run side by side, so each process has its own. DuckDB makes it and removes it.
    """
    real = disk.real_path(path)
    folder = real.parent if os.access(real.parent, os.W_OK) else Path(tempfile.gettempdir())
    return folder / f"{real.name}.{os.getpid()}.tmp"


def in_memory(spill: Path | None = None) -> Connection:
    spill = spill or Path(tempfile.gettempdir(), f"pipeline.{os.urandom(8).hex()}.tmp")
    config = CONFIG | {"temp_directory": disk.as_utf8(spill)}
    return sql.execute(duckdb.connect(config=config), "store/settings")


def limit_memory(db: Connection, size: str | None) -> None:
    if size is None:
        return
    if not SIZE.fullmatch(str(size)):
        raise UsageError(f"--memory-limit: found {quoted(str(size))}, expected a size like 1GB")
    try:
        db.execute("set memory_limit = ?", [size])
    except duckdb.OutOfMemoryException:
        raise PipelineError(f"out of memory within {size}; raise --memory-limit") from None
    except (duckdb.ParserException, duckdb.InvalidInputException):
        raise UsageError(f"--memory-limit: {size} is too large to count; leave it out") from None


def is_blank(path: Path) -> bool:
    """Tell whether a file is empty, or is a database cut short in its header by a full disk.

    DuckDB will not open such a file, and there is nothing in it to lose.
    """
    try:
        size = path.stat().st_size
        return path.is_file() and (size == 0 or (size < HEADER_BYTES and disk.is_database(path)))
    except OSError:
        return False


def open_file(path: Path, read_only: bool) -> Connection:
    """Open a database file as it is, with no upgrade. Call this with `disk.OPENING` held."""
    real = disk.real_path(path)
    is_shared = os.path.lexists(path) and _is_shared(path, real, read_only)
    name = disk.as_utf8(real)
    if not name:
        raise PipelineError(
            f"DuckDB opens only paths that are UTF-8, and {real} is not; choose another --db"
        )
    if not read_only and "?" in str(real.parent):
        raise PipelineError(
            f"DuckDB cannot write in a folder whose path holds a ?, as {real.parent} does; "
            "rename the folder, or choose another --db"
        )
    # DuckDB notices that this process has a file open only if it is named the same way, so use the
    # prefix only where it is needed: a new hands.csv would be taken for a table.
    prefix = "" if real.exists() or real.suffix in (".duckdb", ".db") else "duckdb:"
    # A reader asks for nothing special, so that it can share the file with a user's own.
    config = {} if read_only else CONFIG | {"temp_directory": f"{name}.tmp"}
    try:
        db = duckdb.connect(prefix + name, read_only=read_only, config=config)
    except (duckdb.ConnectionException, duckdb.BinderException):
        raise held_here(path) from None
    except duckdb.Error as error:
        if LOCKED.match(str(error)):
            holder = "".join(re.findall(r" \(PID \d+\)", str(error))[-1:])
            raise PipelineError(
                f"{path} is in use by another process{holder}; close that, or choose another --db"
            ) from None
        raise CannotOpen(f"cannot open {path}: {gist(error)}; choose another --db") from None
    status = real.stat()
    _opened_as[status.st_dev, status.st_ino] = prefix + name
    if read_only and not is_shared:
        db.execute("set temp_directory = ?", [disk.as_utf8(spill_folder(path))])
        db.execute("set autoinstall_known_extensions = false")
    return sql.execute(db, "store/settings")


def _is_shared(path: Path, real: Path, read_only: bool) -> bool:
    """Tell whether this process is reading the file already. Raise if it cannot be opened again."""
    try:
        # DuckDB would happily open a CSV or Parquet file too, as a view in a database in memory.
        status, is_duckdb = path.stat(), disk.is_database(path)
    except OSError as error:
        if os.name == "nt" and isinstance(error, PermissionError) and path.is_file():
            return False  # Windows says this of a locked file too. DuckDB will tell which it is.
        raise PipelineError(f"cannot open {path}: {error.strerror}; check --db") from None
    if not is_duckdb:
        raise PipelineError(f"{path} is not a DuckDB database; choose another --db")
    file = status.st_dev, status.st_ino
    if not disk.is_held(status):
        return False
    name = disk.as_utf8(real)
    if read_only and _opened_as.get(file, name if status.st_nlink == 1 else None) == name:
        return True
    raise held_here(path)


def held_here(path: Path) -> PipelineError:
    return PipelineError(
        f"{path} is in use in this program, by a run or an open connection; "
        "close that, or choose another --db"
    )


def gist(error: Exception) -> str:
    """Give the first line of an error's message."""
    return str(error).partition("\n")[0].rstrip(".")

"""Open a database, and say plainly what is wrong when that or a write fails."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from pipeline.errors import PipelineError, UsageError
from pipeline.store import is_database, schema, sql
from pipeline.store.sql import Connection
from pipeline.words import quoted

PathLike = str | os.PathLike[str]
CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.4.0",
    "autoinstall_known_extensions": False,
}
MEMORY = Path(":memory:")
SIZE = re.compile(r"(?i)[0-9]+(\.[0-9]+)? ?[KMGT]i?B")


class NoDatabase(PipelineError):
    pass


def database_path(db: PathLike | None) -> Path:
    return Path(db or os.environ.get("PIPELINE_DB") or "hands.duckdb").expanduser()


def in_memory() -> Connection:
    return sql.execute(duckdb.connect(config=CONFIG), "store/settings")


def open_to_read(path: Path) -> Connection:
    if not os.path.lexists(path) or _is_blank(path):
        raise NoDatabase(f"there is no database at {path}; make one with `pipeline run FOLDER`")
    db = _open(path, read_only=True)
    try:
        schema.stored_version(db, path)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(path: Path, memory_limit: str | None = None) -> Iterator[Connection]:
    """A database with our schema. Unless the block ends well, it is left as it was."""
    if memory_limit is not None and not SIZE.fullmatch(size := str(memory_limit)):
        raise UsageError(f"--memory-limit: found {quoted(size)}, expected a size like 1GB")
    if path.name.partition(".")[0].lower() == "_pipeline":
        raise UsageError(f"{path}: DuckDB would confuse this name with our schema's; rename it")
    try:
        if _is_blank(path):
            path.resolve().unlink()
        elif not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PipelineError(
            f"cannot create {path}: {error.strerror}; choose another --db"
        ) from None
    db = in_memory() if path == MEMORY else _open(path, read_only=False)
    try:
        if memory_limit:
            sql.execute(db, "store/set_memory_limit", size=memory_limit)
        db.begin()
        schema.prepare(db, path)
        yield db
        db.commit()
    except duckdb.OutOfMemoryException:
        raise PipelineError("out of memory, so nothing was loaded; raise --memory-limit") from None
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise _cannot_write(path, error) from None
    finally:
        db.close()


def _is_blank(path: Path) -> bool:
    """As `mktemp` leaves it. DuckDB will not open it, and there is nothing in it to lose."""
    return path.is_file() and path.stat().st_size == 0


def _open(path: Path, read_only: bool) -> Connection:
    # DuckDB would happily open a CSV or Parquet file too, as a view in a database in memory.
    if os.path.lexists(path):
        try:
            is_duckdb = is_database(path)
        except OSError as error:
            raise PipelineError(f"cannot open {path}: {error.strerror}; check --db") from None
        if not is_duckdb:
            raise PipelineError(f"{path} is not a DuckDB database; choose another --db")
    try:
        # The prefix keeps DuckDB from going by the suffix, but would get into its spill path.
        config = CONFIG | {"temp_directory": f"{path.resolve()}.tmp"}
        db = duckdb.connect(f"duckdb:{path.resolve()}", read_only=read_only, config=config)
    except duckdb.Error as error:
        if re.search(r"(?i)\block\b|different configuration|already (open|attached)", str(error)):
            holder = re.search(r"PID \d+", str(error))
            raise PipelineError(
                f"{path} is in use by another process{f' ({holder[0]})' if holder else ''} "
                "or an open connection; close that, or choose another --db"
            ) from None
        raise PipelineError(f"cannot open {path}: {_gist(error)}; choose another --db") from None
    return sql.execute(db, "store/settings")


def _cannot_write(path: Path, error: Exception) -> PipelineError:
    return PipelineError(
        f"cannot write {path}: {_gist(error)}; free some disk space, or choose another --db"
    )


def _gist(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")

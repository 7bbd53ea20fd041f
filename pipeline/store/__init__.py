"""The database: opening it, loading files into it, and querying it."""

from pathlib import Path


def is_database(path: Path) -> bool:
    """By its first bytes, so that asking needs no DuckDB."""
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"

"""Turn files of card hands into a DuckDB database of classified, ranked hands."""

from typing import TYPE_CHECKING

from pipeline.errors import PipelineError
from pipeline.version import __version__

if TYPE_CHECKING:
    from pipeline.api import connect, run

__all__ = ["PipelineError", "__version__", "connect", "run"]


def __getattr__(name: str) -> object:
    """DuckDB, Polars and the rest load only when they are needed, so `--help` is quick."""
    if name in ("connect", "run"):
        from pipeline import api

        return getattr(api, name)
    raise AttributeError(f"module 'pipeline' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

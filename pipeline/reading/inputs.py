"""From what a run is given to its sources."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pipeline.disk import PathLike, real_path
from pipeline.errors import UsageError
from pipeline.histories import is_export
from pipeline.reading.reader import SUFFIXES
from pipeline.sources.archives import close_archives
from pipeline.sources.folders import Discovery, find_files
from pipeline.sources.hidden import Search
from pipeline.sources.piped import saved

Inputs = Sequence[PathLike] | Mapping[str, object]  # paths, or data frames by name
SEARCH = Search(SUFFIXES, is_export)


@contextmanager
def find_sources(inputs: Inputs, database: Path) -> Iterator[Discovery]:
    """Search the folders, and save standard input and frames where they can be read.

    This comes before the database is opened, because standard input may be a query of it.
    """
    frames, paths = (inputs, ()) if isinstance(inputs, Mapping) else ({}, inputs)
    files = [path for path in paths if os.fspath(path) != "-"]
    try:
        found = find_files(files, SEARCH)
        # The database is passed over where a folder holds it, and refused where it is named.
        if found.files.pop(real_path(database), False):
            raise UsageError(f"{database} is both an input and the database; choose another --db")
        with saved(frames, stdin=len(files) < len(paths)) as found.piped:
            yield found
    finally:
        close_archives()

"""Choose the stored files that a run forgets."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from pipeline.sources.archives import as_member
from pipeline.sources.file import on_disk
from pipeline.sources.folders import Discovery
from pipeline.sources.sheets import SUFFIXES, split_sheet
from pipeline.store.files import KEPT
from pipeline.store.plan import Plans, planned_files
from pipeline.store.sources import source_path

WORKBOOK = re.compile("(?i)" + "|".join(map(re.escape, SUFFIXES)))


def old_sheets(plans: Plans, paths: Mapping[str, Path], home: Path, prune: bool) -> list[str]:
    """List the sheets that the run's workbooks no longer have, unless one of theirs was refused.

    A workbook's content replaces what it held before, as any file's does. Otherwise a sheet that
    is renamed would count twice. Nothing in an archive is forgotten without `prune`.
    """
    names = (file.source for file in planned_files(plans) if file.status != KEPT)
    others = [source for source in names if source not in paths and WORKBOOK.search(source)]
    if not others:
        return []
    changes = [(split_sheet(path)[0], plans[source].change) for source, path in paths.items()]
    read = {book for book, change in changes if change}
    read -= {book for book, change in changes if change == "refused"}
    books = {source: split_sheet(source_path(source, home))[0] for source in sorted(others)}
    return [s for s, book in books.items() if book in read and (prune or not as_member(book))]


def deleted_files(
    plans: Plans, deleted: Collection[str], found: Discovery, paths: Mapping[str, Path], home: Path
) -> list[str]:
    """List, of the files that are no longer on the disk, those that were in the run's folders."""
    files = planned_files(plans)
    here = {file.sha256 for file in files if file.source in paths} - {None}
    pruned = []
    for file in files:
        if file.source in deleted:
            path = source_path(file.source, home)
            # A folder that has gone cannot be named, so its copies of this run's files go too.
            is_copy = file.sha256 in here and not os.path.exists(on_disk(path).parent)
            was_here = on_disk(path) in found.archives or any(
                map(path.is_relative_to, found.folders)
            )
            if is_copy or was_here:
                pruned.append(file.source)
    return sorted(pruned)

"""`pipeline forget`: remove the stored sources that are named, and no others."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.disk import real_path
from pipeline.errors import PipelineError, UsageError, did_you_mean
from pipeline.sources.file import size_of
from pipeline.store import keep
from pipeline.store.files import KEPT, StoredFile, stored_files
from pipeline.store.load import derive_tables
from pipeline.store.plan import Plan
from pipeline.store.schema import prepare
from pipeline.store.sources import source_name, source_path
from pipeline.store.transaction import transaction
from pipeline.store.write import write_plans
from pipeline.words import quoted


class Forgotten(NamedTuple):
    """What went with one source."""

    file: StoredFile
    hands: int  # that no other source has
    is_on_disk: bool  # so that a run on its folder would load it again
    kept: list[str]  # the sources of hands that had left it, which stay


def forget(
    path: Path, names: Sequence[str], on_stored: Callable[[], None]
) -> tuple[list[Forgotten], list[str]]:
    """Remove these sources from the database. Give what went, and notices about the database."""
    if not path.is_file():
        raise PipelineError(f"there is no database at {path}, so nothing to forget; give its --db")
    home = real_path(path).parent
    with transaction(path, on_stored=on_stored) as db:
        notices = prepare(db, path)
        stored = stored_files(db)
        plans = {file.source: Plan(file) for file in stored}
        plans |= {_stored_name(name, list(plans), home): Plan(None) for name in names}
        lost = keep.losses(db, stored, plans)
        derive_tables(db, write_plans(db, stored, plans, written={}))
    kept = [plan.file for plan in plans.values() if plan.file and plan.file.status == KEPT]
    forgotten = [
        Forgotten(
            file,
            hands,
            is_on_disk=not file.is_piped and size_of(source_path(file.source, home)) is not None,
            kept=[each.source for each in kept if each.origin == file.source],
        )
        for file, _, hands in lost
    ]
    return forgotten, notices


def _stored_name(name: str, sources: list[str], home: Path) -> str:
    """Find the source that a name means: as `sources` lists it, or as a path from here."""
    meant = {name, source_name(real_path(name), home)} if name else set()
    found = sorted(meant.intersection(sources))
    if len(found) > 1:
        raise UsageError(
            f"{quoted(name)} could be the stored {found[0]} or {found[1]}, so nothing was "
            "forgotten; run this in the database's folder"
        )
    if not found:
        hint = " (name each file, not its folder)" if os.path.isdir(name) else ""
        raise UsageError(
            f"{quoted(name)} is not stored{hint or did_you_mean(name, sources)}, so nothing was "
            'forgotten; for the names, see pipeline query "select source from sources"'
        )
    return found[0]

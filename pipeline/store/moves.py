"""Find stored files again after they or the database have moved, so that none counts twice."""

import os
import stat
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from pipeline import disk
from pipeline.sources.archives import as_member, file_size
from pipeline.sources.faults import FileFault
from pipeline.sources.file import checksum, size_of
from pipeline.sources.sheets import split_sheet
from pipeline.store.files import KEPT, StoredFile
from pipeline.store.plan import Plans
from pipeline.store.sources import source_name, source_path
from pipeline.words import counted

Listings = dict[Path, set[str]]  # a cache of what folders hold


class Whereabouts(NamedTuple):
    """Where the stored files are that a run does not have under their stored names."""

    moves: dict[str, str]  # from each old name to the new one
    deleted: set[str]  # those that are nowhere on the disk


def locate(stored: Sequence[StoredFile], paths: Mapping[str, Path], home: Path) -> Whereabouts:
    """Look for each stored file among the run's `paths`: through links, and then by content."""
    listings: Listings = {}
    others = [f for f in stored if f.source not in paths and f.status != KEPT and not f.is_piped]
    others = _not_plainly_in_place(others, paths, home)
    today = {file.source: _name_today(file, paths, home, listings) for file in others}
    moves = {old: new for old, new in today.items() if new is not None and new in paths}
    if missing := [file for file in others if today[file.source] is None]:
        taken = set(moves.values())
        free = {source: path for source, path in paths.items() if source not in taken}
        moves |= _by_content(missing, stored, free)
    return Whereabouts(moves, {file.source for file in missing} - moves.keys())


def _not_plainly_in_place(
    files: list[StoredFile], paths: Mapping[str, Path], home: Path
) -> list[StoredFile]:
    """Leave out the files that are still there and are none of the run's, as most will be."""
    in_run = {_identity(path) for path in paths.values()} | {None} if files else set()
    return [file for file in files if _identity(source_path(file.source, home)) in in_run]


def _identity(path: Path) -> tuple[int, int] | None:
    """Give what tells one file from another, whatever its names. Anything else has None."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _name_today(
    file: StoredFile, paths: Mapping[str, Path], home: Path, listings: Listings
) -> str | None:
    """Say where a stored name leads, as through a link. Give None if it has left the disk."""
    name = _leads_to(source_path(file.source, home), home, listings)
    if name is None and file.database_path:  # Perhaps it is the database that has moved.
        was = source_path(file.database_path, home)
        name = _leads_to(source_path(file.source, was.parent), home, listings)
        # If the database is still there too, this is a copy of it, with files of its own.
        return name if name in paths or not os.path.exists(was) else None
    return name


def _leads_to(path: Path, home: Path, listings: Listings) -> str | None:
    try:
        if file_size(split_sheet(path)[0]) is None:
            return None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, FileFault):
        pass  # We cannot look into its folder or archive, so it may well be there.
    if member := as_member(path):
        archive = disk.real_path(member.archive, listings)
        return source_name(member._replace(archive=archive).path, home)
    return source_name(disk.real_path(path, listings), home)


def _by_content(
    missing: Sequence[StoredFile], stored: Sequence[StoredFile], paths: Mapping[str, Path]
) -> dict[str, str]:
    """Match each missing file with one of `paths` that has newly got its content."""
    twins: dict[tuple[int | None, str | None], list[str]] = defaultdict(list)
    for file in missing:
        for size, sha256 in ((file.size, file.sha256), (file.stale_size, file.stale_sha256)):
            if sha256:
                twins[size, sha256].append(file.source)
    sizes, known = {size for size, _ in twins}, {file.source: file.sha256 for file in stored}
    moves = {}
    for new, path in paths.items():
        size = size_of(path)
        sha256 = checksum(path) if size in sizes else None
        olds = [old for old in twins[size, sha256] if old not in moves]
        if olds and known.get(new) != sha256:
            # Of identical files, `week1/b.txt` is the one that became `week-1/b.txt`.
            moves[max(olds, key=lambda old: PurePath(old).name == PurePath(new).name)] = new
    return moves


def renamed(
    stored: Sequence[StoredFile], moves: Mapping[str, str], paths: Mapping[str, Path], here: str
) -> list[StoredFile]:
    """Give the stored files under today's names. One that was moved over another comes after it.

    `here` is the database's path, which each file of the run notes.
    """
    names = {file.source for file in stored}
    staying, moved = [], []
    for file in stored:
        name = moves.get(file.origin, file.origin) + file.source.removeprefix(file.origin)
        if name != file.source and not (file.status == KEPT and name in names):
            moved.append(file._replace(source=name, database_path=here))
        else:
            staying.append(file._replace(database_path=here) if file.origin in paths else file)
    return staying + moved


def rotated_logs(plans: Plans) -> dict[str, str]:
    """Find the files that were renamed and started afresh, and are refused under the old name."""
    arrived = {
        plan.file.sha256: source
        for source, plan in plans.items()
        if plan.file and plan.change in ("new", "changed")
    }
    return {
        source: arrived[plan.file.sha256]
        for source, plan in plans.items()
        if plan.file and plan.change and plan.file.status == "stale" and plan.file.sha256 in arrived
    }


def with_moves(plans: Plans, moves: Mapping[str, str], rotated: Mapping[str, str]) -> Plans:
    """Give new plans for files that have only moved, and for those whose hands have gone on."""
    changed = {
        source: plans[source]._replace(change="moved")
        for source in moves.values()
        if plans[source].change == "unchanged"
    }
    for source in rotated:
        stale = plans[source].file
        assert stale
        refused = StoredFile(
            file_id=stale.file_id,
            source=source,
            status="rejected",
            rejected=stale.rejected,
            sha256=stale.stale_sha256,
            size=stale.stale_size,
            loaded_at=stale.loaded_at,
        )
        changed[source] = plans[source]._replace(file=refused)
    return changed


def move_notice(moves: Mapping[str, str]) -> list[tuple[str, str]]:
    if not moves:
        return []
    (old, new), *rest = moves.items()
    others = f", and so {'have' if rest[1:] else 'has'} {counted(len(rest), 'other file')}"
    return [(new, f"has moved here from {old}{others if rest else ''}; each is stored once")]

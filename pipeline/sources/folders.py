"""Find the files that the paths of a run lead to."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.disk import PathLike, real_path
from pipeline.errors import UsageError
from pipeline.sources.archives import (
    ZIP,
    Member,
    is_archive,
    member_names,
    require_readable,
    require_within_limits,
)
from pipeline.sources.faults import FileFault
from pipeline.sources.file import NOT_A_FILE, PARTITION, unreadable
from pipeline.sources.hidden import HIDDEN, Search
from pipeline.sources.sheets import sheets_of
from pipeline.sources.source import suffix_of

# Text and archives that are not tried, but might hold hands. Code, prose and pictures do not.
MAY_HOLD_HANDS = (
    *(".log", ".hh", ".hhf", ".ohh", ".out", ".text", ".tab", ".psv", ".rtf", ".eml"),
    *(".arrow", ".feather", ".7z", ".rar", ".tar", ".tgz", ".bz2", ".xz", ".zst"),
)
NESTED = "a zip archive inside another is not read; unpack the outer one, and load the folder"


@dataclass
class Discovery:
    # Each file maps to whether it was named outright. Links are resolved, so it has one name.
    files: dict[Path, bool] = field(default_factory=dict)
    piped: dict[str, Path] = field(default_factory=dict)  # by source, the file that holds it
    workbooks: dict[Path, list[Path]] = field(default_factory=dict)  # the sheets of those named
    archives: dict[Path, list[Path]] = field(default_factory=dict)  # the sources in those named
    folders: list[Path] = field(default_factory=list)
    notices: list[tuple[Path, str]] = field(default_factory=list)
    faults: list[tuple[Path, FileFault]] = field(default_factory=list)
    other_suffixes: list[Path] = field(default_factory=list)  # not tried, but might hold hands


def find_files(paths: Iterable[PathLike], search: Search) -> Discovery:
    """Find the files at these paths. In a folder, only those that are searched for are taken."""
    found = Discovery()
    listings: dict[Path, set[str]] = {}
    for given in paths:
        if not os.path.lexists(given):
            raise UsageError(f"{os.fspath(given)}: no such file or folder; check the path")
        path = real_path(given, listings)
        if path.is_dir():
            found.folders.append(path)
            for file in _walk(path, search, found):
                if is_archive(file):
                    sources = _members(file, search, found, is_named=False) or []
                else:
                    sources = sheets_of(file, found.notices)
                for each in sources:
                    found.files.setdefault(each, False)
        elif os.path.exists(given) and not path.exists():  # as the shell's <(...) is
            found.faults.append((Path(given), FileFault(NOT_A_FILE)))
        elif is_archive(path):
            if (members := _members(path, search, found, is_named=True)) is not None:
                found.archives[path] = members
                found.files |= dict.fromkeys(members, False)
        elif (sheets := sheets_of(path, found.notices)) != [path]:
            found.workbooks[path] = sheets
            found.files |= dict.fromkeys(sheets, False)
        else:
            found.files[path] = True
    found.other_suffixes = sorted(set(found.other_suffixes) - found.files.keys())
    return found


def _members(archive: Path, search: Search, found: Discovery, is_named: bool) -> list[Path] | None:
    """List the sources in an archive as if it were a folder, or return None if it is refused."""
    try:
        names = member_names(archive)
        is_table = any(name.endswith(".parquet") and re.search("part-|=", name) for name in names)
        names = search.members_taken(archive, names, (*HIDDEN, "_") if is_table else HIDDEN)
        wanted = [name for name in names if suffix_of(name) in search.suffixes]
        require_within_limits(archive, wanted)
        if is_named:  # In a folder, such a member is passed over with a notice when it is read.
            require_readable(archive, wanted)
    except (FileFault, OSError) as error:
        found.faults.append((archive, unreadable(error) if isinstance(error, OSError) else error))
        return None
    sources = []
    for name in names:
        path, suffix = Member(archive, name).path, suffix_of(name)
        if suffix in search.suffixes:
            sources += sheets_of(path, found.notices)
        elif suffix == ZIP:
            found.notices.append((path, NESTED))
        elif suffix in MAY_HOLD_HANDS:
            found.other_suffixes.append(path)
    return sources


def _walk(top: Path, search: Search, found: Discovery) -> Iterator[Path]:
    """Give a folder's files, depth first and sorted. Links are followed, but to no folder twice."""
    seen, pending = set(), [(top, top, True)]
    while pending:
        shown, path, is_folder = pending.pop()
        if not is_folder:
            yield path
        elif path not in seen:
            seen.add(path)
            pending += reversed(list(_entries(path, search, found)))
        elif shown.is_relative_to(path):
            found.notices.append((shown, "this link loops back to a folder above it; not followed"))


def _entries(folder: Path, search: Search, found: Discovery) -> Iterator[tuple[Path, Path, bool]]:
    """Give each wanted entry of a folder: its path, where that leads, and if it is a folder."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        found.faults.append((folder, unreadable(error)))
        return
    # Beside a partitioned table, `_temporary` or `_delta_log` holds its writer's own files.
    is_table = PARTITION.fullmatch(folder.name) or any(
        (entry.name.startswith("part-") and entry.name.endswith(".parquet"))
        or (PARTITION.fullmatch(entry.name) and os.path.isdir(entry))
        for entry in entries
    )
    for entry in entries:
        shown = folder / entry.name
        is_hidden = entry.name.startswith((*HIDDEN, "_") if is_table else HIDDEN)
        if is_hidden and not (
            search.takes_hidden_folder(shown) or search.takes_hidden_file(shown, entry.name)
        ):
            continue
        path = real_path(shown) if entry.is_symlink() else shown
        suffix = suffix_of(entry.name)
        try:
            is_folder, is_file = entry.is_dir(), entry.is_file()
        except OSError as error:
            if error.errno == errno.ELOOP and suffix in search.suffixes:
                found.faults.append((shown, FileFault("this symbolic link is a loop; remove it")))
                continue
            is_folder = is_file = False
        is_wanted = suffix in search.suffixes or suffix == ZIP
        if is_folder or (is_wanted and (is_file or not os.path.exists(path))):
            yield shown, path, is_folder
        elif is_file and suffix in MAY_HOLD_HANDS:
            found.other_suffixes.append(path)

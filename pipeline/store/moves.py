"""Find stored files again after they or the database have moved, so that none counts twice."""

import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from pathlib import Path, PurePath

from pipeline import disk
from pipeline.sources.archives import as_member, file_size
from pipeline.sources.faults import FileFault
from pipeline.sources.file import checksum, on_disk, size_of
from pipeline.sources.sheets import split_sheet
from pipeline.store.catalogue import Catalogue
from pipeline.store.plan import KEPT, Settings, StoredFile
from pipeline.store.sources import source_name, source_path
from pipeline.words import counted, some_of


class Moves:
    """The constructor renames, in the catalogue, each stored file that now has a new name."""

    def __init__(self, catalogue: Catalogue, database: Path, paths: Mapping[str, Path]) -> None:
        self._catalogue, self._home, self._paths = catalogue, database.parent, paths
        self._listings: dict[Path, set[str]] = {}
        others = [file for source, file in catalogue.files.items() if source not in paths]
        kept = [file for file in others if file.status == KEPT]
        others = [f for f in others if f.status != KEPT and not Settings.stored(f).is_piped]
        today = {file.source: self._name_today(file) for file in others}
        self._moves = {old: new for old, new in today.items() if new is not None and new in paths}
        if left := [file for file in others if today[file.source] is None]:
            taken = set(self._moves.values())
            sizes = {new: size_of(path) for new, path in paths.items() if new not in taken}
            self._moves |= by_content(left, catalogue.files, sizes, self._sha256)
        self._left = {file.source for file in left} - set(self._moves)
        here = source_name(database)
        for old, new in self._moves.items():
            catalogue.move(old, new, here)
        for file in kept:
            new = self._moves.get(file.file, file.file) + file.source.removeprefix(file.file)
            if new not in catalogue.files:
                catalogue.move(file.source, new, here)
        for source in paths:
            if source in catalogue.files and catalogue.files[source].database_path != here:
                catalogue.move(source, source, here)

    def _name_today(self, file: StoredFile) -> str | None:
        """Where its stored name leads, as through a link. None if it has left the disk."""
        name = self._leads_to(source_path(file.source, self._home))
        if name is None and file.database_path:  # perhaps it is the database that has moved
            was = source_path(file.database_path, self._home)
            name = self._leads_to(source_path(file.source, was.parent))
            # If the database is still there too, this is a copy of it, with files of its own.
            return name if name in self._paths or not os.path.exists(was) else None
        return name

    def _leads_to(self, path: Path) -> str | None:
        try:
            is_there = file_size(split_sheet(path)[0]) is not None
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, FileFault):  # we cannot look into its folder or archive, so it may be
            is_there = True
        if member := as_member(path):
            path = member._replace(archive=disk.real_path(member.archive, self._listings)).path
        else:
            path = disk.real_path(path, self._listings)
        return source_name(path, self._home) if is_there else None

    def _sha256(self, source: str) -> str | None:
        return checksum(self._paths[source])

    def finish(self, changes: dict[str, str]) -> None:
        """Once the files have been read."""
        moved = [new for new in self._moves.values() if changes.get(new) == "unchanged"]
        changes |= dict.fromkeys(moved, "moved")
        # A log is rotated by renaming it and starting it afresh, so its old hands have a new name.
        files = [self._catalogue.files[source] for source in changes]
        arrived = {f.sha256: f.source for f in files if changes[f.source] in ("new", "changed")}
        for file in files:
            if file.status == "stale" and file.sha256 in arrived:
                self._moves[file.source] = arrived[file.sha256]
                self._catalogue.give_up_hands(file)

    def drop_old_sheets(self, changes: Mapping[str, str], prune: bool) -> Iterator[str]:
        """Forget the sheets that this run's workbooks no longer have, unless one was refused.

        Nothing in an archive is forgotten without `prune`.
        """
        if not (others := self._catalogue.files.keys() - self._paths.keys() - changes.keys()):
            return
        books = {source: split_sheet(path)[0] for source, path in self._paths.items()}
        read = {books[source] for source in changes if source in books}
        read -= {books.get(source) for source in changes if changes[source] == "refused"}
        for source in sorted(others):
            book = split_sheet(source_path(source, self._home))[0]
            if book in read and (prune or not as_member(book)):
                self._catalogue.remove(source)
                yield source

    def prune(self, folders: Sequence[Path], archives: Container[Path]) -> Iterator[str]:
        """Forget the files that have left these places, and the hands that have left files."""
        files = self._catalogue.files
        here = {files[source].sha256 for source in self._paths if source in files} - {None}
        kept = {source for source, file in files.items() if file.status == KEPT}
        for source in sorted(self._left | kept):
            path = source_path(source, self._home)
            # A folder that has gone cannot be named, so its copies of this run's files go too.
            is_copy = files[source].sha256 in here and not os.path.exists(on_disk(path).parent)
            is_named = files[source].file in self._paths or on_disk(path) in archives
            if is_copy or is_named or any(map(path.is_relative_to, folders)):
                self._catalogue.remove(source)
                yield source

    def notices(self) -> Iterator[tuple[str, str]]:
        for old, new in list(self._moves.items())[:1]:
            rest = len(self._moves) - 1
            others = f", and so {'has' if rest == 1 else 'have'} {counted(rest, 'other file')}"
            yield new, f"has moved here from {old}{others if rest else ''}; each is stored once"
        by_checksum = defaultdict(list)
        for source, file in self._catalogue.files.items():
            if file.has_results and file.status not in ("stale", KEPT):
                by_checksum[file.sha256].append(source)
        for sources in by_checksum.values():
            first, *copies = sorted(sources, key=lambda source: (source not in self._paths, source))
            if copies and first in self._paths:
                fix = "remove a copy, and run with --prune"
                if self._left.issuperset(copies):
                    fix = "only this one is still on the disk, and --prune forgets what has left"
                yield first, f"is identical to {some_of(copies, 3)}, and each is stored; {fix}"


def by_content(
    left: Sequence[StoredFile],
    stored: Mapping[str, StoredFile],
    sizes: Mapping[str, int | None],
    sha256_of: Callable[[str], str | None],
) -> dict[str, str]:
    """From each file that has left, to one of `sizes` that has newly got its content."""
    twins: dict[tuple[int | None, str | None], list[str]] = defaultdict(list)
    for file in left:
        for size, sha256 in ((file.size, file.sha256), (file.stale_size, file.stale_sha256)):
            if sha256:
                twins[size, sha256].append(file.source)
    moves, wanted = {}, {size for size, _ in twins}
    for new, size in sizes.items():
        sha256 = sha256_of(new) if size in wanted else None
        olds = [old for old in twins[size, sha256] if old not in moves]
        if olds and (new not in stored or stored[new].sha256 != sha256):
            # Of identical files, `week1/b.txt` is the one that became `week-1/b.txt`.
            old = max(olds, key=lambda old: PurePath(old).name == PurePath(new).name)
            moves[old] = new
    return moves

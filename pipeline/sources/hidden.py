"""Which hidden files and folders are read. A screen name or a table's may start with a dot."""

import os
from collections import defaultdict
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath

from pipeline.sources.archives import Member, file_size, open_file
from pipeline.sources.decode import unpacked
from pipeline.sources.faults import FileFault, NotRead
from pipeline.sources.source import OPENING_SIZE, Source, suffix_of

HIDDEN = (".", "~$", "__MACOSX")
# These hold deleted files and old copies, which would bring back hands that were put away.
COPY_FOLDERS = (
    *(".Trash", ".Trashes", ".stversions", ".ipynb_checkpoints", ".dropbox.cache"),
    *(".tmp.drivedownload", ".tmp.driveupload", "__MACOSX"),
)
SIDE_FILES = ("._", ".#", ".~", "~$")  # resource forks, and editors' locks
HISTORY_FOLDER = "history"  # Winamax keeps a player's files in NAME/history.
FILES_SAMPLED = 20


@dataclass
class Search:
    """What is looked for in a folder."""

    suffixes: Container[str]
    is_export: Callable[[Source], bool]  # It knows a poker site's file by its opening.

    def takes_hidden_file(self, path: Path, name: str) -> bool:
        """Say whether a hidden file is a poker site's export."""
        return self._may_be_export(name) and self._starts_as_export(path, name)

    def takes_hidden_folder(self, folder: Path) -> bool:
        """Say whether a hidden folder on the disk has exports among its own files."""
        files: dict[Path, str] = {}
        for each in (folder, folder / HISTORY_FOLDER):
            with suppress(OSError):
                files |= {each / name: name for name in sorted(os.listdir(each))}
        return self._has_exports(folder.name, files)

    def members_taken(self, archive: Path, names: list[str], hidden: tuple[str, ...]) -> list[str]:
        """Leave out an archive's hidden members, by the rules for the disk."""
        own_files: defaultdict[PurePosixPath, dict[Path, str]] = defaultdict(dict)
        for name in names:
            file = PurePosixPath(name)
            folder = file.parent.parent if file.parent.name == HISTORY_FOLDER else file.parent
            own_files[folder][Member(archive, name).path] = file.name
        taken = {
            folder
            for folder, files in own_files.items()
            if folder.name.startswith(hidden) and self._has_exports(folder.name, files)
        }

        def is_taken(name: str) -> bool:
            file = PurePosixPath(name)
            if any(up.name.startswith(hidden) and up not in taken for up in file.parents):
                return False
            path = Member(archive, name).path
            return not file.name.startswith(hidden) or self.takes_hidden_file(path, file.name)

        return list(filter(is_taken, names))

    def _has_exports(self, folder_name: str, files: dict[Path, str]) -> bool:
        """Judge a folder by its first few files, which are given with their names."""
        if folder_name in COPY_FOLDERS:
            return False
        likely = [(path, name) for path, name in files.items() if self._may_be_export(name)]
        return any(self._starts_as_export(path, name) for path, name in likely[:FILES_SAMPLED])

    def _may_be_export(self, name: str) -> bool:
        """An export has a suffix, so files such as `.bashrc` and `.git/HEAD` are never opened."""
        suffix = suffix_of(name)
        return bool(suffix) and suffix in self.suffixes and not name.startswith(SIDE_FILES)

    def _starts_as_export(self, path: Path, name: str) -> bool:
        try:
            if not file_size(path):
                return False
            with open_file(path) as file, unpacked(file) as data:
                return self.is_export(Source(BytesIO(data.read(OPENING_SIZE)), name))
        except NotRead:
            return True  # A member that cannot be unpacked may be one, so the run must name it.
        except (OSError, FileFault):
            return False

"""Who is told how a run is going."""

from collections.abc import Collection
from pathlib import Path


class Watcher:
    """This one only remembers whether the run was stored. The command's shows a progress bar."""

    is_stored = False

    def found(self, files: Collection[Path]) -> None:
        """These files are about to be read."""

    def read(self, done: int) -> None:
        """This many of their bytes have been read."""

    def ranking(self) -> None:
        """Reading is over."""

    def stored(self) -> None:
        """The run has been committed."""
        self.is_stored = True

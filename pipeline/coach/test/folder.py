"""A stand-in for the current folder, for a program that opens a file of a fixed name."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline import interrupts
from pipeline.coach.test.copy import Copy, is_environment, real
from pipeline.errors import UsageError
from pipeline.words import quoted

PIECE = r"""[^\s='";]+"""  # of a word that holds several, such as the script of `sh -c`


@contextmanager
def copied_folder(path: str, command: Sequence[str]) -> Iterator["Folder"]:
    """Give a stand-in for the current folder, and remove it afterwards."""
    temporary = tempfile.TemporaryDirectory(prefix="pipeline.", ignore_cleanup_errors=True)
    try:
        yield Folder(path, command, real(temporary.name))
    finally:
        with interrupts.held():
            temporary.cleanup()


class Folder:
    """A folder is the copy in which the program runs, and knows where the case goes in it."""

    def __init__(self, path: str, command: Sequence[str], temporary: Path) -> None:
        self.root, self.path = real(Path.cwd()), path
        case = self._inside(path)
        if case is None:
            raise UsageError(
                f"--input: {quoted(path)} is outside the current folder; "
                "run pipeline in a folder that holds both it and the program"
            )
        if not _can_be_a_file(case):
            raise UsageError(
                f"--input: {quoted(path)} is a folder, or lies under a file; "
                "name the file that the program opens, such as input.txt"
            )
        pieces = {piece for word in command for piece in (word, *re.findall(PIECE, word))}
        named = [
            Path(piece)
            for piece in pieces
            if os.path.exists(piece)
            and not self._is_in_environment(piece)
            and (not os.path.isabs(piece) or self._inside(piece) or self._inside(real(piece)))
        ]
        above = [
            real(each if each.is_dir() else each.parent)
            for each in named
            if each.parts[:1] == (os.pardir,)
        ]
        self.copy = Copy([self.root, *above], temporary)
        self.start = self.copy.place(self.root)
        scripts = [name for each in named if each.is_file() for name in (each, real(each))]
        cases = [case, *(script.parent / case for script in scripts)]
        self.cases = {self.copy.place(real(each)) for each in cases if _can_be_a_file(each)}
        self._leave_out_cargo_records([self.root, *map(real, cases)])

    def _leave_out_cargo_records(self, paths: list[Path]) -> None:
        """Leave out of the copy each record of a Rust build that names one of the user's paths.

        Cargo notes an input outside the package by its absolute path. It would watch the original,
        and never build the case in. Without the record, it builds that one package again.
        """
        for place, original in list(self.copy.originals.items()):
            if original.match(".fingerprint/*/dep-*"):
                with suppress(OSError):
                    record = original.read_bytes()
                    if any(os.fsencode(path) in record for path in paths):
                        del self.copy.originals[place]

    def prepare(self, case: bytes) -> None:
        """Undo what the last run did to the copy, and put a case in it."""
        try:
            self.copy.refresh()
            self.start.mkdir(parents=True, exist_ok=True)
            for file in self.cases:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.unlink(missing_ok=True)
                file.write_bytes(case)
        except OSError as error:
            raise UsageError(
                f"--input: cannot copy this folder to {self.copy.temporary.parent}: "
                f"{error.strerror or error}; set TMPDIR to another folder, or start in a folder "
                "that holds only the program and its input"
            ) from None

    def moved(self, word: str) -> str:
        """Rewrite a word of the command so that its paths work from the copy."""
        if os.path.lexists(word):
            return self._moved_path(word)
        # The folder's own path may have spaces in it.
        piece = rf"{re.escape(str(self.root))}(?:{PIECE})?|{PIECE}"
        return re.sub(piece, lambda found: self._moved_path(found[0]), word)

    def variables(self) -> dict[str, str]:
        """Return the environment's variables, with their paths into the folder moved too."""
        variables = {
            name: os.pathsep.join(
                self._moved_path(each) if os.path.isabs(each) else each
                for each in value.split(os.pathsep)
            )
            for name, value in os.environ.items()
        }
        # Cargo would build the case into the program that the user keeps in a shared folder.
        target = variables.get("CARGO_TARGET_DIR", "")
        if not real(self.start / target).is_relative_to(self.copy.temporary):
            variables["CARGO_TARGET_DIR"] = str(self.start / "target")
        return variables | {"PWD": str(self.start)}

    def _moved_path(self, path: str) -> str:
        """Lead an absolute path into the copy, and one into a Python environment out of it."""
        if os.path.dirname(path) and self._is_in_environment(path):
            return os.path.abspath(path)
        if os.path.isabs(path) and (inside := self._inside(path) or self._inside(real(path))):
            return str(self.start / inside)
        return path

    def _is_in_environment(self, path: str) -> bool:
        whole = Path(os.path.abspath(path))
        # A project may lie in its environment's folder. Then only the tools count as part of it.
        return any(
            is_environment(folder)
            and (not self.root.is_relative_to(folder) or whole.is_relative_to(folder / "bin"))
            for folder in (whole, *whole.parents)
        )

    def _inside(self, path: str | Path) -> Path | None:
        """Return a path from the current folder, by any name of that, or None if it is outside."""
        whole = Path(os.path.abspath(path))
        for start in reversed([whole, *whole.parents]):
            if real(start) == self.root:
                return whole.relative_to(start)
        return None


def _can_be_a_file(path: Path) -> bool:
    return not os.path.isdir(path) and not any(map(os.path.isfile, path.parents))

"""One run of the user's program: its answer, or why there is none."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from pipeline.coach.test.folder import Folder
from pipeline.coach.test.printed import Printed
from pipeline.errors import UsageError
from pipeline.words import clipped, counted, quoted

PATH = "{}"
MAX_OUTPUT = 16 << 20
MAX_STDERR = 8  # lines
CRASH, HANG, ENDLESS, NO_NUMBER = "crash", "hang", "endless output", "no number"


class Reply(NamedTuple):
    answer: int | None = None
    failure: str | None = None  # crash, hang, endless output or no number
    why: str = ""
    printed: Printed = Printed()
    stderr: str | None = None

    @property
    def was_ended(self) -> bool:
        """Say whether the program had to be ended, so that another try would be slow."""
        return self.failure in (HANG, ENDLESS)

    @property
    def has_numbers(self) -> bool:
        """Say whether the program ended and printed numbers, though the last may be no answer."""
        return self.failure is None or bool(self.printed.whole)


@dataclass
class Program:
    command: Sequence[str]
    timeout: float
    pick: int | None = None
    folder: Folder | None = None
    show_progress: Callable[[float], None] = lambda part: None
    runs: int = 0
    expected_runs: int = 1  # if it passes

    def ask(self, text: str) -> Reply:
        """Run the program on a text, and return its reply."""
        self.show_progress(min(self.runs / self.expected_runs, 1))
        self.runs += 1
        with (
            tempfile.TemporaryDirectory(prefix="pipeline.", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            path = Path(folder, "input.txt")
            path.write_bytes(text.encode())
            copy = None
            if self.folder:
                self.folder.prepare(text.encode())
                copy = self.folder.start
            status = self._run(path, copy, out, err)
            if isinstance(status, Reply):
                return status
            if status:
                return _crash(status, _text(err).replace(f"{copy or folder}{os.sep}", ""))
            return self._read(Printed(_text(out)))

    def _run(self, path: Path, copy: Path | None, out: IO[bytes], err: IO[bytes]) -> int | Reply:
        """Return the program's exit status, or a reply if it had to be ended."""
        words, environment = list(self.command), None
        if self.folder:
            words = [self.folder.moved(word) for word in words]
            environment = self.folder.variables()
        # Where one argument is the path, braces inside another are the program's own.
        command = [
            word.replace(PATH, str(path)) if word == PATH or PATH not in self.command else word
            for word in words
        ]
        with open(path if command == words else os.devnull, "rb") as given:
            try:
                process = subprocess.Popen(
                    command,
                    stdin=given,
                    stdout=out,
                    stderr=err,
                    cwd=copy,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise UsageError(
                    f"cannot run {quoted(self.command[0])}: {error.strerror}; give the command "
                    'word by word after --, as in -- python solve.py "{}"'
                ) from None
        deadline = time.monotonic() + self.timeout
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
                if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > MAX_OUTPUT:
                    why = f"It printed over {MAX_OUTPUT >> 20} MiB, and was ended."
                    return Reply(None, ENDLESS, why)
                if process.returncode is not None:
                    return process.returncode
                if time.monotonic() > deadline:
                    why = f"It hung, and was ended after {self.timeout:g} s. "
                    why += "If it is only slow, raise --timeout."
                    return Reply(None, HANG, why)
        finally:
            _end_with_its_children(process)

    def _read(self, printed: Printed) -> Reply:
        """Find the answer among the numbers that the program printed."""
        numbers = printed.whole
        if len(numbers) < (self.pick or 1):
            found = counted(len(numbers), "whole number") if numbers else "no number"
            wanted = f", and --pick asks for number {self.pick}" if numbers else ""
            why = f"It printed {found} on standard output{wanted}."
            return Reply(None, NO_NUMBER, why, printed)
        number = numbers[(self.pick or 0) - 1]
        if number.is_label:
            start = printed.text.rfind("\n", 0, number.start) + 1
            line = printed.text[start:].partition("\n")[0].strip()
            return Reply(
                None, NO_NUMBER, f"It printed {quoted(line)}, which is not an answer.", printed
            )
        return Reply(number.value, printed=printed)


def _end_with_its_children(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()


def _crash(status: int, err: str) -> Reply:
    how = f"with exit status {status}" if status > 0 else f"on signal {-status}"
    # Java and JavaScript put the message above a long list of calls.
    lines = [line for line in err.splitlines() if line.strip() and line.split()[0] != "at"]
    last_lines = "\n".join(clipped(line, 200) for line in lines[-MAX_STDERR:])
    return Reply(None, CRASH, f"It crashed, {how}.", stderr=last_lines or None)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode(errors="replace")

"""One run of the user's program: its answer, or why there is none."""

import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from pipeline.errors import UsageError
from pipeline.words import clipped, counted, quoted

PATH = "{}"
MAX_OUTPUT = 16 << 20
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Not the digits in `32T3K`, `part1` or `0.25`; but `6,440`, `6440.0` and JavaScript's `6440n`.
WHOLE = re.compile(
    r"(?<!\w)(?<![0-9]\.)(-?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,100}))(?:\.0+|n)?(?!\w|\.[0-9])"
)


class Reply(NamedTuple):
    answer: int | None = None
    failure: str | None = None  # crash, hang, endless output or no number
    why: str = ""
    numbers: Sequence[int] = ()  # all that it printed


@dataclass
class Program:
    command: Sequence[str]
    timeout: float
    pick: int | None = None
    runs: int = 0

    def ask(self, text: str) -> Reply:
        """Each run has a new temporary folder for its file, and our working directory."""
        self.runs += 1
        with (
            tempfile.TemporaryDirectory(prefix="pipeline.", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            path = Path(folder, "input.txt")
            path.write_bytes(text.encode())
            status = self._run(path, out, err)
            return (
                status if isinstance(status, Reply) else self._read(status, _text(out), _text(err))
            )

    def _run(self, path: Path, out: IO[bytes], err: IO[bytes]) -> int | Reply:
        # Where one argument is the path, braces inside another are the program's own.
        command = [
            word.replace(PATH, str(path)) if word == PATH or PATH not in self.command else word
            for word in self.command
        ]
        with open(path if command == list(self.command) else os.devnull, "rb") as given:
            try:
                process = subprocess.Popen(
                    command, stdin=given, stdout=out, stderr=err, start_new_session=True
                )
            except OSError as error:
                raise UsageError(
                    f"cannot run {quoted(command[0])}: {error.strerror}; give the command word by "
                    "word after --, as in -- python solve.py {}"
                ) from None
        deadline = time.monotonic() + self.timeout
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
                if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > MAX_OUTPUT:
                    why = f"It printed over {MAX_OUTPUT >> 20} MiB, and was ended."
                    return Reply(None, "endless output", why)
                if process.returncode is not None:
                    return process.returncode
                if time.monotonic() > deadline:
                    why = f"It was ended after {self.timeout:g} s. If it is slow, raise --timeout."
                    return Reply(None, "hang", why)
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()

    def _read(self, status: int, out: str, err: str) -> Reply:
        if status:
            how = f"with exit status {status}" if status > 0 else f"on signal {-status}"
            last = "".join(err.strip().splitlines()[-1:])
            said = f" Its last message was: {clipped(last, 200)}" if last else ""
            return Reply(None, "crash", f"It crashed, {how}.{said}")
        numbers = [int(word.replace(",", "")) for word in WHOLE.findall(COLOUR.sub("", out))]
        if len(numbers) < (self.pick or 1):
            found = counted(len(numbers), "whole number") if numbers else "no number"
            wanted = f", and --pick asks for number {self.pick}" if numbers else ""
            return Reply(None, "no number", f"It printed {found} on standard output{wanted}.")
        return Reply(numbers[(self.pick or 0) - 1], numbers=numbers)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode(errors="replace")

"""Run one whole process, and note its time and memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PIPELINE = str(Path(sys.executable).with_name("pipeline"))
MILLION = 10**6
# Installed packages come with their bytecode, so let a checkout keep its own too.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Run(NamedTuple):
    seconds: float
    megabytes: int  # its peak, plus the peak of each of its workers
    output: str


def execute(command, fresh=True):
    if fresh:
        Path("bench.duckdb").unlink(missing_ok=True)
    workers, is_done = {}, threading.Event()
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=ENVIRONMENT)
        threading.Thread(target=_watch, args=(process.pid, workers, is_done)).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            is_done.set()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) + sum(workers.values())
        return Run(seconds, peak // MILLION, output.read())


def _watch(pid, peaks, is_done):
    """Only Linux tells the peaks of a process's children."""
    while not is_done.wait(0.2):
        with suppress(OSError, IndexError):
            for listing in Path(f"/proc/{pid}/task").glob("*/children"):
                for child in listing.read_text().split():
                    status = Path(f"/proc/{child}/status").read_text()
                    peaks[child] = 1024 * int(status.split("VmHWM:")[1].split()[0])

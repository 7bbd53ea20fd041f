"""Run one whole process, and note its time and memory."""

import mmap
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
    megabytes: int  # at the peak, its workers included
    own_megabytes: int
    output: str


def execute(command, fresh=True):
    if fresh:
        Path("bench.duckdb").unlink(missing_ok=True)
    sizes, is_done = [], threading.Event()
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=ENVIRONMENT)
        threading.Thread(target=_watch, args=(process.pid, sizes, is_done)).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            is_done.set()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        own = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, max([own, *sizes]) // MILLION, own // MILLION, output.read())


def _watch(pid, sizes, is_done):
    """Only Linux tells the memory of a process's children."""
    while not is_done.wait(0.1):
        with suppress(OSError):
            listings = Path(f"/proc/{pid}/task").glob("*/children")
            family = [pid, *(child for each in listings for child in each.read_text().split())]
            pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in family)
            sizes.append(pages * mmap.PAGESIZE)

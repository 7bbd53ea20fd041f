"""The one place where errors become messages and exit statuses."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

from pipeline.cli.console import complain, write
from pipeline.errors import PipelineError, UsageError

FAULT, USAGE, INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    # The sums that go through BLAS are too small for threads of its own to help.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Every file is closed by now. Taking the libraries apart would add a tenth of a second.
    os._exit(run_command())


def run_command() -> int:
    interrupts: list[int] = []

    def interrupt(number: int, _: object) -> None:
        # DuckDB turns a KeyboardInterrupt into other errors, so remember that there was one.
        interrupts.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        try:
            from pipeline.cli.app import app

            app(prog_name="pipeline")
        finally:
            write([])
    except BaseException as error:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if interrupts:
            complain("interrupted")
            return INTERRUPTED
        return int(error.code or 0) if isinstance(error, SystemExit) else _report(error)
    return 0


def _report(error: BaseException) -> int:
    if isinstance(error, PipelineError):
        complain(str(error))
        return USAGE if isinstance(error, UsageError) else FAULT
    if isinstance(error, OSError):
        complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
    elif os.environ.get("PIPELINE_DEBUG"):
        raise error
    else:
        complain(f"unexpected {type(error).__name__}: {error}\nPIPELINE_DEBUG=1 shows where.")
    return FAULT

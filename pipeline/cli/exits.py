"""The one place where errors become messages and exit statuses."""

import io
import os
import signal
import sys

from pipeline.cli.console import complain
from pipeline.errors import PipelineError, UsageError

FAULT, USAGE, INTERRUPTED = 1, 2, 130


def main() -> None:
    interrupts: list[int] = []

    def interrupt(number: int, _: object) -> None:
        # DuckDB turns a KeyboardInterrupt into other errors, so remember that there was one.
        interrupts.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    # No linear algebra is done, so spare the start-up of its threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            from pipeline.cli.app import app

            app(prog_name="pipeline")
        finally:
            sys.stdout.flush()
    except BaseException as error:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if interrupts:
            complain("interrupted")
            sys.exit(INTERRUPTED)
        if isinstance(error, SystemExit):
            raise
        sys.exit(_report(error))


def _report(error: BaseException) -> int:
    if isinstance(error, PipelineError):
        complain(str(error))
        return USAGE if isinstance(error, UsageError) else FAULT
    if isinstance(error, OSError):
        # Python would try the failed stdout again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
    elif os.environ.get("PIPELINE_DEBUG"):
        raise error
    else:
        complain(f"unexpected {type(error).__name__}: {error}\nPIPELINE_DEBUG=1 shows where.")
    return FAULT

"""The one place where errors become messages and exit statuses."""

import os
import sys
from typing import NoReturn

from pipeline import interrupts
from pipeline.console import complain, prepare_streams, write
from pipeline.errors import PipelineError, UsageError

FAULT, USAGE = 1, 2


def main() -> NoReturn:
    _open_closed_streams()
    prepare_streams()
    sys.exit(run_command())


def _open_closed_streams() -> None:
    """Otherwise the next file opened, the database perhaps, would take stdout's descriptor."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", encoding="utf-8"))


def run_command() -> int:
    try:
        with interrupts.handled(complain):
            try:
                from pipeline.cli.app import app

                # On Windows, Typer would rewrite `$$` and `*` in a query.
                app(prog_name="pipeline", windows_expand_args=False)
            finally:
                write([])
    except BaseException as error:
        if interrupts.state.caught:
            return interrupts.report(complain)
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

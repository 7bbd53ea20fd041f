"""The process that runs the prompt's entries.

It has one connection for as long as it lives, which keeps temporary tables, variables and settings.
The database is attached for one entry at a time, so it is free while the user types. It is a
process of its own because DuckDB cannot interrupt every query, and a process can always be ended.
"""

import gc
import multiprocessing
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from pipeline import console, disk, interrupts
from pipeline.errors import PipelineError
from pipeline.query import functions, guard, saved
from pipeline.query.statements import Show, answer
from pipeline.store import sql
from pipeline.store.connection import limit_memory, open_file, spill_folder
from pipeline.store.contents import contents
from pipeline.store.reading import Reading, readable_file

PATIENCE = 2  # seconds for a cancelled statement to stop by itself
HOW_TO_SAVE = "run its query alone, and then type .save NAME; a temp view lasts until you leave"
STARTS_AFRESH = "so your temporary tables, variables and settings are gone"


class Setup(NamedTuple):
    path: Path
    show: Show
    memory_limit: str | None


class Worker:
    """A worker is the prompt's handle on the process."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._spill = setup, spill_folder(setup.path)
        self._folder = Path(tempfile.mkdtemp(prefix="pipeline."))
        interrupts.state.drafts += (self._folder, self._spill)
        os.environ["PYTHONSAFEPATH"] = "1"  # The process must not import a user's random.py.
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = theirs, self._setup, self._folder, self._spill
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def run(self, statements: str, view: str | None = None) -> bool:
        """Run an entry, save it if `view` names one, and say whether it gave a result."""
        try:
            self._pipe.send((statements, view))
            with _noting_ctrl_c() as presses:
                while not self._pipe.poll(0.1):
                    if presses and not self._pipe.poll(PATIENCE):
                        raise self._restarted(f"interrupted by force, {STARTS_AFRESH}")
            return bool(self._pipe.recv())
        except (EOFError, OSError):
            raise self._restarted(f"the statement's process ended, {STARTS_AFRESH}") from None

    def _restarted(self, why: str) -> PipelineError:
        self._stop()
        self._start()
        return PipelineError(why)

    def _stop(self) -> None:
        self._process.kill()
        self._process.join()
        shutil.rmtree(self._spill, ignore_errors=True)

    def close(self) -> None:
        self._stop()
        shutil.rmtree(self._folder, ignore_errors=True)


@contextmanager
def _noting_ctrl_c() -> Iterator[list[int]]:
    """Give a list that gains each Ctrl-C. The terminal sends that to the process too."""
    presses: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield presses
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Any, setup: Setup, folder: Path, spill: Path) -> None:
    """Run each entry that comes, and reply whether it gave a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    console.prepare_streams()
    session = Session(setup, folder, spill)
    with suppress(EOFError):
        while True:
            statements, view = pipe.recv()
            has_result = False
            try:
                has_result = session.run(statements, view)
            except (PipelineError, duckdb.Error, OSError) as error:
                console.complain(str(error))
            pipe.send(has_result)


class Session:
    """A session is the connection, on an empty database that is as read-only as the user's."""

    def __init__(self, setup: Setup, folder: Path, spill: Path) -> None:
        self.setup, self.folder = setup, folder
        duckdb.connect(folder / "_prompt.duckdb").close()
        self.db = open_file(folder / "_prompt.duckdb", read_only=True)
        self.db.execute("set temp_directory = ?", [disk.as_utf8(spill)])
        limit_memory(self.db, setup.memory_limit)
        guard.lock_settings(self.db)
        sql.execute(self.db, "query/cells")
        self.rule_sets: list[dict[str, Any]] = []
        functions.register(self.db, self.rule_sets)

    def run(self, statements: str, view: str | None) -> bool:
        path, show, _ = self.setup
        with self._attached() as reading:
            try:
                with _interruptible():
                    has_result = answer(reading, statements, path, show, view, HOW_TO_SAVE)
            except PipelineError as error:
                # The error holds the unfinished result, which must go before the file is let go.
                console.complain(str(error))
                has_result, view = False, None
            gc.collect()
        for notice in saved.keep(path, view, statements) if view else ():
            console.notify(notice)
        return has_result

    @contextmanager
    def _attached(self) -> Iterator[Reading]:
        db, (path, _, memory_limit) = self.db, self.setup
        if not path.exists():  # Our functions and the user's own files need no database.
            yield Reading(db, contents(db, path))
            return
        file = readable_file(path, self.folder, memory_limit, console.notify)
        name = '"{}"'.format((file.name.strip(".").partition(".")[0]).replace('"', '""'))
        name = '"hands"' if name.lower() in ('"main"', '"temp"', '"system"') else name
        db.execute(f"attach {duckdb.ConstantExpression(str(file))} as {name}; use {name}")
        try:
            reading = Reading(db, contents(db, path))
            if (rule_sets := reading.stored("store/rule_sets")) != self.rule_sets:
                self.rule_sets = rule_sets
                functions.register(db, rule_sets)
            yield reading
        finally:
            with suppress(duckdb.TransactionException):
                db.commit()  # An open transaction would keep the file.
            db.execute(f"use _prompt; detach database if exists {name}")


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C end the block. DuckDB turns the KeyboardInterrupt into errors of its own."""
    presses: list[int] = []

    def interrupt(number: int, _: object) -> None:
        presses.append(number)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except BaseException:
        if presses:
            raise PipelineError("interrupted") from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)

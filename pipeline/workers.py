"""Other Python processes, so that work written in Python can use more than one core.

loky starts them, because `multiprocessing` either forks, which is unsafe while DuckDB is open, or
runs the user's script again. Each worker has a pipe of its own, which closes if it dies. loky's
pool shares one pipe, and waits for ever if a worker dies half-way through an answer.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from pipeline.errors import PipelineError
from pipeline.interrupts import STOP_SIGNALS

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 4  # Each takes about 150 MB, and the store could not keep up with many more.
PATIENCE = 0.25  # The seconds of work before workers are started, which takes about as long.
TASKS_AHEAD = 3  # How many tasks are sent ahead for each worker.
WORKER_LOST = (
    "a worker process died or could not start, so nothing was stored; "
    "if the machine ran out of memory, run again with a lower --memory-limit"
)


def spare_cores() -> int:
    """Return how many workers are worth having: none on one core, or if none may be started."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    has_interpreter = sys.executable and not hasattr(sys, "frozen")
    may_have_children = not multiprocessing.current_process().daemon
    if not cores or cores < 2 or not has_interpreter or not may_have_children:
        return 0
    return min(cores, MAX_WORKERS)


class Workers:
    """Workers run the tasks of a long run. Until they are up, this process does the tasks."""

    def __init__(self, count: int = 0) -> None:
        self._count = count
        self._seconds_spent = 0.0
        self._is_stopped = False
        self._lock = threading.Lock()  # Several threads may call `map` and `stop`.
        self._threads = ThreadPoolExecutor(max(count, 1))  # Each waits for one worker's answer.
        self._starting: Future[None] | None = None
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._cleanup = ExitStack()
        # Every worker watches this pipe, and exits when our end closes, even if we are killed.
        self._their_lifeline, self._our_lifeline = multiprocessing.Pipe(duplex=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the workers. A `map` in another thread then raises CancelledError."""
        with self._lock:
            self._is_stopped = True
            self._our_lifeline.close()
            self._threads.shutdown(cancel_futures=True)
            self._their_lifeline.close()
            self._cleanup.close()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Give the results in order. Few tasks are sent ahead, so memory stays bounded."""
        sent: deque[Future[Result]] = deque()
        for task in tasks:
            if future := self._send(function, task):
                sent.append(future)
                if len(sent) > TASKS_AHEAD * self._count:
                    yield sent.popleft().result()
            else:
                began = time.perf_counter()
                result = function(task)
                self._seconds_spent += time.perf_counter() - began
                yield result
        while sent:
            yield sent.popleft().result()

    def _send(self, function: Callable[[Task], Result], task: Task) -> Future[Result] | None:
        """Queue a task for the workers, or return None if they are not up yet."""
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            if self._count and self._seconds_spent >= PATIENCE and not self._starting:
                self._starting = self._threads.submit(self._start, function)
            if not self._starting or not self._starting.done():
                return None
            self._starting.result()  # This raises if they could not start.
            return self._threads.submit(self._call, function, task)

    def _start(self, first_function: Callable[[Any], object]) -> None:
        """Start the workers, and wait until each has imported what the first function needs."""
        from loky.backend import get_context

        try:
            with _environment_for_workers(), _deaf_to_stop_signals():
                for _ in range(self._count):
                    ours, theirs = multiprocessing.Pipe()
                    self._idle.put(self._cleanup.enter_context(ours))
                    with theirs:
                        pipes = (theirs, self._their_lifeline)
                        worker = get_context("loky").Process(target=_serve, args=pipes)
                        worker.start()
                    self._cleanup.callback(worker.join)
        except OSError as error:
            raise PipelineError(f"{WORKER_LOST} ({error})") from None
        for _ in range(self._count):
            self._call(callable, first_function)

    def _call(self, function: Callable[[Task], Result], task: Task) -> Result:
        """Have the next idle worker do a task, and return its result or raise its error."""
        pipe = self._idle.get()
        result: Result
        try:
            pipe.send((function, task))
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise CancelledError() if self._is_stopped else PipelineError(WORKER_LOST) from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result


@contextmanager
def _deaf_to_stop_signals() -> Iterator[None]:
    """Keep Ctrl-C from the processes that this thread starts, because the run should answer it."""
    if sys.platform == "win32":
        import ctypes

        # A new process inherits this setting, so Ctrl-C cannot break into its imports.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        from multiprocessing import resource_tracker

        # loky would start this helper process later, and starting it unblocks the signals.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        yield


@contextmanager
def _environment_for_workers() -> Iterator[None]:
    """Make new processes import what we do, and not a user's `random.py` in this folder.

    loky's `env` option will not do, because it does not reach the helper processes.
    """
    wanted = {
        "PYTHONPATH": os.pathsep.join(each for each in sys.path if isinstance(each, str)),
        "PYTHONSAFEPATH": "1",
    }
    before = {name: os.environ[name] for name in wanted if name in os.environ}
    os.environ.update(wanted)
    try:
        yield
    finally:
        for name in wanted.keys() - before.keys():
            os.environ.pop(name, None)
        os.environ.update(before)


def _serve(pipe: Connection, lifeline: Connection) -> None:
    """Be a worker: answer tasks in silence, and exit as soon as the lifeline closes."""

    def exit_with_parent() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    while True:
        function, task = pipe.recv()
        try:
            pipe.send((function(task), None))
        except Exception as error:
            pipe.send((None, error))

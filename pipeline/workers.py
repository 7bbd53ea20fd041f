"""Other Python processes, so that work written in Python can use more than one core.

`multiprocessing` will not do: a fork of a process that has DuckDB open is unsafe, and a spawned
one runs the user's script again. loky starts fresh interpreters, which inherit no open file.
"""

import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Self, TypeVar

from pipeline.interrupts import STOP_SIGNALS

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 4  # each takes about 150 MB, and the store could not keep up with many more
PATIENCE = 0.25  # seconds of work before they are started, which takes about as long


def spare_cores() -> int:
    """How many workers are worth having: none on one core, or where there is no interpreter."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not cores or cores < 2 or not sys.executable or hasattr(sys, "frozen"):
        return 0
    return min(cores, MAX_WORKERS)


class Workers:
    """A task is done in this process if no worker is up yet, or if it fails in one. So it must
    change nothing, and its errors are raised as if there were no workers."""

    def __init__(self, count: int = 0) -> None:
        self._count, self._spent, self._is_stopped = count, 0.0, False
        self._pool: Executor | None = None  # once a worker is up
        self._lock, self._keeper = threading.Lock(), ExitStack()
        self._is_started = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """A `map` in another thread then raises CancelledError."""
        with self._lock:
            self._is_stopped = True
            self._keeper.close()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """In order, and only a few tasks ahead of the caller, so memory stays bounded."""
        sent: deque[tuple[Task, Future[Result] | None]] = deque()

        def oldest() -> Result:
            task, future = sent.popleft()
            if future and not self._is_stopped and not future.exception():
                return future.result()
            return self._do_here(function, task)

        for task in tasks:
            future = None
            with self._lock, suppress(RuntimeError):  # the pool is broken, or shut down
                future = self._pool.submit(function, task) if self._pool else None
            sent.append((task, future))
            while len(sent) > (3 * self._count if future else 0):
                yield oldest()
        while sent:
            yield oldest()

    def _do_here(self, function: Callable[[Task], Result], task: Task) -> Result:
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            if self._count and self._spent >= PATIENCE and not self._is_started:
                self._is_started = True
                self._start(function)
        start = time.perf_counter()
        result = function(task)
        self._spent += time.perf_counter() - start
        return result

    def _start(self, first: Callable[[Any], object]) -> None:
        from multiprocessing import Pipe

        lifeline, ours = Pipe(duplex=False)  # our end closes at `stop`, or however we end
        thread = self._keeper.enter_context(ThreadPoolExecutor(1))
        self._keeper.enter_context(ours)
        thread.submit(self._keep_pool, first, lifeline)  # if this fails, there is just no pool

    def _keep_pool(self, first: Callable[[Any], object], lifeline: Any) -> None:
        """Until `stop`, or until a worker dies."""
        from multiprocessing import connection, resource_tracker

        from loky import ProcessPoolExecutor

        warnings.filterwarnings("ignore", "resource_tracker: process died")  # or could not start
        with lifeline, ExitStack() as ending:
            with _inherited():
                if os.name == "posix":
                    # Ctrl-C goes to the whole group, but only we should hear it. A thread's mask
                    # is inherited, and starting this tracker clears it, so it is set twice.
                    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
                    resource_tracker.ensure_running()
                    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
                pool = ProcessPoolExecutor(self._count, initializer=_serve, initargs=(lifeline,))
                ending.callback(pool.shutdown, kill_workers=True)
                imported = pool.submit(callable, first)  # a worker imports what `first` needs
            imported.add_done_callback(lambda _: setattr(self, "_pool", pool))
            # loky would wait for ever for the rest of a message from or to a worker that died.
            # It gives up once no one else holds that pipe.
            pool._result_queue._writer.close()
            pool._call_queue._reader.close()
            workers = list(pool._processes.values())
            connection.wait([lifeline, *(worker.sentinel for worker in workers)])
            for worker in filter(lambda worker: worker.is_alive(), workers):
                with suppress(OSError):
                    os.kill(worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))


@contextmanager
def _inherited() -> Iterator[None]:
    """The environment of the workers, and of the trackers that tidy up after them. loky can set
    only the first."""
    ours = {
        "PYTHONPATH": os.pathsep.join(each for each in sys.path if isinstance(each, str)),
        "PYTHONSAFEPATH": "1",  # a user's `random.py` in this folder is not to be imported
        "PYTHONWARNINGS": "ignore",  # a tracker would list the semaphores that it removes
        "LOKY_MAX_MEMORY_LEAK_SIZE": str(sys.maxsize),  # no worker is to be replaced
    }
    before = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
    finally:
        for name in ours.keys() - before.keys():
            os.environ.pop(name, None)
        os.environ.update(before)


def _serve(lifeline: Any) -> None:
    """Make this process a worker: silent, and gone as soon as its parent is."""

    def end_with_parent() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=end_with_parent, daemon=True).start()

"""Other Python processes, so that work written in Python can use more than one core.

`multiprocessing` will not do: a fork of a process that has DuckDB open is unsafe, and a spawned
one runs the user's script again. Each of these is a fresh interpreter that is sent pickled calls.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from typing import Any, Self, TypeVar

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
        self._processes: list[subprocess.Popen[bytes]] = []
        self._calls: SimpleQueue[tuple[bytes, Future[bytes]] | None] = SimpleQueue()
        self._starting, self._is_up = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """A `map` in another thread then raises CancelledError."""
        with self._starting:
            self._count, self._is_stopped = 0, True
        for process in self._processes:
            process.kill()
            process.wait()
            self._calls.put(None)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """In order, and only a few tasks ahead of the caller, so memory stays bounded."""
        sent: deque[tuple[Task, Future[bytes]]] = deque()

        def oldest() -> Result:
            task, future = sent.popleft()
            data = b"" if self._is_stopped else future.result()
            result: Result = pickle.loads(data) if data else self._do_here(function, task)
            return result

        for task in tasks:
            if not self._is_up.is_set():
                yield self._do_here(function, task)
                continue
            sent.append((task, Future()))
            self._calls.put((pickle.dumps((function, task)), sent[-1][1]))
            if len(sent) > 3 * len(self._processes):
                yield oldest()
        while sent:
            yield oldest()

    def _do_here(self, function: Callable[[Task], Result], task: Task) -> Result:
        if self._is_stopped:
            raise CancelledError
        with self._starting, suppress(OSError):
            while self._spent >= PATIENCE and self._count:
                self._count -= 1
                self._start(function)
        start = time.perf_counter()
        result = function(task)
        self._spent += time.perf_counter() - start
        return result

    def _start(self, first: Callable[[Any], object]) -> None:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._processes.append(process)
        threading.Thread(target=self._feed, args=(process, first), daemon=True).start()

    def _feed(self, process: "subprocess.Popen[bytes]", first: Callable[[Any], object]) -> None:
        def answer(call: bytes) -> bytes:
            """Empty if the call failed, or the worker has died."""
            assert process.stdin and process.stdout
            try:
                pickle.dump(call, process.stdin)
                process.stdin.flush()
                return bytes(pickle.load(process.stdout))
            except (OSError, EOFError, ValueError, pickle.PickleError):
                process.kill()
                return b""

        with suppress(OSError), process:
            if answer(pickle.dumps((callable, first))):  # which makes it import what `first` needs
                self._is_up.set()
                while sent := self._calls.get():
                    sent[1].set_result(answer(sent[0]))


def in_threads(function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """As `map`, for work in NumPy, which lets two threads run at once. One task starts none."""
    tasks, started = iter(tasks), deque[Future[Result]]()
    yield from map(function, islice(tasks, 1))
    with ThreadPoolExecutor(2) as threads:
        for task in tasks:
            started.append(threads.submit(function, task))
            if len(started) > 2:
                yield started.popleft().result()
        yield from (future.result() for future in started)


def _serve() -> None:
    """Until stdin ends, which it does however the parent ends."""
    gc.set_threshold(20_000)
    while True:
        call, result = pickle.load(sys.stdin.buffer), b""
        with suppress(Exception):
            function, task = pickle.loads(call)
            result = pickle.dumps(function(task))
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()

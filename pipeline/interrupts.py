"""Ctrl-C and SIGTERM: stop soon, leave no draft behind, and say what was stored."""

import os
import shutil
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WORDS = {"SIGINT": "interrupted", "SIGTERM": "terminated", "SIGHUP": "hung up"}
STOP_SIGNALS = [signal.Signals[name] for name in WORDS if hasattr(signal, name)]
PATIENCE = 0.4  # seconds for a command to stop by itself


class Interrupts:
    """This is what one command knows about being stopped."""

    caught: int | None = None
    outcome = ""  # what became of a run. Only a command without one may be cut off.
    drafts: tuple[Path, ...] = ()  # files and folders to remove if it is cut off


state = Interrupts()


@contextmanager
def held() -> Iterator[None]:
    """Put off Ctrl-C and the like until the block is over."""
    caught: list[int] = []
    handlers = {}
    try:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(handler := signal.getsignal(number)):
                    handlers[number] = handler
                    signal.signal(number, lambda number, _: caught.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def handled(complain: Callable[[str], None]) -> Iterator[None]:
    """Make the first signal to stop within the block raise KeyboardInterrupt."""
    vars(state).clear()
    # Under nohup, a hang-up is to be ignored.
    numbers = [
        n for n in STOP_SIGNALS if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN
    ]
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    wakeup, done = signal.set_wakeup_fd(ours.fileno()), threading.Event()
    threading.Thread(target=_cut_off, args=(theirs, done, complain), daemon=True).start()
    for number in numbers:
        signal.signal(number, _interrupt)
    try:
        yield
    finally:
        done.set()
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        signal.set_wakeup_fd(wakeup)
        ours.close()


def _interrupt(number: int, _: object) -> None:
    # DuckDB turns a KeyboardInterrupt into other errors, so remember that there was one.
    if state.caught is None:
        state.caught = number
        raise KeyboardInterrupt


def _cut_off(
    signals: socket.socket, done: threading.Event, complain: Callable[[str], None]
) -> None:
    """End a command that only reads, if it does not stop by itself soon after a signal.

    Python handles a signal only between its own steps, and one step of DuckDB's can take hours.
    This thread hears of the signal at once.
    """
    with signals:
        number = signals.recv(1)
        if done.wait(PATIENCE) or state.outcome:
            done.wait()  # later signals are written to the socket too
            return
        state.caught = number[0]
        for draft in state.drafts:
            shutil.rmtree(draft, ignore_errors=True)
            with suppress(OSError):
                draft.unlink()
        os._exit(report(complain))


def report(complain: Callable[[str], None]) -> int:
    """Say that the command was stopped, and give its exit status."""
    number = signal.Signals(state.caught or signal.SIGINT)
    complain(f"{WORDS.get(number.name, 'stopped')}{state.outcome}")
    return 128 + number

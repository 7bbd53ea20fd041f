"""A progress bar on stderr, for work in a terminal that is long enough to need one."""

import os
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline import interrupts
from pipeline.watcher import Watcher

if TYPE_CHECKING:
    import rich.progress

LARGE_RUN = 20 << 20  # bytes of plain text, which take about a second


class RunWatcher(Watcher, ExitStack):
    """Shows a large run's progress, until its `with` block ends."""

    def __init__(self, quiet: bool) -> None:
        super().__init__()
        self._is_shown = not quiet and sys.stderr.isatty()
        self._bar: rich.progress.Progress | None = None

    def found(self, files: Collection[Path]) -> None:
        from pipeline.reading.reader import reading_cost
        from pipeline.sources.file import size_of

        sizes = {path: size_of(path) or 0 for path in files} if self._is_shown else {}
        if sum(size * reading_cost(path) + 20_000 for path, size in sizes.items()) > LARGE_RUN:
            self._bar = _new_bar(self)
            self._reading = self._bar.add_task("Reading", total=sum(sizes.values()))

    def read(self, done: int) -> None:
        if self._bar:
            self._bar.update(self._reading, completed=done)

    def ranking(self) -> None:
        if self._bar:
            self._bar.remove_task(self._reading)
            self._bar.add_task("Ranking", total=None)

    def stored(self) -> None:
        interrupts.state.outcome = ", but the run was stored"


@contextmanager
def part_done(title: str) -> Iterator[Callable[[float], None]]:
    """For work of unknown length. The bar comes up once it has taken half a second."""
    start = time.monotonic()
    tasks: list[tuple[rich.progress.Progress, rich.progress.TaskID]] = []
    with ExitStack() as stack:

        def update(part: float) -> None:
            if not tasks and time.monotonic() - start > 0.5 and sys.stderr.isatty():
                bar = _new_bar(stack)
                tasks.append((bar, bar.add_task(title, total=1)))
            for bar, task in tasks:
                bar.update(task, completed=part)

        yield update


def _new_bar(stack: ExitStack) -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        *progress.Progress.get_default_columns()[:3],
        progress.TimeElapsedColumn(),
        console=Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto"),
        transient=True,
        redirect_stdout=False,
    )
    return stack.enter_context(bar)

"""A progress bar on stderr, for work in a terminal that is long enough to need one."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

    from pipeline.read import Discovery
    from pipeline.store.load import Progress

LARGE_RUN = 20 << 20  # bytes of plain text, which take about a second


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[["Discovery"], "Progress"]]:
    with ExitStack() as stack:

        def watch(found: "Discovery") -> "Progress":
            from pipeline.read import reading_cost, size_of

            if quiet or not sys.stderr.isatty():
                return lambda _: None
            sizes = {path: size_of(path) or 0 for path in found.files}
            work = sum(size * reading_cost(path) + 20_000 for path, size in sizes.items())
            return _bar(stack, sum(sizes.values())) if work > LARGE_RUN else lambda _: None

        yield watch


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


def _bar(stack: ExitStack, total: int) -> "Progress":
    bar = _new_bar(stack)
    reading = bar.add_task("Reading", total=total)

    def update(done: int | None) -> None:
        if done is None:
            bar.remove_task(reading)
            bar.add_task("Ranking", total=None)
        else:
            bar.update(reading, completed=done)

    return update

"""A progress bar on stderr, for runs in a terminal that are large enough to need one."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from pipeline.read import Discovery, reading_cost
from pipeline.store.load import Progress

LARGE_RUN = 20 << 20  # bytes of plain text, which take about a second


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[Discovery], Progress]]:
    with ExitStack() as stack:

        def watch(found: Discovery) -> Progress:
            if quiet or not sys.stderr.isatty():
                return lambda _: None
            sizes = {path: path.stat().st_size for path in found.files if os.path.isfile(path)}
            work = sum(size * reading_cost(path) + 20_000 for path, size in sizes.items())
            return _bar(stack, sum(sizes.values())) if work > LARGE_RUN else lambda _: None

        yield watch


def _bar(stack: ExitStack, total: int) -> Progress:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        *progress.Progress.get_default_columns()[:3],
        progress.TimeElapsedColumn(),
        console=Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto"),
        transient=True,
        redirect_stdout=False,
    )
    reading = stack.enter_context(bar).add_task("Reading", total=total)

    def update(done: int | None) -> None:
        if done is None:
            bar.remove_task(reading)
            bar.add_task("Ranking", total=None)
        else:
            bar.update(reading, completed=done)

    return update

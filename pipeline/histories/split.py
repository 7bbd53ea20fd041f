"""Cut a stream of text into histories, holding no more than one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator

from pipeline.histories.record import MAX_HISTORY_BYTES


def split(
    pieces: Iterable[str], starts: Callable[[str], Iterable[int]]
) -> Iterator[tuple[int, str]]:
    """Yield the line and text of whatever comes before the first history, and then of each.

    `starts` gives their offsets in a piece. Of one that is too long, only enough is kept to tell.
    """
    line, start_line, held = 1, 1, ""
    for text in pieces:
        done = 0
        for start in starts(text):
            yield start_line, held + text[done:start]
            start_line = line = line + text.count("\n", done, start)
            held, done = "", start
        held += text[done : done + MAX_HISTORY_BYTES + 1 - len(held)]
        line += text.count("\n", done)
    yield start_line, held


def cut_at(start: re.Pattern[str], pieces: Iterable[str]) -> Iterator[tuple[int, None, str]]:
    """Cut a file wherever the pattern matches, even in the middle of a line."""
    texts = split(pieces, lambda text: (found.start() for found in start.finditer(text)))
    next(texts)  # whatever comes before the first
    for line, text in texts:
        yield line, None, text.rstrip() if len(text) <= MAX_HISTORY_BYTES else text

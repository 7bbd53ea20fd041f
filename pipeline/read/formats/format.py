"""What a format is, and what it is given."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pipeline.histories import Histories
from pipeline.read.batch import Facts, Hands, Options
from pipeline.read.faults import Findings
from pipeline.read.formats.head import Head, read_head
from pipeline.read.scan.block import numbered
from pipeline.sources.file import Source
from pipeline.workers import Workers

FENCE = re.compile(rb"(?m)^ *(```|~~~)[`~\w ]*$")


@dataclass
class Input:
    source: Source
    options: Options
    findings: Findings
    # False for JSON and workbooks, where a column named `cards` may as well hold something else.
    is_about_cards: bool = True
    workers: Workers | None = None

    def text(self) -> Iterator[bytes]:
        """Without Markdown's fence lines, unless the first of them may be in a quoted cell."""
        top = self.source.opening.partition(b'"')[0]
        if (b"```" in top or b"~~~" in top) and FENCE.search(top):
            return (FENCE.sub(b"", piece) for piece in self.source.text())
        return self.source.text()

    @cached_property
    def head(self) -> Head:
        """For the formats of plain text, which share the search for titles and a header."""
        return read_head(numbered(self.text()), self.options, self.findings)


class Format(NamedTuple):
    claims: Callable[[Input], bool]
    read: Callable[[Input], Iterator[Hands] | Iterator[Histories] | Iterator[Facts]]
    suffixes: tuple[str, ...] = ()  # of the files to try in a folder
    cost: int = 1  # of reading a byte, beside plain lines; it decides whether progress is shown

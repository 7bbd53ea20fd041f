"""What is wrong with a file: as a whole, or line by line."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Ints, Mask
from pipeline.errors import PipelineError
from pipeline.sources.faults import FileFault as FileFault
from pipeline.sources.faults import NoHands as NoHands
from pipeline.words import clipped

MAX_REJECTS_KEPT = 1000
MAX_REJECT_CHARS = 1000

SITES_READ = (
    "PokerStars' English text, GGPoker, CoinPoker, Winamax, 888poker, Bovada, "
    "PokerNow logs and PHH are"
)

Reason = Callable[[int], str]


class NotRead(NoHands):
    """The file is an export of a kind that we know, and do not read."""

    @classmethod
    def of(cls, kind: str) -> "NotRead":
        return cls(f"{kind} are not read; {SITES_READ}")


class Reject(NamedTuple):
    line: int | None
    text: str | None
    reason: str

    def located(self, source: str) -> str:
        return f"{source}{'' if self.line is None else f':{self.line}'}: {self.reason}"


class Faults:
    """The bad rows of a batch. Checks run on whole arrays; only a kept reject is put in words."""

    def __init__(self, lines: Ints, text: Reason) -> None:
        self.lines = lines
        self.text = text
        self.bad = np.zeros(len(lines), bool)
        self._checks: list[tuple[Ints, Ints, Reason]] = []

    def __bool__(self) -> bool:
        return bool(self._checks)

    def add(self, failed: Mask, reason: Reason, rows: Ints | None = None) -> None:
        """Note the items that fail a check. They are rows, or else `rows` says whose they are."""
        if failed.any():
            items = np.flatnonzero(failed)
            failed_rows = items if rows is None else rows[items]
            self.bad[failed_rows] = True
            self._checks.append((failed_rows, items, reason))

    def reason(self, row: int) -> str:
        """From the first check that the row failed."""
        for rows, items, reason in self._checks:
            at = np.searchsorted(rows, row)
            if at < len(rows) and rows[at] == row:
                return reason(int(items[at]))
        raise AssertionError(f"row {row} is not bad")


class Findings:
    """Everything in a file that did not become a hand."""

    def __init__(self, resume_at: str | None = None) -> None:
        self.resume_at = resume_at  # an earlier reading's bookmark
        self.bookmark: str | None = None  # at the end of a file of histories with no bad line
        self.rejects: list[Reject] = []
        self.rejected = 0
        self.histories = 0  # found, whatever became of them
        self.holds: str | None = None  # in place of hands
        self.skipped = 0
        self.notices: list[str] = []
        self.flags: set[str] = set()  # of --column and --pattern, those that fitted

    def reject(self, line: int | None, text: str | None, reason: str) -> None:
        self.rejected += 1
        if len(self.rejects) < MAX_REJECTS_KEPT:
            self.rejects.append(Reject(line, text and clipped(text, MAX_REJECT_CHARS), reason))

    def record(self, faults: Faults) -> None:
        if faults:
            rows = np.flatnonzero(faults.bad)
            room = MAX_REJECTS_KEPT - len(self.rejects)
            for row in rows[:room].tolist():
                self.reject(int(faults.lines[row]), faults.text(row), faults.reason(row))
            self.rejected += len(rows[room:])

    def refusal(self, source: str) -> PipelineError:
        lines = [reject.located(source) for reject in self.rejects[:5]]
        if self.rejected > len(lines):
            lines.append(f"{source}: and {self.rejected - len(lines)} more bad lines")
        return PipelineError("\n".join(lines))

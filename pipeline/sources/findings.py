"""All that a reader finds in a file besides its hands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.words import CUT_MARK, clipped

MAX_REJECTS_KEPT = 1000
MAX_REJECT_CHARS = 1000
MAX_REJECTS_SHOWN = 5


class Reject(NamedTuple):
    """A bad line, as it is stored."""

    line: int | None
    text: str | None
    reason: str

    def located(self, source: str) -> str:
        return f"{source}{'' if self.line is None else f':{self.line}'}: {self.reason}"


@dataclass
class Findings:
    resume_at: str | None = None  # an earlier reading's bookmark
    bookmark: str | None = None  # at the end of a file of histories with no bad line
    rejects: list[Reject] = field(default_factory=list)
    rejected: int = 0
    histories: int = 0  # found, whatever became of them
    holds: str | None = None  # what it has in place of hands, such as tournament summaries
    skipped: int = 0
    notices: list[str] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)  # of --column and --pattern, those that fitted

    def reject(self, line: int | None, text: str, reason: str) -> None:
        """Count a bad line, and keep it if there is room."""
        self.rejected += 1
        if len(self.rejects) < MAX_REJECTS_KEPT:
            shown = clipped(text.replace(CUT_MARK, "..."), MAX_REJECT_CHARS)
            self.rejects.append(Reject(line, shown, reason))

    def refusal(self, source: str) -> PipelineError:
        """Make an error that lists the first bad lines."""
        lines = [reject.located(source) for reject in self.rejects[:MAX_REJECTS_SHOWN]]
        if self.rejected > len(lines):
            lines.append(f"{source}: and {self.rejected - len(lines)} more bad lines")
        return PipelineError("\n".join(lines))

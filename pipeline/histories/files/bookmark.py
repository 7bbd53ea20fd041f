"""How far a file of histories has been read. If it then grows, only the rest need be played."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from pipeline.histories.files.notices import Tally
from pipeline.histories.record import Text
from pipeline.sources.faults import FileFault


class Saved(NamedTuple):
    """A bookmark as it is stored, in JSON."""

    passed: int  # histories that need not be played again
    digest: str | None  # of those
    counts: dict[str, Any]  # their tally
    unfinished_line: int | None = None  # of a last history after them, which was cut short


def unfinished_line(saved: str) -> int | None:
    """Give the line of the history that was cut short at a bookmark, and will be played again."""
    return Saved(*json.loads(saved)).unfinished_line


class Bookmark:
    def __init__(self, saved: str | None) -> None:
        self._then = Saved(*json.loads(saved)) if saved else Saved(0, None, {})
        self.passed, self.tally = self._then.passed, Tally(**self._then.counts)
        self.last_line: int | None = None  # of the file's last history, once that is known
        self._texts, self._digest, self._digest_before_last = 0, sha256(), sha256()

    def unread(self, texts: Iterator[Text]) -> Iterator[Text]:
        """Give the histories after the bookmark, or raise FileFault if those before have changed.

        All that a history's rows depend on is compared, so it does not matter how the file is
        encoded or packed.
        """
        line = None
        for text in texts:
            self._texts, line = self._texts + 1, text.line
            self._digest_before_last = self._digest.copy()
            self._digest.update("{}\0{}\0{}\0{}\0".format(*text).encode())
            if self._texts > self.passed:
                yield text
            elif self._texts == self.passed and self._digest.hexdigest() != self._then.digest:
                raise FileFault("its stored histories have changed")
        if self._texts < self.passed:
            raise FileFault("it has fewer histories than are stored")
        self.last_line = line

    def after_last(self) -> str:
        """Save the place after all of the file's histories."""
        return json.dumps(Saved(self._texts, self._digest.hexdigest(), vars(self.tally)))

    def before_last(self, tally: Tally) -> str:
        """Save the place before an unfinished last history, with the tally of the others."""
        digest = self._digest_before_last.hexdigest()
        return json.dumps(Saved(self._texts - 1, digest, vars(tally), self.last_line))

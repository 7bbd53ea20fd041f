"""How far a file of histories has been read. If it then grows, only the rest need be played."""

import json
from collections.abc import Iterator
from hashlib import sha256

from pipeline.histories.files.notices import Tally
from pipeline.histories.record import Text
from pipeline.sources.faults import FileFault


class Bookmark:
    def __init__(self, saved: str | None) -> None:
        self.passed, self._digest_then, counts = json.loads(saved or "[0, null, {}]")
        self.tally = Tally(**counts)
        self._texts, self._digest = 0, sha256()

    def unread(self, texts: Iterator[Text]) -> Iterator[Text]:
        """All that a history's rows depend on is compared, so it does not matter how the file is
        encoded or packed. Raises FileFault unless it still starts with those that were read."""
        for text in texts:
            self._texts += 1
            self._digest.update("{}\0{}\0{}\0{}\0".format(*text).encode())
            if self._texts > self.passed:
                yield text
            elif self._texts == self.passed and self._digest.hexdigest() != self._digest_then:
                raise FileFault("its stored histories have changed")
        if self._texts < self.passed:
            raise FileFault("it has fewer histories than are stored")

    def saved(self) -> str:
        return json.dumps([self._texts, self._digest.hexdigest(), vars(self.tally)])

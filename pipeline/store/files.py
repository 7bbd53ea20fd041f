"""What the database knows of each file."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, Self

from pipeline.options import Options
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.version import __version__, code_digest

KEPT = "kept"  # the status of a source that has the histories which a file no longer holds


def kept_name(source: str, number: int) -> str:
    return f"{source} (earlier {number})"


def reader_digest() -> str:
    """Give a digest of the code that reads histories, summaries and ledgers."""
    return code_digest("histories") + code_digest("spelling.py")


class StoredFile(NamedTuple):
    """A row of `_pipeline.files`."""

    file_id: int
    source: str
    status: str = "rejected"
    hands: int = 0
    rejected: int = 0
    skipped: int = 0
    sha256: str | None = None
    size: int | None = None
    loaded_at: datetime | None = None
    settings: str | None = None
    notices: Sequence[str] = ()
    histories: int = 0
    database_path: str | None = None
    stale_size: int | None = None
    stale_sha256: str | None = None
    reader: str | None = None
    holds: str | None = None
    bookmark: str | None = None

    @property
    def has_results(self) -> bool:
        return self.status != "rejected" and bool(self.hands or self.histories or self.holds)

    @property
    def origin(self) -> str:
        """The source that its hands came from, which is its own unless they are kept."""
        return self.source.rpartition(" (")[0] if self.status == KEPT else self.source

    @property
    def is_piped(self) -> bool:
        """Whether it came from standard input or a frame, and so is on no disk."""
        return Settings.stored(self).is_piped

    @property
    def has_old_reader(self) -> bool:
        """Whether other code read its histories. A file of format 2 has no texts or `reader`."""
        return self.reader is not None and self.reader != reader_digest()


class Settings(NamedTuple):
    """All that a file's stored rows depend on, apart from its content."""

    release: str
    rules: dict[str, str]  # the digest of each rule set that scored it, by name
    ties: str | None  # None if it has no bids
    skip_bad_lines: bool
    allow_shared_cards: bool
    named: list[str] | None = None  # --rules (as digests), --column and --pattern, as given
    flags: dict[str, str] | None = None  # of the last two, those that fitted it
    is_piped: bool = False

    @classmethod
    def of(
        cls,
        options: Options,
        used: Iterable[RuleSet] = (),
        flags: Iterable[str] = (),
        is_piped: bool = False,
    ) -> Self:
        used, given = list(used), options.flags
        return cls(
            __version__,
            {rules.name: rules.digest for rules in used},
            options.ties if any(rules.shape.bids for rules in used) else None,
            options.skip_bad_lines,
            options.allow_shared_cards,
            [*sorted(rules.digest for rules in options.rules), *given.values()],
            {flag: given[flag] for flag in flags} or None,
            is_piped,
        )

    @classmethod
    def stored(cls, file: StoredFile) -> Self:
        return cls.from_json(file.settings)

    @classmethod
    @lru_cache(maxsize=64)  # the files of a folder mostly have the same
    def from_json(cls, text: str | None) -> Self:
        keys = json.loads(text or "null")
        return cls(**keys) if keys else cls("", {}, None, False, False)

    def as_json(self) -> str:
        return json.dumps(self._asdict(), sort_keys=True)


def stored_files(db: Connection) -> list[StoredFile]:
    return [StoredFile(**row) for row in sql.rows(db, "store/files")]

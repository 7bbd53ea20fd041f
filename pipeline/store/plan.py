"""What a run does with each file. These decisions read no input and touch no database."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, Self

from pipeline.options import Options
from pipeline.rules import RuleSet
from pipeline.version import __version__, code_digest
from pipeline.words import listed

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
    def file(self) -> str:
        """The source that its hands came from: itself, unless they are kept."""
        return self.source.rpartition(" (")[0] if self.status == KEPT else self.source

    @property
    def has_old_reader(self) -> bool:
        """Format 2 kept no texts to read again, and its files have no `reader`."""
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
    is_piped: bool = False  # it came from standard input or a frame, so it is on no disk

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


def has_same_settings(earlier: StoredFile, options: Options) -> bool:
    """Whether reading the same content again would give what is stored."""
    is_good = earlier.status in ("loaded", "partial") and not earlier.has_old_reader
    return is_good and not options.full_refresh and _are_met(earlier.settings, options)


@lru_cache(maxsize=64)
def _are_met(settings: str | None, options: Options) -> bool:
    was = Settings.from_json(settings)
    return was == Settings.of(options)._replace(
        rules=was.rules, ties=was.ties and options.ties, flags=was.flags, is_piped=was.is_piped
    )


class Decision(NamedTuple):
    change: str
    record: StoredFile  # its file_id says whose hands last: the new attempt's, or the earlier's
    notices: tuple[str, ...] = ()


def after_reading(earlier: StoredFile | None, read: StoredFile, options: Options) -> Decision:
    """`read` has the status that the file would have if it were new."""
    if read.status == "rejected":
        if earlier and earlier.has_results:
            stale = earlier._replace(status="stale", rejected=read.rejected, notices=read.notices)
            return Decision(
                "refused", stale._replace(stale_size=read.size, stale_sha256=read.sha256)
            )
        return Decision("refused", read._replace(hands=0, histories=0))
    if not earlier:
        return Decision("new", read)
    was, now = Settings.stored(earlier), Settings.stored(read)
    if (earlier.sha256, earlier.status, earlier.reader, was._replace(named=now.named)) != (
        (read.sha256, read.status, read.reader, now)
    ):
        if earlier.histories:  # its other rule sets are only the games that were played
            named = {name: rules for name, rules in was.rules.items() if rules in (was.named or ())}
            was = was._replace(rules=named)
        return Decision("changed", read, _undone(was, now) if earlier.has_results else ())
    if options.full_refresh:
        return Decision("reloaded", read)
    # Only rule sets or flags that do not fit this file differed.
    return Decision("unchanged", earlier._replace(settings=read.settings))


def _undone(was: Settings, now: Settings) -> tuple[str, ...]:
    """Options are not remembered, so say what this run's have undone."""
    notices = []
    if dropped := [name for name in was.rules if name not in now.rules]:
        notices.append(f"dropped its results under {listed(dropped)}; --rules keeps a rule set")
    for flag in (was.flags or {}).keys() - (now.flags or {}).keys():
        notices.append(f"was read with {flag} before, and now without; give it each time")
    if was.ties and now.ties and was.ties != now.ties:
        notices.append(f"changed from --ties {was.ties} to --ties {now.ties}")
    return tuple(notices)

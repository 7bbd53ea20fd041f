"""What a run does with each file. These decisions read no input and touch no database."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pipeline.options import Options
from pipeline.rules import RuleSet
from pipeline.sources.faults import NoHands
from pipeline.sources.findings import Reject
from pipeline.store.files import Settings, StoredFile


class Plan(NamedTuple):
    """What is to be stored under one source's name. Rows that no plan's file owns will go."""

    file: StoredFile | None  # Its `file_id` says whose rows last: the earlier ones, or the new.
    change: str | None = None  # such as new or refused; None if the run leaves it out
    rejects: Sequence[Reject] | None = None  # None leaves those that are stored
    notices: Sequence[str] = ()
    dropped: Sequence[str] = ()  # the rule sets whose results it loses
    rule_sets: Collection[RuleSet] = ()  # those that fitted it
    flags: Collection[str] = ()  # of --column and --pattern, those that fitted it
    first_new_line: int | None = None  # if it has only grown, and keeps its earlier rows
    has_only_grown: bool = False  # It was read whole, and lacks nothing that was stored.
    passed_over: NoHands | None = None  # why it is not taken for hands


Plans: TypeAlias = dict[str, Plan]  # by source


def planned_files(plans: Plans) -> list[StoredFile]:
    return [plan.file for plan in plans.values() if plan.file]


def has_same_settings(earlier: StoredFile, options: Options) -> bool:
    """Say whether reading the same content again would give what is stored."""
    is_good = earlier.status in ("loaded", "partial") and not earlier.has_old_reader
    return is_good and not options.full_refresh and _are_met(earlier.settings, options)


@lru_cache(maxsize=64)
def _are_met(settings: str | None, options: Options) -> bool:
    was = Settings.from_json(settings)
    return was == Settings.of(options)._replace(
        rules=was.rules, ties=was.ties and options.ties, flags=was.flags, is_piped=was.is_piped
    )


def after_reading(earlier: StoredFile | None, read: StoredFile, options: Options) -> Plan:
    """Decide between what is stored and what was read, which has the status of a new file."""
    if read.status == "rejected":
        if not (earlier and earlier.has_results):
            return Plan(read._replace(hands=0, histories=0), "refused")
        stale = earlier._replace(status="stale", rejected=read.rejected, notices=read.notices)
        return Plan(stale._replace(stale_size=read.size, stale_sha256=read.sha256), "refused")
    if not earlier:
        return Plan(read, "new")
    was, now = Settings.stored(earlier), Settings.stored(read)
    is_same_reading = (
        earlier.sha256 == read.sha256
        and earlier.status == read.status
        and earlier.reader == read.reader
        and was._replace(named=now.named) == now
    )
    if not is_same_reading:
        if not earlier.has_results:
            return Plan(read, "changed")
        return Plan(read, "changed", notices=_undone(was, now), dropped=_dropped(earlier, now))
    if options.full_refresh:
        return Plan(read, "reloaded")
    # Only rule sets or flags that do not fit this file differed.
    return Plan(earlier._replace(settings=read.settings), "unchanged")


def _dropped(earlier: StoredFile, now: Settings) -> list[str]:
    """List the rule sets that scored a file before, and now do not."""
    was = Settings.stored(earlier)
    dropped = [name for name in was.rules if name not in now.rules]
    if earlier.histories:  # Its other rule sets are only the games that were played.
        return [name for name in dropped if was.rules[name] in (was.named or ())]
    return dropped


def _undone(was: Settings, now: Settings) -> list[str]:
    """Options are not remembered, so say which earlier ones this run has undone."""
    notices = []
    for flag in (was.flags or {}).keys() - (now.flags or {}).keys():
        notices.append(f"was read with {flag} before, and now without; give it each time")
    if was.ties and now.ties and was.ties != now.ties:
        notices.append(f"changed from --ties {was.ties} to --ties {now.ties}")
    return notices

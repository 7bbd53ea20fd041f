"""What a run says about its files, once each has a plan."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pipeline.advice import forget_command
from pipeline.sources.archives import as_member
from pipeline.sources.faults import NotRead
from pipeline.sources.folders import Discovery
from pipeline.sources.source import suffix_of
from pipeline.store.files import KEPT
from pipeline.store.plan import Plans, planned_files
from pipeline.store.sources import source_name, source_path
from pipeline.words import and_others, counted, listed, some_of

Notice = tuple[str, str]  # a source, and what is said of it
COPIES_NAMED = 3


def about_each(plans: Plans) -> Iterator[Notice]:
    """Give what was found in each file of the run, and what the run has done to any."""
    for plan in plans.values():
        if plan.file:
            for text in [*(plan.file.notices if plan.change else ()), *plan.notices]:
                yield plan.file.origin, text


def about_dropped(plans: Plans) -> Iterator[Notice]:
    """Name the results that have gone because the run was not given their rule sets again."""
    by_rules = defaultdict(list)
    for source, plan in plans.items():
        if plan.dropped:
            by_rules[listed(plan.dropped)].append(source)
    for rules, sources in by_rules.items():
        yield (
            and_others(sources),
            f"dropped its results under {rules}; to keep them, give that --rules each time",
        )


def errors(plans: Plans, found: Discovery, home: Path) -> Iterator[Notice]:
    """Give the faults of paths that are no source, such as a zip file with no hands in it."""
    yield from ((source_name(path, home), str(fault)) for path, fault in found.faults)
    for named, kind in ((found.workbooks, "sheets"), (found.archives, "members")):
        for path, parts in named.items():
            if not any(plans[source_name(part, home)].change for part in parts):
                yield source_name(path, home), f"no hands in any of its {kind}"


def about_copies(plans: Plans, deleted: Collection[str], database: Path) -> Iterator[Notice]:
    """Name the files of the run that are identical to other stored files."""
    by_checksum = defaultdict(list)
    for file in planned_files(plans):
        if file.has_results and file.status not in ("stale", KEPT):
            by_checksum[file.sha256].append(file.source)
    for sources in by_checksum.values():
        first, *copies = sorted(sources, key=lambda source: (not plans[source].change, source))
        if copies and plans[first].change:
            command = forget_command(copies[:COPIES_NAMED], database)
            fix = f"to keep only this one, delete the other and run: {command}"
            if all(copy in deleted for copy in copies):
                fix = f"only this one is still on the disk, so run: {command}"
            others = some_of(copies, COPIES_NAMED)
            yield first, f"is identical to {others}, and each is stored; {fix}"


def about_others(plans: Plans, other_suffixes: Sequence[Path], home: Path) -> list[Notice]:
    """Give a notice for each kind of file that we know and do not read, and one for the rest."""
    not_read, not_hands = defaultdict(list), {}
    for source, plan in plans.items():
        if isinstance(plan.passed_over, NotRead):
            not_read[str(plan.passed_over)].append(source)
        elif plan.passed_over:
            not_hands[source] = str(plan.passed_over)
    notices = [(and_others(sources), reason) for reason, sources in not_read.items()]
    return notices + _passed_over(not_hands, other_suffixes, home)


def _passed_over(
    not_hands: dict[str, str], other_suffixes: Sequence[Path], home: Path
) -> list[Notice]:
    sources = [*not_hands, *(source_name(path, home) for path in other_suffixes)]
    if not sources:
        return []
    suffixes = ", ".join(sorted({suffix_of(path.name) for path in other_suffixes}))
    is_packed = as_member(source_path(sources[0], home)) is not None
    name_it = f"{'unpack it and ' if is_packed else ''}name it on the command line"
    if len(sources) == 1:
        why = f"({not_hands[sources[0]]})" if not_hands else f"for its suffix ({suffixes})"
        return [(sources[0], f"passed over {why}; to have it tried, {name_it}")]
    kinds = []
    if not_hands:
        kinds.append(f"{counted(len(not_hands), 'file')} not plainly meant as hands")
    if other_suffixes:
        kinds.append(f"{counted(len(other_suffixes), 'file')} with another suffix ({suffixes})")
    return [(and_others(sources), f"passed over {listed(kinds)}; to have one tried, {name_it}")]

"""Read the files of a run in order, with workers reading the small ones ahead."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pipeline.histories import Facts
from pipeline.options import Options
from pipeline.reading.reader import Batch, read_source
from pipeline.sources.faults import FileFault
from pipeline.sources.file import open_source, size_of
from pipeline.sources.findings import Findings
from pipeline.workers import Workers

SMALL_BYTES = 1 << 20  # of a file that is read whole, and of the files that make one task
FILE_BYTES = 10_000  # what opening a file counts as
TASK_BYTES = 16 << 20  # of the batches that one task may give
GROWTH_BYTES = 64 << 20  # and of those that a file may have gained, because they are held whole

Batches = Iterable[Batch]


class Wanted(NamedTuple):
    """A file to read."""

    path: Path
    must_be_tried: bool = True  # It was named, or has loaded before.


@dataclass
class Reading:
    """What is known of a file. It is complete once the file's batches have all been taken."""

    findings: Findings = field(default_factory=Findings)
    size: int | None = None
    position: int = 0
    sha256: str | None = None
    fault: FileFault | None = None


def read_files(
    files: Iterable[Wanted], options: Options, workers: Workers
) -> Iterator[tuple[Reading, Batches]]:
    """Give each file's reading and its batches, in order."""
    groups = list(_grouped(files))
    ahead = workers.map(partial(_read_whole, options), (g for g, is_small in groups if is_small))
    for group, is_small in groups:
        for file, whole in zip(group, next(ahead) if is_small else [None], strict=True):
            reading = Reading()
            yield whole or (reading, _batches(file, options, reading, workers))


def read_growth(
    path: Path, options: Options, workers: Workers, bookmark: str
) -> tuple[Reading, Batches] | None:
    """Read the histories after the bookmark. Give None unless it has only gained good ones."""
    reading, batches, room = Reading(Findings(resume_at=bookmark)), [], GROWTH_BYTES
    for batch in _batches(Wanted(path), options, reading, workers):
        batches.append(batch)
        if (room := room - batch.nbytes) <= 0:
            return None
    return (reading, batches) if reading.findings.bookmark and not reading.fault else None


def _grouped(files: Iterable[Wanted]) -> Iterator[tuple[list[Wanted], bool]]:
    """Gather runs of small files, leave each large one alone, and say which a group is."""
    group: list[Wanted] = []
    total = 0
    for file in files:
        size = size_of(file.path) or 0
        if group and total + size > SMALL_BYTES:
            yield group, True
            group, total = [], 0
        if size > SMALL_BYTES:
            yield [file], False
        else:
            group.append(file)
            total += size + FILE_BYTES
    if group:
        yield group, True


def _read_whole(options: Options, files: list[Wanted]) -> list[tuple[Reading, Batches] | None]:
    """Read small files. One that proves large once unpacked gives None, and is streamed later."""
    done: list[tuple[Reading, Batches] | None] = []
    room = TASK_BYTES
    for file in files:
        reading, batches = Reading(), []
        for batch in _batches(file, options, reading, None) if room > 0 else ():
            batches.append(batch)
            if (room := room - batch.nbytes) <= 0:
                break
        done.append((reading, batches) if room > 0 else None)
    return done


def _batches(file: Wanted, options: Options, reading: Reading, workers: Workers | None) -> Batches:
    """Give a file's batches, and fill in its reading as they go."""
    try:
        with open_source(file.path) as source:
            reading.size, source.must_be_tried = source.size, file.must_be_tried
            for batch in read_source(source, options, reading.findings, workers):
                reading.position = source.position
                if isinstance(batch, Facts):
                    reading.findings.holds = batch.holds
                yield batch
            reading.sha256 = source.checked_sha256()
    except FileFault as fault:
        reading.fault = fault.with_traceback(None)

"""Read the files of a run in order, with workers reading the small ones ahead."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pipeline.histories import Histories
from pipeline.read.batch import Facts, Hands, Options
from pipeline.read.faults import FileFault, Findings
from pipeline.read.reader import read_hands
from pipeline.sources.file import open_source, size_of
from pipeline.workers import Workers

SMALL_BYTES = 1 << 20  # of a file that is read whole, and of the files that make one task
FILE_BYTES = 10_000  # what opening a file counts as
TASK_BYTES = 16 << 20  # of the batches that one task may give
GROWTH_BYTES = 64 << 20  # and of those that a file may have gained, for they are held whole

Batches = Iterable[Hands | Histories | Facts]


@dataclass
class Reading:
    """What is known of a file. It is complete once the file's batches have all been taken."""

    findings: Findings = field(default_factory=Findings)
    size: int | None = None
    position: int = 0
    sha256: str | None = None
    fault: FileFault | None = None


def read_files(
    paths: Iterable[Path], options: Options, workers: Workers
) -> Iterator[tuple[Reading, Batches]]:
    """One for each path."""
    groups = list(_grouped(paths))
    ahead = workers.map(partial(_read_whole, options), (g for g, is_small in groups if is_small))
    for group, is_small in groups:
        for path, whole in zip(group, next(ahead) if is_small else [None], strict=True):
            reading = Reading()
            yield whole or (reading, _batches(path, options, reading, workers))


def read_growth(
    path: Path, options: Options, workers: Workers, bookmark: str
) -> tuple[Reading, Batches] | None:
    """The histories after the bookmark. None unless the file has only gained some, all good."""
    reading, batches, room = Reading(Findings(resume_at=bookmark)), [], GROWTH_BYTES
    for batch in _batches(path, options, reading, workers):
        batches.append(batch)
        if (room := room - batch.nbytes) <= 0:
            return None
    return (reading, batches) if reading.findings.bookmark and not reading.fault else None


def _grouped(paths: Iterable[Path]) -> Iterator[tuple[list[Path], bool]]:
    """Runs of small files, and each large one alone."""
    group: list[Path] = []
    total = 0
    for path in paths:
        size = size_of(path) or 0
        if group and total + size > SMALL_BYTES:
            yield group, True
            group, total = [], 0
        if size > SMALL_BYTES:
            yield [path], False
        else:
            group.append(path)
            total += size + FILE_BYTES
    if group:
        yield group, True


def _read_whole(options: Options, paths: list[Path]) -> list[tuple[Reading, Batches] | None]:
    """None for a file that proves large once it is unpacked, which is then streamed after all."""
    done: list[tuple[Reading, Batches] | None] = []
    room = TASK_BYTES
    for path in paths:
        reading, batches = Reading(), []
        for batch in _batches(path, options, reading, None) if room > 0 else ():
            batches.append(batch)
            if (room := room - batch.nbytes) <= 0:
                break
        done.append((reading, batches) if room > 0 else None)
    return done


def _batches(path: Path, options: Options, reading: Reading, workers: Workers | None) -> Batches:
    try:
        with open_source(path) as file:
            reading.size = file.size
            for batch in read_hands(file, options, reading.findings, workers):
                reading.position = file.position
                yield batch
            reading.sha256 = file.sha256()
            file.check_unchanged()
    except FileFault as fault:
        reading.fault = fault.with_traceback(None)

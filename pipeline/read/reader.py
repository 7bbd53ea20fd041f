"""Find the files of a run, and read each in the format that claims it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.disk import PathLike
from pipeline.histories import Histories
from pipeline.read.batch import Facts, Hands, Options
from pipeline.read.faults import Findings, NoHands
from pipeline.read.formats import FORMATS
from pipeline.read.formats.format import Input
from pipeline.read.showdowns import showdown_hands
from pipeline.read.validate.names import with_doubts
from pipeline.sources.file import Source, suffix_of
from pipeline.sources.folders import Discovery, find_files
from pipeline.workers import Workers

COST_OF_SUFFIX = {suffix: form.cost for form in FORMATS for suffix in form.suffixes}


def discover(paths: Iterable[PathLike]) -> Discovery:
    return find_files(paths, COST_OF_SUFFIX)


def reading_cost(path: Path) -> int:
    """Roughly how many bytes of plain lines take as long to read as one byte of this file."""
    return 10 if path.suffix == ".gz" else COST_OF_SUFFIX.get(suffix_of(path.name), 1)


def read_hands(
    source: Source, options: Options, findings: Findings, workers: Workers | None = None
) -> Iterator[Hands | Histories | Facts]:
    """Batches of valid hands, histories or facts. `findings` is complete once all have been read.

    Raises FileFault if the file is of no use as a whole.
    """
    given = Input(source, options, findings, workers=workers)
    form = next(form for form in FORMATS if form.claims(given))
    batches: Iterator[Hands | Histories | Facts] = form.read(given)
    for batch in with_doubts(batches, findings):
        if isinstance(batch, Facts):
            findings.holds = batch.holds
        yield batch
    if options.flags and not (findings.flags or findings.histories or findings.holds):
        findings.notices.append(
            f"{' and '.join(options.flags)} did not fit, so it was read as usual"
        )


def read_deals(source: Source, options: Options, findings: Findings) -> Iterator[Hands]:
    """As `read_hands`, but of histories it gives only the hands at their showdowns."""
    for batch in read_hands(source, options, findings):
        if isinstance(batch, Hands):
            yield batch
        elif isinstance(batch, Facts):
            raise NoHands(f"{batch.holds} hold no hands; give a file of hands")
        elif batch.hands:
            yield showdown_hands(batch)

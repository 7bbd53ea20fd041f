"""Choose the reader for a source, by what it holds."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline import histories
from pipeline.hands.batch import Hands
from pipeline.hands.names import noting_players
from pipeline.hands.tables.pattern import fits_pattern, pattern_table
from pipeline.hands.tables.table import read_table
from pipeline.hands.text import read_sheet, read_text
from pipeline.histories import Facts, Histories
from pipeline.options import Options
from pipeline.sources import json_rows, parquet, workbook
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source, suffix_of
from pipeline.workers import Workers

Batch = Hands | Histories | Facts

# A folder is searched for these suffixes. Each has the rough cost of reading one of its bytes,
# beside a byte of plain lines, which decides whether a run shows its progress.
SUFFIXES = (
    dict.fromkeys(["", ".txt", ".in", ".dat", ".data", ".csv", ".tsv"], 1)
    | dict.fromkeys([*json_rows.SUFFIXES, parquet.SUFFIX, *histories.SUFFIXES], 10)
    | dict.fromkeys(workbook.SUFFIXES, 100)
)


def read_source(
    source: Source, options: Options, findings: Findings, workers: Workers | None = None
) -> Iterable[Batch]:
    """Give batches of hands, histories or facts. `findings` is complete after the last.

    Raises FileFault if the file is of no use as a whole.
    """
    if workbook.is_workbook(source):
        source = workbook.open_sheet(source)
        findings.notices += source.content.notices
        export = histories.read_sheet(source, options, findings)
        return export or _read_hands(source, options, findings)
    if parquet.is_parquet(source):
        return _read_hands(source, options, findings)
    export = histories.read_export(source, options, findings, workers)
    return export or _read_hands(source, options, findings)


def _read_hands(source: Source, options: Options, findings: Findings) -> Iterator[Hands]:
    if isinstance(source, workbook.SheetSource):
        batches = read_sheet(source, options, findings)
    elif parquet.is_parquet(source):
        batches = read_table(parquet.parquet_table(source), source, options, findings)
    elif options.pattern and fits_pattern(source, options.pattern):
        table = pattern_table(source, options.pattern, options, findings)
        batches = read_table(table, source, options, findings)
    elif json_rows.is_json(source):
        # In JSON, a key named `cards` may as well be about something else.
        table = json_rows.json_table(source)
        batches = read_table(table, source, options, findings, trusts_names=False)
    else:
        histories.refuse_unknown_export(source)
        batches = read_text(source, options, findings)
    yield from noting_players(batches, findings)
    if options.flags and not findings.flags:
        flags = " and ".join(options.flags)
        findings.notices.append(f"{flags} did not fit, so it was read as usual")


def reading_cost(path: Path) -> int:
    """Say roughly how many bytes of plain lines take as long to read as one byte of this file."""
    return 10 if path.suffix == ".gz" else SUFFIXES.get(suffix_of(path.name), 1)

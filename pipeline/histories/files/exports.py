"""Tell what kind of export a file is, and read it so."""

from collections.abc import Iterator

from pipeline.histories.batch import Histories
from pipeline.histories.files import ledger
from pipeline.histories.files.facts import Facts
from pipeline.histories.files.hands import read_histories, site_of
from pipeline.histories.files.ledger import is_ledger, read_ledger
from pipeline.histories.files.other_sites import refuse_known_export
from pipeline.histories.files.summaries import has_summaries, read_summaries
from pipeline.histories.record import Text
from pipeline.options import Options
from pipeline.sources.faults import FileFault
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.workers import Workers


def is_export(source: Source) -> bool:
    """Say whether a file starts as hand histories or tournament summaries do."""
    return site_of(source) is not None or has_summaries(source)


def read_export(
    source: Source, options: Options, findings: Findings, workers: Workers | None
) -> Iterator[Histories] | list[Facts] | None:
    """Give what a poker site's export holds, or None if the file is no such thing.

    Raises NotRead for an export that we know and do not read.
    """
    if is_ledger(source):
        return read_ledger(source.text(), findings)
    site = site_of(source)
    if site is None or site.is_imitated:
        if has_summaries(source):
            return read_summaries(source.text(), findings)
        refuse_known_export(source)
    return read_histories(site, source, options, findings, workers) if site else None


def read_sheet(
    sheet: Source, options: Options, findings: Findings
) -> Iterator[Histories] | list[Facts] | None:
    """Give what a workbook's sheet holds, if it is a PokerNow log or ledger."""
    if is_ledger(sheet):
        return read_ledger(sheet.text(), findings)
    site = site_of(sheet)
    is_log = site is not None and site.name == "pokernow"
    return read_histories(site, sheet, options, findings, None) if site and is_log else None


def read_facts_again(stored: Text) -> list[Facts] | None:
    """Read the stored text of a summary or a ledger. Give None if it is now refused."""
    findings = Findings()
    try:
        if stored.reader == ledger.READER:
            return read_ledger(stored.text, findings)  # Its bad lines were stored when it loaded.
        facts = read_summaries(stored.text, findings, stored.line)
    except FileFault:
        return None
    return None if findings.rejected else facts

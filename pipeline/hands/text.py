"""Read hands from text or from a sheet: as UCI rows, as a table with a header, or as lines."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pipeline.hands.advice import SUITLESS
from pipeline.hands.batch import Hands
from pipeline.hands.head import Head, read_head, titles_notice
from pipeline.hands.lines import read_lines
from pipeline.hands.sniff import LineKind
from pipeline.hands.tables.row import error_in
from pipeline.hands.tables.table import read_rows
from pipeline.hands.uci import read_uci
from pipeline.options import Options
from pipeline.sources import parquet
from pipeline.sources.cells import ERROR
from pipeline.sources.csv_rows import csv_rows
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.sources.workbook import SheetSource


def read_text(source: Source, options: Options, findings: Findings) -> Iterator[Hands]:
    try:
        head = read_head(source, options)
    except NoHands:
        if source.suffix == parquet.SUFFIX:
            raise FileFault(parquet.DAMAGED.format("")) from None
        raise
    return _read_below(head, source, options, findings)


def _read_below(
    head: Head, source: Source, options: Options, findings: Findings
) -> Iterator[Hands]:
    findings.notices += titles_notice(head.titles)
    if head.kind is LineKind.UCI:
        batches = (piece.lines() for piece in source.pieces(head.start))
        sample = [text for _, text in head.sample]
        return read_uci(batches, sample, head.header, source, options, findings)
    if head.header:
        rows = csv_rows(source, head.start, head.header.delimiter)
        # In a workbook, a column named `cards` may as well be about something else.
        trusts_names = not isinstance(source, SheetSource)
        return read_rows(head.header, rows, source, options, findings, trusts_names)
    return read_lines(source, head, options, findings)


def read_sheet(sheet: SheetSource, options: Options, findings: Findings) -> Iterator[Hands]:
    head = read_head(sheet, options)
    if not _has_hands(head):
        raise NoHands("no hands: expected cards in its cells, or a column named cards")
    is_table = head.header and head.kind is not LineKind.UCI
    if is_table or not (errors := sheet.rows_with_errors()):
        yield from _read_below(head, sheet, options, findings)
        return
    # With no header to say which cells matter, such a row could pass for a comment or a title.
    with suppress(NoHands):
        yield from read_text(sheet.without(errors), options, findings)
    for line, row in errors.items():
        findings.reject(
            line, "\t".join(row), str(error_in(sheet.cell_name(line, row.index(ERROR))))
        )
    findings.rejects.sort()


def _has_hands(head: Head) -> bool:
    """Rows of numbers may look like hands with bids, or like UCI's, and be a budget."""
    if head.header or head.kind in (LineKind.SUITED_DEAL, LineKind.SUITED_BID):
        return True
    hands = (hand for _, text in head.sample for hand in SUITLESS.findall(text))
    return any(re.search("[TJQKA]", hand) for hand in hands)

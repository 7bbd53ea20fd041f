"""Text without a header: a line is a hand with a bid, or a deal."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from pipeline.read.batch import Game, Hands
from pipeline.read.faults import Faults, Findings
from pipeline.read.formats.format import Format, Input
from pipeline.read.scan.block import Block, row_faults
from pipeline.read.scan.groups import split_groups
from pipeline.read.scan.sniff import LineKind
from pipeline.read.scan.text import Spans
from pipeline.read.validate import bids, deals

RowReader = Callable[[Spans, Game, Faults], Hands]


def _read(given: Input) -> Iterator[Hands]:
    head, options = given.head, given.options
    rows, faults = content_rows(head.first)
    suited = head.kind in (LineKind.SUITED_BID, LineKind.SUITED_DEAL)
    if head.kind in (LineKind.SUITED_DEAL, LineKind.SUITLESS_DEAL):
        game = deals.showdown_game(split_groups(rows, suited, faults), suited, options)
        return read_lines(head.blocks, _read_deal_lines, game, given.findings)
    game = bids.bids_game(bids.split_line(rows)[0], suited, options)
    return read_lines(head.blocks, bids.read_bid_lines, game, given.findings)


def read_lines(
    blocks: Iterable[Block], read: RowReader, game: Game, findings: Findings
) -> Iterator[Hands]:
    first_line = None
    for block in blocks:
        rows, faults = content_rows(block)
        if len(rows):
            first_line = first_line or int(faults.lines[0])
            hands = read(rows, game, faults)
            findings.record(faults)
            yield hands
    if findings.rejects and (top := findings.rejects[0]).line == first_line:
        findings.rejects[0] = top._replace(reason=f"{top.reason} (a title may start with #)")


def content_rows(block: Block) -> tuple[Spans, Faults]:
    """The lines that hold something, less their comments."""
    lines = rows = block.spans
    text, hashes = rows.text, rows.text.find(b"#")
    if len(hashes):
        line = block.ends.searchsorted(hashes)
        # `#2` may be part of a player's name, except at the start of a line.
        numbered = text.bytes[hashes + 1] - np.uint8(ord("0")) < 10
        leading = text.word_starts.before(hashes) == rows.first_word[line]
        starts_comment = text.word_starts.mask[hashes] & (leading | ~numbered)
        starts_comment &= ~row_faults(lines, block.lines).bad[line]
        ends = rows.ends.copy()
        np.minimum.at(ends, line[starts_comment], hashes[starts_comment])
        rows = Spans(text, rows.starts, ends)
    if rows.word_count.all():
        return rows, row_faults(lines, block.lines)
    filled = np.flatnonzero(rows.word_count)
    return rows[filled], row_faults(lines[filled], block.lines[filled])


def _read_deal_lines(rows: Spans, game: Game, faults: Faults) -> Hands:
    return deals.read_deals(split_groups(rows, game.shape.suited, faults), game, faults)


FORMAT = Format(lambda _: True, _read, ("", ".txt", ".in", ".dat", ".data"))

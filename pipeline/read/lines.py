"""Text without a header: a line is a hand with a bid, a deal, or a UCI row."""

from collections.abc import Callable, Iterator

import numpy as np

from pipeline.read import bids, deals, uci
from pipeline.read.faults import Account, Faults
from pipeline.read.game import Game, Hands, Layout, Options
from pipeline.read.groups import split_groups
from pipeline.read.head import common_look, sample
from pipeline.read.sniff import Look
from pipeline.read.stream import Block, row_faults
from pipeline.read.text import Spans

Reader = Callable[[Spans, Game, Faults], Hands]


def lines_layout(blocks: Iterator[Block], options: Options, account: Account) -> Layout:
    first, blocks = sample(blocks)
    look = common_look(first, options)
    rows, faults = content_rows(first)
    first_line = int(faults.lines[0]) if len(rows) else 0
    suited = look in (Look.SUITED_BID, Look.SUITED_DEAL)
    read: Reader
    if look is Look.UCI:
        game, read = uci.uci_game(rows, options), uci.read_uci
    elif look in (Look.SUITED_DEAL, Look.SUITLESS_DEAL):
        game = deals.showdown_game(split_groups(rows, suited, faults), suited, options)
        read = _read_deal_lines
    else:
        game, read = bids.bids_game(bids.split_line(rows)[0], suited, options), bids.read_bid_lines

    def batches() -> Iterator[Hands]:
        for block in blocks:
            rows, faults = content_rows(block)
            if len(rows):
                hands = read(rows, game, faults)
                account.record(faults)
                yield hands
        if account.rejects and (top := account.rejects[0]).line == first_line:
            account.rejects[0] = top._replace(reason=f"{top.reason} (a title may start with #)")

    return Layout(game, batches())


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

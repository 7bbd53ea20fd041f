"""Text without a header: a line is a hand with a bid, or a deal."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from pipeline.read.batch import Game, Hands
from pipeline.read.faults import Faults, FileFault, Findings, NoHands
from pipeline.read.formats import aligned
from pipeline.read.formats.advice import advice, is_other_table, misleads
from pipeline.read.formats.format import Format, Input
from pipeline.read.scan.block import Block, row_faults
from pipeline.read.scan.groups import board_first, has_board_first, split_groups
from pipeline.read.scan.sniff import LineKind
from pipeline.read.scan.text import Spans
from pipeline.read.validate import bids, deals
from pipeline.words import quoted
from pipeline.workers import in_threads

RowReader = Callable[[Spans, Game, Faults], Hands]


def _read(given: Input) -> Iterator[Hands]:
    head, options = given.head, given.options
    rows, faults = content_rows(head.first)
    suited = head.kind in (LineKind.SUITED_BID, LineKind.SUITED_DEAL)
    title = head.titles[-1][1] if head.titles else None
    if head.kind not in (LineKind.SUITED_DEAL, LineKind.SUITLESS_DEAL):
        game = bids.bids_game(bids.split_line(rows)[0], suited, options)
        return read_lines(head.blocks, bids.read_bid_lines, game, given.findings, title)
    split = board_first if suited and has_board_first(rows, options) else split_groups
    for line, text in head.titles if split is split_groups and len(rows) else ():
        if misleads(text, rows.string(0), options):
            fix = advice(text, rows.string(0)) or "say which cards are whose with --pattern"
            raise FileFault(f"{quoted(text)} seems to name the cards below it; {fix}", line)

    def read_deals(rows: Spans, game: Game, faults: Faults) -> Hands:
        return deals.read_deals(split(rows, suited, faults), game, faults)

    def short_cut(block: Block) -> Hands | None:
        if not aligned.is_aligned(block, game):
            return None
        line, faults = content_rows(block.part(0, 1))
        if not len(line):
            return None
        first = deals.read_deals(groups := split(line, suited, faults), game, faults)
        return None if faults else aligned.read_like(block, groups, first)

    game = deals.showdown_game(split(rows, suited, faults), suited, options)
    if (
        game.shape.cards == 7
        and not options.rules
        and "{board}" in (fix := advice(None, rows.string(0)) or "")
    ):
        given.findings.notices.append(f"read as stud, seven cards a player; but {fix}")
    return read_lines(head.blocks, read_deals, game, given.findings, title, short_cut)


def read_lines(
    blocks: Iterable[Block],
    read: RowReader,
    game: Game,
    findings: Findings,
    title: str | None = None,
    short_cut: Callable[[Block], Hands | None] = lambda _: None,
) -> Iterator[Hands]:
    def read_block(block: Block) -> tuple[Hands | None, Faults]:
        if hands := short_cut(block):
            return hands, Faults(block.lines, str)
        rows, faults = content_rows(block)
        return read(rows, game, faults) if len(rows) else None, faults

    first_line, has_hands = None, False
    for hands, faults in in_threads(read_block, blocks):
        if hands:
            first_line = first_line or int(faults.lines[0])
            findings.record(faults)
            has_hands |= len(hands.line) > 0
            yield hands
    if findings.rejects and (top := findings.rejects[0]).line == first_line:
        if not has_hands and title and is_other_table(title, top.text or ""):
            raise NoHands(f"no hands: found the columns {quoted(title)}; expected one named cards")
        if not has_hands and (fix := advice(title, top.text or "")):
            findings.rejects[0] = top._replace(reason=f"{top.reason.partition('; ')[0]}; {fix}")
        elif has_hands and "board" not in top.reason:
            findings.rejects[0] = top._replace(reason=f"{top.reason} (a title may start with #)")


def content_rows(block: Block, comments_follow: bool = True) -> tuple[Spans, Faults]:
    """The lines that hold something, less their comments, which may follow it or stand alone."""
    lines = rows = block.spans
    text, slashes = rows.text, rows.text.find(b"/")
    marks = np.append(text.find(b"#"), slashes[text.bytes[slashes + 1] == ord("/")])
    if len(marks):
        line = block.ends.searchsorted(marks)
        leading = text.word_starts.before(marks) == rows.first_word[line]
        # `#2` may be part of a player's name, and `//` may stand between two players.
        is_doubtful = text.bytes[marks + 1] - np.uint8(ord("0")) < 10
        if len(slashes):
            after, colons = Spans(text, marks + 2, rows.ends[line]), text.find(b":")
            is_named = np.diff(colons.searchsorted([rows.starts[line], marks, after.ends]), axis=0)
            is_hand = (after.card_count(True) > 1) & (~after.has_junk(True) | is_named.all(axis=0))
            is_doubtful |= (text.bytes[marks] == ord("/")) & is_hand
        starts_comment = text.word_starts.mask[marks] & (leading | (~is_doubtful & comments_follow))
        starts_comment &= ~row_faults(lines, block.lines).bad[line]
        ends = rows.ends.copy()
        np.minimum.at(ends, line[starts_comment], marks[starts_comment])
        rows = Spans(text, rows.starts, ends)
    if rows.word_count.all():
        return rows, row_faults(lines, block.lines)
    filled = np.flatnonzero(rows.word_count)
    return rows[filled], row_faults(lines[filled], block.lines[filled])


FORMAT = Format(lambda _: True, _read, ("", ".txt", ".in", ".dat", ".data"))

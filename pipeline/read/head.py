"""The top of a text file: titles, perhaps a header, and a sample of what follows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from pipeline.read.columns import CARDS, DELIMITERS, Header, parse_header
from pipeline.read.faults import Account, NoHands
from pipeline.read.game import Options
from pipeline.read.sniff import Look, looks_like, words_of
from pipeline.read.stream import CUT, Block
from pipeline.words import counted, quoted

SAMPLE_LINES = 1000
MOST_TITLES = 1000
HEADER_LINES = 30
VOTERS = 15
HISTORY_KEY = re.compile(rb"""\s*(variant\s*=\s*["']|actions\s*=\s*\[)""")
# The header that a data frame writes for columns without names: 0, 1, 2 and so on.
NUMBERED_COLUMNS = [
    words_of(str(list(range(first, first + count))).encode())
    for first in (0, 1)
    for count in range(4, 13)
]


class Head(NamedTuple):
    header: Header | None
    blocks: Iterator[Block]  # from the first line of data
    is_history: bool = False


def read_head(blocks: Iterator[Block], options: Options, account: Account) -> Head:
    titles: list[Block] = []
    _, blocks = sample(blocks)  # so that a header has the next lines in its block
    for block in blocks:
        for index in _content(block):
            line = block.spans.string(index).encode()
            is_comment = line.startswith(b"#")
            if line.endswith(CUT):
                return _head(titles, None, chain([block.part(index)], blocks), account)
            if HISTORY_KEY.match(line):
                return Head(None, chain(titles, [block.part(index)], blocks), is_history=True)
            if not is_comment and _is_data(line, options):
                return _head(titles, None, chain([block.part(index)], blocks), account)
            if b"\0" in line:
                raise NoHands("no hands: this is not a text file")
            some = block.part(index, index + HEADER_LINES).data.decode().split("\n")
            header, lines = parse_header(some, int(block.lines[index]))
            if header and not _starts_with_header(some[lines:], options):
                return _head(titles, header, chain([block.part(index + lines)], blocks), account)
            if not is_comment:
                titles.append(block.part(index, index + 1))
            if len(titles) > MOST_TITLES:
                raise _no_hands(titles, f" in its first {MOST_TITLES} lines of text")
    raise _no_hands(titles, "")


def sample(blocks: Iterator[Block]) -> tuple[Block, Iterator[Block]]:
    """The first thousand lines, and all the blocks again."""
    taken, lines = [], 0
    while lines < SAMPLE_LINES and (block := next(blocks, None)) is not None:
        taken.append(block)
        lines += len(block)
    first = Block.join(taken or [Block(b"", 1)])
    return first.part(0, SAMPLE_LINES), chain([first], blocks)


def common_look(block: Block, options: Options) -> Look | None:
    looks = (looks_like(block.spans.string(i).encode(), options) for i in _content(block))
    votes = Counter(filter(None, islice(looks, VOTERS)))
    return votes.most_common(1)[0][0] if votes else None


def _content(block: Block) -> Iterator[int]:
    """The lines that are neither blank nor comments. `#,` may start a header, so it is kept."""
    spans = block.spans
    filled = np.flatnonzero(spans.word_count)
    starts = spans.text.word_starts.offsets[spans.first_word[filled]]
    is_cut = spans.text.bytes[spans.ends[filled] - 1] == CUT[-1]
    is_column = np.isin(spans.text.bytes[starts + 1], list(DELIMITERS.encode()))
    is_column &= starts == spans.starts[filled]
    return map(int, filled[(spans.text.bytes[starts] != ord("#")) | is_cut | is_column])


def _is_data(line: bytes, options: Options) -> bool:
    return looks_like(line, options) is not None and words_of(line) not in NUMBERED_COLUMNS


def _starts_with_header(lines: list[str], options: Options) -> bool:
    """If so, the line above was a title such as `Table 3, hand 1`."""
    lines = [line for line in lines if line.strip()] or [""]
    header, _ = parse_header(lines, 0)
    return bool(header and header.named(*CARDS)) and not _is_data(lines[0].encode(), options)


def _head(
    titles: list[Block], header: Header | None, blocks: Iterator[Block], account: Account
) -> Head:
    if titles:
        ends = titles[:: max(len(titles) - 1, 1)]
        shown = " to ".join(f"line {end.lines[0]}: {quoted(end.spans.string(0))}" for end in ends)
        account.notices.append(
            f"passed over {counted(len(titles), 'title line')} above the data ({shown})"
        )
    return Head(header, blocks)


def _no_hands(titles: list[Block], where: str) -> NoHands:
    found = f"found {quoted(titles[0].spans.string(0))}" if titles else "the file is empty"
    return NoHands(
        f"no hands{where}: {found}; expected lines like `32T3K 765` or `8C TS KC 9H 4S`, "
        "or a table with a column named cards"
    )

"""The top of a text file: titles, perhaps a header, and a sample of what follows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from pipeline.read.batch import Options
from pipeline.read.faults import Findings, NoHands
from pipeline.read.formats.advice import advice
from pipeline.read.formats.tables.header import DELIMITERS, Header, given_header, parse_header
from pipeline.read.scan.block import Block, sample
from pipeline.read.scan.sniff import LineKind, line_kind, words_of
from pipeline.sources.decode import CUT
from pipeline.words import counted, quoted

IS_DELIMITER = np.array([chr(byte) in DELIMITERS for byte in range(256)])
MAX_TITLES = 1000
HEADER_LINES = 30
VOTERS = 15  # lines that decide the kind of a file
UCI_FIELDS = (10, 11, 12)  # such rows are known by their content, whatever their header
# The header that a data frame writes for columns without names: 0, 1, 2 and so on.
NUMBERED_COLUMNS = [
    words_of(str(list(range(first, first + count))).encode())
    for first in (0, 1)
    for count in range(4, 13)
]


class Head(NamedTuple):
    header: Header | None
    first: Block  # a sample of the data
    kind: LineKind | None  # of most of its lines
    blocks: Iterator[Block]  # from the first line of data
    titles: list[tuple[int, str]]  # each with its line number


def read_head(blocks: Iterator[Block], options: Options, findings: Findings) -> Head:
    titles: list[tuple[int, str]] = []
    _, blocks = sample(blocks)  # so that a header has the next lines in its block
    for block in blocks:
        for index in _content(block):
            line = block.spans.string(index).encode()
            is_comment, number = line.startswith((b"#", b"//")), int(block.lines[index])
            if options.columns and not is_comment and b"\0" not in line:
                header, lines = given_header(_from(block, index), number, options.columns)
                if header:
                    below = chain([block.part(index + lines)], blocks)
                    return _head(titles, header, below, options, findings)
            if line.endswith(CUT) or (not is_comment and is_data(line, options)):
                return _head(titles, None, chain([block.part(index)], blocks), options, findings)
            if b"\0" in line:
                raise NoHands("no hands: this is not a text file")
            some = _from(block, index)
            header, lines = parse_header(some, number)
            if header and not _starts_with_header(some[lines:], options):
                return _head(
                    titles, header, chain([block.part(index + lines)], blocks), options, findings
                )
            if not is_comment:
                titles.append((number, line.decode()))
            if len(titles) > MAX_TITLES:
                raise _no_hands(titles, f" in its first {MAX_TITLES} lines of text")
    raise _no_hands(titles, "")


def _from(block: Block, index: int) -> list[str]:
    return block.part(index, index + HEADER_LINES).data.decode().split("\n")


def common_kind(block: Block, options: Options) -> LineKind | None:
    looks = (line_kind(block.spans.string(i).encode(), options) for i in _content(block))
    votes = Counter(filter(None, islice(looks, VOTERS)))
    return votes.most_common(1)[0][0] if votes else None


def _content(block: Block) -> Iterator[int]:
    """The lines that are neither blank nor comments. `#,` may start a header, so it is kept."""
    spans = block.spans
    filled = np.flatnonzero(spans.word_count)
    starts = spans.text.word_starts.offsets[spans.first_word[filled]]
    is_cut = spans.text.bytes[spans.ends[filled] - 1] == CUT[-1]
    is_column = IS_DELIMITER.take(spans.text.bytes[starts + 1])
    is_column &= starts == spans.starts[filled]
    first, second = spans.text.bytes[starts], spans.text.bytes[starts + 1]
    is_comment = ((first == ord("#")) & ~is_column) | ((first == ord("/")) & (second == ord("/")))
    return map(int, filled[~is_comment | is_cut])


def is_data(line: bytes, options: Options) -> bool:
    return line_kind(line, options) is not None and words_of(line) not in NUMBERED_COLUMNS


def _starts_with_header(lines: list[str], options: Options) -> bool:
    """If so, the line above was a title such as `Table 3, hand 1`."""
    lines = [line for line in lines if line.strip()] or [""]
    header, _ = parse_header(lines, 0)
    is_one = bool(header and any(not header.roles[at].seat for at in header.named("cards")))
    return is_one and not is_data(lines[0].encode(), options)


def _head(
    titles: list[tuple[int, str]],
    header: Header | None,
    blocks: Iterator[Block],
    options: Options,
    findings: Findings,
) -> Head:
    findings.notices += titles_notice(titles)
    first, blocks = sample(blocks)
    may_be_lines = header is None or (len(header.names) in UCI_FIELDS and not header.given)
    kind = common_kind(first, options) if may_be_lines else None
    return Head(header, first, kind, blocks, titles)


def titles_notice(titles: list[tuple[int, str]]) -> Iterator[str]:
    if titles:
        ends = titles[:: max(len(titles) - 1, 1)]
        shown = " to ".join(f"line {line}: {quoted(text.rstrip())}" for line, text in ends)
        yield f"passed over {counted(len(titles), 'title line')} above the data ({shown})"


def _no_hands(titles: list[tuple[int, str]], where: str) -> NoHands:
    if titles and titles[0][1].lstrip().lower().startswith(("<!doctype html", "<html")):
        return NoHands("no hands: this is a saved web page; save the export itself, as text")
    found = f"found {quoted(titles[0][1])}" if titles else "the file is empty"
    fix = advice(titles[0][1], titles[1][1]) if len(titles) > 1 else None
    return NoHands(
        f"no hands{where}: {found}; expected lines like `32T3K 765` or `8C TS KC 9H 4S`, "
        f"or a table with a column named cards{f'; {fix}' if fix else ''}"
    )

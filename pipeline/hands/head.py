"""The top of a text file: titles, perhaps a header, and a sample of what follows."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pipeline.hands.advice import advice
from pipeline.hands.line import is_idle, with_content
from pipeline.hands.sniff import LineKind, common_kind, is_data
from pipeline.hands.tables.header import DELIMITERS, Header, given_header, parse_header
from pipeline.options import Options
from pipeline.sources.faults import NoHands, NotRead
from pipeline.sources.source import Line, Source
from pipeline.words import CUT_MARK, counted, quoted

MAX_TITLES = 1000
SAMPLE_LINES = 1000
HEADER_LINES = 30  # A header is judged with this many of the lines below it.
UCI_FIELDS = (10, 11, 12)  # Such rows are known by their content, whatever their header.


class Head(NamedTuple):
    titles: list[Line]
    header: Header | None
    start: int  # the line at which the data starts
    sample: list[Line]  # the first lines of data, unless this is plainly a table
    kind: LineKind | None  # of most of those


def read_head(source: Source, options: Options) -> Head:
    """Find where the data starts. Raises NoHands if it never does."""
    titles, header, start = _find_start(source.lines(), options)
    if header and (header.given or len(header.names) not in UCI_FIELDS):
        return Head(titles, header, start, [], None)
    sample = list(islice(with_content(source.lines(start)), SAMPLE_LINES))
    return Head(titles, header, start, sample, common_kind((t for _, t in sample), options))


def _find_start(lines: Iterator[Line], options: Options) -> tuple[list[Line], Header | None, int]:
    titles: list[Line] = []
    for line, here_on in _with_next_lines(lines):
        is_comment = is_idle(line.text)
        # `#,cards,bid` starts as a comment does, but is a header.
        if is_comment and not line.text.startswith(tuple("#" + each for each in DELIMITERS)):
            continue
        is_text, texts = "\0" not in line.text, [text for _, text in here_on]
        if options.columns and is_text and not is_comment:
            header, taken = given_header(texts, line.number, options.columns)
            if header:
                return titles, header, line.number + taken
        if line.text.endswith(CUT_MARK) or (not is_comment and is_data(line.text, options)):
            return titles, None, line.number
        if not is_text:
            raise NoHands("no hands: this is not a text file")
        header, taken = parse_header(texts, line.number)
        if header and not _starts_with_header(texts[taken:], options):
            return titles, header, line.number + taken
        if not is_comment:
            titles.append(line)
        if len(titles) > MAX_TITLES:
            raise _no_hands(titles, f" in its first {MAX_TITLES} lines of text")
    raise _no_hands(titles, "")


def _with_next_lines(lines: Iterator[Line]) -> Iterator[tuple[Line, deque[Line]]]:
    """Give each line, and the lines from it on, as far as a header is judged by."""
    window = deque(islice(lines, HEADER_LINES))
    while window:
        yield window[0], window
        window.popleft()
        window.extend(islice(lines, 1))


def _starts_with_header(lines: list[str], options: Options) -> bool:
    """If these lines start with a header, the one above was a title such as `Table 3, hand 1`."""
    lines = [line for line in lines if line.strip()] or [""]
    header, _ = parse_header(lines, 0)
    is_one = bool(header and any(not header.roles[at].seat for at in header.named("cards")))
    return is_one and not is_data(lines[0], options)


def titles_notice(titles: list[Line]) -> list[str]:
    """Give a notice that quotes the first title and the last, if there are any."""
    if not titles:
        return []
    ends = dict.fromkeys([titles[0], titles[-1]])
    shown = " to ".join(f"line {number}: {quoted(text.rstrip())}" for number, text in ends)
    return [f"passed over {counted(len(titles), 'title line')} above the data ({shown})"]


def _no_hands(titles: list[Line], where: str) -> NoHands:
    if titles and titles[0].text.lstrip().lower().startswith(("<!doctype html", "<html")):
        return NotRead("no hands: this is a saved web page; save the export itself, as text")
    found = f"found {quoted(titles[0].text)}" if titles else "the file is empty"
    fix = advice(titles[0].text, titles[1].text) if len(titles) > 1 else None
    return NoHands(
        f"no hands{where}: {found}; expected lines like `32T3K 765` or `8C TS KC 9H 4S`, "
        f"or a table with a column named cards{f'; {fix}' if fix else ''}"
    )

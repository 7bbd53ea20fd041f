"""iPoker's XML, cut into sessions' headers and hands, and each of those read into elements.

Each hand is parsed alone, because the client leaves a file unclosed while it plays, and trackers
join many sessions in one file. A damaged hand then costs no other.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from pipeline.histories.faults import Damaged, Omitted, Why
from pipeline.histories.record import MAX_HISTORY_BYTES
from pipeline.histories.split import split
from pipeline.sources.xml_reader import XmlReader

START = re.compile(r"<(?:session|game)[\s>]")
DECLARATION = re.compile(r"<!(?:DOCTYPE|ENTITY)")
# The client does not always escape the `&` in a name.
BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
# The rest of a header is running totals, which change as the file grows.
HEADER_TAGS = (
    *("client_version", "uncalled_bet_enabled", "mode", "gametype", "nickname", "currency"),
    *("tablename", "tablesize", "tablecurrency", "tournamentcode", "tournamentname"),
    *("tournamentcurrency", "buyin", "totalbuyin", "place", "win"),
)


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    pieces: list[str]  # of its own text

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()


class Elements(XmlReader):
    """Lists the elements of some XML in the order in which they start."""

    def __init__(self, xml: str) -> None:
        self.found: list[Element] = []
        self._open: list[Element] = []
        super().__init__(BARE_AMPERSAND.sub("&amp;", xml).encode())

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.found.append(element := Element(tag, attributes, []))
        self._open.append(element)

    def text(self, text: str) -> None:
        self._open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()


def cut_sessions(pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    """Yield the line and text of each `<game>`, with its session's header in JSON as context."""
    header = None
    texts = split(_whole_tags(pieces), lambda text: (tag.start() for tag in START.finditer(text)))
    for line, text in texts:
        if DECLARATION.search(text):
            raise Damaged("its XML has a DOCTYPE, which iPoker never writes; export it again")
        if text.startswith("<session"):
            header = line, text
        elif text.startswith("<game") and header:
            body, end, _ = text.partition("</game>")
            yield line, _read_header(*header), body + end


def _whole_tags(pieces: Iterable[str]) -> Iterator[str]:
    """Move the end of each piece so that it does not part the start of a tag."""
    rest = ""
    for piece in pieces:
        text = rest + piece
        last = text.find("<", max(0, len(text) - len("<session")))
        text, rest = (text, "") if last < 0 else (text[:last], text[last:])
        yield text
    yield rest


@lru_cache(maxsize=1)
def _read_header(line: int, text: str) -> str:
    try:
        if len(text) > MAX_HISTORY_BYTES:
            raise ValueError(Why.TOO_LONG)
        session, *others = Elements(text + "</session>").found
    except (ExpatError, ValueError) as error:
        raise Damaged(
            f"its header cannot be read ({_cause(error)}); export it again", line
        ) from None
    fields = {each.tag: each.text for each in others if each.tag in HEADER_TAGS}
    fields["sessioncode"] = session.attributes.get("sessioncode", "")
    return json.dumps(fields, ensure_ascii=False)


def elements_of_game(text: str) -> list[Element]:
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    if not text.endswith("</game>"):
        raise Omitted(Why.CUT_SHORT, "it has no </game>")
    try:
        return Elements(text).found
    except (ExpatError, ValueError) as error:
        raise Omitted(Why.UNKNOWN_LINE, _cause(error)) from None


def _cause(error: Exception) -> str:
    """Leave out the parser's line and column, which count from the hand and not from the file."""
    return str(error).partition(": line")[0]

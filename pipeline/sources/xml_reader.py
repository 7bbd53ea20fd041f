"""A streaming reader of XML, for workbooks and for iPoker's hands."""

from xml.parsers.expat import ParserCreate

MAX_DEPTH = 100


class XmlReader:
    """Reads XML as it is created, and calls `start`, `text` and `end`, which a subclass fills in.

    It builds no tree, because a small workbook can unpack to millions of elements.
    """

    def __init__(self, xml: bytes) -> None:
        self.parents: list[str] = []  # These tags are open around the one that starts or ends.
        self._parser = ParserCreate()
        self._parser.StartElementHandler = self._enter
        self._parser.EndElementHandler = self._leave
        self._parser.CharacterDataHandler = self.text
        self._parser.StartDoctypeDeclHandler = _refuse_doctype
        self._parser.Parse(xml, True)

    @property
    def offset(self) -> int:
        """Return the byte at which the current tag begins."""
        return self._parser.CurrentByteIndex

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """Take note of an element that starts."""

    def text(self, text: str) -> None:
        """Take note of a piece of an element's text."""

    def end(self, tag: str) -> None:
        """Take note of an element that ends."""

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.parents) > MAX_DEPTH:
            raise ValueError("its XML is nested too deeply")
        self.start(tag, attributes)
        self.parents.append(tag)

    def _leave(self, tag: str) -> None:
        self.parents.pop()
        self.end(tag)


def _refuse_doctype(*_: object) -> None:
    """Refuse a DOCTYPE. No spreadsheet saves one, and its entities could multiply the text."""
    raise ValueError("its XML has a DOCTYPE")

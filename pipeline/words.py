"""Small pieces of text: English for messages, and what users write in an editor."""

import codecs
from collections.abc import Iterable, Sequence

CUT_MARK = "\uffff"  # ends what is left of a line that was too long to read


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def some_of(items: Sequence[str], most: int) -> str:
    """List the first few items, and count the rest: "a, b and 3 more"."""
    if len(items) <= most:
        return listed(items)
    return listed([*items[:most], f"{len(items) - most} more"])


def and_others(files: Sequence[str]) -> str:
    first, *rest = files
    return f"{first} and {counted(len(rest), 'other file')}" if rest else first


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    """Quote a user's text for a message: short, and with control codes spelt out."""
    return repr(clipped(text, 60))


def decoded(data: bytes) -> str:
    """Decode a rule file or a query: UTF-8, or UTF-16 with a BOM. Raises UnicodeError."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig")

"""JSON Lines, and a JSON array of objects. An object is a row, and its keys are the columns."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from pipeline.sources.decode import TOO_LONG, decoded
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.rows import Row, Table, list_as_cell, number_as_cell
from pipeline.sources.source import Source
from pipeline.words import CUT_MARK

SUFFIXES = (".json", ".jsonl", ".ndjson")
MAX_ARRAY_SIZE = 100 << 20
MAX_KEYS = 1000
BATCH_ROWS = 4096
ARRAY, OBJECT = re.compile(r"\s*\[\s*\{"), re.compile(r'\s*\{\s*"')
OBJECT_ON_A_LINE = re.compile(r'\s*\{[ \t]*"')
# No line of JSON starts as a comment or a Markdown fence does.
COMMENT = re.compile(r"(?m)^[ \t]*(//|#|```).*")
NAMES_CARDS = re.compile(r'(?i)"(cards?|hand|hole|p|player)[ _-]?[0-9]*"\s*:')
NOT_ROWS = "no hands: expected JSON with an object on each line, or an array of objects"
INVALID = "the JSON is not valid ({}); correct it"


class Fraction(str):
    """A number with a point or an exponent, as it was written: 1.10 is not made 1.1."""


class Members(tuple[tuple[str, object], ...]):
    """An object's keys and values. A dict would hide a key that comes twice."""


DECODER = json.JSONDecoder(
    object_pairs_hook=Members, parse_float=Fraction, parse_constant=Fraction, strict=False
)
ENCODER = json.JSONEncoder(ensure_ascii=False)


class Item(NamedTuple):
    """A line of JSON Lines, or an item of an array."""

    line: int
    value: object
    text: str | None = None
    fault: str | None = None


def is_json(source: Source) -> bool:
    opening = COMMENT.sub("", source.opening)
    is_named_so = source.suffix in SUFFIXES and opening.lstrip()[:1] in "[{"
    return is_named_so or bool(ARRAY.match(opening) or OBJECT.match(opening))


def json_table(source: Source) -> Table:
    """Read the items twice, because a key may first appear far down the file."""
    opening = COMMENT.sub("", source.opening)
    if ARRAY.match(opening):
        items = _array_items(source)
        names = _keys(items)
        batches: Iterable[list[Item]] = (
            items[at : at + BATCH_ROWS] for at in range(0, len(items), BATCH_ROWS)
        )
    elif OBJECT_ON_A_LINE.match(opening):
        names = _keys(item for batch in _line_items(source) for item in batch)
        batches = _line_items(source)
    else:
        raise NoHands(NOT_ROWS)
    if not names:
        raise NoHands(NOT_ROWS)
    return Table(names, ([_row(item, names) for item in batch] for batch in batches))


def _array_items(source: Source) -> list[Item]:
    fault = FileFault if NAMES_CARDS.search(source.opening) else NoHands
    with decoded(source.file, source.encoding) as file:
        text = file.read(MAX_ARRAY_SIZE + 1)
    if len(text) > MAX_ARRAY_SIZE:
        raise fault(
            f"a JSON array may be {MAX_ARRAY_SIZE >> 20} MiB at most; write an object on each line"
        )
    try:
        values = DECODER.decode(COMMENT.sub("", text).rstrip())
    except (ValueError, RecursionError) as error:
        place = f"at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "inside"
        raise fault(
            f"the JSON array is cut short, or is not valid {place}; correct it, or write it again"
        ) from None
    return [Item(number, value) for number, value in enumerate(values, 1)]


def _line_items(source: Source) -> Iterator[list[Item]]:
    for piece in source.pieces():
        lines = (line for line in piece.lines() if line.text.strip())
        yield [_line_item(*line) for line in lines if not COMMENT.match(line.text)]


def _line_item(number: int, text: str) -> Item:
    if text.endswith(CUT_MARK):
        return Item(number, None, text, TOO_LONG)
    try:
        return Item(number, DECODER.decode(text), text)
    except (ValueError, RecursionError) as error:
        return Item(number, None, text, INVALID.format(getattr(error, "msg", error)))


def _keys(items: Iterable[Item]) -> list[str]:
    keys: dict[str, object] = {}
    for item in items:
        if isinstance(item.value, Members):
            keys.update(item.value)
        if len(keys) > MAX_KEYS:
            raise NoHands(NOT_ROWS)
    return [key for key in keys if key.encode(errors="replace").decode() == key]


def _row(item: Item, names: list[str]) -> Row:
    text, fault = item.text or "", item.fault or "expected an object, in { and }"
    try:
        text = text or _as_written(item.value)
        if isinstance(item.value, Members):
            values = _values(item.value, names)
            kept = [_as_kept(value) for value in values]
            # JSON can spell half of a character, which could not be stored.
            "".join(filter(None, [text, *kept])).encode()
            return Row(item.line, [_as_cell(value) for value in values], text, values=kept)
    except (ValueError, ArithmeticError, RecursionError) as error:
        fault = INVALID.format(getattr(error, "reason", error))
    return Row(item.line, (), text.encode(errors="backslashreplace").decode(), fault)


def _values(members: Members, names: list[str]) -> list[object]:
    by_key = dict(members)
    if len(by_key) < len(members):
        raise ValueError("a key comes twice")
    return [by_key.get(name) for name in names]


def _as_kept(value: object) -> str | None:
    return value if value is None or isinstance(value, str) else _as_written(value)


def _as_written(value: object) -> str:
    """Write a value as JSON again, with each number as the file had it."""
    if isinstance(value, Fraction) or type(value) is int:
        return str(value)
    if isinstance(value, Members):
        members = (f"{_as_written(key)}: {_as_written(item)}" for key, item in value)
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_written, value))}]"
    return ENCODER.encode(value)


def _as_cell(value: object) -> str:
    if isinstance(value, Fraction):
        return number_as_cell(Decimal(value))
    if isinstance(value, list):
        return list_as_cell(value, _as_cell)
    return _as_kept(value) or ""

"""JSON Lines, and a JSON array of objects. An object is a row, and its keys are the columns."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from pipeline.read.batch import Hands
from pipeline.read.faults import FileFault, NoHands
from pipeline.read.formats.format import Format, Input
from pipeline.read.scan.block import TOO_LONG, Block, numbered
from pipeline.sources.decode import CHUNK_BYTES, CUT

SUFFIXES = (".json", ".jsonl", ".ndjson")
MAX_ARRAY_BYTES = 100 << 20
RUN_BYTES = 1 << 16  # of an array, to split at once
MAX_KEYS = 1000
ARRAY, OBJECT = re.compile(rb"\s*\[\s*\{"), re.compile(rb'\s*\{\s*"')
NEXT_ITEM = re.compile(r"[\s,]*+(?!\]\Z)").match  # up to it, unless the array ends
BETWEEN_OBJECTS = re.compile(r"\}\s*,\s*\{")
DECODER = json.JSONDecoder(strict=False)
NOT_ROWS = "no hands: expected JSON with an object on each line, or an array of objects"
NAMES_CARDS = re.compile(rb'(?i)"(cards?|hand|hole|p|player)[ _-]?[0-9]*"\s*:')


def _bare(text: bytes) -> bytes:
    """Comments and Markdown fences become blank lines. No line of JSON starts as they do."""
    has_some = any(mark[:1] in text and mark in text for mark in (b"//", b"#", b"```"))
    return re.sub(rb"(?m)^[ \t]*(//|#|```).*", b"", text) if has_some else text


def _claims(given: Input) -> bool:
    opening = _bare(given.source.opening)
    is_named_so = given.source.suffix in SUFFIXES and opening.lstrip()[:1] in b"[{"
    return is_named_so or bool(ARRAY.match(opening) or OBJECT.match(opening))


def _read(given: Input) -> Iterator[Hands]:
    from pipeline.read.formats.tables.arrow import read_rows
    from pipeline.read.formats.tables.json_rows import JsonRows

    opening = _bare(given.source.opening)
    is_array = bool(ARRAY.match(opening))
    if not is_array and not re.match(rb'\s*\{[ \t]*"', opening):
        raise NoHands(NOT_ROWS)
    blocks = numbered(_objects(given) if is_array else map(_bare, given.source.text()))
    rows = (JsonRows(*_parse(block)) for block in blocks)
    return read_rows(rows, replace(given, is_about_cards=False))


def _objects(given: Input) -> Iterator[bytes]:
    """The items of an array, one a line."""
    data = given.source.whole(MAX_ARRAY_BYTES + 1)
    fault = FileFault if NAMES_CARDS.search(data, 0, 1 << 16) else NoHands
    if len(data) > MAX_ARRAY_BYTES:
        raise fault(
            f"a JSON array may be {MAX_ARRAY_BYTES >> 20} MiB at most; write an object on each line"
        )
    # Latin-1 keeps one character to a byte, and gives the same bytes back.
    text, lines, size = _bare(data).decode("latin-1").rstrip(), [], 0
    try:
        for item in _items(text):
            lines.append(item)
            if (size := size + len(item)) >= CHUNK_BYTES:
                yield "".join(lines).encode("latin-1")
                lines, size = [], 0
    except (ValueError, RecursionError) as error:
        place = f"at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "inside"
        raise fault(
            f"the JSON array is cut short, or is not valid {place}; correct it, or write it again"
        ) from None
    if lines:
        yield "".join(lines).encode("latin-1")


def _items(array: str) -> Iterator[str]:
    """Lines, each with an item as it is written."""
    end = tried = array.index("[") + 1
    while found := NEXT_ITEM(array, end):
        if (start := found.end()) >= tried:
            tried = array.find("}", start + RUN_BYTES) + 1 or len(array)
            if lines := _flat_objects(array[start:tried]):
                end = tried
                yield lines
                continue
        end = DECODER.raw_decode(array, start)[1]
        yield array[start:end].replace("\n", " ") + "\n"


def _flat_objects(run: str) -> str | None:
    """A short cut for many items at once, if all are objects and every } in them ends one."""
    lines, breaks = BETWEEN_OBJECTS.subn("}\n{", run.replace("\n", " "))
    with suppress(ValueError, RecursionError):
        if run[:1] == "{" and run.count("}") == breaks + 1 == len(DECODER.decode(f"[{run}]")):
            return lines + "\n"
    return None


def _parse(block: Block) -> tuple[pa.Table, pa.Table]:
    """The rows, and where each came from. Arrow reads a sound block; Python tells what is wrong."""
    filled = np.flatnonzero(block.spans.ends > block.spans.starts)
    text = block.spans[filled].strings()
    table, faults = _with_arrow(block, len(filled)), pa.nulls(len(filled), pa.string())
    if table is None:
        parsed = list(map(_object, text.to_pylist()))
        objects = [each for each, _ in parsed]
        faults = pa.array([fault for _, fault in parsed], pa.string())
        keys = dict.fromkeys(key for each in objects for key in each)
        if len(keys) > MAX_KEYS:
            raise NoHands(NOT_ROWS)
        columns = {key: _column([each.get(key) for each in objects]) for key in keys}
        table = pa.table(columns or {"": pa.nulls(len(text))})
    origin = {"line": block.lines[filled], "text": text, "fault": faults}
    return table, pa.table(origin)


def _with_arrow(block: Block, rows: int) -> pa.Table | None:
    import pyarrow.compute as pc
    import pyarrow.json as pj

    def read(as_text: list[str]) -> pa.Table:
        schema = pa.schema(dict.fromkeys(as_text, pa.string()))
        whole = pj.ReadOptions(use_threads=False, block_size=len(block.data) + 1)
        return pj.read_json(io.BytesIO(block.data), whole, pj.ParseOptions(schema))

    # Arrow would let an object span lines, and cannot bear very deep ones.
    opens = block.spans.text.find(b"["), block.spans.text.find(b"{")
    if max(np.diff(each.searchsorted(block.ends), prepend=0).max() for each in opens) > 200:
        return None
    with suppress(pa.ArrowException):
        table = read([])
        if times := [field.name for field in table.schema if pa.types.is_timestamp(field.type)]:
            table = read(times).select(table.column_names)
        floats = [column for column in table.columns if pa.types.is_floating(column.type)]
        is_exact = all((pc.max(pc.abs(column)).as_py() or 0) < 2**53 for column in floats)
        if len(table) == rows and is_exact and 0 < table.num_columns <= MAX_KEYS:
            return table
    return None


def _object(line: str) -> tuple[dict[str, Any], str | None]:
    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("a key comes twice")
        return found

    if line.endswith(CUT.decode()):
        return {}, TOO_LONG
    try:
        found = json.loads(line, object_pairs_hook=once) if line.strip() else {}
        json.dumps(found, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        return {}, f"the JSON is not valid ({getattr(error, 'msg', error)}); correct it"
    return (found, None) if isinstance(found, dict) else ({}, "expected an object, in { and }")


def _column(values: list[Any]) -> pa.Array:
    def as_text(value: Any) -> str | None:
        if isinstance(value, list) and all(isinstance(item, str) and item for item in value):
            return " | ".join(value)
        return value if value is None or isinstance(value, str) else json.dumps(value)

    if len({type(value) for value in values} - {type(None)}) == 1:
        with suppress(pa.ArrowException, OverflowError):
            return pa.array(values)
    return pa.array(list(map(as_text, values)), pa.large_string())


FORMAT = Format(_claims, _read, SUFFIXES, cost=3)

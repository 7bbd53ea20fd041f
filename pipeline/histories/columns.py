"""Many rows, in a form that is quick to fill, to send between processes and to hand to Arrow."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar, get_type_hints

import numpy as np
import pyarrow as pa

from pipeline.histories.rows import Money, Time
from pipeline.layouts import MONEY_PLACES

Row = TypeVar("Row", bound=tuple[Any, ...])

TYPES: dict[Any, pa.DataType] = {
    bool: pa.bool_(),
    int: pa.int64(),
    str: pa.string(),
    list[int]: pa.list_(pa.int64()),
    Money: pa.decimal64(18, MONEY_PLACES),
    Time: pa.timestamp("us"),
}
TYPES |= {hint | None: type_ for hint, type_ in TYPES.items()}


class Rows(Generic[Row]):
    """A list of named tuples of one kind, kept as one flat list of their values."""

    def __init__(self, kind: type[Row]) -> None:
        self.kind: type = kind
        self.values: list[Any] = []

    def append(self, row: Row) -> None:
        self.values += row

    def extend(self, rows: Iterable[tuple[Any, ...]]) -> None:
        values = self.values
        for row in rows:
            values += row

    def __len__(self) -> int:
        return len(self.values) // len(_types(self.kind))

    def __iter__(self) -> Iterator[Row]:
        width = len(_types(self.kind))
        starts = range(0, len(self.values), width)
        return (self.kind(*self.values[at : at + width]) for at in starts)


def as_table(file_ids: Sequence[int], parts: Sequence[Rows[Any]]) -> pa.Table:
    """Join the parts into one Arrow table. Each part has a file_id."""
    table = {"file_id": np.repeat(np.array(file_ids, np.int32), list(map(len, parts)))}
    types, values = _types(parts[0].kind), list[Any]()
    for part in parts:
        values += part.values
    for at, (name, hint) in enumerate(types.items()):
        table[name] = _column(values[at :: len(types)], hint)
    return pa.table(table)


def _column(values: list[Any], hint: object) -> pa.Array:
    # Arrow is slow to read Python's values, so it is left only those that may be null, and text.
    if hint is bool:
        return pa.array(np.frombuffer(bytes(values), np.bool_))
    if hint in (int, Money):
        return pa.array(np.frombuffer(array("q", values), np.int64)).view(TYPES[hint])
    if hint == Money | None:  # which already counts in the smallest part
        return pa.array(values, pa.int64()).view(TYPES[hint])
    if hint == list[Money]:
        return pa.array(values, TYPES[list[int]]).view(pa.list_(TYPES[Money]))
    return pa.array(values, TYPES[hint])


@cache
def _types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)

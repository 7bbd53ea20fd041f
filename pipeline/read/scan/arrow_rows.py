"""Rows that come as Arrow, with their types. Any column at all can be read as text."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.arrays import Ints
from pipeline.read.faults import MAX_REJECT_CHARS, Faults
from pipeline.read.scan.spelling import SEPARATORS
from pipeline.read.scan.text import Spans

TEXT = pa.large_string()
FAILURES = (pa.ArrowException, ValueError, OverflowError, TypeError, KeyError, RecursionError)


class ArrowRows:
    """`origin` has each row's `line`, and for rows made from text, that `text` and any `fault`."""

    def __init__(self, table: pa.Table, origin: pa.Table) -> None:
        self.table, self.origin = table, origin
        self.left_over: ArrowRows | None = None

    def __len__(self) -> int:
        return len(self.table)

    @property
    def lines(self) -> Ints:
        return np.asarray(self.origin["line"], np.int64)

    @property
    def cell_count(self) -> Ints:
        return np.full(len(self), self.table.num_columns)

    def part(self, start: int, count: int | None = None) -> "ArrowRows":
        return type(self)(self.table.slice(start, count), self.origin.slice(start, count))

    def give_back(self, first: int) -> None:
        self.left_over = self.part(first) if first < len(self) else None
        self.table, self.origin = self.table.slice(0, first), self.origin.slice(0, first)

    def with_columns(self, names: list[str]) -> "ArrowRows":
        """Those that it lacks are null."""
        if self.table.column_names == names:
            return self
        own = dict(zip(self.table.column_names, self.table.columns, strict=True))
        columns = [own.get(name, pa.nulls(len(self))) for name in names]
        return type(self)(pa.table(columns, names), self.origin)

    def followed_by(self, other: "ArrowRows") -> "ArrowRows":
        """A column whose type changes, as it may in JSON, becomes text."""
        columns = []
        for one, two in zip(self.table.columns, other.table.columns, strict=True):
            chunks = one.chunks + two.chunks
            columns.append(
                pa.chunked_array(chunks if one.type == two.type else map(_as_cells, chunks))
            )
        origin = pa.concat_tables([self.origin, other.origin])
        return type(self)(pa.table(columns, other.table.column_names), origin)

    def without_blanks(self) -> "ArrowRows":
        """A row with no word in any cell is passed over, as it is in text."""
        blank = np.arange(len(self))
        if "fault" in self.origin.column_names:
            blank = blank[np.asarray(self.origin["fault"].is_null())]
        for column in self.table.columns:
            if not len(blank):
                return self
            if len(blank) < len(self):
                column = column.take(blank)
            if pa.types.is_primitive(column.type):
                blank = blank[np.asarray(column.is_null())]
            else:
                text = pa.concat_arrays(list(map(_as_cells, column.chunks))).fill_null("")
                blank = blank[np.asarray(pc.equal(pc.ascii_trim(text, SEPARATORS.decode()), ""))]
        kept = np.delete(np.arange(len(self)), blank)
        return type(self)(self.table.take(kept), self.origin.take(kept)) if len(blank) else self

    def cells(self, columns: Sequence[int]) -> Spans:
        return Spans.of_array(self._row_by_row(columns, _as_cells).fill_null(""))

    def values(self, columns: Sequence[int]) -> pa.Array:
        return self._row_by_row(columns, as_text)

    def faults(self, needed: int, columns: int) -> Faults:
        def text(row: int) -> str:
            cells = self.part(row, 1).values(range(min(columns, 50))).fill_null("").to_pylist()
            return ",".join(cell[:MAX_REJECT_CHARS] for cell in cells)

        if "fault" not in self.origin.column_names:
            return Faults(self.lines, text)
        texts, reasons = self.origin["text"], self.origin["fault"]
        faults = Faults(self.lines, lambda row: texts[row].as_py())
        faults.add(np.asarray(reasons.is_valid()), lambda row: reasons[row].as_py())
        return faults

    def _row_by_row(
        self, columns: Sequence[int], convert: Callable[[pa.Array], pa.Array]
    ) -> pa.Array:
        chunks = [convert(chunk) for index in columns for chunk in self.table.column(index).chunks]
        cells = pa.concat_arrays([pa.array([], TEXT), *chunks])
        if len(columns) == 1:
            return cells
        return cells.take(np.arange(len(cells)).reshape(len(columns), -1).T.ravel())


def as_text(column: pa.Array) -> pa.Array:
    """Text is left as it is, and a list or a struct becomes JSON."""
    column = _plain(column)
    kind = column.type
    if pa.types.is_decimal(kind):
        return _each(column, lambda value: f"{value.as_py():f}")
    if pa.types.is_float32(kind) or pa.types.is_float64(kind):
        import polars as pl  # it keeps the .0 of a whole number

        return pl.Series(column).cast(pl.String).to_arrow().cast(TEXT)
    if kind == pa.uuid():
        return _each(column, _cell_as_text)
    with suppress(*FAILURES):
        text = column.cast(TEXT)
        text.validate(full=True)
        return text
    return _each(column, _cell_as_text)


def _as_cells(column: pa.Array) -> pa.Array:
    """As a person would write cards or a bid."""
    column = _plain(column)
    kind = column.type
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        # The type says that 765.000 is whole, where text would leave it in doubt.
        with suppress(*FAILURES):
            return column.cast(pa.int64()).cast(TEXT)
        return _each(column, lambda value: _number(Decimal(value.as_py())))
    if not _is_list(kind):
        return as_text(column)
    items = _as_cells(column.flatten()).fill_null("null")
    # To pass over an empty seat would give its number to the next player.
    items = pc.if_else(pc.equal(items, ""), pa.scalar("null", TEXT), items)
    if _is_list(kind.value_type):
        items = pc.replace_substring(items, "| ", "")
    ends = np.cumsum(pc.list_value_length(column).fill_null(0).to_numpy())
    lists = pa.LargeListArray.from_arrays(np.append(0, ends), items)
    # After a single card a bar is only a separator, and after several it ends a player's hand.
    return pc.binary_join(lists, pa.scalar(" | ", TEXT))


def _plain(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return _plain(column.dictionary_decode())
    return column


def _is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def _number(value: Decimal) -> str:
    is_whole = value.is_finite() and value == value.to_integral_value()
    return str(int(value)) if is_whole else str(value).rstrip("0")[:40]


def _each(column: pa.Array, convert: Callable[[pa.Scalar], str]) -> pa.Array:
    return pa.array([convert(value) if value.is_valid else None for value in column], TEXT)


def _cell_as_text(cell: pa.Scalar) -> str:
    value = _as_python(cell)
    if isinstance(value, list | dict):
        return json.dumps(value, default=str, ensure_ascii=False)
    return str(value)


def _as_python(cell: pa.Scalar) -> object:
    """Python has no type for some values, such as a time in nanoseconds or in the year 20000."""
    with suppress(*FAILURES):
        value = cell.as_py()
        return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value
    if isinstance(cell, pa.StructScalar):
        return {field.name: _as_python(cell[at]) for at, field in enumerate(cell.type)}
    if isinstance(cell, pa.ListScalar):
        return [_as_python(item) for item in cell.values]
    if isinstance(cell, pa.BinaryScalar):
        return cell.as_buffer().to_pybytes().decode(errors="backslashreplace")
    with suppress(*FAILURES):
        return cell.cast(pa.string()).as_py()
    stored = getattr(cell, "value", None)
    return _as_python(stored) if isinstance(stored, pa.Scalar) else stored

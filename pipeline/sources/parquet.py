"""The rows of a Parquet file. A column of any type can be read as text."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING

import pyarrow as pa

from pipeline.sources.faults import FileFault
from pipeline.sources.rows import Row, Table, list_as_cell, number_as_cell
from pipeline.sources.source import Source

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetFile

MAGIC, SUFFIX = b"PAR1", ".parquet"
BATCH_BYTES, MAX_BATCH_ROWS = 4 << 20, 4096
DAMAGED = "cannot read it as Parquet{}; write or fetch the file again"
FAILURES = (pa.ArrowException, ValueError, OverflowError, TypeError, KeyError, RecursionError)


def is_parquet(source: Source) -> bool:
    """Go by the content, because a text file may be misnamed, or have PAR1 in its title."""
    return source.magic.startswith(MAGIC) and (source.suffix == SUFFIX or b"\0" in source.magic)


def parquet_table(source: Source) -> Table:
    """The folders of a partitioned table give it further columns."""
    from pyarrow.parquet import ParquetFile

    with _damage_named():
        parquet = ParquetFile(source.file, pre_buffer=False, buffer_size=1 << 16)
        names = parquet.schema_arrow.names
    more = {name: value for name, value in source.partition.items() if name not in names}
    return Table([*names, *more], _batches(parquet, list(more.values())))


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileFault(DAMAGED.format(f" ({error})")) from None


def _batches(parquet: "ParquetFile", partition: list[str | None]) -> Iterator[list[Row]]:
    first = 1
    with _damage_named():
        for batch in parquet.iter_batches(_batch_rows(parquet), use_threads=False):
            columns = [*batch.columns, *(pa.array([value] * len(batch)) for value in partition)]
            values = [_as_kept(column) for column in columns]
            cells = list(map(_as_cells, columns, values))
            rows = zip(zip(*cells, strict=True), zip(*values, strict=True), strict=True)
            yield [Row(line, row, values=kept) for line, (row, kept) in enumerate(rows, first)]
            first += len(batch)


def _batch_rows(parquet: "ParquetFile") -> int:
    """Choose how many rows to read at a time, so that long notes do not fill the memory."""
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    row_bytes = [group.total_byte_size / group.num_rows for group in groups if group.num_rows]
    # A long value that repeats is stored once, so look at some rows too.
    for first in islice(parquet.iter_batches(16, use_threads=False), 1):
        row_bytes.append(first.nbytes / max(len(first), 1))
    return max(16, min(int(BATCH_BYTES / max([1, *row_bytes])), MAX_BATCH_ROWS))


def _as_cells(column: pa.Array, kept: list[str | None]) -> list[str]:
    """Write a column as a person would write cards or bids."""
    kind = column.type
    is_list = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
    if is_list or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        with suppress(*FAILURES):
            return list(map(_as_cell, column.to_pylist()))
    return [value or "" for value in kept]


def _as_cell(value: object) -> str:
    if isinstance(value, list):
        return list_as_cell(value, _as_cell)
    if isinstance(value, float | Decimal):
        return number_as_cell(Decimal(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)


def _as_kept(column: pa.Array) -> list[str | None]:
    """Write a column as text. Text is left as it is, and a list or a struct becomes JSON."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _as_kept(column.dictionary_decode())
    if pa.types.is_decimal(kind):
        return [None if value is None else f"{value:f}" for value in column.to_pylist()]
    if pa.types.is_float32(kind) or pa.types.is_float64(kind):
        import polars as pl  # Arrow would drop the .0 of a whole number.

        return pl.Series(column).cast(pl.String).to_list()
    if kind != pa.uuid():
        with suppress(*FAILURES):
            return list(column.cast(pa.large_string()).to_pylist())
    return [_as_text(cell) if cell.is_valid else None for cell in column]


def _as_text(cell: pa.Scalar) -> str:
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

"""Parquet, rewritten a batch at a time as CSV, so that one grammar reads both."""

import json
from collections.abc import Iterator
from typing import IO

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.read.columns import Header, tidy_header
from pipeline.read.faults import FileFault
from pipeline.read.stream import Block, numbered, whole_lines

BATCH_ROWS = 1 << 15
DAMAGED = "cannot read it as Parquet ({}); write or fetch the file again"


def parquet_blocks(file: IO[bytes]) -> tuple[Header, Iterator[Block]]:
    try:
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        header = tidy_header(parquet.schema_arrow.names, ",", None)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileFault(DAMAGED.format(error)) from None
    return header, numbered(whole_lines(_as_csv(parquet)))


def _as_csv(parquet: pq.ParquetFile) -> Iterator[bytes]:
    try:
        for batch in parquet.iter_batches(BATCH_ROWS, use_threads=False):
            frame = pl.DataFrame({str(i): _as_text(c) for i, c in enumerate(batch.columns)})
            # A row must stay one line, so a line end inside a cell travels as a CR.
            frame = frame.select(pl.all().str.replace_all("\r?\n", "\r"))
            yield frame.write_csv(include_header=False).encode()
    except (pa.ArrowException, pl.exceptions.PolarsError, OSError, ValueError) as error:
        raise FileFault(DAMAGED.format(error)) from None


def _as_text(column: pa.Array) -> pl.Series:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _as_text(column.dictionary_decode())
    if pa.types.is_decimal128(kind) and kind.scale > 0:
        # The type says that 765.000 is whole, where text would leave it in doubt.
        return pl.Series(column).cast(pl.String).str.replace(r"\.0{3,}$", "")
    if pa.types.is_floating(kind):
        # The shortest spelling of a large 32-bit float has other digits than its value.
        values = pl.Series(column)
        exact = values.cast(pl.Float64).cast(pl.String)
        return exact.zip_with(values.abs() >= 2**24, values.cast(pl.String))
    try:
        return pl.Series(column.cast(pa.large_string()))
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        items = column.to_pylist()
        texts = [v if v is None else json.dumps(v, default=str, ensure_ascii=False) for v in items]
        return pl.Series(texts, dtype=pl.String)

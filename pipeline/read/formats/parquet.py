"""Parquet, read as Arrow."""

from collections.abc import Iterator
from itertools import islice
from typing import IO

import pyarrow as pa

from pipeline.read.batch import Hands
from pipeline.read.faults import FileFault, NoHands
from pipeline.read.formats.format import Format, Input

MAGIC, SUFFIX = b"PAR1", ".parquet"
BATCH_BYTES, MAX_BATCH_ROWS = 4 << 20, 4096
DAMAGED = "cannot read it as Parquet{}; write or fetch the file again"


def _claims(given: Input) -> bool:
    """Text that is misnamed is left to the other formats, unless it holds no hands either."""
    source = given.source
    if source.magic.startswith(MAGIC):
        return source.suffix == SUFFIX or b"\0" in source.magic
    if source.suffix == SUFFIX:
        try:
            given.head  # noqa: B018
        except NoHands:
            raise FileFault(DAMAGED.format("")) from None
    return False


def _read(given: Input) -> Iterator[Hands]:
    # Arrow's functions are slow to import.
    from pipeline.read.formats.tables.arrow import read_arrow

    partition = given.source.partition
    batches = (_with_columns(batch, partition) for batch in _batches(given.source.seekable()))
    return read_arrow(batches, given)


def _with_columns(batch: pa.RecordBatch, values: dict[str, str | None]) -> pa.RecordBatch:
    for name, value in values.items():
        if name not in batch.schema.names:
            batch = batch.append_column(name, pa.repeat(pa.scalar(value, pa.string()), len(batch)))
    return batch


def _batches(file: IO[bytes]) -> Iterator[pa.RecordBatch]:
    import pyarrow.parquet as pq

    try:
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 16)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        row_bytes = [group.total_byte_size / group.num_rows for group in groups if group.num_rows]
        # A long value that repeats is stored once, so look at some rows too.
        for first in islice(parquet.iter_batches(16, use_threads=False), 1):
            row_bytes.append(first.nbytes / max(len(first), 1))
        rows = min(int(BATCH_BYTES / max([1, *row_bytes])), MAX_BATCH_ROWS)
        yield from parquet.iter_batches(max(rows, 16), use_threads=False)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileFault(DAMAGED.format(f" ({error})")) from None


FORMAT = Format(_claims, _read, (SUFFIX,), cost=10)

"""Standard input and data frames. Each is saved to a temporary file, and read as any other."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from pipeline.errors import PipelineError, UsageError

STDIN = "<stdin>"


@contextmanager
def saved(frames: Mapping[str, object], stdin: bool) -> Iterator[dict[str, Path]]:
    """Save the frames and stdin to temporary files, and give each file by its source's name."""
    if not frames and not stdin:
        yield {}
        return
    with tempfile.TemporaryDirectory(prefix="pipeline.") as folder:
        files = {name: Path(folder, f"{at}.parquet") for at, name in enumerate(frames)}
        try:
            for name, frame in frames.items():
                _save_frame(name, frame, files[name])
            if stdin:
                files[STDIN] = Path(folder, "stdin")
                _save_stdin(files[STDIN])
        except OSError as error:
            raise PipelineError(
                f"cannot keep the input in {Path(folder).parent}: {error.strerror or error}; "
                "set TMPDIR to a folder with room"
            ) from None
        yield files


def _save_stdin(path: Path) -> None:
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("- reads standard input, and nothing is piped to it; name a file")
    with path.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)


def _storable(kind: pa.DataType) -> pa.DataType:
    """Return a type that Arrow can write, because it cannot write Polars' categories."""
    if pa.types.is_dictionary(kind) and pa.types.is_string_view(kind.value_type):
        return pa.dictionary(kind.index_type, pa.large_string())
    if pa.types.is_large_list(kind):
        return pa.large_list(_storable(kind.value_type))
    return kind


def _save_frame(name: object, frame: object, path: Path) -> None:
    import pyarrow.parquet as pq

    if not isinstance(name, str) or not name or not hasattr(frame, "__arrow_c_stream__"):
        raise UsageError(
            f"found {name!r}: {type(frame).__name__}, expected a name and a Polars, pandas, Arrow "
            'or DuckDB frame, as in run({"deals": frame})'
        )
    try:
        batches = pa.RecordBatchReader.from_stream(frame)
        schema = pa.schema(field.with_type(_storable(field.type)) for field in batches.schema)
        with pq.ParquetWriter(path, schema, store_schema=False) as writer:
            for batch in batches:
                writer.write_batch(batch.cast(schema))
    except pa.ArrowException as error:
        raise PipelineError(
            f"{name}: cannot read the frame ({error}); cast such columns to text"
        ) from None

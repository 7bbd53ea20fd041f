"""A table's other columns, as a JSON object for each row."""

import json
from collections.abc import Sequence

import numpy as np
import pyarrow as pa


def as_objects(names: Sequence[str], cells: pa.Array) -> pa.Array:
    """`cells` has each row's text in turn. All are encoded in one call, however wide the table."""
    import polars as pl
    import pyarrow.compute as pc

    def text(value: str) -> pa.Scalar:
        return pa.scalar(value, pa.large_string())

    # Polars encodes only structs, so wrap each cell as {"v":...} and take the wrapping off.
    wrapped = pl.DataFrame({"v": cells}).to_struct().struct.json_encode()
    values = wrapped.str.strip_prefix('{"v":').str.strip_suffix("}")
    keys = [json.dumps(name, ensure_ascii=False) for name in names]
    members = pc.binary_join_element_wise(
        pa.array(keys, pa.large_string()).take(np.arange(len(cells)) % len(names)),
        values.to_arrow().cast(pa.large_string()),
        text(":"),
    )
    rows = pa.LargeListArray.from_arrays(np.arange(0, len(cells) + 1, len(names)), members)
    return pc.binary_join_element_wise(
        text("{"), pc.binary_join(rows, text(",")), text("}"), text("")
    )

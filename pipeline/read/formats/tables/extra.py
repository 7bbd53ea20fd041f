"""A table's other columns, as a JSON object for each row."""

import json
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

ENCODE = json.JSONEncoder(ensure_ascii=False).encode


def as_objects(names: Sequence[str], cells: pa.Array) -> pa.Array:
    """`cells` has each row's text in turn. All are encoded in one call, however wide the table."""
    import pyarrow.compute as pc

    def text(value: str) -> pa.Scalar:
        return pa.scalar(value, pa.large_string())

    values = pc.binary_join_element_wise(
        text('"'), cells.cast(pa.large_string()), text('"'), text("")
    )
    needs_escapes = pc.match_substring_regex(cells, r'["\\\x00-\x1f]').fill_null(True)  # or is null
    if escaped := list(map(ENCODE, cells.filter(needs_escapes).to_pylist())):
        values = pc.replace_with_mask(values, needs_escapes, pa.array(escaped, pa.large_string()))
    keys = list(map(ENCODE, names))
    members = pc.binary_join_element_wise(
        pa.array(keys, pa.large_string()).take(np.arange(len(cells)) % len(names)),
        values,
        text(":"),
    )
    rows = pa.LargeListArray.from_arrays(np.arange(0, len(cells) + 1, len(names)), members)
    return pc.binary_join_element_wise(
        text("{"), pc.binary_join(rows, text(",")), text("}"), text("")
    )

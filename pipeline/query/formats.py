"""The result of a user's query in each output format. All but the table are streamed."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyRelation as Relation
from duckdb.sqltypes import DuckDBPyType

from pipeline.disk import as_utf8
from pipeline.errors import UsageError
from pipeline.report.text import harmless, table

MAX_TABLE_ROWS = 100
BATCH_ROWS = 1 << 16
NUMBER = re.compile(r"u?(tiny|small|big|huge)int|u?integer|decimal|float|double|bignum")
NOT_TEXT = re.compile(rf"{NUMBER.pattern}|interval|date|time.*")
NOT_FINITE = re.compile(r'("(?:[^"\\]|\\.)*")|-?Infinity|NaN')


class Column(NamedTuple):
    name: str
    kind: str  # DuckDB's name for its type
    cells: list[str]

    @property
    def is_number(self) -> bool:
        return bool(NUMBER.fullmatch(self.kind))


def as_table(
    result: Relation, most: int | None, lay_out: Callable[[list[Column]], list[str]] | None = None
) -> tuple[list[str], bool]:
    """Give a result's lines as a table, and whether rows were left out.

    Without `lay_out`, every value is exact.
    """
    if result.columns == ["explain_key", "explain_value"]:
        plan = "".join(text for _, text in result.fetchall())
        return harmless(plan, keep="\n").splitlines(), False
    cells = result.project(", ".join(f"{column}::varchar" for column, _ in _columns(result)))
    rows = (cells if most is None else cells.limit(most + 1)).fetchall()
    shown = [["NULL" if cell is None else cell for cell in row] for row in rows[:most]]
    columns = [
        Column(name, kind.id, [row[at] for row in shown])
        for at, (name, kind) in enumerate(zip(result.columns, result.types, strict=True))
    ]
    return lay_out(columns) if lay_out else ruled(columns, shown), len(shown) < len(rows)


def ruled(columns: list[Column], rows: Iterable[Sequence[str]]) -> list[str]:
    align = "".join(">" if column.is_number else "<" for column in columns)
    header, *lines = table([column.name for column in columns], rows, align)
    rule = "-" * max(len(line) for line in [header, *lines]) if len(header) < 200 else "-" * 200
    return [header, rule, *lines]


def as_delimited(result: Relation, delimiter: str, raw: bool) -> Iterator[str]:
    def cell(value: str, is_text: bool) -> str:
        defused = f"_defused({value})" if is_text and not raw else value
        return f"_delimited({defused}, '{delimiter}')"

    header = [cell(_literal(name), True) for name in result.columns]
    row = [cell(f"{c}::varchar", not NOT_TEXT.fullmatch(kind.id)) for c, kind in _columns(result)]
    yield from _constant(result, _joined(header, delimiter))
    yield from _lines(result, _joined(row, delimiter))


def as_markdown(result: Relation) -> Iterator[str]:
    def line(values: list[str]) -> str:
        return f"'| ' || {_joined([f'_markdown({value})' for value in values], ' | ')} || ' |'"

    yield from _constant(result, line([_literal(name) for name in result.columns]))
    rules = ["---:" if NUMBER.fullmatch(kind.id) else "---" for kind in result.types]
    yield f"| {' | '.join(rules)} |\n"
    yield from _lines(result, line([f"{column}::varchar" for column, _ in _columns(result)]))


def as_json_lines(result: Relation) -> Iterator[str]:
    members = [
        f"{_literal(json.dumps(name, ensure_ascii=False) + ': ')} || "
        f"{'_json_float' if kind.id in ('float', 'double') else '_json'}({column})"
        for name, (column, kind) in zip(_unique(result.columns), _columns(result), strict=True)
    ]
    for text in _lines(result, f"'{{' || {_joined(members, ', ')} || '}}'"):
        if "NaN" in text or "Infinity" in text:  # perhaps inside a list or a struct
            text = NOT_FINITE.sub(lambda found: found[1] or "null", text)
        yield text


def as_json_array(result: Relation) -> Iterator[str]:
    before = "[\n  "
    for text in as_json_lines(result):
        yield before + text[:-1].replace("\n", ",\n  ")
        before = ",\n  "
    yield "[]\n" if before.startswith("[") else "\n]\n"


def write_parquet(result: Relation, path: Path) -> None:
    """Write a Parquet file. 128-bit integers become decimals, or DuckDB would round them."""

    def exact(column: str, kind: DuckDBPyType) -> str:
        cast = re.sub(r"\bU?HUGEINT\b", "DECIMAL(38, 0)", str(kind))
        return column if cast == str(kind) else f"{column}::{cast}"

    names = ['"' + name.replace('"', '""') + '"' for name in _unique(result.columns)]
    columns = [exact(*column) for column in _columns(result)]
    selected = ", ".join(f"{column} as {name}" for column, name in zip(columns, names, strict=True))
    if not (name := as_utf8(path) or as_utf8(os.path.relpath(path))):
        raise UsageError("DuckDB writes Parquet only to paths that are UTF-8; choose another -o")
    result.project(selected).write_parquet(name, use_tmp_file=False)


def _columns(result: Relation) -> list[tuple[str, DuckDBPyType]]:
    """Give each column's type and its position, as in `#1`, because names may repeat."""
    return [(f"#{number}", kind) for number, kind in enumerate(result.types, 1)]


def _unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        unique, number = name, 1
        while unique in taken or (unique != name and unique in names):
            number += 1
            unique = f"{name}_{number}"
        taken[unique] = None
    return list(taken)


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _joined(values: list[str], gap: str) -> str:
    return f"concat_ws({_literal(gap)}, {', '.join(values)})"


def _constant(result: Relation, line: str) -> Iterator[str]:
    return _lines(result.limit(0).aggregate("count(*)"), line)


def _lines(result: Relation, line: str) -> Iterator[str]:
    try:
        for batch in result.project(line).to_arrow_reader(BATCH_ROWS):
            if len(batch):
                yield "\n".join(batch.column(0).to_pylist()) + "\n"
    except OSError as error:  # how Arrow passes on a failure in the middle of the query
        raise duckdb.Error(str(error)) from None

"""PokerNow's ledger: a row for each time that a player sat down, with what they won or lost."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any
from unicodedata import normalize

import pyarrow as pa

from pipeline.histories.amounts import amount_reader
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Omitted
from pipeline.histories.files.facts import Facts
from pipeline.histories.record import Text
from pipeline.layouts import MONEY_PLACES
from pipeline.sources.faults import FileFault, NotRead
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.words import quoted

HOLDS, READER = "PokerNow ledgers", "ledger"
TOP_LINES = 10  # a spreadsheet may have put a few above the header
SIGNS = {"player_nickname", "player_id"}
AMOUNTS = ("buy_in", "net")
NEGATIVE = re.compile(r"(\W?)[-\u2212](.+)|\((.+)\)")
DECIMAL_COMMA = re.compile(r",\d\d?\D*$|\.\d{3}\D*$")  # a ledger has two decimals at most
MONEY = pa.decimal128(18, MONEY_PLACES)
COLUMNS: dict[str, pa.DataType] = {
    "line": pa.int64(),
    "nickname": pa.string(),
    "site_id": pa.string(),
    "started_at": pa.timestamp("us"),
    "ended_at": pa.timestamp("us"),
    "buy_in": MONEY,
    "net": MONEY,
}


def _header(text: str) -> tuple[int, str, list[str]] | None:
    """Find the header: the number of lines above it, its delimiter, and the columns' names."""
    for titles, line in enumerate(text.split("\n", TOP_LINES)[:TOP_LINES]):
        delimiter = max(",;\t", key=line.count)
        names = [name.strip(' "').lower().replace(" ", "_") for name in line.split(delimiter)]
        if SIGNS.issubset(names) and not {"buy_in", "buy_out"}.isdisjoint(names):
            return titles, delimiter, names
    return None


def is_ledger(source: Source) -> bool:
    top = source.opening[:4096]
    return "nickname" in top.lower() and _header(top) is not None


def read_ledger(text: str, findings: Findings) -> list[Facts]:
    """Give the ledger's rows, and its whole text, which is stored at the line of the first row."""
    rows: list[dict[str, Any]] = []
    for line, cells in _cells(text):
        if not cells["player_id"]:  # a total, or a note
            continue
        if cells["player_id"].lower() == "player_id":
            raise FileFault("a second ledger starts here; give each a file of its own", line)
        try:
            amounts = {name: _amount(name, cells[name]) for name in AMOUNTS}
        except ValueError as error:
            findings.reject(line, ",".join(cells.values()), str(error))
            continue
        rows.append(
            {
                "line": line,
                "nickname": normalize("NFC", cells["player_nickname"]),
                "site_id": cells["player_id"],
                "started_at": _time(cells.get("session_start_at", "")),
                "ended_at": _time(cells.get("session_end_at", "")),
                **amounts,
            }
        )
    if not (rows or findings.rejected):
        raise NotRead("the ledger lists no players; download it again")
    batch = pa.RecordBatch.from_pylist(rows, pa.schema(COLUMNS))
    texts = [Text(row["line"], READER, None, text) for row in rows[:1]]
    return [Facts(HOLDS, "ledger_rows", batch), Facts.of(HOLDS, "texts", Text, texts)]


def _cells(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Give each row's line, and its cells by the names of their columns."""
    titles, delimiter, names = _header(text) or (0, ",", [])
    if lacking := [name for name in AMOUNTS if name not in names]:
        raise FileFault(f"the ledger has no column {lacking[0]}; download it again", titles + 1)
    rows = csv.reader(text.split("\n")[titles + 1 :], delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row] + [""] * len(names)
            yield titles + 1 + rows.line_num, dict(zip(names, cells, strict=False))
    except csv.Error as error:
        raise FileFault(f"the ledger is damaged ({error}); download it again") from None


def _amount(column: str, text: str) -> Decimal:
    negative = NEGATIVE.fullmatch(text)
    size = "".join(negative.groups("")) if negative else text
    try:
        value = amount_reader("," if DECIMAL_COMMA.search(size) else ".")(size)
    except Omitted:
        reason = f"{column} is {quoted(text)}, which is not an amount; download the ledger again"
        raise ValueError(reason) from None
    return Decimal(-value if negative else value).scaleb(-MONEY_PLACES)


def _time(text: str) -> int | None:
    """A spreadsheet may have respelt it. Day and month are never guessed."""
    try:
        return in_utc(datetime.fromisoformat(text))[0]
    except ValueError:
        return None

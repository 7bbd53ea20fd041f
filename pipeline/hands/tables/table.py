"""Read a whole table, whatever kind of file held it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from pipeline.hands.batch import FEWEST_IN_BULK, Hands, as_hands, merged
from pipeline.hands.entry import BadLine, Game
from pipeline.hands.head import SAMPLE_LINES, UCI_FIELDS
from pipeline.hands.line import FENCE
from pipeline.hands.sniff import LineKind, common_kind
from pipeline.hands.tables.header import Header, tidy_header
from pipeline.hands.tables.layout import Sample, doubts, table_layout
from pipeline.hands.tables.row import Layout, extra_of, read_row
from pipeline.hands.tables.seats import read_seats
from pipeline.hands.uci import read_uci
from pipeline.options import Options
from pipeline.sources.faults import NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.rows import Row, Table
from pipeline.sources.source import Line, Source
from pipeline.spelling import WORD

DEALS_A_BATCH = 1000
BETWEEN_CELLS = "\x1f"  # No good cell of cards holds this.


def read_table(
    table: Table, source: Source, options: Options, findings: Findings, trusts_names: bool = True
) -> Iterator[Hands]:
    """Read a table whose names are known, as those of Parquet or JSON are."""
    names = [name.strip() or f"column{at}" for at, name in enumerate(table.names, 1)]
    header = tidy_header(names, ",", None, options.columns)
    first, batches = _first_rows(table.batches)
    if len(names) in UCI_FIELDS and not header.given and (trusts_names or header.named("cards")):
        sample = [",".join(row.cells) for row in first]
        if common_kind(sample, options) is LineKind.UCI:
            lines = ([Line(row.line, _as_uci(row)) for row in rows] for rows in batches)
            return read_uci(lines, sample, header, source, options, findings)
    return read_rows(header, batches, source, options, findings, trusts_names)


def _as_uci(row: Row) -> str:
    return row.as_text() if row.fault else ",".join(row.cells)


def read_rows(
    header: Header,
    batches: Iterable[list[Row]],
    source: Source,
    options: Options,
    findings: Findings,
    trusts_names: bool = True,
) -> Iterator[Hands]:
    """Give the hands of the good rows below a header."""
    first, batches = _first_rows(batches)
    if header.given:
        findings.flags.add("--column")
    sample = Sample(header, first, options)
    layout, game = table_layout(sample, source, trusts_names)
    findings.notices += doubts(sample, layout, game, source)
    if layout.columns.deal is None:
        yield from (read_batch(rows, layout, game, findings) for rows in batches)
    else:
        deals = read_seats(chain.from_iterable(batches), layout, game, findings)
        yield as_hands(game, [])  # This names the game, even if no deal is good.
        while some := list(islice(deals, DEALS_A_BATCH)):
            yield as_hands(game, some)


def _first_rows(batches: Iterable[list[Row]]) -> tuple[list[Row], Iterator[list[Row]]]:
    """Give a sample of the rows that are not blank, and then all of those in batches."""
    filled = ([row for row in rows if row.fault or _has_content(row)] for rows in batches)
    first: list[Row] = []
    for rows in filled:
        first += rows
        if len(first) >= SAMPLE_LINES:
            break
    if not first:
        raise NoHands("no hands: the table has a header but no rows")
    return first[:SAMPLE_LINES], chain([first], filled)


def _has_content(row: Row) -> bool:
    text = "".join(row.cells)
    return text.isalnum() or (WORD.search(text) is not None and not FENCE.fullmatch(text))


def read_batch(rows: list[Row], layout: Layout, game: Game, findings: Findings) -> Hands:
    """Take the clean rows in bulk, and give each other row to `read_row`."""
    clean = as_hands(game, [])
    if len(rows) >= FEWEST_IN_BULK and layout.columns.player is None:
        clean, rows = _take_clean_rows(rows, layout, game)
    entries = []
    for row in rows:
        try:
            entries.append((row.line, read_row(row, layout, game)))
        except BadLine as bad:
            findings.reject(row.line, row.as_text(), str(bad))
    return merged(clean, as_hands(game, entries))


def _is_regular(row: Row, width: int) -> bool:
    return len(row.cells) == width and not row.fault and "\n" not in (row.text or "")


def _take_clean_rows(rows: list[Row], layout: Layout, game: Game) -> tuple[Hands, list[Row]]:
    """Give the hands of the clean rows, and the other rows. A row's cells are joined as a line."""
    from pipeline.hands.bulk import take_clean  # Polars is slow to import.

    playing, width = layout.columns.playing, len(layout.header.names)
    # With one index, itemgetter would give the cell itself, and not a sequence of cells.
    pick = itemgetter(*playing) if playing[1:] else itemgetter(slice(playing[0], playing[0] + 1))
    texts = [BETWEEN_CELLS.join(pick(row.cells)) if _is_regular(row, width) else "" for row in rows]
    lines = np.array([row.line for row in rows])
    hands, is_clean = take_clean(texts, lines, lambda at: read_row(rows[at], layout, game), game)
    if layout.columns.extra and is_clean.any():
        extras = [extra_of(rows[at], layout.columns) for at in np.flatnonzero(is_clean)]
        hands = hands._replace(
            extra=np.array(extras, object).repeat(len(hands.line) // len(extras))
        )
    return hands, [rows[at] for at in np.flatnonzero(~is_clean)]

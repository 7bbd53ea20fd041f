"""Real CSV: rows and cells of a block, with separators and line ends inside quotes."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints
from pipeline.read.faults import Faults
from pipeline.read.scan.block import Block, row_faults
from pipeline.read.scan.text import Spans
from pipeline.sources.decode import MAX_LINE_BYTES
from pipeline.words import counted


@cache
def _quoted_cell(delimiter: str) -> re.Pattern[bytes]:
    """A cell that starts with a quote: whole if it is well formed, else the quote alone."""
    edge, space = re.escape(delimiter) + r"\n", r"(?:[ ]|\xc2\xa0)*+"
    whole = rf'"[^"]{{0,{MAX_LINE_BYTES}}}+(?:""[^"]{{0,{MAX_LINE_BYTES}}}+)*+"(?={space}[{edge}])'
    return re.compile(rf'(?<![^{edge}])({space}(?:{whole}|"))'.encode())


class Grid:
    """The rows of a block that are not blank. Unless it is the last, its end may be unfinished."""

    def __init__(self, block: Block, delimiter: str, last: bool = True) -> None:
        self.block, text = block, block.spans.text
        ends, breaks = block.ends, text.find(delimiter.encode())
        self._given_back: list[Block] = []
        self._unclosed: Ints = np.arange(0)
        if b'"' in block.data:
            edges = self._quotes(delimiter)
            ends, breaks = (at[edges.searchsorted(at, "right") % 2 == 0] for at in (ends, breaks))
        if not last:
            # More text may yet close a quote that is near the end.
            near = self._unclosed[self._unclosed >= len(block.data) - 2 * MAX_LINE_BYTES]
            ends = ends[ends < near[0]] if len(near) else ends
        self._rest = int(block.ends.searchsorted(ends[-1])) + 1 if len(ends) else 0
        rows = Spans(text, np.concatenate([[0], ends + 1])[:-1], ends)
        self._breaks = np.append(breaks, len(block.data))
        self._set_rows(rows if rows.word_count.all() else rows[rows.word_count > 0])

    def _quotes(self, delimiter: str) -> Ints:
        """Where quoted cells start and end, in turn."""
        data, pattern, edges, done = self.block.data, _quoted_cell(delimiter), [], 0
        while done < len(data):
            pieces = pattern.split(data[done:])
            at = done + np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))[:-1]
            too_long = np.flatnonzero(at[1::2] - at[::2] > MAX_LINE_BYTES)
            if not len(too_long):
                edges.append(at)
                break
            # Take such a cell as unclosed, as a smaller block would have, and go on from its line.
            quote = data.index(b'"', at[2 * too_long[0]])
            edges += [at[: 2 * too_long[0]], np.array([quote, quote + 1])]
            done = data.index(b"\n", quote) + 1
        found = np.concatenate(edges)
        quotes = self.block.spans.text.find(b'"')
        lone = quotes.searchsorted(found[1::2]) - quotes.searchsorted(found[::2]) == 1
        self._unclosed = found[::2][lone]
        return found

    def _set_rows(self, rows: Spans) -> None:
        self.rows, self._values = rows, dict[tuple[int, ...], pa.Array]()
        whole_lines = len(rows) == len(self.block)
        self.line_index = (
            np.arange(len(rows)) if whole_lines else self.block.ends.searchsorted(rows.starts)
        )
        # Breaks are counted by row rather than searched for, which is several times slower.
        count = len(self._breaks) - 1
        each = count // len(rows) if len(rows) and whole_lines else 0
        even = self._breaks[: each * len(rows)].reshape(len(rows), each)
        if (
            each
            and even.size == count
            and (even[:, 0] >= rows.starts).all()
            and (even[:, -1] < rows.ends).all()
        ):
            self._first_break = self.line_index * each
            self.cell_count = np.full(len(rows), each + 1)
        else:
            self._first_break = self._breaks.searchsorted(rows.starts)
            self.cell_count = self._breaks.searchsorted(rows.ends) - self._first_break + 1

    def __len__(self) -> int:
        return len(self.rows)

    def give_back(self, first: int) -> None:
        stops = self.block.ends.searchsorted(self.rows.ends[first:]) + 1
        starts = self.line_index[first:]
        self._given_back = list(map(self.block.part, starts.tolist(), stops.tolist()))
        if self._given_back:
            self._set_rows(self.rows[:first])

    def left_over(self) -> list[Block]:
        """The rows given back, and the unfinished end."""
        unfinished = [self.block.part(self._rest)] if self._rest < len(self.block) else []
        return self._given_back + unfinished

    def cells(self, columns: Sequence[int]) -> Spans:
        rows, wanted = self.rows, np.array(columns)
        at, row_ends = self._first_break[:, None] + wanted, rows.ends[:, None]
        starts = self._breaks.take(at - 1, mode="clip") + 1
        starts[:, wanted == 0] = rows.starts[:, None]
        ends = np.minimum(self._breaks.take(at, mode="clip"), row_ends)
        return Spans(rows.text, np.minimum(starts, row_ends).ravel(), ends.ravel())

    def values(self, columns: Sequence[int]) -> pa.Array:
        """Trimmed and unquoted. The columns must be in order."""
        if (key := tuple(columns)) not in self._values:
            self._values[key] = self._unquoted(self.cells(columns).strings())
        return self._values[key]

    def _unquoted(self, cells: pa.Array) -> pa.Array:
        import pyarrow.compute as pc

        cells = pc.utf8_trim(cells, " \t\xa0")
        if b'"' not in self.block.data:
            return cells
        inside = pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"')
        return pc.if_else(pc.starts_with(cells, '"'), inside, cells)

    def faults(self, needed: int, columns: int) -> Faults:
        rows, cells = self.rows, self.cell_count
        faults = row_faults(rows, self.block.lines[self.line_index])
        if len(self._unclosed):
            faults.add(
                self._unclosed.searchsorted(rows.ends) > self._unclosed.searchsorted(rows.starts),
                lambda _: "a quoted cell has no closing quote at its end, within 64 KiB; add one",
            )
        wrong = cells < needed
        if (cells > columns).any():
            wrong |= Spans(rows.text, self.cells([columns]).starts, rows.ends).word_count > 0

        def miscounted(row: int) -> str:
            found = f"found {counted(cells[row], 'cell')}"
            if rows.string(row).lstrip().startswith("#"):
                return "found a comment, expected a row; move comments above the header"
            fix = "; put quotes round a cell that holds the separator" * int(cells[row] > columns)
            return f"{found}, expected {columns}, as in the header{fix}"

        faults.add(wrong, miscounted)
        return faults

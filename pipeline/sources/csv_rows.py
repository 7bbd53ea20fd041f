"""Rows of text whose cells are divided by commas, tabs, semicolons or bars."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import count

from pipeline.sources.decode import MAX_LINE, TOO_LONG
from pipeline.sources.rows import Row
from pipeline.sources.source import SMALL_PIECE, Piece, Source
from pipeline.words import CUT_MARK

UNCLOSED = "a quoted cell has no closing quote right at its end, within 64 KiB; add or move one"


def csv_rows(source: Source, start: int, delimiter: str) -> Iterator[list[Row]]:
    """Give the rows from this line on. A row that is ill quoted costs no other row."""
    unfinished = Piece(1, "")
    for piece in source.pieces(start, SMALL_PIECE):
        if unfinished.text:
            piece = Piece(unfinished.first, unfinished.text + piece.text)
        rows, unfinished = _rows(piece, delimiter, may_go_on=True)
        yield rows
    yield _rows(unfinished, delimiter, may_go_on=False)[0]


def _rows(piece: Piece, delimiter: str, may_go_on: bool) -> tuple[list[Row], Piece]:
    """Give a piece's rows, and the lines of a last row that the next piece may finish."""
    if '"' not in piece.text and CUT_MARK not in piece.text:  # Then each line is one good row.
        texts = piece.text.split("\n")[:-1]
        cut_up = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
        return list(map(Row, count(piece.first), cut_up, texts)), Piece(1, "")
    lines = StringIO(piece.text, newline="\n").readlines()
    rows, done = [], 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                text = lines[done] if end == done + 1 else "".join(lines[done:end])
                if len(text) > MAX_LINE and max(map(len, cells)) > MAX_LINE:
                    raise csv.Error("a cell is too long")
                fault = TOO_LONG if CUT_MARK in text else None
                rows.append(Row(piece.first + done, cells, text[:-1], fault))
                done = end
        except csv.Error:
            if may_go_on and start + reader.line_num == len(lines):
                return rows, Piece(piece.first + done, "".join(lines[done:]))
            rows.append(_ill_quoted(piece.first + done, lines[done][:-1], delimiter))
            done += 1
    return rows, Piece(piece.first + done, "")


def _ill_quoted(line: int, text: str, delimiter: str) -> Row:
    """Read a line that has spaces after a closing quote, or else give it a fault."""
    tidied = re.sub(f'"[ \xa0]+(?={re.escape(delimiter)}|$)', '"', text)
    try:
        (cells,) = csv.reader([tidied], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        return Row(line, text.split(delimiter), text, TOO_LONG if CUT_MARK in text else UNCLOSED)
    return Row(line, cells, text)

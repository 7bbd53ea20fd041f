"""The rows of a table, whatever kind of file held them."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple


class Row(NamedTuple):
    line: int
    cells: Sequence[str]  # as a person would write them, to be read as cards or a bid
    text: str | None = None  # as the file has it, if the file is text
    fault: str | None = None  # why it could not be cut into cells
    values: Sequence[str | None] | None = None  # the cells as they are kept, if the file has types

    def cell(self, column: int) -> str:
        """Give a cell, which is empty if the row ends before it."""
        return self.cells[column] if column < len(self.cells) else ""

    def value(self, column: int) -> str | None:
        """Give a cell that is kept as text, such as a name or a note."""
        if self.values is not None:
            return self.values[column]
        cell = self.cell(column)
        trimmed = cell.strip(" \t\xa0")
        # Spaces round a cell are only padding, unless they stand inside its quotes.
        is_quoted = trimmed != cell and '"' + cell.replace('"', '""') + '"' in self.as_text()
        return cell if is_quoted else trimmed

    def as_text(self) -> str:
        if self.text is not None:
            return self.text
        return ",".join(value or "" for value in self.values or ())


class Table(NamedTuple):
    names: list[str]
    batches: Iterator[list[Row]]  # each of a size that is cheap to hold


def number_as_cell(number: Decimal) -> str:
    """Write a whole number in plain digits, because `765.000` would be in doubt as text."""
    is_whole = number.is_finite() and number.adjusted() < 40 and number == int(number)
    return str(int(number)) if is_whole else str(number)[:40]


def list_as_cell(items: Sequence[Any], as_cell: Callable[[Any], str]) -> str:
    """Write a list of cards, or of hands, as a person would.

    After a single card a bar is only a separator, and after several it ends a player's hand. An
    empty item is spelt out, because to pass over it would give its seat to the next player.
    """
    cells = (
        as_cell(item).replace("| ", "") if isinstance(item, list) else as_cell(item)
        for item in items
    )
    return " | ".join(cell or "null" for cell in cells)

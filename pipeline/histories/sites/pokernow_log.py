"""PokerNow's log as a CSV file: its rows, put in order and cut into the text of each hand."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, islice, pairwise
from operator import itemgetter

from pipeline.histories.faults import Damaged
from pipeline.histories.record import MAX_HISTORY_BYTES
from pipeline.words import counted, listed, quoted

STARTS = "-- starting hand #"
TOP_LINES = 10  # a spreadsheet may have put a few above the header
TOP_ENTRIES = 2000  # from which to tell how the log is sorted
MOST_GAPS = 5  # that a notice lists
MARK = re.compile(r"-- (starting|ending) hand #(\d{1,9})\b")
PLAY = re.compile(r'-- |"(?!.*" will be playing on table)')
SUITLESS = re.compile(
    r'(?:\nYour hand is |" shows a |\n[Ff]lop: *\[)(?:10|[2-9TJQKA])(\?|[^\0-\x7f]+)'
)
SUIT = re.compile("[♠♥♦♣♤♡♢♧]")
FIRST_ROW = re.compile(r'.*[^\s,;]([,;\t]) ?"?\d{4}-\d\d-\d\dT[\d:.]+Z"?(\1 ?"?\d+"?)?\s*')
# `order` is the milliseconds from 1970, and then two digits that count.
ORDERS_A_MILLISECOND, TIMELY_ORDERS = 100, range(10**14, 10**15)

Entry = tuple[int, str, str, str]  # its line, its `at`, its `order` and its text


def find_header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """Return the number of lines above the header, its delimiter, and its columns' names.

    The number is -1 if the header is missing.
    """
    for titles, line in enumerate(lines[:TOP_LINES]):
        delimiter = max(",;\t", key=line.count)
        names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
        if "at" in names and ("entry" in names or "msg" in names):
            return titles, delimiter, names
    # A log that lost its header starts with a row, or with the rest of an entry of several lines.
    if row := next(filter(None, map(FIRST_ROW.fullmatch, lines[:TOP_LINES])), None):
        return -1, row[1], ["entry", "at", "order"] if row[2] else ["entry", "at"]
    return None


def about_missing_hands(hand_numbers: Iterable[int]) -> Iterator[str]:
    """Yield a notice if a game's hands do not start at 1, and another if some are missing."""
    numbers = sorted(hand_numbers)
    if numbers and numbers[0] > 1:
        yield (
            f"the log starts at hand {numbers[0]}, so it is not the whole game; "
            "download the full log before you settle up"
        )
    gaps = [range(low + 1, high) for low, high in pairwise(numbers) if high > low + 1]
    if gaps:
        named = [f"{gap[0]} to {gap[-1]}" if gap[1:] else str(gap[0]) for gap in gaps]
        which = listed(named[:MOST_GAPS] + ["others"] * (len(gaps) > MOST_GAPS))
        yield (
            f"the log lacks {counted(sum(map(len, gaps)), 'hand')} ({which}); "
            "download the full log before you settle up"
        )


class Log:
    """A log reads the rows of one file, and cuts them into hands.

    Its attributes are known only once some hands have been read, and `notices` after all.
    """

    def __init__(self, pieces: Iterable[str]) -> None:
        self.is_newest_first = True
        self.opening = ""  # the entries before the first hand
        self._pieces = pieces
        self._has_orders = False  # that no spreadsheet has rounded
        self._second_header: int | None = None  # its line, where two logs were joined
        self._numbers: set[int] = set()
        self._unread = self._first_unread = self._undated = 0

    def hands(self) -> Iterator[tuple[int, str]]:
        """Yield the line and text of each hand."""
        for entries in self._cut(self._in_order(self._entries())):
            line, at, order, first = entries[0]
            text = "\n".join(map(itemgetter(3), entries))
            if not SUIT.search(text) and (lost := SUITLESS.search(text)):
                raise Damaged(
                    f"the cards' suits were saved as {quoted(lost[1])}, as happens in the wrong "
                    "encoding; download the log again, or save it as CSV UTF-8",
                    line,
                )
            if mark := MARK.match(first):
                self._numbers.add(int(mark[2]))
            elif not any(PLAY.match(entry) for _, _, _, entry in entries):
                self.opening = text  # players take their seats, unless the oldest rows were cut off
                continue
            yield line, f"{self._time(at.strip(), order)}\n{text}"

    def notices(self) -> Iterator[str]:
        yield from about_missing_hands(self._numbers)
        if self._unread:
            yield (
                f"{counted(self._unread, 'row')} of the log cannot be read, starting at line "
                f"{self._first_unread}, so hands may be missing; download it again"
            )
        if self._undated:
            yield (
                f"played_at is null in {counted(self._undated, 'hand')}: the times are not written "
                "as 2025-03-01 20:00, and `order` is rounded or missing; download the log again"
            )

    def _entries(self) -> Iterator[Entry]:
        # An entry of several lines becomes one, with a space where each ended.
        lines = chain.from_iterable(p.replace("\n", " \n").split("\n")[:-1] for p in self._pieces)
        top = list(islice(lines, TOP_LINES))
        if not (found := find_header(top)):
            raise Damaged("the log has no header; expected the columns entry and at")
        titles, delimiter, names = found
        below = chain(top[titles + 1 :], lines)
        rows = csv.reader(below, delimiter=delimiter, skipinitialspace=True)
        entry, at = names.index("entry" if "entry" in names else "msg"), names.index("at")
        order, width = names.index("order") if "order" in names else at, len(names)
        first = line = titles + 2
        try:
            for row in rows:
                if len(row) < width:
                    row += [""] * (width - len(row))
                text = row[entry].strip()
                if row[order][:1].isdigit() or any(map(str.isdigit, row[at])):
                    if text:
                        yield line, row[at], row[order], text
                elif row[at].strip().lower() == "at":
                    self._second_header = self._second_header or line
                elif text:
                    self._unread += 1
                    self._first_unread = self._first_unread or line
                    yield line, "", "", text
                line = first + rows.line_num
        except csv.Error as error:
            raise Damaged(f"the log is damaged ({error}); download it again", line) from None

    def _in_order(self, entries: Iterator[Entry]) -> Iterable[Entry]:
        """Return the entries oldest first or newest first.

        Only a log that is in neither order is held whole, to be sorted.
        """
        top = list(islice(entries, TOP_ENTRIES))
        orders = [_number(order) for _, _, order, _ in top]
        rows = {(order, entry[3]) for order, entry in zip(orders, top, strict=True) if order}
        # Rounding makes most of them alike.
        self._has_orders = len({order for order, _ in rows}) > 0.9 * len(rows)
        self.is_newest_first = _is_newest_first([text for _, _, _, text in top])
        if self._has_orders and not self._second_header:
            orders = list(filter(None, orders))
            has_start = any(text.startswith(STARTS) for _, _, _, text in top)
            if not has_start or sorted(orders) not in (orders, orders[::-1]):
                self.is_newest_first = False
                once = {
                    (_number(order), text): (line, at, order, text)
                    for line, at, order, text in chain(top, entries)
                }
                return [once[key] for key in sorted(once)]
        return chain(top, entries)

    def _cut(self, entries: Iterable[Entry]) -> Iterator[list[Entry]]:
        """Yield each hand's entries up to the next start: cards may be shown after its end."""
        is_newest_first = self.is_newest_first
        held: list[Entry] = []
        size = 0
        for entry in entries:
            _, _, _, text = entry
            if text.startswith(STARTS):
                if is_newest_first or held:
                    yield [entry, *reversed(held)] if is_newest_first else held
                held, size = [], 0
                if is_newest_first:
                    continue
            if size <= MAX_HISTORY_BYTES:
                held.append(entry)
                size += len(text)
        if held:
            yield held[::-1] if is_newest_first else held

    def _time(self, at: str, order: str) -> str:
        """Return an entry's time, from `order` if a spreadsheet has damaged `at`.

        Day and month are never guessed.
        """
        written = None
        with suppress(ValueError):
            written = datetime.fromisoformat(at)
        if written and written.tzinfo:
            return at
        if self._has_orders and (number := _number(order)) in TIMELY_ORDERS:
            time = datetime.fromtimestamp(number // ORDERS_A_MILLISECOND / 1000, UTC)
            return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self._undated += not written
        return at


def _number(order: str) -> int:
    """Read `order` however a spreadsheet wrote it, or return 0. A float holds its 15 digits."""
    order = order.strip()
    if order.isdecimal() and len(order) <= 15:
        return int(order)
    order = re.sub(r"[ ,.'](?=\d{3}(?:\D|$))(?!.*[Ee])", "", order).replace(",", ".")
    try:
        return round(float(order))
    except (ValueError, OverflowError):
        return 0


def _is_newest_first(texts: list[str]) -> bool:
    """Tell whether hands end above their starts. Times will not do, as their spelling varies."""
    marks = (mark.groups() for mark in map(MARK.match, texts) if mark)
    for (upper, number), (lower, other) in pairwise(marks):
        if number == other and upper != lower:
            return upper == "ending"
    firsts = [text for text in texts if text.startswith((STARTS, "Player stacks", "Players st"))]
    return not (firsts and firsts[0].startswith(STARTS))

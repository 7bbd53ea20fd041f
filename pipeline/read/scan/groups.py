"""Where the players and the board are on a line: labels (`Ann:`) and bars (`|`) mark them off."""

from dataclasses import dataclass

import numpy as np

from pipeline.arrays import Ints, Mask
from pipeline.cards import BOARD_SIZES
from pipeline.read.batch import Names, Options
from pipeline.read.faults import Faults
from pipeline.read.scan.labels import check_labels, find_labels, tidy_label
from pipeline.read.scan.marks import Marks
from pipeline.read.scan.text import Spans


@dataclass(frozen=True)
class Groups:
    """The cards of some rows, in order. A marked group is one hand; an unmarked one, a few."""

    spans: Spans
    rows: Ints
    marked: Mask
    boards: Spans | None = None  # one for each row, perhaps empty
    names: Names | None = None  # one for each group
    board_hint: str = "put `Board: 2C 7D KH` on the line, or give a table a column named board"


def split_groups(rows: Spans, suited: bool, faults: Faults) -> Groups:
    text = rows.text
    spans, row = _split(rows, suited)
    if len(spans) == len(rows):
        return Groups(rows, row, np.zeros(len(rows), bool))

    # The end of a piece before a colon is the label of the next piece.
    before_colon = np.flatnonzero(text.bytes.take(spans.ends) == ord(":"))
    labels = find_labels(spans[before_colon], suited)
    spans.ends[before_colon] = labels.starts
    names, found = Names.of(labels.strings(), tidy_label)
    nameless = "a colon has no name before it; expected `Name: cards`"
    faults.add(found == 0, lambda _: nameless, row.take(before_colon))
    label = np.zeros(len(spans), np.int64)
    label[before_colon + 1] = found
    is_board = np.array([str(name).lower() == "board" for name in names]).take(label)
    check_labels(spans, row, Names(names, label), is_board, suited, faults)

    boards = None
    if len(board := np.flatnonzero(is_board)):
        boards, owner = Spans(text, rows.starts.copy(), rows.starts.copy()), row.take(board)
        boards.starts[owner], boards.ends[owner] = spans.starts.take(board), spans.ends.take(board)
        several = "found more than one board, expected one a deal"
        faults.add(np.diff(owner) == 0, lambda _: several, owner)
    is_hand = ~is_board & (spans.starts < spans.ends)
    bare = np.flatnonzero(is_hand & (label == 0))
    is_hand[bare] = spans[bare].word_count > 0
    hand = np.flatnonzero(is_hand | ((label > 0) & ~is_board))
    row, label = row.take(hand), label.take(hand)
    marked = label > 0
    if not marked.all():
        # Cards with no name among named players may as well belong to the board.
        unnamed = (
            "some cards have no name before them; name every player of the deal, or none, "
            "and join a name that starts like a card with _"
        )
        faults.add(~marked & (np.bincount(row, marked).take(row) > 0), lambda _: unnamed, row)
        marked |= np.bincount(row).take(row) > 1
    return Groups(spans[hand], row, marked, boards, Names(names, label) if len(found) else None)


def board_first(rows: Spans, suited: bool, faults: Faults | None = None) -> Groups:
    """`2c7d9hJs4s AcAd KhKs`: the first word is the board, and each other a hand."""
    hands = rows.word_count - 1
    row = np.repeat(np.arange(len(rows)), hands)
    words = np.arange(len(row)) + (rows.first_word + 1 - (np.cumsum(hands) - hands)).take(row)
    boards = rows.text.words(rows.first_word)
    return Groups(rows.text.words(words), row, np.ones(len(row), bool), boards)


def has_board_first(rows: Spans, options: Options) -> bool:
    """Whether most rows are such, and could not as well be hands alone."""
    named = [rules.shape for rules in options.rules if rules.shape.suited and not rules.shape.bids]
    if not len(rows) or (named and not any(shape.board for shape in named)):
        return False
    groups = board_first(rows, True)
    board, hands = rows.text.words(rows.first_word).card_count(True), groups.spans.card_count(True)
    fits = np.zeros(len(rows), bool)
    for size in {2, 4} | {shape.cards for shape in named if shape.board and shape.cards > 1}:
        is_even = np.bincount(groups.rows, hands != size, len(rows)) == 0
        is_clear = board != size if size < 5 else all(shape.board for shape in named)
        fits |= is_even & is_clear & (rows.word_count > np.where(board == 5, 1, 2))
    return bool(2 * (fits & np.isin(board, BOARD_SIZES)).sum() > len(rows))


def check_single(cells: Spans, rows: Ints, suited: bool, faults: Faults) -> None:
    """Where a cell is one player's, two hands in it must not pass for one hand of Omaha."""
    pieces, cell = _split(cells, suited)
    if len(pieces) > len(cells):
        several = np.bincount(cell, pieces.card_count(suited) > 1, len(cells)) > 1
        faults.add(several, lambda _: "found several hands in a cell, expected one player's", rows)


def _split(rows: Spans, suited: bool) -> tuple[Spans, Ints]:
    """The pieces between colons and bars, and the row of each."""
    text = rows.text
    is_nested = b"[" in text.data and b"[[" in text.data
    if b":" not in text.data and b"|" not in text.data and not is_nested:
        return rows, np.arange(len(rows))
    cuts = (text.bytes == ord(":")) | (text.bytes == ord("|"))
    if is_nested:
        cuts[_inner_list_ends(rows)] = True
    pieces, row = _cut(rows, Marks(cuts))
    if b"|" in text.data:
        # A bar after a single card, or after none, is only a separator.
        cards = pieces.card_count(suited)
        idle = pieces.ends[(cards <= 1) & (text.bytes.take(pieces.ends) == ord("|"))]
        if len(idle):
            cuts[idle] = False
            return _cut(rows, Marks(cuts))
    return pieces, row


def _inner_list_ends(rows: Spans) -> Ints:
    """In `[[As, Ah], [Ks, Kh]]`, each inner list is a player."""
    opens, closes = rows.text.find(b"["), rows.text.find(b"]")
    starts = np.sort(rows.starts)
    start = starts.take(starts.searchsorted(closes, "right") - 1, mode="clip")
    opened = opens.searchsorted(closes) - opens.searchsorted(start)
    inner: Ints = closes[opened - (np.arange(len(closes)) - closes.searchsorted(start)) == 2]
    return inner


def _cut(rows: Spans, cuts: Marks) -> tuple[Spans, Ints]:
    first = cuts.before(rows.starts)
    pieces = cuts.before(rows.ends) - first + 1
    row, last = np.repeat(np.arange(len(rows)), pieces), np.cumsum(pieces) - 1
    index = np.arange(len(row)) + (first + pieces - 1 - last).take(row)
    ends = cuts.offsets.take(index, mode="clip") if len(cuts) else index
    ends[last] = rows.ends
    starts = np.roll(ends + 1, 1)
    starts[last - pieces + 1] = rows.starts
    return Spans(rows.text, starts, ends), row

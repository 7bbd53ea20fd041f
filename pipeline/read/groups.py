"""Where the players and the board are on a line: labels (`Ann:`) and bars (`|`) mark them off."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from pipeline.cards import Ints, Mask
from pipeline.read.faults import Faults
from pipeline.read.game import Names
from pipeline.read.marks import Marks
from pipeline.read.text import Spans
from pipeline.words import quoted

# A mistyped last card must not vanish into the label after it: `Board: 2C 3C 4C 5X Ann:`.
NEAR_CARD = re.compile(
    r"""(?ix) ( [0-9]\S? | 1[0-9]\S | [TJQKA]\S? | \S?[CDHS] | \S*[♣♦♥♠]\S*
              | ([2-9TJQKA][CDHS]|10[CDHS]) \S{1,2} | \S{0,2} ([2-9TJQKA][CDHS]|10[CDHS]){2} \S*
              | \S{1,2} [2-9][CDHS] ) [\s,;|]"""
)
# After a short board nothing would show that a card was lost, so less passes for a name there.
CARD_SIZED = re.compile(r"(?i)(\S\S?|[CDHS]10)[\s,;|]")
# Nor must good cards vanish, as they would if a colon were missing: `Bob AS AH Cy:`.
CARDS_IN_NAME = {
    True: re.compile(r"(?i)(?<![^\W_])((?:(?:[2-9TJQKA]|10)[CDHS♣♦♥♠])+)(?![^\W_]).*[\s,;|]"),
    False: re.compile(r"(?i)\b([2-9TJQKA]{3,})\b.*[\s,;|]"),
}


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
    labels = _labels(spans[before_colon], suited)
    spans.ends[before_colon] = labels.starts
    names, found = Names.of(labels.strings(), _tidy)
    nameless = "a colon has no name before it; expected `Name: cards`"
    faults.add(found == 0, lambda _: nameless, row.take(before_colon))
    label = np.zeros(len(spans), np.int64)
    label[before_colon + 1] = found
    is_board = np.array([str(name).lower() == "board" for name in names]).take(label)
    _check_labels(spans, row, Names(names, label), is_board, suited, faults)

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
        unnamed = "some cards have no name before them; name every player of the deal, or none"
        faults.add(~marked & (np.bincount(row, marked).take(row) > 0), lambda _: unnamed, row)
        marked |= np.bincount(row).take(row) > 1
    return Groups(spans[hand], row, marked, boards, Names(names, label) if len(found) else None)


def _split(rows: Spans, suited: bool) -> tuple[Spans, Ints]:
    """The pieces between colons and bars, and the row of each."""
    text = rows.text
    if b":" not in text.data and b"|" not in text.data:
        return rows, np.arange(len(rows))
    cuts = (text.bytes == ord(":")) | (text.bytes == ord("|"))
    pieces, row = _cut(rows, Marks(cuts))
    if b"|" in text.data:
        # A bar after a single card, or after none, is only a separator.
        cards = text.cards(suited).marks.between(pieces.starts, pieces.ends)
        idle = pieces.ends[(cards <= 1) & (text.bytes.take(pieces.ends) == ord("|"))]
        if len(idle):
            cuts[idle] = False
            return _cut(rows, Marks(cuts))
    return pieces, row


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


def _labels(spans: Spans, suited: bool) -> Spans:
    """Each span ends at a colon. Its label runs from the first word that is not cards, or is
    the last word, for a player who is called `AS`.
    """
    text, junk = spans.text, spans.text.cards(suited).junk
    first_junk = np.minimum(junk.offsets.take(junk.before(spans.starts)) + 1, spans.ends)
    starts = text.word_starts.offsets.take(text.word_starts.before(first_junk) - 1)
    return Spans(text, np.minimum(np.maximum(starts, spans.starts), spans.ends), spans.ends)


def _tidy(label: str) -> str:
    return " ".join(label.split()).strip("\"',;|" if "[" in label else "\"',;|]")


def _check_labels(
    spans: Spans, row: Ints, names: Names, is_board: Mask, suited: bool, faults: Faults
) -> None:
    """A name like `Al Smith` is safe after a hand or a full board, for a lost card would show."""

    def words(find: Callable[[str], re.Match[str] | None]) -> list[str]:
        return [found[1] if (found := find(name or "")) else "" for name in names.labels]

    def each(values: Iterable[object]) -> Mask:
        return np.array([bool(value) for value in values]).take(names.indexes)

    near, short, lost = map(
        words, (NEAR_CARD.match, CARD_SIZED.match, CARDS_IN_NAME[suited].search)
    )
    if any(near) or any(short):
        first = [one or other for one, other in zip(near, short, strict=True)]
        cards = spans.text.cards(suited).marks.between(spans.starts, spans.ends)
        after_cards = np.roll(cards > 0, 1)
        after_short_board = after_cards & np.roll(is_board & (cards < 5), 1)
        is_odd = ~each(word.isalpha() and word.istitle() for word in first)
        faults.add(
            (each(near) & ((after_cards & is_odd) | after_short_board))
            | (each(short) & is_odd & after_short_board),
            lambda group: (
                f"{quoted(first[names.indexes[group]])} is not a card; "
                "correct it, or if it starts a name, put | before it"
            ),
            row,
        )
    if any(lost):
        faults.add(
            each(lost),
            lambda group: (
                f"found the cards {quoted(lost[names.indexes[group]])} inside the name "
                f"{quoted(str(names.labels[names.indexes[group]]))}; expected `Name: cards`, "
                "with nothing but spaces between the cards"
            ),
            row,
        )

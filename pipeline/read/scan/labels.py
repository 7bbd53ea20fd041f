"""Where cards end and a player's name begins. Where that is in doubt, the line is bad."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from pipeline.arrays import Ints, Mask
from pipeline.cards import RANKS, SUITS
from pipeline.read.batch import Names
from pipeline.read.faults import Faults
from pipeline.read.scan.spelling import CARD, RANK, SYMBOL, TEN, pattern
from pipeline.read.scan.text import Spans
from pipeline.words import quoted

# A mistyped last card must not vanish into the label after it: `Board: 2C 3C 4C 5X Ann:`.
NEAR_CARD = pattern(
    rf"""( [0-9]\S? | 1[0-9]\S | [{RANKS}]\S? | \S?[{SUITS}] | \S*{SYMBOL}\S*
         | {CARD} \S{{1,2}} | \S{{0,2}} {CARD}{{2}} \S* | \S{{1,2}} [2-9][{SUITS}] ) [\s,;|]"""
)
# A board may have three, four or five cards, so a card lost from it would not be missed. After a
# short board, then, any word of a card's size is suspect.
CARD_SIZED = pattern(rf"( [!-~]{{1,2}} | [{SUITS}]{TEN} ) [\s,;|]")
# Nor must good cards vanish, as they would if a colon were missing: `Bob AS AH Cy:`.
CARDS_IN_NAME = {
    True: pattern(rf"(?<![^\W_]) ({CARD}+) (?![^\W_]) .* [\s,;|]"),
    False: pattern(rf"\b ({RANK}{{3,}}) \b .* [\s,;|]"),
}
FACES = "".join(filter(str.isalpha, RANKS))
BETWEEN_PLAYERS = re.compile(r"(?i)^(vs?\.|vs|versus|[-\u2013\u2014/&]+) (?=.)")


def find_labels(spans: Spans, suited: bool) -> Spans:
    """Each span ends at a colon. Its label runs from the first word that is not cards, or is
    the last word, for a player who is called `AS`.
    """
    text, junk = spans.text, spans.text.cards(suited).junk
    first_junk = np.minimum(junk.offsets.take(junk.before(spans.starts)) + 1, spans.ends)
    starts = text.word_starts.offsets.take(text.word_starts.before(first_junk) - 1)
    return Spans(text, np.minimum(np.maximum(starts, spans.starts), spans.ends), spans.ends)


def tidy_label(label: str) -> str:
    name = " ".join(label.split()).strip("\"',;|" if "[" in label else "\"',;|]")
    return BETWEEN_PLAYERS.sub("", name)


def check_labels(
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
        cards = spans.card_count(suited)
        after_cards = np.roll(cards > 0, 1)
        after_short_board = after_cards & np.roll(is_board & (cards < 5), 1)
        is_odd = ~each(word.isalpha() and word.istitle() for word in first)
        is_initials = each(word.rstrip(".").isalpha() for word in first)
        after_whole = np.roll((cards == 2) | (cards == 5), 1)
        faults.add(
            (each(near) & after_cards & is_odd & ~(is_initials & after_whole))
            | (each(near) & after_short_board)
            | (each(short) & is_odd & after_short_board),
            lambda group: (
                f"{quoted(first[names.indexes[group]])} is not a card; "
                "correct it, or if it starts a name, put | before it"
            ),
            row,
        )
    _check_board_ends(spans, row, np.flatnonzero(is_board[:-1] & (names.indexes[1:] > 0)), faults)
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


def _check_board_ends(spans: Spans, row: Ints, boards: Ints, faults: Faults) -> None:
    """The board before `JC Tran:` or `Thad Jones:` must not gain the first name as cards."""
    text, ends = spans.text, spans.ends.take(boards)
    boards = boards[text.in_word.take(ends - 2) & text.in_word.take(ends)]
    boards = boards[spans[boards].word_count > 1]
    index = text.word_starts.before(spans.ends.take(boards)) - 1
    last, previous = text.words(index), text.words(index - 1)
    usual_gap = previous.starts - text.words(index - 2).ends
    is_set_apart = last.starts - previous.ends > np.maximum(usual_gap, 1)
    is_prose = np.isin(text.bytes.take(last.starts), list(FACES.encode())) & (
        last.ends - last.starts > 3
    )
    is_prose &= np.isin(text.bytes.take(last.starts + 2), list(FACES.lower().encode()))
    faults.add(
        is_set_apart | is_prose,
        lambda at: (
            f"{quoted(last.string(at))} may be on the board or start a name; "
            "put | after the board, and join such a name with _"
        ),
        row.take(boards),
    )

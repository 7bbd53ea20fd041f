"""Where the players and the board are on a line: labels (`Ann:`) and bars (`|`) mark them off."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from pipeline.cards import Ints, Mask
from pipeline.read.faults import Faults
from pipeline.read.text import Spans
from pipeline.words import quoted

# A mistyped last card must not vanish into the label after it: `Board: 2C 3C 4C 5X Ann:`.
NEAR_CARD = re.compile(
    r"""(?ix) ( [0-9]\S? | 1[0-9]\S | [TJQKA]\S? | \S?[CDHS] | \S*[♣♦♥♠]\S*
              | ([2-9TJQKA][CDHS]|10[CDHS]) \S{1,2} | \S{0,2} ([2-9TJQKA][CDHS]|10[CDHS]){2} \S*
              | \S{1,2} [2-9][CDHS] ) [\s,;|]"""
)


@dataclass(frozen=True)
class Groups:
    """The cards of some rows, in order. A marked group is one hand; an unmarked one, a few."""

    spans: Spans
    rows: Ints
    marked: Mask
    boards: Spans | None = None  # one for each row, perhaps empty
    names: pa.Array | None = None  # one for each group, perhaps null


def split_groups(rows: Spans, suited: bool, faults: Faults) -> Groups:
    text, everyone = rows.text, np.arange(len(rows))
    colons, bars = _inside(rows, text.find(b":")), _inside(rows, text.find(b"|"))
    if len(bars):
        # A bar after a single card, or after none, is only a separator.
        starts = np.sort(np.concatenate([rows.starts, colons + 1, bars + 1]), kind="stable")
        previous = starts[starts.searchsorted(bars, "right") - 1]
        bars = bars[text.cards(suited).marks.between(previous, bars) > 1]
    if not len(colons) and not len(bars):
        return Groups(rows, everyone, np.zeros(len(rows), bool))

    starts = np.sort(np.concatenate([rows.starts, colons + 1, bars + 1]), kind="stable")
    ends = np.sort(np.concatenate([rows.ends, colons, bars]), kind="stable")
    row = rows.starts.searchsorted(starts, "right") - 1
    before_colon = np.flatnonzero(text.bytes[ends] == ord(":"))
    labels = _labels(Spans(text, starts[before_colon], colons), suited)
    ends[before_colon] = labels.starts

    distinct = labels.strings().dictionary_encode()
    names = [" ".join(name.split()).strip("\"',;|") for name in distinct.dictionary.to_pylist()]
    label = np.full(len(starts), len(names))
    label[before_colon + 1] = distinct.indices
    labelled = label < len(names)
    is_board = np.array([name.lower() == "board" for name in names] + [False])[label]

    spans = Spans(text, starts, ends)
    unnamed = np.array([not name for name in names] + [False])[label]
    faults.add(unnamed, lambda _: "a colon has no name before it; expected `Name: cards`", row)
    _check_near_cards(spans, row, names, label, is_board, suited, faults)

    boards = None
    if is_board.any():
        boards = Spans(text, rows.starts.copy(), rows.starts.copy())
        boards.starts[row[is_board]], boards.ends[row[is_board]] = starts[is_board], ends[is_board]
        several = np.bincount(row[is_board], minlength=len(rows)) > 1
        faults.add(several, lambda _: "found more than one board, expected one a deal")
    hand = np.flatnonzero(~is_board & (labelled | (_cards_or_junk(spans, suited) > 0)))
    marked = labelled[hand] | (np.bincount(row[hand], minlength=len(rows)) > 1)[row[hand]]
    players = pa.array([*names, None], pa.large_string()).take(label[hand]) if names else None
    return Groups(spans[hand], row[hand], marked, boards, players)


def _inside(rows: Spans, offsets: Ints) -> Ints:
    if not len(offsets) or not len(rows):
        return offsets[:0]
    row = rows.starts.searchsorted(offsets, "right") - 1
    return offsets[(row >= 0) & (offsets < rows.ends[row])]


def _cards_or_junk(spans: Spans, suited: bool) -> Ints:
    cards = spans.text.cards(suited)
    return cards.marks.between(spans.starts, spans.ends) + cards.junk.between(
        spans.starts, spans.ends
    )


def _labels(spans: Spans, suited: bool) -> Spans:
    """Each span ends at a colon. Its label runs from the first word that is not cards, or is
    the last word, for a player who is called `AS`.
    """
    text = spans.text
    junk = text.cards(suited).junk
    first_junk = np.minimum(junk.offsets[junk.before(spans.starts)], spans.ends - 1)
    word = np.maximum(text.word_starts.before(first_junk + 1) - 1, 0)
    return Spans(text, text.word_starts.offsets[word].clip(spans.starts, spans.ends), spans.ends)


def _check_near_cards(
    spans: Spans,
    row: Ints,
    names: list[str],
    label: Ints,
    is_board: Mask,
    suited: bool,
    faults: Faults,
) -> None:
    """After a full hand or board a name like `Al Smith` is safe, for a lost card would show."""
    near = [bool(NEAR_CARD.match(name)) for name in names]
    if not any(near):
        return
    cards = spans.text.cards(suited).marks.between(spans.starts, spans.ends)
    doubtful = np.array([*near, False])[label]
    nameless = np.array([not name.split(" ")[0].istitle() or name[0].isdigit() for name in names])
    safe = ~np.append(nameless, False)[label] & ~np.roll(is_board & (cards < 5), 1)
    faults.add(
        doubtful & ~safe & np.roll(cards > 0, 1),
        lambda group: (
            f"{quoted(re.split('[ ,;|]', names[label[group]])[0])} is not a card; "
            "correct it, or if it starts a name, put | before it"
        ),
        row,
    )

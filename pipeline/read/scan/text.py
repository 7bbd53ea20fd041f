"""The one grammar of words, cards and numbers. Every kind of input is read through it.

Each step works on a whole buffer at once and keeps its length, so an offset means the same
before and after.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa

from pipeline.arrays import Bytes, Ints, Mask
from pipeline.cards import CODES, JOKER, RANKS, SUITS
from pipeline.read.scan.marks import Marks
from pipeline.read.scan.spelling import FILLER, JOKER_WORD, SEPARATORS, TEN, respell

MAX_BID_DIGITS = 18

# The kind of a byte: a rank or a suit is its share of a card's code; the rest are these.
SEPARATOR, PAD, OTHER = 0, 128, 255
_JOKERS_OWN = "".join(letter for letter in JOKER_WORD if letter not in RANKS)
_KINDS = bytearray([OTHER] * 256)
for _letters, _kind in (
    [(SEPARATORS, SEPARATOR), (FILLER, PAD)]
    + [(rank.encode(), CODES[rank]) for rank in RANKS]
    + [(suit.encode(), CODES["A" + suit] - CODES["A"]) for suit in SUITS]
    + [(letter.encode(), 129 + index) for index, letter in enumerate(_JOKERS_OWN)]
):
    for _byte in _letters + _letters.lower():
        _KINDS[_byte] = _kind
KINDS = bytes(_KINDS)
LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(8)], np.int64)


class Text:
    """UTF-8 bytes that end in a line feed."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._plain = respell(data)
        self.bytes: Bytes = np.frombuffer(self._plain, np.uint8)
        self._cards: dict[bool, CardMarks] = {}

    def find(self, byte: bytes) -> Ints:
        return np.flatnonzero(self.bytes == ord(byte)) if byte in self._plain else np.arange(0)

    @cached_property
    def kinds(self) -> Bytes:
        kinds = self._plain.translate(KINDS)
        if all(kind in kinds for kind in _JOKERS_OWN.encode().translate(KINDS)):
            short = JOKER.encode().ljust(len(JOKER_WORD), FILLER)
            kinds = kinds.replace(JOKER_WORD.encode().translate(KINDS), short.translate(KINDS))
        return np.frombuffer(kinds, np.uint8)

    @cached_property
    def in_word(self) -> Mask:
        return np.not_equal(self.kinds, SEPARATOR)

    @cached_property
    def word_starts(self) -> Marks:
        starts = self.in_word.copy()
        starts[1:] &= ~self.in_word[:-1]
        return Marks(starts)

    @cached_property
    def word_ends(self) -> Ints:
        return np.flatnonzero(self.in_word[:-1] > self.in_word[1:]) + 1

    def words(self, indexes: Ints) -> "Spans":
        return Spans(self, self.word_starts.offsets.take(indexes), self.word_ends.take(indexes))

    def cards(self, suited: bool) -> "CardMarks":
        if suited not in self._cards:
            self._cards[suited] = CardMarks(self, suited)
        return self._cards[suited]


class CardMarks:
    """Where the cards of a text are, their codes, and the junk: what is in a word but no card."""

    def __init__(self, text: Text, suited: bool) -> None:
        codes = text.kinds.copy()
        tens = np.flatnonzero((text.bytes[:-1] == ord(TEN[0])) & (text.bytes[1:] == ord(TEN[1])))
        codes[tens], codes[tens + 1] = PAD, CODES["T"]
        junk = text.in_word & (codes != PAD)
        card = codes - np.uint8(1) < len(RANKS)
        if suited:
            suit = np.zeros(len(codes) + 1, bool)
            suit[:-1] = (codes >= 16) & (codes < PAD)
            card &= suit[1:]
            joker = (codes[:-1] == CODES["J"]) & (codes[1:] == CODES["K"]) & ~suit[2:]
            codes[:-1] |= codes[1:]
            if joker.any():
                codes[:-1][joker] = CODES[JOKER]
                card[:-1] |= joker
            junk[1:] &= ~card[:-1]
        self.marks = Marks(card)
        self.junk = Marks(junk & ~card)
        padded = np.concatenate([np.compress(card, codes), np.zeros(8, np.uint8)])
        self._runs: Ints = np.ndarray(len(padded) - 7, "<i8", padded, strides=(1,))

    def hands(self, first: Ints, count: Ints | int) -> Ints:
        """The hands of `count` cards (seven at most) that start at these cards."""
        hands: Ints = self._runs[first]
        hands &= LOW_BYTES.take(count, mode="clip")
        return hands


@dataclass(frozen=True)
class Spans:
    """Stretches of a text: lines, cells or words."""

    text: Text
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        """A span for each string."""
        encoded = [string.encode(errors="replace") for string in strings]
        sizes = np.fromiter(map(len, encoded), np.int64, len(encoded))
        ends = np.cumsum(sizes + 1) - 1
        return cls(Text(b"\n".join(encoded) + b"\n"), ends - sizes, ends)

    @classmethod
    def of_array(cls, strings: pa.Array) -> Self:
        """The same for an Arrow array of large strings, without nulls."""
        import pyarrow.compute as pc

        empty, line_feed = (pa.scalar(text, pa.large_string()) for text in ("", "\n"))
        lines = pc.binary_join_element_wise(strings, empty, line_feed)
        offsets = np.frombuffer(lines.buffers()[1], np.int64, len(lines) + 1)
        data = lines.buffers()[2].to_pybytes()[: offsets[-1]] or b"\n"
        return cls(Text(data), offsets[:-1].copy(), offsets[1:] - 1)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: Ints | Mask | slice) -> "Spans":
        return Spans(self.text, self.starts[which], self.ends[which])

    def string(self, index: int) -> str:
        return self.text.data[self.starts[index] : self.ends[index]].decode(errors="replace")

    def strings(self) -> pa.Array:
        """The text of spans that are in order and do not overlap."""
        if not len(self):
            return pa.array([], pa.large_string())
        offsets = np.stack([self.starts, self.ends], axis=1).ravel()
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.text.data)]
        with_gaps = pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)
        return with_gaps.take(np.arange(0, len(offsets), 2))

    @cached_property
    def first_word(self) -> Ints:
        return self.text.word_starts.before(self.starts)

    @cached_property
    def word_count(self) -> Ints:
        return self.text.word_starts.before(self.ends) - self.first_word

    def card_count(self, suited: bool) -> Ints:
        return self.text.cards(suited).marks.between(self.starts, self.ends)

    def has_junk(self, suited: bool) -> Mask:
        return self.text.cards(suited).junk.between(self.starts, self.ends) > 0

    def trimmed(self) -> "Spans":
        """From first word to last."""
        text, blank = self.text, self.word_count == 0
        if blank.all():
            return Spans(text, self.starts, self.starts)
        starts = text.word_starts.offsets.take(self.first_word, mode="clip")
        ends = text.word_ends.take(self.first_word + self.word_count - 1, mode="clip")
        starts[blank] = ends[blank] = self.starts[blank]
        return Spans(text, starts, ends)

    def numbers(self) -> tuple[Ints, Mask]:
        """The value of each trimmed span, and whether it is a whole number of 18 digits at most."""
        data, ends = self.text.bytes, self.ends
        if b"." in self.text.data or b",0" in self.text.data:
            for zeros in (2, 1):
                at = self.ends - zeros - 1
                point = data.take(at, mode="clip")
                fraction = ((point == ord(".")) | (point == ord(","))) & (at > self.starts)
                for back in range(1, zeros + 1):
                    fraction &= data.take(self.ends - back, mode="clip") == ord("0")
                ends = ends - fraction * (zeros + 1)
        digits = ends - self.starts
        whole = (digits > 0) & (digits <= MAX_BID_DIGITS)
        values = np.zeros(len(self), np.int64)
        for back in range(min(int(digits.max(initial=0)), MAX_BID_DIGITS), 0, -1):
            digit = data.take(ends - back, mode="clip") - np.uint8(ord("0"))
            digit *= digits >= back
            whole &= digit < 10
            values *= 10
            values += digit
        return values, whole

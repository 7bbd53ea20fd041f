"""Ranges of hold'em hands, as players write them: `TT+, AQs+, A2s-A5s, KQ, AhKh`."""

import re
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from pipeline.cards import CODES, RANKS, SUITS
from pipeline.errors import PipelineError
from pipeline.spelling import plainly
from pipeline.words import quoted

Range = frozenset[bytes]  # the two codes of each hand, the lower first

# A range is read once `plainly` has respelt it.
RANK, SUIT = f"[{RANKS}]", f"[{SUITS}]"
CARD = re.compile(RANK + SUIT)
STARTING_HAND = re.compile(f"({RANK})({RANK})([SO]?)")
DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}", "--")
EXPECTED = "is not a hand; write parts such as QQ, AKs, KQo, AhKh, TT+, A2s-A5s or random"


class StartingHand(NamedTuple):
    high: int  # an index of RANKS
    low: int
    suits: str  # S for suited, O for offsuit, or nothing for both

    @property
    def gap(self) -> int:
        return self.high - self.low

    def dealt(self) -> set[bytes]:
        return {
            _hand(RANKS[self.high] + one, RANKS[self.low] + other)
            for one, other in product(SUITS, SUITS)
            if (self.gap and self.suits != "O" if one == other else self.suits != "S")
        }


@lru_cache(maxsize=1 << 10)
def read_range(text: str) -> Range:
    hands: set[bytes] = set()
    for part in _parts(text):
        try:
            hands |= _read_part(_plain(part))
        except ValueError as fault:
            raise PipelineError(f"in the range {quoted(text)}, {quoted(part)} {fault}") from None
    if not hands:
        raise PipelineError("the range is empty; name some hands, as in 'TT+, AQs+', or random")
    return frozenset(hands)


def is_starting_hand(text: str) -> bool:
    return bool(STARTING_HAND.fullmatch(_plain(text.strip())))


def looks_like_range(text: str) -> bool:
    """Say whether text that is not all cards was meant as a range, not as mistyped cards."""
    parts = [_plain(part) for part in _parts(text)]
    names_hands = any(STARTING_HAND.match(part) or part == "RANDOM" for part in parts)
    return names_hands or "+" in text or not CARD.search(_plain(text))


def _plain(text: str) -> str:
    return plainly(text).translate(DASHES).replace("10", "T")


def _parts(text: str) -> list[str]:
    closed_up = re.sub(r" ?([-\u2013\u2014]) ?| (\+)", r"\1\2", " ".join(text.split()))
    parts: list[str] = []
    for word in re.findall(r"[^ ,;]+", closed_up):
        if parts and CARD.fullmatch(_plain(parts[-1])) and CARD.fullmatch(_plain(word)):
            parts[-1] += word  # as in `Ah Kh`
        else:
            parts.append(word)
    return parts


def _hand(*cards: str) -> bytes:
    return bytes(sorted(CODES[card] for card in cards))


def _read_part(part: str) -> set[bytes]:
    if part == "RANDOM":
        return {_hand(*two) for two in combinations(map("".join, product(RANKS, SUITS)), 2)}
    if CARD.fullmatch(part):
        raise ValueError("is one card; give two, as in AhKh, or a span, as in A2s-A5s")
    if CARD.fullmatch(part[:2]) and CARD.fullmatch(part[2:]):
        if part[:2] == part[2:]:
            raise ValueError("has one card twice; change a suit")
        return {_hand(part[:2], part[2:])}
    if part.endswith("+"):
        first = _starting_hand(part[:-1])
        ace = len(RANKS) - 1
        last = first._replace(low=first.high - 1) if first.gap else StartingHand(ace, ace, "")
    else:
        start, dash, end = part.partition("-")
        first, last = sorted([_starting_hand(start), _starting_hand(end if dash else start)])
    return {hand for each in _span(first, last) for hand in each.dealt()}


def _starting_hand(text: str) -> StartingHand:
    if not (found := STARTING_HAND.fullmatch(text)):
        raise ValueError(EXPECTED)
    low, high = sorted(map(RANKS.index, found.group(1, 2)))
    if low == high and found[3]:
        raise ValueError(f"gives a pair an s or an o; write {text[:2]}")
    return StartingHand(high, low, found[3])


def _span(first: StartingHand, last: StartingHand) -> list[StartingHand]:
    lows = range(first.low, last.low + 1)
    if first.suits != last.suits:
        raise ValueError("has ends that differ in suits; give both s, both o, or neither")
    if first.gap == last.gap:
        return [StartingHand(low + first.gap, low, first.suits) for low in lows]
    if first.high == last.high and last.gap:
        return [first._replace(low=low) for low in lows]
    raise ValueError(
        "is not a span; join two pairs (99-66), or two hands with the same high card (A2s-A5s) "
        "or the same gap (T9s-65s)"
    )

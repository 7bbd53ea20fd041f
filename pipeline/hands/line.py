"""Read one line: a hand with a bid, such as `32T3K 765`, or a deal."""

import re
from collections.abc import Iterable, Iterator

from pipeline.hands.bids import read_bid
from pipeline.hands.cards import read_hand
from pipeline.hands.deal import read_deal
from pipeline.hands.entry import BadLine, Entry, Game
from pipeline.hands.players import split_board_first, split_players
from pipeline.sources.decode import TOO_LONG
from pipeline.sources.source import Line
from pipeline.spelling import SEPARATOR, WORD, count_cards, is_cards, words_in
from pipeline.words import CUT_MARK

COMMENT_MARK = re.compile(f"(?:^|(?<={SEPARATOR}))(?:#|//)")
FENCE = re.compile(r"\s*(```+|~~~+) *[A-Za-z]*\s*")


def read_line(text: str, game: Game) -> Entry:
    """Turn a line into a hand with a bid, or into a deal. Raises BadLine."""
    if CUT_MARK in text:  # The end of this line was cut off as it was decoded.
        raise BadLine(TOO_LONG)
    text = without_comment(text)
    if game.shape.bids:
        return _read_hand_and_bid(text, game)
    if game.is_board_first:
        return read_deal(split_board_first(text), game)
    return read_deal(split_players(text, game.shape.suited), game)


def _read_hand_and_bid(text: str, game: Game) -> Entry:
    words = words_in(text)
    # Cards stand all together or all apart. Otherwise `KK67 7 2` would pass for a hand.
    # One word is a hand whose bid is missing, which `read_bid` will say.
    if not game.shape.suited and len(words) not in (1, 2, game.shape.cards + 1):
        raise BadLine(
            f"found {len(words)} fields, expected 2: a hand, then a bid "
            "with no thousands separator or decimal comma"
        )
    hand, bid = split_bid(words)
    return Entry([read_hand(hand, game)], read_bid(bid))


def split_bid(words: list[str]) -> tuple[str, str]:
    """Give the hand and the bid, which is the last word of a line that has several."""
    return (" ".join(words[:-1]), words[-1]) if len(words) > 1 else (" ".join(words), "")


def without_comment(text: str) -> str:
    """Cut off a comment that follows the data."""
    if "#" in text or "//" in text:
        for mark in COMMENT_MARK.finditer(text):
            before, after = text[: mark.start()], text[mark.end() :]
            if not _is_part_of_the_data(before, mark[0], after):
                return before
    return text


def _is_part_of_the_data(before: str, mark: str, after: str) -> bool:
    """`#2` may be part of a player's name, and `//` may stand between two players."""
    if mark == "#":
        return after[:1].isdigit()
    is_between_names = ":" in before and ":" in after
    return count_cards(after) > 1 and (is_between_names or is_cards(after, suited=True))


def is_idle(text: str) -> bool:
    """Say whether a line is blank, a comment or a Markdown fence."""
    first = WORD.search(text)
    if first is None:
        return True
    return (
        first[0].startswith(("#", "//")) or bool(FENCE.fullmatch(text))
    ) and CUT_MARK not in text


def with_content(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not is_idle(line.text))

"""Find the players and the board on a line. Names (`Ann:`) and bars (`|`) mark them off.

Where it is in doubt whether a word is a card or the start of a name, the line is bad.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from pipeline.cards import RANKS, SUITS
from pipeline.hands.deal import Group, Parts
from pipeline.hands.entry import BadLine
from pipeline.spelling import (
    CARD,
    RANK,
    SEPARATORS,
    SYMBOL,
    WORD,
    count_cards,
    word_cards,
    words_in,
)
from pipeline.words import quoted

MARKS = re.compile(r"[:|\[\]]")
BETWEEN_PLAYERS = re.compile(r"(?i)^(vs?\.|vs|versus|[-\u2013\u2014/&]+) (?=.)")
# A mistyped last card must not vanish into the name after it: `Board: 2C 3C 4C 5X Ann:`.
NEAR_CARD = re.compile(
    rf"""(?ix) (
        [0-9]\S? | 1[0-9]\S | [{RANKS}]\S?  # a rank with no suit, or a wrong one: 5, 10X, QX
        | \S?[{SUITS}] | \S*{SYMBOL}\S*     # a suit with no rank, or a wrong one: H, XH, 1♥
        | {CARD} \S{{1,2}}                  # a card with a tail: 5Hx
        | \S{{0,2}} {CARD}{{2}} \S*         # cards run together, with a slip: x5H6H
        | \S{{1,2}} [2-9][{SUITS}]          # a card with a head: x5H
    ) [\s,;|]"""
)
CARD_BEFORE_NAME = re.compile(f"([{RANKS}][{SUITS.lower()}])[A-Z]")  # as in `KdAnn`
CARD_SIZED = re.compile(rf"(?ix) ( [!-~]{{1,2}} | [{SUITS}]10 ) [\s,;|]")
# Nor must good cards vanish, as they would if a colon were missing: `Bob AS AH Cy:`.
CARDS_IN_NAME = {
    True: re.compile(rf"(?ix) (?<![^\W_]) ({CARD}+) (?![^\W_]) .* [\s,;|]"),
    False: re.compile(rf"(?ix) \b ({RANK}{{3,}}) \b .* [\s,;|]"),
}
NAME_THAT_IS_CARDS = re.compile("[TJQKA].[tjqka].")  # `Thad` is TH and AD


class Stretch(NamedTuple):
    """The text up to a mark that ends a hand or a name."""

    text: str
    end: str  # a colon, a bar, a bracket, or nothing at the end of the line


def split_board_first(text: str) -> Parts:
    """Split `2c7d9hJs4s AcAd KhKs`: the first word is the board, and each other a hand."""
    board, *hands = words_in(text) or [""]
    return Parts([Group(hand) for hand in hands], board)


def split_players(text: str, suited: bool) -> Parts:
    """Split a line into its groups of cards and its board. Raises BadLine."""
    pieces = stretches(text, suited)
    if len(pieces) == 1:
        return Parts([Group(text, is_one_hand=False)])
    groups, name = [], None
    for piece in pieces:
        cards, label = _split_label(piece.text, suited) if piece.end == ":" else (piece.text, None)
        if name or WORD.search(cards):
            groups.append(Group(cards, name))
        if label is not None:
            _check_label(label, Group(cards, name), suited)
        name = None if label is None else _tidy_name(label)
    return _board_and_players(groups)


def stretches(text: str, suited: bool) -> list[Stretch]:
    """Cut text at each colon, at each bar that follows a hand, and after each inner list."""
    found, start, last_mark, depth = [], 0, 0, 0
    for mark in MARKS.finditer(text):
        at, sign = mark.start(), mark[0]
        # In `[[As, Ah], [Ks, Kh]]`, each inner list is a player.
        ends_inner_list = sign == "]" and depth == 2 and "[[" in text
        depth += (sign == "[") - (sign == "]")
        # A bar after a single card, or after none, is only a separator.
        ends_hand = sign == "|" and count_cards(text[last_mark:at], suited) > 1
        if sign == ":" or ends_hand or ends_inner_list:
            found.append(Stretch(text[start:at], sign))
            start = at + 1
        if sign in ":|" or ends_inner_list:
            last_mark = at + 1
    return [*found, Stretch(text[start:], "")]


def _split_label(text: str, suited: bool) -> tuple[str, str]:
    """Split the text before a colon into the last player's cards and the next one's name.

    The name starts at the first word that is not cards. A player may be called `AS`, so the last
    word is always part of it.
    """
    start = end = 0
    spaced = text.replace("_", " ")
    for word in words_in(text):
        start = spaced.index(word.replace("_", " "), end)
        end = start + len(word)
        if word_cards(word, suited) is None:
            break
    return (text[:start], text[start:]) if end else (text, "")


@lru_cache(maxsize=1 << 10)
def _tidy_name(label: str) -> str:
    # A closing bracket is left over from the cards before, unless the name opens one.
    name = " ".join(label.split()).strip("\"',;|" if "[" in label else "\"',;|]")
    return normalize("NFC", BETWEEN_PLAYERS.sub("", name))


def _is_board(group: Group) -> bool:
    return group.name is not None and group.name.lower() == "board"


def _check_label(label: str, before: Group, suited: bool) -> None:
    """Check that a name has taken no card from the group before it, and has given it none."""
    name = _tidy_name(label)
    if not name:
        raise BadLine("a colon has no name before it", "expected `Name: cards`")
    if word := _mistyped_card(name, count_cards(before.text, suited), _is_board(before)):
        fix = "correct it, or if it starts a name, put | before it"
        raise BadLine(f"{quoted(word)} is not a card", fix)
    if _is_board(before):
        _check_end_of_board(before.text, name)
    if lost := CARDS_IN_NAME[suited].search(name):
        raise BadLine(
            f"found the cards {quoted(lost[1])} inside the name {quoted(name)}",
            "expected `Name: cards`, with nothing but spaces between the cards",
        )


def _mistyped_card(name: str, cards_before: int, follows_board: bool) -> str | None:
    """Give the first word of a name, if it may be a mistyped card.

    `Al Smith` is safe after a hand or a full board, because a lost card would be missed there.
    A board may have three or four cards, so after such a board more words are suspect.
    """
    near = NEAR_CARD.match(name)
    found = near or CARD_SIZED.match(name)
    if not found or not cards_before:
        return None
    word = found[1]
    is_like_name = word.isalpha() and word.istitle()
    if follows_board and cards_before < 5:
        return word if near or not is_like_name else None
    # Initials, as in `TJ Lee`, are safe after a whole hand of hold'em or poker.
    is_initials = word.rstrip(".").isalpha() and cards_before in (2, 5)
    return word if near and not is_like_name and not is_initials else None


def _check_end_of_board(board: str, name: str) -> None:
    """A board must not lose a card to `KdAnn:`, nor gain the start of `JC Tran:` as cards."""
    if count_cards(board) < 5 and (joined := CARD_BEFORE_NAME.match(name)):
        raise _board_or_name(joined[1], "put a space after it, or | after the board")
    words = list(WORD.finditer(board))
    if len(words) < 2 or len(board) - len(board.rstrip(SEPARATORS)) != 1:
        return
    # In `9H  JC Tran:`, the last word stands further from the board than its cards do.
    *earlier_gaps, last_gap = (two.start() - one.end() for one, two in pairwise(words))
    is_set_apart = last_gap > (earlier_gaps[-1] if earlier_gaps else 1)
    last = words[-1][0]
    if is_set_apart or NAME_THAT_IS_CARDS.match(last):
        raise _board_or_name(last, "put | after the board, and join such a name with _")


def _board_or_name(word: str, fix: str) -> BadLine:
    return BadLine(f"{quoted(word)} may be on the board or start a name", fix)


def _board_and_players(groups: list[Group]) -> Parts:
    boards = [group.text for group in groups if _is_board(group)]
    players = [group for group in groups if not _is_board(group)]
    if len(boards) > 1:
        raise BadLine("found more than one board, expected one a deal")
    named = sum(group.name is not None for group in players)
    # Cards with no name among named players may as well belong to the board.
    if 0 < named < len(players):
        raise BadLine(
            "some cards have no name before them",
            "name every player of the deal, or none, "
            "and join a name that starts like a card with _",
        )
    if len(players) == 1 and not named:
        players = [Group(players[0].text, is_one_hand=False)]
    return Parts(players, "".join(boards))

"""Read a deal: from the text of its players and its board to checked hands."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pipeline.cards import MAX_PLAYERS
from pipeline.hands.cards import check_deck, check_repeats, read_cards, shown
from pipeline.hands.entry import BadLine, Entry, Game
from pipeline.spelling import count_cards, words_in
from pipeline.words import counted, quoted

CROWDED = f"the deal has too many players; expected {MAX_PLAYERS} at most"
WHERE_THE_BOARD_GOES = "put `Board: 2C 7D KH` on the line, or give a table a column named board"


class Group(NamedTuple):
    """Some cards that stand together."""

    text: str
    name: str | None = None
    is_one_hand: bool = True  # If nothing marks the players off, it is all of their hands.


class Parts(NamedTuple):
    """A deal, as its line or row lays it out."""

    groups: list[Group]
    board: str = ""


def read_deal(parts: Parts, game: Game, board_hint: str = WHERE_THE_BOARD_GOES) -> Entry:
    """Read and check every card of a deal. Raises BadLine, as all here do."""
    board = read_board(parts.board, game)
    require_board(board, game, board_hint)
    if not parts.groups:
        raise BadLine(f"found no hand, expected {game.shape.cards} cards a player")
    hands = [hand for group in parts.groups for hand in read_group(group, game)]
    if len(hands) > MAX_PLAYERS:
        raise BadLine(CROWDED)
    for hand in hands:
        check_hand(hand, board, game)
    check_shared_cards(hands, board, game)
    names = [group.name for group in parts.groups]
    for seat, name in enumerate(names):
        check_name(name, names[:seat])
    return Entry(hands, board=board, names=names if any(names) else ())


def read_board(text: str, game: Game) -> bytes:
    """Read a board, which may be empty."""
    board = read_cards(text, game.shape.suited)
    if board and len(board) not in game.board_sizes:
        sizes, name = game.board_sizes, game.rule_sets[0].name
        expected = f"{sizes[0]} to {sizes[-1]}" if game.shape.board else f"none in {name}"
        found = counted(len(board), "card")
        raise BadLine(f"the board {shown(text)} has {found}, expected {expected}")
    return board


def require_board(board: bytes, game: Game, hint: str = WHERE_THE_BOARD_GOES) -> None:
    if game.shape.board and not board:
        raise BadLine("the board is missing", f"{game.rule_sets[0].name} needs one: {hint}")


def read_group(group: Group, game: Game) -> list[bytes]:
    """Give the hands of a group: one, or as many as most lines of the file have."""
    cards, size = read_cards(group.text, game.shape.suited), game.shape.cards
    if group.is_one_hand:
        if len(cards) != size:
            raise _miscounted(group, len(cards), game)
        return [cards]
    if len(cards) != game.width:
        width = f"{game.width}, as on most lines" if game.width > size else f"{size} a player"
        raise BadLine(f"found {counted(len(cards), 'card')}, expected {width}")
    starts = range(0, len(cards), size)
    words = words_in(group.text)
    # No hand may start in the middle of a word, as when `AhKd QsQc ...` is cut into fives.
    if 1 < len(words) < len(cards):
        word_starts = accumulate(
            (count_cards(word, game.shape.suited) for word in words), initial=0
        )
        if not set(word_starts).issuperset(starts):
            fault = f"the cards are not grouped in hands of {size}"
            raise BadLine(fault, "regroup them, or label the board")
    return [cards[start : start + size] for start in starts]


def _miscounted(group: Group, count: int, game: Game) -> BadLine:
    size = game.shape.cards
    if not count and group.name:
        fault = f"{quoted(group.name)} has no cards, expected {size}"
        return BadLine(fault, "add them, or remove the name")
    hint = "" if game.shape.board or count >= size else " (or a `Board:`, or --rules)"
    found = counted(count, "card")
    return BadLine(f"the hand {shown(group.text)} has {found}, expected {size}{hint}")


def check_hand(hand: bytes, board: bytes, game: Game) -> None:
    check_deck(hand + board, game)
    check_repeats(hand + board, game)


def check_shared_cards(hands: Sequence[bytes], board: bytes, game: Game) -> None:
    if not game.allow_shared_cards:
        check_repeats(b"".join(hands) + board, game, "correct it, or pass --allow-shared-cards")


def check_name(name: str | None, earlier: Sequence[str | None]) -> None:
    """A player who sat twice in a deal would be counted twice in the standings."""
    if name and name in earlier:
        fault = f"{quoted(name)} has two hands in one deal"
        raise BadLine(fault, "give each player a name of their own")

"""Which columns play, of those whose names say that they might."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from pipeline.hands.tables.header import Header
from pipeline.words import listed

# By player's number, the columns that are joined into the hand. 0 is a hand or a whole deal.
Seats = dict[int, list[int]]
# The most cards that these columns hold in one of the first rows; 0 if they hold something else.
# It is None if they are empty there, but the table goes on.
CardsIn = Callable[[list[int]], int | None]


class Columns(NamedTuple):
    seats: Seats
    bid: int | None
    board: list[int]
    deal: int | None
    player: int | None
    extra: dict[str, int]

    @property
    def playing(self) -> list[int]:
        """All but the extra columns."""
        roles = [*flat(self.seats), *self.board, self.bid, self.deal, self.player]
        return [index for index in roles if index is not None]


def flat(seats: Seats) -> list[int]:
    return list(chain(*seats.values()))


def _candidates(header: Header, name: str) -> list[Seats]:
    """List what may have this role: a whole column, or a family such as `p1`, `p2`."""
    roles = {index: header.roles[index] for index in header.named(name)}
    families: dict[object, Seats] = {}
    for index, role in sorted(roles.items(), key=lambda item: (item[1].seat, item[1].part or 0)):
        is_whole = not role.seat and role.part is None and not role.is_given
        family = index if is_whole and role.family not in ("p", "player") else role.family
        is_given = any(each.is_given for each in roles.values())
        seats = families.setdefault(is_given or family, {})
        seats.setdefault(role.seat, []).append(index)
    return list(families.values())


def _only(header: Header, what: str, found: list[Seats]) -> Seats:
    """Give the one candidate, if there is any. Several are a fault of the header."""
    if len(found) > 1:
        names = [", ".join(header.names[index] for index in flat(each)) for each in found]
        raise header.refuse(
            f"the {what} could be in the columns {listed(names)}; "
            "rename all but one, or say which with --column"
        )
    for columns in found[0].values() if found else ():
        roles = [header.roles[index] for index in columns if index not in header.given]
        if len({role.part for role in roles}) < len(roles):
            same = "player" if roles[0].part is None else "card"
            raise header.refuse(f"two columns are for the same {same}; rename one")
    return found[0] if found else {}


def _main_first(header: Header, found: list[Seats]) -> list[Seats]:
    """Keep the candidates that have the usual name, such as `cards`, if any has."""
    return [each for each in found if header.roles[flat(each)[0]].is_main] or found


def card_columns(header: Header, holds_cards: Callable[[list[int]], bool]) -> Seats:
    """Choose the columns that hold the players' cards."""
    found = _candidates(header, "cards")
    if len(found) > 1:
        found = [each for each in found if holds_cards(flat(each))] or found
    return _only(header, "cards", _main_first(header, found))


def _board(header: Header, cards_in: CardsIn) -> list[int]:
    """A column named `turn` or `community` may be about something else, so it must hold cards."""

    def plays(columns: list[int]) -> bool:
        roles = [header.roles[index] for index in columns]
        return any(role.is_main or role.is_given for role in roles) or cards_in(columns) != 0

    found = [each for each in _candidates(header, "board") if plays(flat(each))]
    parts = [flat(each) for each in found]
    if len(parts) == 2 and len(parts[0]) == 1 and sum(cards_in(each) or 0 for each in parts) <= 5:
        return parts[0] + parts[1]  # `board` is the flop, beside `turn` and `river`
    return flat(_only(header, "board", _main_first(header, found)))


def assign_columns(header: Header, seats: Seats, bids: bool, cards_in: CardsIn) -> Columns:
    """Give every other column its part, once those of the players' cards are known."""

    def only(name: str) -> int | None:
        return next(iter(flat(_only(header, name, [{0: [at]} for at in header.named(name)]))), None)

    bid = deal = player = None
    board: list[int] = []
    if bids:
        bid = only("bid")
        if bid is None or len(seats) > 1:
            raise header.refuse(
                "hands without suits need one column of cards and a column named bid or bet; "
                f"found {', '.join(header.names)}; --column bid=NAME says which it is"
            )
    else:
        board = _board(header, cards_in)
        if not any(seats) and not header.roles[flat(seats)[0]].family.startswith("p"):
            deal, player = only("deal"), only("player")
    extra: dict[str, int] = {}
    taken = {*flat(seats), *board, bid, deal, player}
    for index, name in enumerate(header.names):
        if index not in taken:
            key = name or f"column{index + 1}"
            while key in extra:
                key += f"_{index + 1}"
            extra[key] = index
    return Columns(seats, bid, board, deal, player, extra)


def joins(header: Header, columns: Columns) -> Iterator[str]:
    """Say how each hand or board of several columns was read."""
    parts = {f"player {seat}" if seat else "the cards": at for seat, at in columns.seats.items()}
    for what, joined in (parts | {"the board": columns.board}).items():
        if len(joined) > 1:
            yield f"{' + '.join(header.names[index] for index in joined)} as {what}"

"""The rows that the store is given, as the statements in `sql/histories/` see them.

A `seat` is a player's place round the table, from 0. Cards are packed as `pipeline/cards.py` says.
"""

from typing import Annotated, NamedTuple

Money = Annotated[int, "money"]  # as `pipeline/layouts.py` says
Time = Annotated[int, "time"]  # in microseconds from 1970


class HistoryRow(NamedTuple):
    line: int
    site: str | None
    hand_id: str | None
    id_lasts: bool
    hand_number: int | None
    played_at: Time | None
    is_utc: bool
    rules: str
    betting: str | None
    table_name: str | None
    table_size: int | None
    tournament: str | None
    currency: str
    is_play_money: bool | None
    big_blind: Money | None
    players: int
    board: int
    later_boards: list[int] | None
    pot: Money
    pots: list[Money]  # its parts: the main pot, and then each side pot
    added: Money
    rake: Money | None  # None if the record does not say who won
    chip: Money  # the most by which a split may be uneven
    is_judged: bool  # the cards tell who wins, if only because one player is left
    hands_compared: int  # none unless it is judged among several
    all_in_board: int | None  # as it was when the betting ended, if luck did the rest
    actions: int  # how many of the batch's are its own
    second_street: int  # what its game calls that, as a place in STREETS


class PlayerRow(NamedTuple):
    line: int
    seat: int
    seat_number: int | None
    player: str
    site_id: str | None
    position: str | None
    hero: bool
    stack: Money | None
    cards: int  # 0 unless they are known in full
    paid: Money
    last_pot: int | None  # they may win the pots up to this one, from 1; None if they folded
    muck_order: int | None  # 0 for the first to muck
    collected: Money | None
    outside: Money


class ActionRow(NamedTuple):
    """One action. `as_tables` adds its line and step, and makes its street a place in STREETS."""

    street: int  # from 0
    seat: int
    action: int  # a place in ACTIONS
    amount: Money = 0
    all_in: bool = False
    is_dead: bool = False


class OmissionRow(NamedTuple):
    line: int
    reason: str
    site: str | None
    hand_id: str | None
    played_at: Time | None
    id_lasts: bool


class EventRow(NamedTuple):
    """One event of a tournament. `sql/facts/tournaments.sql` describes this and `SummaryRow`."""

    line: int
    event: str
    player: str | None
    amount: Money | None
    currency: str | None
    place: int | None
    name: str | None


class SummaryRow(NamedTuple):
    line: int
    site: str
    tournament: str
    name: str | None
    started_at: Time | None
    entrants: int | None
    player: str | None
    hero: bool
    currency: str | None
    entries: int | None
    entry_cost: Money | None
    rebuys: Money | None
    place: int | None
    prize: Money | None
    bounties: Money | None
    entry_bounty: Money | None
    pool: Money | None
    format: str | None
    is_knockout: bool

"""One history: as its file has it, and in the words that all sites share."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from pipeline.histories.amounts import CHIP

MAX_HISTORY_BYTES = 1 << 20
MAX_STRAY_CHARACTERS = 200  # More text than this after a hand's end may have been another hand.
NO_ONE = -1


class Text(NamedTuple):
    """The text of a history, not yet read. Its rows depend on the last three fields alone."""

    line: int
    reader: str  # its module in `sites/`
    context: str | None  # what the rest of the file said of it, such as who is hero
    text: str  # without chat


class Betting(StrEnum):
    NO_LIMIT = "no limit"
    POT_LIMIT = "pot limit"
    LIMIT = "limit"


class Move(IntEnum):
    """A move is one thing that can happen in the betting.

    Its chips are what the player adds, or with a name that ends in _TO, their total on the street.
    """

    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    CALL_TO = auto()
    MATCH = auto()  # a check or a call, of whatever it takes
    BET = auto()  # or a raise, or an all-in call: the replay sees which
    RAISE_TO = auto()  # likewise
    ANTE = auto()
    DEAD_BLIND = auto()  # in the pot, but no bet
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    STRADDLE_TO = auto()
    BRING_IN = auto()
    DRAW = auto()
    ALL_IN = auto()  # said of the player's last action: a cap may end their betting with chips left
    NEXT_STREET = auto()


Event = tuple[Move, int, int]  # what, who, and how many chips


class TournamentEvent(NamedTuple):
    """A tournament event has the fields of an `EventRow`, without the line."""

    event: str
    player: str | None
    amount: int | None
    currency: str | None
    place: int | None = None
    name: str | None = None


@dataclass(slots=True)
class History:
    """All that one history says, in the words that all sites share.

    `who` is a player's place in `names`, which go round the table. Amounts count in `CHIP`s.
    """

    site: str | None = None
    hand_id: str | None = None
    id_lasts: bool = False  # the site gives no other hand this id
    hand_number: int | None = None  # in its game, where the site counts them
    played_at: int | None = None  # in microseconds from 1970
    is_utc: bool = False  # or else it is as written
    doubtful_zone: str = ""  # one that it names, which is not known or may mean several
    rules: str = ""  # a built-in's name
    betting: Betting | None = None
    table_name: str | None = None
    table_size: int | None = None
    tournament: str | None = None
    currency: str = "chips"
    is_play_money: bool | None = None
    big_blind: int | None = None  # where the one posted may not tell
    chip: int = CHIP  # the most by which a split may be uneven

    names: list[str] = field(default_factory=list)
    stacks: list[int | None] = field(default_factory=list)
    seat_numbers: list[int | None] = field(default_factory=list)  # the site's own
    site_ids: list[str | None] = field(default_factory=list)
    button: int | None = None  # who is on it, or the last before it
    hero: int | None = None
    events: list[Event] = field(default_factory=list)
    antes_are_dead: bool = False  # even against a player who is all in for less than one

    cards: dict[int, bytes] = field(default_factory=dict)  # codes, or UNSEEN
    boards: list[bytes] = field(default_factory=list)
    early_cards: int = 0  # of the board, turned up before any betting
    shown: set[int] = field(default_factory=set)
    mucked: list[int] = field(default_factory=list)  # in order
    last_street: int | None = None  # to be reached by a showdown, if nothing else marks the end

    added: int = 0  # to the pot by the site
    pot: int | None = None
    rake: int | None = None  # None if it is whatever was not paid out
    returned: dict[int, int] = field(default_factory=dict)
    collected: dict[int, int] = field(default_factory=dict)  # from the pot
    collects_uncalled: bool = False  # `collected` is known to include a player's uncalled bet
    has_usual_rake: bool = False  # An unstated rake may be an eighth of the pot, and not half.
    # Who collects how much, pot by pot, where nothing else shows that the payout is whole.
    shares: list[tuple[int, int]] = field(default_factory=list)
    says_who_won: bool = True  # so whoever is not in `collected` got nothing
    hides_winners: bool = False  # each net is sure, but not whose share of the pot was whose
    outside: dict[int, int] = field(default_factory=dict)  # won or lost beside it, as by a cash-out
    finishing_stacks: list[int] | None = None
    tournament_events: list[TournamentEvent] = field(default_factory=list)
    is_insured: bool = False
    has_stray_text: bool = False  # after its end, and enough to have been another hand

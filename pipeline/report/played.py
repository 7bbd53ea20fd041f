"""One history as it is stored, and what its cards were worth along the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from pipeline.cards import CODES, unpack
from pipeline.classify import hand
from pipeline.classify.fits import fit_of
from pipeline.classify.holdings import Holding, holding
from pipeline.layouts import ACTIONS, LEVEL_SHIFT, STREETS
from pipeline.odds import Deal
from pipeline.odds.equity import pot_equities
from pipeline.report.text import harmless
from pipeline.rules import RuleSet, builtin
from pipeline.store import sql
from pipeline.store.sql import Connection

Cards = tuple[str, ...]
BOARD_SIZES = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
STUD_SIZES = {"preflop": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
STRAIGHT_DRAWS = {"gutshot": "gutshot", "open-ended": "open-ended straight draw"}


class Player(NamedTuple):
    name: str
    position: str | None
    is_hero: bool
    stack: Decimal | None
    cards: Cards  # none if they are unknown
    net: Decimal | None
    expected_net: Decimal | None


class Action(NamedTuple):
    street: str
    seat: int
    action: str
    amount: Decimal
    all_in: bool
    is_dead: bool | None
    total: Decimal  # of the player's bets on this street


@dataclass
class Played:
    facts: dict[str, Any]  # its row of `_pipeline.histories`
    rules: RuleSet
    players: dict[int, Player]  # by seat
    actions: list[Action]
    boards: list[Cards]
    pots: list[dict[str, Any]]

    @property
    def is_stud(self) -> bool:
        return self.rules.shape.cards == STUD_SIZES["seventh"]

    @property
    def has_side_pots(self) -> bool:
        return any(pot["pot"] > 1 for pot in self.pots)

    def live(self, street: str | None = None) -> list[int]:
        """List the seats that saw this street, or else those that never folded."""
        before = STREETS[: STREETS.index(street)] if street else STREETS
        folds = {act.seat for act in self.actions if act.action == "fold" and act.street in before}
        return [seat for seat in self.players if seat not in folds]

    def pot_before(self, street: str) -> Decimal:
        before = STREETS[: STREETS.index(street)]
        paid = [act.amount for act in self.actions if act.street in before]
        return sum(paid, self.facts["added"] or Decimal())

    def describe(self, cards: Cards, board: Cards) -> str:
        """Say what the cards make, as in `top pair, flush draw`. Too few cards make nothing."""
        rules, every = self.rules, cards + board
        if len(every) < rules.hand_size or (rules.shape.board and not board):
            return ""
        picks = [[every[at] for at in way] for way in hand.choices(rules, len(cards), len(board))]
        best = max(picks, key=lambda pick: hand.strength(rules, pick))
        strength = hand.strength(rules, best)
        made = Holding(rules.levels[(strength >> LEVEL_SHIFT) - 1].name)
        if board:
            made = holding(rules, fit_of(rules, cards, board))
        words = [made.holding or made.category]
        if made.holding == "the board":
            words = [f"{made.category} on the board"]
        elif made.holding and made.category in ("full house", "two pair", "three of a kind"):
            # The board's own pair counts at a showdown: top pair may be two pair.
            is_plain = made.holding in (made.category, "set", "trips")
            words[0] += "" if is_plain else f" ({made.category} with the board)"
        if made.flush_draw:
            words.append("flush draw")
        if made.straight_draw:
            words.append(STRAIGHT_DRAWS[made.straight_draw])
        if rules.wins == "lowest":
            words.append(_ranks(rules, best))
        if low := rules.low_half:
            lowest = max(picks, key=lambda pick: hand.strength(low, pick))
            has_low = hand.strength(low, lowest) >> LEVEL_SHIFT > 1
            words.append(f"low {_ranks(low, lowest)}" if has_low else "no low")
        return ", ".join(words)

    def equities(self, board: Cards) -> dict[int, float]:
        """Give each live hand's share of the main pot, if all are known and only luck is left."""
        live = self.live()
        hands = [self.players[seat].cards for seat in live]
        with_chips = set(live) - {act.seat for act in self.actions if act.all_in}
        if len(live) < 2 or len(with_chips) > 1 or not all(hands) or len(self.boards[0]) < 5:
            return {}
        board = board or self.boards[0][: self.facts["early_cards"]]
        betting_ended = self.boards[0][: BOARD_SIZES[self.last_street]]
        is_one_board = all(each[: len(betting_ended)] == betting_ended for each in self.boards)
        if len(board) == 5 or not is_one_board:
            return {}
        deal = Deal(self.rules, tuple(map(_codes, hands)), _codes(board))
        return dict(zip(live, pot_equities(deal, range(len(live))), strict=True))

    @property
    def last_street(self) -> str:
        """Name the last street with betting. A lone player's check against all-ins is none."""
        all_in = [act.street for act in self.actions if act.all_in]
        acts = [act for act in self.actions if not (all_in and act.action in ("check", "return"))]
        return acts[-1].street if acts else "preflop"


def _codes(cards: Cards) -> bytes:
    return bytes(CODES[card] for card in cards)


def _ranks(rules: RuleSet, cards: Sequence[str]) -> str:
    return "-".join(hand.classify(rules, *hand.class_of(rules, cards)).ranks)


def read_played(db: Connection, file_id: int, line: int, hole_cards: bool) -> Played:
    def rows(name: str) -> list[dict[str, Any]]:
        return sql.rows(db, f"show/{name}", file_id=file_id, line=line)

    (facts,) = rows("history")
    boards = [tuple(unpack(each or 0)) for each in [facts["board"], *(facts["later_boards"] or [])]]
    players = {
        row["seat"]: Player(
            harmless(row["player"]),
            row["position"],
            row["hero"],
            row["stack"],
            tuple(unpack(row["cards"] or 0)) if hole_cards else (),
            row["net"],
            row["expected_net"] if hole_cards else None,
        )
        for row in rows("players")
    }
    actions = [
        Action(**row)._replace(street=STREETS[row["street"]], action=ACTIONS[row["action"]])
        for row in rows("actions")
    ]
    return Played(facts, builtin(facts["rules"]), players, actions, boards, rows("pots"))

"""The ways in which a deal can finish, one by one: all of them, or a sample."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Bytes
from pipeline.cards import NAMES
from pipeline.classify.batch import is_low, scorer
from pipeline.classify.multisets import multisets
from pipeline.errors import PipelineError
from pipeline.odds.dice import Dice
from pipeline.rules import RuleSet
from pipeline.words import counted

PIECE = 1 << 15  # finishes scored at a time


class Deal(NamedTuple):
    """A deal is the cards that are known so far, as codes."""

    rules: RuleSet
    hands: tuple[bytes, ...]
    board: bytes = b""
    dead: bytes = b""

    @property
    def missing(self) -> list[int]:
        """Return how many cards each hand lacks, and then how many the board does."""
        lacking = [self.rules.shape.cards - len(hand) for hand in self.hands]
        return [*lacking, self.rules.board_sizes[-1] - len(self.board)]

    @property
    def deck(self) -> Bytes:
        """Return the cards that are left. A deck without suits never runs out of a rank."""
        left = self.rules.codes
        for code in b"".join([*self.hands, self.board, self.dead]) if self.rules.suits else ():
            left = left.replace(bytes([code]), b"", 1)
        return np.frombuffer(left, np.uint8)

    def check(self, ranges: int = 0) -> None:
        """Raise if the deal is impossible. The caller has found each card to be in the deck.

        `ranges` counts further players, whose cards are all still to come.
        """
        rules, used = self.rules, Counter(b"".join([*self.hands, self.board, self.dead]))
        if rules.shape.bids:
            raise PipelineError(f"{rules.name} has no pot to share; name a showdown game")
        if len(self.hands) + ranges < 2:
            raise PipelineError("equity needs two hands or more; give an opponent's")
        for hand, lacking in zip(self.hands, self.missing, strict=False):
            if lacking < 0 or not hand or (lacking and rules.shape.board):
                most = f"{'' if rules.shape.board else '1 to '}{rules.shape.cards}"
                shown = " ".join(NAMES[code] for code in hand)
                raise PipelineError(
                    f"the hand {shown!r} has {counted(len(hand), 'card')}, and {rules.name} takes "
                    f"{most}; correct it, or name other rules"
                )
        if self.missing[-1] < 0:
            most = f"{rules.board_sizes[-1]} at most" if rules.shape.board else "none"
            raise PipelineError(
                f"the board has {len(self.board)} cards, and {rules.name} takes {most}"
            )
        for code, times in used.items() if rules.suits else ():
            if times > rules.deck.count(NAMES[code]):
                raise PipelineError(
                    f"{NAMES[code]} is dealt more often than the deck has it; correct it"
                )
        to_come = sum(self.missing) + ranges * rules.shape.cards
        if rules.suits and to_come > len(self.deck):
            raise PipelineError(
                f"{to_come} cards are still to come, and the deck has {len(self.deck)} "
                "left; give fewer hands or dead cards"
            )


class Outcomes(NamedTuple):
    """Outcomes have a row of strengths for each hand, and a column for each finish or class."""

    high: NDArray[np.int32]
    low: NDArray[np.int32] | None  # 0 for no low
    weights: NDArray[np.float64]  # the finishes that each column stands for


def _draws(deal: Deal) -> list[int]:
    """List how many cards each draw takes. Where order matters, each takes one."""
    halves = filter(None, (deal.rules, deal.rules.low_half))
    in_order = not deal.rules.suits or any(half.tiebreak == "as-dealt" for half in halves)
    return [1] * sum(deal.missing) if in_order else [cards for cards in deal.missing if cards]


def count(deal: Deal) -> int:
    """Count the ways in which a deal can finish."""
    ways, left = 1, len(deal.deck)
    for cards in _draws(deal):
        ways *= comb(left, cards)
        if deal.rules.suits:
            left -= cards
    return ways


def every(deal: Deal) -> Iterator[Outcomes]:
    """Give the outcomes of every way to finish a deal, a piece at a time."""
    deck = deal.deck
    few = count(deal) <= PIECE
    dealt = (_positions if few else _positions.__wrapped__)(
        len(deck), tuple(_draws(deal)), bool(deal.rules.suits)
    )
    for start in range(0, len(dealt), PIECE):
        yield score(deal, deck.take(dealt[start : start + PIECE]))


@lru_cache(maxsize=64)
def _positions(deck: int, draws: tuple[int, ...], runs_out: bool) -> Bytes:
    """Return a row of positions in the deck for each finish."""
    dealt = np.zeros((1, 0), np.uint8)
    for cards in draws:
        is_left = np.ones((len(dealt), deck), bool)
        if runs_out:
            np.put_along_axis(is_left, dealt.astype(np.intp), False, axis=1)
        left = np.nonzero(is_left)[1].astype(np.uint8).reshape(len(dealt), -1)
        picks = multisets.__wrapped__(left.shape[1], cards, 1)  # too large to keep
        dealt = np.hstack([dealt.repeat(len(picks), axis=0), left[:, picks].reshape(-1, cards)])
    return dealt


def sample(deal: Deal, samples: int, seed: int) -> Iterator[Outcomes]:
    dice, deck = Dice(seed), deal.deck
    for start in range(0, samples, PIECE):
        deals = min(PIECE, samples - start)
        yield score(deal, dice.draw(deck, deals, sum(deal.missing), replace=not deal.rules.suits))


def score(deal: Deal, drawn: Bytes) -> Outcomes:
    """Score each finish. A row of `drawn` has its missing cards: the hands', then the board's."""
    rules, own, low, used = deal.rules, deal.rules.shape.cards, deal.rules.low_half, 0
    # By place, hand and finish, which is the order that the scorer reads quickest.
    held = np.empty((own + rules.board_sizes[-1], len(deal.hands), len(drawn)), np.uint8)
    for at, hand in enumerate(deal.hands):
        held[: len(hand), at] = np.frombuffer(hand, np.uint8)[:, None]
        held[len(hand) : own, at] = drawn.T[used : (used := used + own - len(hand))]
    known = own + len(deal.board)
    held[own:known] = np.frombuffer(deal.board, np.uint8)[:, None, None]
    held[known:] = drawn.T[used:, None]
    cards, shape = held.reshape(len(held), -1).T, held.shape[1:]
    return Outcomes(
        scorer(rules).strengths(cards, own).reshape(shape),
        None if low is None else low_strengths(low, cards, own).reshape(shape),
        np.ones(len(drawn)),
    )


def following(known: bytes, rows: Bytes) -> Bytes:
    """Put the same known cards before each row of cards."""
    return np.concatenate([np.frombuffer(known, np.uint8)[None].repeat(len(rows), 0), rows], axis=1)


def low_strengths(low: RuleSet, cards: Bytes, own: int) -> NDArray[np.int32]:
    strengths = scorer(low).strengths(cards, own)
    return strengths * is_low(low, strengths)

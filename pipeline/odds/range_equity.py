"""The equity of ranges, in which every deal that they allow together weighs the same."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import Bytes, Ints
from pipeline.cards import CODES, RANK_MASK
from pipeline.defaults import SAMPLES
from pipeline.errors import PipelineError
from pipeline.odds import board_classes, finishes
from pipeline.odds.dice import Dice
from pipeline.odds.equity import MAX_EXACT, Equity, tally
from pipeline.odds.finishes import PIECE, Deal, Outcomes
from pipeline.odds.ranges import Range
from pipeline.rules import RuleSet
from pipeline.words import quoted

MAX_MATCH_UPS = 5_000  # that differ by more than their suits
APART = "the ranges cannot be dealt together: {}; widen one, or give fewer"


def takes_ranges(rules: RuleSet) -> bool:
    """Say whether a hand is two different cards in any order, played with a board."""
    is_holdem = rules.shape.board and rules.shape.cards == 2 and rules.tiebreak == "by-group"
    return bool(is_holdem and rules.suits and not rules.jokers)


def range_equities(
    table: Deal,
    ranges: Sequence[tuple[str, Range]],
    samples: int = SAMPLES,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Equity]:
    """Return each named range's equity. `table` has the board and dead cards, and no hands."""
    held = [_still_possible(table, name, hands) for name, hands in ranges]
    if len(held) == 2 and (match_ups := _match_ups(table, *held)):
        return tally(_counted(match_ups, progress), exact=True)
    return tally(_sampled(table, held, samples, seed, progress), exact=False)


def _still_possible(table: Deal, name: str, hands: Range) -> Bytes:
    """Return a row of two codes for each hand of a range that can still be dealt."""
    deck = set(table.deck.tolist())
    if not (left := sorted(hand for hand in hands if deck.issuperset(hand))):
        raise PipelineError(
            f"{quoted(name)} cannot be dealt: each of its hands needs a card that is on the board, "
            f"dead or not in the {table.rules.name} deck; widen it, or correct those cards"
        )
    return np.frombuffer(b"".join(left), np.uint8).reshape(-1, 2)


def _suit_swaps(table: Deal) -> list[Bytes]:
    """List the swaps of suits that leave the board and dead cards alone, as maps of codes."""
    suits = [CODES["A" + suit] & ~RANK_MASK for suit in table.rules.suits]
    swaps = []
    for order in permutations(suits):
        swap = np.zeros(256, np.uint8)
        for old, new in zip(suits, order, strict=True):
            swap[old : old + RANK_MASK] = np.arange(new, new + RANK_MASK)
        if all(set(swap[list(cards)]) == set(cards) for cards in (table.board, table.dead)):
            swaps.append(swap)
    return swaps


def _match_ups(table: Deal, first: Bytes, second: Bytes) -> list[tuple[Deal, int]] | None:
    """Return a deal for each match-up and how many it stands for, or None if too many."""
    swaps = _suit_swaps(table)
    ones, others = np.nonzero((first[:, None, :, None] != second[:, None]).all(axis=(2, 3)))
    if not len(ones):
        raise PipelineError(APART.format("each hand of one shares a card with each of the other"))
    if len(ones) > MAX_MATCH_UPS * len(swaps):
        return None

    def numbered(hands: Bytes) -> Ints:
        numbers: Ints = np.sort(hands).astype(np.int64) @ np.array([256, 1])
        return numbers

    forms = [numbered(swap[first])[ones] << 16 | numbered(swap[second])[others] for swap in swaps]
    usual, times = np.unique(np.min(forms, axis=0), return_counts=True)
    if len(usual) > MAX_MATCH_UPS:
        return None
    cards = [form.to_bytes(4, "big") for form in usual.tolist()]
    deals = [table._replace(hands=(four[:2], four[2:])) for four in cards]
    if not board_classes.applies(table) and len(deals) * finishes.count(deals[0]) > MAX_EXACT:
        return None
    return list(zip(deals, times.tolist(), strict=True))


def _counted(
    match_ups: list[tuple[Deal, int]], progress: Callable[[float], None]
) -> Iterator[Outcomes]:
    for done, (deal, times) in enumerate(match_ups, 1):
        by_class = board_classes.applies(deal)
        for some in [board_classes.outcomes(deal)] if by_class else finishes.every(deal):
            yield some._replace(weights=some.weights * times)
        progress(done / len(match_ups))


def _sampled(
    table: Deal, held: list[Bytes], samples: int, seed: int, progress: Callable[[float], None]
) -> Iterator[Outcomes]:
    dice, undealt = Dice(seed), table._replace(hands=(b"",) * len(held))
    for start in range(0, samples, PIECE):
        # A whole piece is tried, so that a small sample is not taken for an impossible deal.
        cards, weights = _deal(table, held, dice)
        kept = np.flatnonzero(weights)[: samples - start]
        if len(kept):
            yield finishes.score(undealt, cards[kept])._replace(weights=weights[kept])
        elif not start:
            raise PipelineError(APART.format(f"each of {PIECE:,} tries ran out of cards"))
        progress(min((start + PIECE) / samples, 1))


def _deal(table: Deal, held: list[Bytes], dice: Dice) -> tuple[Bytes, NDArray[np.float64]]:
    """Deal rows of each player's cards and then the board's, with a weight for each row.

    Each player in turn takes one of their hands that is still free. That favours deals in which
    later players had little choice, so a deal weighs the product of the numbers of choices. Dealing
    again after each clash would need no weights, but with many players it might never finish.
    """
    deck, deals = table.deck, np.arange(PIECE)
    free = np.ones((len(deck), PIECE), np.int16)
    place = np.zeros(256, np.intp)
    place[deck] = np.arange(len(deck))

    def take(chances: NDArray[np.int16]) -> Ints:
        running = chances.cumsum(axis=0, dtype=np.int16)
        roll = dice.below(1 << 62, PIECE) % np.maximum(running[-1], 1)
        card: Ints = (running > roll.astype(np.int16)).argmax(axis=0)
        free[card, deals] = 0
        return card

    hands, weights = {}, np.ones(PIECE)
    for player in sorted(range(len(held)), key=lambda at: len(held[at])):  # the narrowest first
        goes_with = np.zeros((len(deck), len(deck)), np.int16)
        one, other = place[held[player]].T
        goes_with[one, other] = goes_with[other, one] = 1
        partners = (goes_with.astype(np.float32) @ free.astype(np.float32)).astype(np.int16) * free
        weights *= partners.sum(axis=0) / 2
        card = take(partners)
        hands[player] = [card, take(goes_with.take(card, axis=1) * free)]
    board = [take(free) for _ in range(table.missing[-1])]
    columns = [card for player in sorted(hands) for card in hands[player]] + board
    return deck[np.stack(columns, axis=1)], weights

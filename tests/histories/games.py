"""Seeded games that pokerkit plays out. `writers.py` writes them as each site would."""

import random
import warnings
from datetime import datetime, timedelta
from typing import NamedTuple

import pokerkit as pk

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]
AUTOMATIONS = tuple(set(pk.Automation) - {pk.Automation.RUNOUT_COUNT_SELECTION})
# By PHH's name for each: pokerkit's game, and PokerStars' name.
GAMES = {
    "NT": (pk.NoLimitTexasHoldem, "Hold'em No Limit"),
    "FT": (pk.FixedLimitTexasHoldem, "Hold'em Limit"),
    "NS": (pk.NoLimitShortDeckHoldem, "6+ Hold'em No Limit"),
    "PO": (pk.PotLimitOmahaHoldem, "Omaha Pot Limit"),
    "FO/8": (pk.FixedLimitOmahaHoldemHighLowSplitEightOrBetter, "Omaha Hi/Lo Limit"),
    "F7S": (pk.FixedLimitSevenCardStud, "7 Card Stud Limit"),
    "F7S/8": (pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter, "7 Card Stud Hi/Lo Limit"),
    "FR": (pk.FixedLimitRazz, "Razz Limit"),
    "N2L1D": (pk.NoLimitDeuceToSevenLowballSingleDraw, "Single Draw 2-7 Lowball No Limit"),
    "F2L3D": (pk.FixedLimitDeuceToSevenLowballTripleDraw, "Triple Draw 2-7 Lowball Limit"),
    "FB": (pk.FixedLimitBadugi, "Badugi Limit"),
}


class Played(NamedTuple):
    number: int
    variant: str
    names: list[str]
    at: datetime
    game: pk.Poker
    state: pk.State


def play(variant, count, seed=1, *, wild=True, first=1):
    """A wild game has short stacks, straddles and many all-ins. The other is more like life."""
    rng = random.Random(f"{variant} {seed}")
    random.seed(rng.random())  # pokerkit shuffles with this
    for number in range(first, first + count):
        players = rng.randint(2, 6) if wild else 6
        stacks = [
            rng.choice([1, 3, 9, 40, 41, 200]) if wild else rng.randint(60, 240)
            for _ in range(players)
        ]
        game = _game(variant, rng, players, wild)
        with warnings.catch_warnings(action="ignore"):
            state = game(stacks, players)
            while state.status:
                _act(state, rng, wild)
        names = (NAMES * 2)[number % 6 :][:players]
        at = datetime(2025, 1, 1, 20) + timedelta(minutes=97 * number)
        yield Played(number, variant, names, at, game, state)


def _game(variant, rng, players, wild):
    kind, ante = GAMES[variant][0], rng.choice([0, 2]) * wild
    if variant.startswith(("F7S", "FR")):
        return kind(AUTOMATIONS, True, 1, 1, 2, 4)
    blinds = (1, 2, 4) if wild and players > 3 and rng.random() < 0.2 else (1, 2)
    return kind(AUTOMATIONS, True, ante, blinds, *((2, 4) if variant.startswith("F") else (2,)))


def _act(state, rng, wild):
    chance = rng.random()
    if state.can_select_runout_count():
        state.select_runout_count(None)
    elif state.can_stand_pat_or_discard():
        held = state.hole_cards[state.stand_patter_or_discarder_index]
        state.stand_pat_or_discard(rng.sample(held, rng.randint(0, 2)))
    elif state.can_post_bring_in():
        state.post_bring_in()
    elif chance < (0.3 if wild else 0.17) and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        sizes = [least, most] if wild else [least, min(2 * least, most)] * 9 + [most]
        state.complete_bet_or_raise_to(rng.choice(sizes))
    elif chance > (0.85 if wild else 0.42) and state.checking_or_calling_amount:
        state.fold()
    else:
        state.check_or_call()

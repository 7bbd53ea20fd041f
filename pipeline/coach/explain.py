"""Why a hand is what it is, and why it beats another, in plain sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import Any

from pipeline.cards import JOKER, show, unpack
from pipeline.classify.hand import Rating, best_cards, card_value, class_of, classify, strength
from pipeline.errors import PipelineError, UsageError
from pipeline.hands.arguments import count_suited, has_joker, is_one_card, read_arguments
from pipeline.rules import BOARD_GAMES, NO_LOW, RuleSet, builtin
from pipeline.words import listed

ORDINALS = ("first", "second", "third", "fourth", "fifth")
GROUPS = {2: "pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}


@dataclass(frozen=True)
class Hand:
    """A hand is some cards under a rule set, with the board if the game has one."""

    rules: RuleSet
    code: int
    board: int = 0

    def __str__(self) -> str:
        return show(unpack(self.code))

    @cached_property
    def best(self) -> list[str]:
        return best_cards(self.rules, unpack(self.code), unpack(self.board))

    @cached_property
    def rating(self) -> Rating:
        return classify(self.rules, *class_of(self.rules, self.best))

    @cached_property
    def strength(self) -> int:
        return strength(self.rules, self.best)

    @property
    def category(self) -> str:
        return self.rules.category(self.rating.level).name

    @property
    def is_no_low(self) -> bool:
        return self.rules.category(self.rating.level) is NO_LOW

    @cached_property
    def low(self) -> "Hand | None":
        """Return the same cards as the low half of a split pot, or None if they make no low."""
        low = self.rules.low_half and Hand(self.rules.low_half, self.code, self.board)
        return low if low and not low.is_no_low else None

    @property
    def stand_ins(self) -> list[str]:
        """Say what each wild card that plays stands for, with the suit if it matters."""
        wild = [card for card in self.best if self.rules.is_wild(card)]
        natural = [card for card in self.best if card not in wild]
        ranks = Counter(self.rating.ranks) - Counter(card[0] for card in natural)
        in_flush = self.rules.category(self.rating.level).flush
        if self.is_no_low:
            return []
        suit = (natural[0][1] if natural else self.rules.suits[-1]) if in_flush else ""
        meant = zip(wild, ranks.elements(), strict=True)
        return [f"{card} stands for {rank}{suit}" for card, rank in meant]


def split_deals(given: list[str]) -> list[str]:
    """Make two hands of a line of Euler's file, which may be pasted with or without quotes."""
    cards = " ".join(given).split()
    is_line = len(given) in (1, 10) and len(cards) == count_suited(" ".join(cards)) == 10
    return [" ".join(cards[:5]), " ".join(cards[5:])] if is_line else given


def infer_rules(hands: Sequence[str], board: str | None) -> RuleSet:
    """Guess the rule set from the number of cards, their suits and the board."""
    counts = [count_suited(hand) for hand in hands]
    if board is None and not any(counts):
        return builtin("camel")
    if board is not None or set(counts) in ({2}, {4}):
        return builtin(BOARD_GAMES.get(counts[0], "holdem"))
    if counts[0] == 7:
        return builtin("stud")
    return builtin("poker-joker" if any(map(has_joker, hands)) else "poker")


def explain(rules: RuleSet, given: Sequence[str], board: str | None) -> list[dict[str, Any]]:
    """Return a row for each hand, in the order given, with its place and the reason."""
    if len(given) > 1 and rules.shape.cards > 1 and all(map(is_one_card, given)):
        raise UsageError(
            f'each argument is a hand, so put quotes round it: "{" ".join(given[:5])}"'
        )
    if rules.shape.board and board is None:
        hands_given = " ".join(hand.replace(" ", "") for hand in given)
        raise PipelineError(
            f"{rules.name} hands need a board; give --board, "
            f"or to see who is ahead before it, run `pipeline equity {hands_given}`"
        )
    if rules.shape.bids:  # a line pasted from a file has its bid too
        given = [re.sub(r"^(\s*\w{5})\s+[0-9]+\s*$", r"\1", hand) for hand in given]
    read = read_arguments(rules, given, None if board is None else [board] * len(given))
    shared = 0 if read.board is None else int(read.board[0])
    hands = [Hand(rules, int(code), shared) for code in read.cards]
    return [
        {
            "cards": str(hand),
            "category": hand.category,
            "best_cards": show(hand.best),
            "place": 1 + sum(other.strength > hand.strength for other in hands),
            "why": _why(hand, hands),
            "rules": rules.name,
            "wild": hand.stand_ins,
        }
        | (_about_low(hand, hands) if rules.low else {})
        for hand in hands
    ]


def _about_low(hand: Hand, hands: list[Hand]) -> dict[str, Any]:
    """Return the fields of a hand's row that describe its low."""
    lows = [each.low for each in hands if each.low]
    if not hand.low:
        why = f"{hand} has no low." if lows or len(hands) == 1 else "With no low, high takes all."
        return {"low_cards": None, "low_place": None, "low_why": why}
    return {
        "low_cards": show(hand.low.best),
        "low_place": 1 + sum(other.strength > hand.low.strength for other in lows),
        "low_why": f"For low, {_why(hand.low, lows)}",
    }


def _why(hand: Hand, hands: list[Hand]) -> str:
    """Compare a hand with the nearest one above it, or a winner with the best of the rest."""
    others = [other for other in hands if other is not hand]
    if not others:
        wild = hand.stand_ins
        return f"{hand} makes {_spoken_name(hand)}{f', where {listed(wild)}' if wild else ''}."
    above = [other for other in others if other.strength > hand.strength]
    if above:
        return compare(min(above, key=lambda other: other.strength), hand)
    return compare(hand, max(others, key=lambda other: other.strength))


def compare(one: Hand, other: Hand) -> str:
    """Say in one sentence what decides between two hands."""
    if one.strength == other.strength:
        one, other = sorted([one, other], key=str)
        suits = ", and suits never break a tie" if one.rules.suits else ""
        if one.is_no_low:
            return f"{one} ties with {other}: neither has a low."
        if one.board and set(one.best) == set(other.best) == set(unpack(one.board)):
            return f"{one} ties with {other}: both play the board, for {one.category}."
        return f"{one} ties with {other}: both make {_spoken_name(one)} of the same ranks{suits}."
    high, low = (one, other) if one.strength > other.strength else (other, one)
    if high.rating.level != low.rating.level:
        verb = "outranks" if high.rules.wins == "highest" else "beats"
        return f"{high} beats {low}: {_spoken_name(high)} {verb} {_spoken_name(low)}."
    if _is_spoken_by_ranks(high):
        same = sum(1 for _ in takewhile(bool, map(eq, high.rating.ranks, low.rating.ranks)))
        cards = max(2, same + 1)
        return f"{high} beats {low}: {_spoken_name(high, cards)} beats {_top_ranks(low, cards)}."
    decider = _as_dealt if high.rules.tiebreak == "as-dealt" else _by_group
    return f"{high} beats {low}: both make {high.category}, and {decider(high, low)}."


def _is_spoken_by_ranks(hand: Hand) -> bool:
    """Say whether players call this hand by its top cards, as in "7-5 low".

    They call every low so, unless a pair, a straight or a flush spoils it.
    """
    rules, ranks = hand.rules, hand.rating.ranks
    category = rules.category(hand.rating.level)
    is_spoilt = hand.is_no_low or category.straight or category.flush
    is_low = rules.wins == "lowest" and rules.tiebreak == "by-group"
    return is_low and not is_spoilt and len(set(ranks)) == len(ranks)


def _spoken_name(hand: Hand, cards: int = 2) -> str:
    """Return what players call a hand, such as "two pair" or "7-5 low"."""
    if not _is_spoken_by_ranks(hand):
        return hand.category
    if hand.rules.rainbow:
        return f"{_top_ranks(hand, cards)} ({hand.category})"
    return f"{_top_ranks(hand, cards)} low"


def _top_ranks(hand: Hand, cards: int) -> str:
    return "-".join(hand.rating.ranks[:cards])


def _over_or_under(hand: Hand) -> str:
    return "over" if hand.rules.wins == "highest" else "under"


def _as_dealt(high: Hand, low: Hand) -> str:
    """Say which card breaks a tie, where cards are compared in the order dealt."""
    rules = high.rules
    at, a, b = next(
        (at, a, b)
        for at, (a, b) in enumerate(zip(high.best, low.best, strict=True))
        if card_value(rules, a) != card_value(rules, b)
    )
    wild = " (a wild card counts as itself here)" if rules.is_wild(a) or rules.is_wild(b) else ""
    a, b = (card if card == JOKER else card[0] for card in (a, b))
    return f"the {ORDINALS[at]} card decides, {a} {_over_or_under(high)} {b}{wild}"


def _by_group(high: Hand, low: Hand) -> str:
    """Say which group or kicker breaks a tie, where the larger groups are compared first."""
    ranks, others = high.rating.ranks, low.rating.ranks
    if high.rating.pairs != low.rating.pairs:
        return f"the groups decide, {ranks} {_over_or_under(high)} {others}"
    at = next(at for at, value in enumerate(high.rating.values) if value != low.rating.values[at])
    sizes = [ranks.count(rank) for rank in dict.fromkeys(ranks)]
    size, kickers = ranks.count(ranks[at]), sizes.count(1)
    if high.rules.category(high.rating.level).straight:
        role = "top card"
    elif size > 1:
        role = GROUPS[size]
        if sizes.count(size) > 1:
            role = f"higher {role}" if at == 0 else f"lower {role}"
    elif kickers == len(ranks):
        role = f"{ORDINALS[at]} highest card".removeprefix("first ")
    else:
        role = f"{ORDINALS[at - len(ranks) + kickers]} kicker" if kickers > 1 else "kicker"
    low_ace = " (the ace plays low)" if 0 in low.rating.values else ""
    return f"the {role} decides, {ranks[at]} {_over_or_under(high)} {others[at]}{low_ace}"

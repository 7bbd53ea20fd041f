"""Checks that every game shares: real cards, enough of them, in the deck, and none twice."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pipeline.arrays import Ints, card_codes
from pipeline.cards import CODES, JOKER, NAMES, RANKS, SUITS, unpack
from pipeline.read.batch import Game
from pipeline.read.faults import Faults
from pipeline.read.scan.spelling import CARD, SEPARATORS, pattern
from pipeline.read.scan.text import Spans
from pipeline.rules import RuleSet, builtin
from pipeline.words import quoted

RANK_HELP = "2 to 9, T, J, Q, K or A"


def _bit(card: str) -> int:
    """A suitless card borrows the bit of a club: no game has both."""
    if card == JOKER:
        return 1 << 52
    return 1 << RANKS.index(card[0]) + 13 * SUITS.index(card[1:] or "C")


BITS = np.array([_bit(NAMES[code]) if code in NAMES else 0 for code in range(256)], np.int64)


def find_cards(
    spans: Spans, suited: bool, faults: Faults, rows: Ints | None = None
) -> tuple[Ints, Ints]:
    """The index of each span's first card, and its number of cards. Anything else is a fault."""
    cards = spans.text.cards(suited)
    faults.add(spans.has_junk(suited), lambda index: _not_a_card(spans, index, suited), rows)
    first = cards.marks.before(spans.starts)
    return first, cards.marks.before(spans.ends) - first


def shown(spans: Spans, index: int) -> str:
    return quoted(spans.string(index).strip(SEPARATORS.decode()))


def _not_a_card(spans: Spans, index: int, suited: bool) -> str:
    text, junk = spans.text, spans.text.cards(suited).junk
    at = junk.offsets[junk.before(spans.starts[index : index + 1])]
    word = text.words(text.word_starts.before(at + 1) - 1).string(0)
    if suited and word.isdigit() and at[0] > spans.starts[index]:
        return f"{quoted(word)} is not a card; remove it, or give it a field with --pattern"
    if suited and pattern(f"[{RANKS}]{{2}}[so]?").fullmatch(word):
        return f"{quoted(word)} is not a card; give each rank its suit, as in AhKd"
    if suited:
        return f"{quoted(word)} is not a card; expected a rank ({RANK_HELP}), then C, D, H or S"
    if pattern(f"{CARD}+").fullmatch(word):
        return f"{quoted(word)} has a suit, but this game has none; remove it, or use --rules"
    letter = text.data[at[0] : at[0] + 4].decode(errors="replace")[0]
    return f"{quoted(letter)} in {quoted(word)} is not a card; expected {RANK_HELP}"


def card_bits(hands: Ints, size: int) -> Ints:
    """The set of cards in each hand."""
    codes = card_codes(hands)
    bits = BITS.take(codes[:, 0])
    for position in range(1, size):
        bits |= BITS.take(codes[:, position])
    return bits


def jokers_in(hands: Ints, bits: Ints) -> Ints:
    jokers = np.zeros(len(hands), np.int64)
    rows = np.flatnonzero(bits & _bit(JOKER))
    jokers[rows] = (card_codes(hands[rows]) == CODES[JOKER]).sum(axis=1)
    return jokers


@lru_cache(maxsize=32)
def _deck_bits(rules: RuleSet) -> int:
    return sum(map(_bit, set(rules.deck)))


def needs_deck_check(game: Game) -> bool:
    return game.shape.suited or any(len(rules.ranks) < len(RANKS) for rules in game.rule_sets)


def check_deck(
    game: Game, hands: Ints, bits: Ints, faults: Faults, rows: Ints | None = None
) -> None:
    for rules in game.rule_sets:

        def outside(index: int, rules: RuleSet = rules) -> str:
            card = next(card for card in unpack(hands[index]) if card not in rules.deck)
            if card == JOKER:
                fits = rules.shape == builtin("poker-joker").shape
                fix = "try --rules poker-joker" if fits else "a rule file can set jokers = 1"
                return f"JK, a joker, is not in the {rules.name} deck; {fix}"
            suits = f" and suits {rules.suits}" if rules.suits else ""
            deck = f"the {rules.name} deck, which has ranks {rules.ranks}{suits}"
            return f"{card} is not in {deck}; correct it, or use other --rules"

        faults.add(bits & ~_deck_bits(rules) != 0, outside, rows)


def check_repeats(
    game: Game,
    held: tuple[Ints, Ints | int, Ints],
    cards_of: Callable[[int], list[str]],
    fix: str,
    faults: Faults,
    rows: Ints | None = None,
) -> None:
    """`held` is the set of cards, their number, and the number of jokers among them."""
    bits, count, jokers = held
    most_jokers = min(rules.jokers for rules in game.rule_sets)

    def repeated(index: int) -> str:
        counts = Counter(cards_of(index))
        card = next(c for c, n in counts.items() if n > (most_jokers if c == JOKER else 1))
        times = "twice" if counts[card] == 2 else f"{counts[card]} times"
        return f"{card} is dealt {times}, more often than the deck has it; {fix}"

    different = np.bitwise_count(bits & ~_bit(JOKER))
    faults.add((different + jokers != count) | (jokers > most_jokers), repeated, rows)


def check_hands(game: Game, hands: Ints, faults: Faults, rows: Ints | None = None) -> None:
    """For hands that share no deal."""
    if needs_deck_check(game):
        bits = card_bits(hands, game.shape.cards)
        check_deck(game, hands, bits, faults, rows)
        if game.shape.suited:
            held = bits, game.shape.cards, jokers_in(hands, bits)
            check_repeats(game, held, lambda at: unpack(hands[at]), "correct it", faults, rows)

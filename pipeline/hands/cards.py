"""Read some cards, and check them: real cards, enough of them, in the deck, and none twice."""

import re
from collections import Counter
from functools import lru_cache

from pipeline.cards import JOKER, NAMES, RANKS
from pipeline.hands.entry import BadLine, Game
from pipeline.rules import RuleSet, builtin
from pipeline.spelling import CARD, RANK, SEPARATORS, word_cards, words_in
from pipeline.words import counted, quoted

RANK_HELP = "2 to 9, T, J, Q, K or A"


def read_hand(text: str, game: Game) -> bytes:
    """Read one hand that shares no deal with another. Raises BadLine, as all here do."""
    hand, size = read_cards(text, game.shape.suited), game.shape.cards
    if len(hand) != size:
        raise BadLine(f"{shown(text)} has {counted(len(hand), 'card')}, expected {size}")
    check_deck(hand, game)
    check_repeats(hand, game)
    return hand


@lru_cache(maxsize=1 << 12)
def read_cards(text: str, suited: bool) -> bytes:
    """Give the codes of any number of cards."""
    codes = b""
    for word in words_in(text):
        cards = word_cards(word, suited)
        if "\N{REPLACEMENT CHARACTER}" in word:
            raise BadLine(f"{quoted(word)} has a byte that is not text", "save the file as UTF-8")
        if cards is None:
            raise _not_suited(word, follows_cards=bool(codes)) if suited else _not_suitless(word)
        codes += cards
    return codes


def shown(text: str) -> str:
    return quoted(text.strip(SEPARATORS))


def _not_suited(word: str, follows_cards: bool) -> BadLine:
    fault = f"{quoted(word)} is not a card"
    if word.isdigit() and follows_cards:
        return BadLine(fault, "remove it, or give it a field with --pattern")
    if re.fullmatch(f"(?i)[{RANKS}]{{2}}[so]?", word):
        return BadLine(fault, "give each rank its suit, as in AhKd")
    return BadLine(fault, f"expected a rank ({RANK_HELP}), then C, D, H or S")


def _not_suitless(word: str) -> BadLine:
    if re.fullmatch(f"(?i){CARD}+", word):
        fault = f"{quoted(word)} has a suit, but this game has none"
        return BadLine(fault, "remove it, or use --rules")
    letter = re.sub(f"(?ai){RANK}", "", word)[:1]
    return BadLine(f"{quoted(letter)} in {quoted(word)} is not a card", f"expected {RANK_HELP}")


def check_deck(cards: bytes, game: Game) -> None:
    """Check that every rule set of the game has these cards."""
    if not game.deck.issuperset(cards):
        rules, code = next(
            (r, code) for r in game.rule_sets for code in cards if code not in r.codes
        )
        raise _not_in_deck(NAMES[code], rules)


def _not_in_deck(card: str, rules: RuleSet) -> BadLine:
    if card == JOKER:
        fits = rules.shape == builtin("poker-joker").shape
        fix = "try --rules poker-joker" if fits else "a rule file can set jokers = 1"
        return BadLine(f"JK, a joker, is not in the {rules.name} deck", fix)
    suits = f" and suits {rules.suits}" if rules.suits else ""
    deck = f"the {rules.name} deck, which has ranks {rules.ranks}{suits}"
    return BadLine(f"{card} is not in {deck}", "correct it, or use other --rules")


def check_repeats(cards: bytes, game: Game, fix: str = "correct it") -> None:
    """Check that no card comes more often than the deck has it. Suitless cards may repeat."""
    if not game.shape.suited or len(set(cards)) == len(cards):
        return
    jokers = min(rules.jokers for rules in game.rule_sets)
    for card, count in Counter(NAMES[code] for code in cards).items():
        if count > (jokers if card == JOKER else 1):
            times = "twice" if count == 2 else f"{count} times"
            raise BadLine(f"{card} is dealt {times}, more often than the deck has it", fix)

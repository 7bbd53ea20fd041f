"""Values that have the right type, but make no game."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from pipeline.cards import BOARD_SIZES, MAX_CARDS, RANKS, SUITS
from pipeline.rules.ruleset import Category, RuleSet
from pipeline.words import quoted

MAX_CATEGORIES = 50
MAX_NAME_CHARS = 60

Faults = Iterator[tuple[str, str]]


def impossible_values(rules: RuleSet, own_categories: bool) -> Faults:
    """Pairs of key and fault. Read only the first: each check relies on those before it.

    An inherited category may be out of reach, as the royal flush is in a deck without aces.
    """
    yield from _name("name", rules.name)
    if not 2 <= rules.hand_size <= 5:
        yield "hand_size", f"found {rules.hand_size}, expected 2 to 5"
    yield from _deck(rules)
    yield from _board(rules)
    if not 1 <= len(rules.categories) <= MAX_CATEGORIES:
        yield "categories", f"found {len(rules.categories)}, expected 1 to {MAX_CATEGORIES}"
    for index, category in enumerate(rules.categories):
        key = f"categories[{index + 1}]"
        yield from _name(f"{key}.name", category.name)
        if category.name in [earlier.name for earlier in rules.categories[:index]]:
            yield f"{key}.name", f"{quoted(category.name)} is used twice; give each its own name"
        if own_categories:
            yield from _category(key, category, rules)
    yield from _coverage(rules)


def _name(key: str, name: str) -> Faults:
    if not name.strip() or len(name) > MAX_NAME_CHARS or not name.isprintable():
        yield key, f"found {quoted(name)}, expected 1 to {MAX_NAME_CHARS} printable characters"


def _letters(key: str, letters: str, allowed: str) -> Faults:
    for letter, times in Counter(letters).items():
        if letter not in allowed:
            yield key, f"found {quoted(letter)}, expected only letters from {allowed}"
        if times > 1:
            yield key, f"{letter} is there twice; write each once"


def _deck(rules: RuleSet) -> Faults:
    yield from _letters("ranks", rules.ranks, RANKS)
    if len(rules.ranks) < 2:
        yield "ranks", f"found {quoted(rules.ranks)}, expected two or more of {RANKS}"
    yield from _letters("suits", rules.suits, SUITS)
    yield from _letters("wild", rules.wild, rules.ranks)
    if not 0 <= rules.jokers <= 2:
        yield "jokers", f"found {rules.jokers}, expected 0 to 2"
    if rules.jokers and not rules.suits:
        yield "jokers", 'without suits, JK is a jack and a king; use a wild rank, as in wild = "J"'
    if rules.suits and len(rules.deck) < rules.hand_size:
        yield "ranks", f"a deck of {len(rules.deck)} cards is less than a hand; add ranks or suits"


def _board(rules: RuleSet) -> Faults:
    if rules.hole is None:
        if rules.use_hole:
            yield "use_hole", "only a game with a board has it; set hole too, or remove it"
        return
    if rules.scoring == "bids":
        yield "hole", 'a game with bids has no board; remove hole, or set scoring = "showdown"'
    if not 1 <= rules.hole <= MAX_CARDS:
        yield "hole", f"found {rules.hole}, expected 1 to {MAX_CARDS}"
    if rules.suits and len(rules.deck) < rules.hole + BOARD_SIZES[-1]:
        yield "hole", f"a deck of {len(rules.deck)} cards cannot fill that and a board; add cards"
    least, most = rules.use_hole or (0, rules.hole)
    if not 0 <= least <= most <= rules.hole:
        yield "use_hole", f"found [{least}, {most}], expected 0 <= min <= max <= {rules.hole}"
    if least > rules.hand_size:
        yield "use_hole", f"{least} cards cannot play in a hand of {rules.hand_size}; lower it"


def _category(key: str, category: Category, rules: RuleSet) -> Faults:
    groups = category.groups or ()
    if min(groups, default=2) < 2 or sum(groups) > rules.hand_size:
        fix = f"sizes of 2 or more that add up to {rules.hand_size} (hand_size) at most"
        yield f"{key}.groups", f"found {list(groups)}, expected {fix}"
    if groups and (category.flush or category.straight):
        yield f"{key}.groups", "a flush or a straight has no rank twice; remove groups"
    if category.flush and not rules.suits:
        yield f"{key}.flush", "this deck has no suits; set suits, or remove the category"
    if category.straight and not rules.straights:
        yield f"{key}.straight", "this deck has too few ranks; add ranks, or remove the category"
    if category.top is not None and category.top not in list(rules.ranks):
        yield f"{key}.top", f"found {quoted(category.top)}, expected one of {rules.ranks}"


def _coverage(rules: RuleSet) -> Faults:
    """Every hand must have a category, be it no straight and no flush."""
    plain = [c for c in rules.categories if not (c.straight or c.flush)]
    for hand in combinations_with_replacement(rules.ranks, rules.hand_size):
        counts = sorted(Counter(hand).values(), reverse=True)
        if rules.suits and counts[0] > len(rules.suits) and not (rules.wild or rules.jokers):
            continue
        groups = tuple(count for count in counts if count > 1)
        if not any(c.groups in (None, groups) and c.top in (None, hand[-1]) for c in plain):
            fix = 'start with one that asks for nothing, such as { name = "high card" }'
            yield "categories", f"the hand {''.join(hand)} meets none of them; {fix}"

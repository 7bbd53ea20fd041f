"""Values that have the right type, but make no game."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement

from pipeline.cards import BOARD_SIZES, MAX_CARDS, RANKS, SUITS
from pipeline.rules.ruleset import Category, Pattern, RuleSet
from pipeline.words import quoted

MAX_CATEGORIES = 50
MAX_NAME_CHARS = 60

Faults = Iterator[tuple[str, str]]


def impossible_values(rules: RuleSet, own_categories: bool) -> Faults:
    """Give each faulty key and its fault. Use only the first: later checks rely on it.

    An inherited category may be out of reach, as the royal flush is in a deck without aces.
    """
    yield from _name("name", rules.name)
    if not 2 <= rules.hand_size <= 5:
        more = "; for more cards of which five play, set cards instead"
        fault = f"found {rules.hand_size}, expected 2 to 5"
        yield "hand_size", fault + more if rules.hand_size > 5 else fault
    yield from _deck(rules)
    yield from _cards(rules)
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
    yield from _low(rules)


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
    for key, fault in _letters("wild", rules.wild, rules.ranks):
        yield key, f'{fault}; for none, set wild = ""'
    if not 0 <= rules.jokers <= 2:
        yield "jokers", f"found {rules.jokers}, expected 0 to 2"
    if rules.jokers and not rules.suits:
        yield "jokers", 'without suits, JK is a jack and a king; set jokers = 0 and wild = "J"'
    if rules.suits and len(rules.deck) < (rules.cards or rules.hand_size):
        yield "ranks", f"a deck of {len(rules.deck)} cards is less than a hand; add ranks or suits"


def _cards(rules: RuleSet) -> Faults:
    if rules.cards is not None and rules.hole is not None:
        yield "cards", "a game with a board gives a player's cards as hole; remove one of the two"
    if rules.cards is not None and not rules.hand_size <= rules.cards <= MAX_CARDS:
        yield "cards", f"found {rules.cards}, expected {rules.hand_size} (hand_size) to {MAX_CARDS}"
    if rules.rainbow and len(rules.suits) < rules.hand_size:
        yield "rainbow", "each card needs a suit of its own; add suits, or lower hand_size"


def _low(rules: RuleSet) -> Faults:
    half = rules.low_half or rules
    if rules.low:
        if rules.scoring == "bids":
            yield "low", 'a game with bids has no pot to split; set low = ""'
        if missing := [rank for rank in rules.ranks if rank not in rules.low.ranks]:
            yield "low", f"{rules.low.name} has no rank {missing[0]}; give it all of {rules.ranks}"
        if not rules.hole and half.hand_size > rules.shape.cards:
            yield "low", f"{half.name} needs {half.hand_size} cards; set cards = {half.hand_size}"
        for _, fault in (*_cards(half), *_board(half), *_coverage(half)):
            yield "low", f"with this game's cards, {half.name} fails: {fault}"
    if half.qualifier:
        if half.wins != "lowest":
            yield "qualifier", 'only a low has one; set wins = "lowest" or low = "ace-to-five"'
        if half.qualifier not in list(half.ranks):
            yield "qualifier", f"found {quoted(half.qualifier)}, expected one of {half.ranks}"
        if half.tiebreak != "by-group":
            yield "qualifier", 'a low that must qualify needs tiebreak = "by-group"'


def _board(rules: RuleSet) -> Faults:
    if rules.hole is None:
        if rules.use_hole:
            yield "use_hole", "only a game with a board has it; set hole too, and no cards"
        return
    if rules.scoring == "bids":
        yield "hole", 'a game with bids has no board; give cards, or set scoring = "showdown"'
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
        if 1 in groups:
            fix += "; leave out single cards, so that one pair is [2]"
        yield f"{key}.groups", f"found {list(groups)}, expected {fix}"
    if groups and (category.flush or category.straight):
        yield f"{key}.groups", "a flush or a straight has no rank twice; remove groups"
    if category.flush and not rules.suits:
        yield f"{key}.flush", "this deck has no suits; set suits, or remove the category"
    if category.straight and not rules.straights:
        yield f"{key}.straight", "this deck has too few ranks; add ranks, or remove the category"
    if category.top is not None and category.top not in list(rules.ranks):
        yield f"{key}.top", f"found {quoted(category.top)}, expected one of {rules.ranks}"
    if category.group_rank == "":
        yield f"{key}.group_rank", f"found no rank, expected some of {rules.ranks}"
    yield from _letters(f"{key}.group_rank", category.group_rank or "", rules.ranks)
    if category.wilds and not 0 <= category.wilds[0] <= category.wilds[1]:
        yield f"{key}.wilds", f"found {list(category.wilds)}, expected 0 <= min <= max"
    if category.size is not None and not (rules.rainbow and 1 <= category.size <= rules.hand_size):
        fix = f"expected 1 to {rules.hand_size}" if rules.rainbow else "which needs rainbow = true"
        yield f"{key}.size", f"found {category.size}, {fix}"


def _coverage(rules: RuleSet) -> Faults:
    """Check that every hand meets a category, even with no straight or flush."""
    wild_cards = sum(map(rules.is_wild, rules.deck)) * (1 if rules.suits else rules.hand_size)
    sizes = range(1, rules.hand_size + 1) if rules.rainbow else [rules.hand_size]
    pick = combinations if rules.rainbow else combinations_with_replacement
    for hand in chain.from_iterable(pick(rules.ranks[::-1], size) for size in sizes):
        ranks, groups = zip(*Counter(hand).most_common(), strict=True)
        if rules.suits and groups[0] > len(rules.suits) and not wild_cards:
            continue
        for wilds in range(1 + min(wild_cards, len(hand)) * rules.counts_wilds):
            pattern = Pattern(groups, ranks[0], hand[0], wilds=wilds)
            if not any(category.is_met_by(pattern) for category in rules.categories):
                fix = 'start with one that asks for nothing, such as { name = "high card" }'
                yield "categories", f"the hand {''.join(hand[::-1])} meets none of them; {fix}"

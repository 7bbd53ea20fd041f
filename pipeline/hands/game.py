"""Choose the rule sets that a file is played under, by what its first lines hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from pipeline.cards import BOARD_SIZES
from pipeline.hands.deal import Parts
from pipeline.hands.entry import Game
from pipeline.options import Options
from pipeline.rules import RuleSet, Shape, defaults
from pipeline.sources.faults import FileFault
from pipeline.spelling import WORD, count_cards, words_in
from pipeline.words import listed


def bids_game(hands: Iterable[str], suited: bool, options: Options) -> Game:
    """Choose the game for hands that have bids."""
    suited = suited and options.has_rules_for(bids=True, suited=True)
    sizes = Counter(count_cards(hand, suited) for hand in hands) if options.rules else Counter()
    return Game(choose_rules(options, lambda shape: sizes[shape.cards], bids=True, suited=suited))


def deals_game(deals: Iterable[Parts], suited: bool, options: Options) -> Game:
    """Choose the game for deals, and the number of cards on a line with no marks."""
    groups, widths = Counter[tuple[int, bool, bool]](), Counter[int]()
    for deal in deals:
        has_board, width = WORD.search(deal.board) is not None, 0
        for group in deal.groups:
            cards = count_cards(group.text, suited)
            if suited:  # A mistyped card still takes a card's place.
                cards = max(cards, len(words_in(group.text)))
            groups[cards, group.is_one_hand, has_board] += 1
            width += cards
        widths[width] += 1

    def votes(shape: Shape) -> int:
        total = 0
        for (cards, is_one_hand, has_board), count in groups.items():
            fits = cards == shape.cards if is_one_hand else cards % shape.cards == 0
            # Four cards beside a board fit hold'em too, but are one Omaha hand.
            is_omaha = has_board and cards == shape.cards == 4
            if fits and has_board == shape.board:
                total += count * (1001 if is_omaha else 1000)
        return total

    rule_sets = choose_rules(options, votes, bids=False, suited=suited)
    size = rule_sets[0].shape.cards
    whole = [width for width in widths if width and width % size == 0]
    width = max(whole, key=lambda width: (widths[width], width), default=size)
    return Game(rule_sets, options.allow_shared_cards, width)


def has_board_first(lines: Sequence[str], options: Options) -> bool:
    """Say whether most lines are like `2c7d9hJs4s AcAd KhKs`, and could not be hands alone."""
    named = [rules.shape for rules in options.rules if rules.shape.suited and not rules.shape.bids]
    if named and not any(shape.board for shape in named):
        return False
    sizes = {2, 4} | {shape.cards for shape in named if shape.board and shape.cards > 1}

    def is_so(line: str) -> bool:
        board, *hands = [count_cards(word) for word in words_in(line)] or [0]
        if board not in BOARD_SIZES or len(hands) < (1 if board == 5 else 2):
            return False
        size = hands[0]
        is_clear = board != size if size < 5 else all(shape.board for shape in named)
        return size in sizes and set(hands) == {size} and is_clear

    return 2 * sum(map(is_so, lines)) > len(lines)


def choose_rules(
    options: Options, votes: Callable[[Shape], int], *, bids: bool, suited: bool
) -> tuple[RuleSet, ...]:
    """Give the rule sets of the shape with the most votes. Those that were named win a draw."""
    candidates = [
        rules.shape
        for rules in (*options.rules, *defaults())
        if (rules.shape.bids, rules.shape.suited) == (bids, suited)
    ]
    shapes = list(dict.fromkeys(candidates))
    tally = {shape: votes(shape) if len(shapes) > 1 else 1 for shape in shapes}
    shape = max(tally, key=tally.__getitem__)
    named = [rules for rules in options.rules if tally.get(rules.shape) == tally[shape] > 0]
    if len({rules.shape for rules in named}) > 1:
        raise FileFault(
            f"its lines fit {listed(rules.name for rules in named)}, which deal different numbers "
            "of cards; name only one, or put | between the players"
        )
    return _fitting(options.rules, shape) or _fitting(defaults(), shape)


def _fitting(rule_sets: Sequence[RuleSet], shape: Shape) -> tuple[RuleSet, ...]:
    return tuple(rules for rules in rule_sets if rules.shape == shape)

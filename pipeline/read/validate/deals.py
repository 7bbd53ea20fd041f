"""Showdowns: from groups of cards to checked deals, a row for each hand."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pipeline.arrays import Ints, Mask, board_sizes
from pipeline.cards import MAX_PLAYERS, unpack
from pipeline.read.batch import Game, Hands, Names, Options
from pipeline.read.faults import Faults
from pipeline.read.scan.groups import Groups
from pipeline.read.validate import cards as checks
from pipeline.read.validate.game import choose_rules
from pipeline.read.validate.names import check_names
from pipeline.rules import Shape
from pipeline.words import counted, quoted

CROWDED = f"the deal has too many players; expected {MAX_PLAYERS} at most"


class CutHands(NamedTuple):
    """The hands cut from some rows, in order."""

    row: Ints
    cards: Ints
    board: Ints
    names: Names | None


def showdown_game(groups: Groups, suited: bool, options: Options) -> Game:
    """The game that a sample of a file shows."""
    spans = groups.spans
    cards = spans.card_count(suited)
    if suited:  # a mistyped card is still a field
        cards = np.maximum(cards, spans.word_count)
    has_board = np.zeros(len(spans), bool)
    if groups.boards is not None:
        has_board = groups.boards.word_count[groups.rows] > 0

    def votes(shape: Shape) -> int:
        whole = np.where(groups.marked, cards == shape.cards, cards % shape.cards == 0)
        # Four unmarked cards beside a board are one Omaha hand, though six are three of hold'em.
        is_omaha = has_board & (cards == shape.cards) & (cards == 4)
        return int((whole & (has_board == shape.board)) @ (1000 + is_omaha))

    rule_sets = choose_rules(options, votes, bids=False, suited=suited)
    size = rule_sets[0].shape.cards
    widths = Counter(np.bincount(groups.rows, cards).astype(int).tolist())
    width = max(
        (width for width in widths if width and width % size == 0),
        key=lambda width: (widths[width], width),
        default=size,
    )
    return Game(rule_sets, options.allow_shared_cards, width)


def read_deals(
    groups: Groups,
    game: Game,
    faults: Faults,
    extra: pa.Array | None = None,
    deal: Ints | None = None,
) -> Hands:
    """The hands of the good deals. A row is a deal, unless `deal` gives its deal's first row."""
    boards = _boards(groups, game, faults, deal)
    cut = _cut_hands(groups, boards, game, faults)
    first_row = cut.row if deal is None else deal[cut.row]
    if deal is not None:
        _spread(faults, deal)
    starts = np.flatnonzero(np.diff(first_row, prepend=-1))
    players = np.diff(starts, append=len(first_row))
    players_by_seat = np.repeat(players, players)
    faults.add(players_by_seat > MAX_PLAYERS, lambda _: CROWDED, cut.row)
    _check_cards(cut, starts, players, game, faults)
    check_names(cut.names, first_row, cut.row, faults)
    if deal is not None:
        _spread(faults, deal)

    seat = np.arange(1, len(first_row) + 1) - np.repeat(starts, players)
    good = np.flatnonzero(~faults.bad[cut.row]) if faults else slice(None)
    return Hands(
        game,
        line=faults.lines[first_row[good]],
        cards=cut.cards[good],
        seat=seat[good],
        players=players_by_seat[good],
        board=cut.board[good] if game.shape.board else None,
        player=cut.names.take(good) if cut.names else None,
        extra=None if extra is None else extra.take(cut.row[good]),
    )


def _boards(groups: Groups, game: Game, faults: Faults, deal: Ints | None) -> Ints:
    spans, name = groups.boards, game.rule_sets[0].name
    boards = np.zeros(len(faults.bad), np.int64)
    if spans is not None:
        first, count = checks.find_cards(spans, game.shape.suited, faults)
        sizes = max((rules.board_sizes for rules in game.rule_sets), key=lambda r: r.start)
        expected = f"{sizes[0]} to {sizes[-1]}" if game.shape.board else f"none in {name}"
        faults.add(
            (count > 0) & ((count < sizes[0]) | (count > sizes[-1])),
            lambda row: (
                f"the board {checks.shown(spans, row)} has {counted(count[row], 'card')}, "
                f"expected {expected}"
            ),
        )
        boards = spans.text.cards(game.shape.suited).hands(first, count)
    if deal is not None and game.shape.board:
        given = np.flatnonzero(boards)[::-1]
        first_given = np.zeros_like(boards)
        first_given[deal[given]] = boards[given]
        faults.add(
            (boards != 0) & (boards != first_given[deal]),
            lambda _: "the board differs from that of the deal's earlier rows; expected one a deal",
        )
        boards = first_given[deal]
    if game.shape.board:
        missing = f"the board is missing; {name} needs one: {groups.board_hint}"
        faults.add(boards == 0, lambda _: missing)
    return boards


def _cut_hands(groups: Groups, boards: Ints, game: Game, faults: Faults) -> CutHands:
    """Cut groups into hands. Rows that are already bad get none."""
    spans, size = groups.spans, game.shape.cards
    cards = spans.text.cards(game.shape.suited)
    first, count = checks.find_cards(spans, game.shape.suited, faults, groups.rows)

    def miscounted(group: int) -> str:
        found = counted(count[group], "card")
        if not groups.marked[group]:
            width = f"{game.width}, as on most lines" if game.width > size else f"{size} a player"
            return f"found {found}, expected {width}"
        if not count[group] and groups.names:
            name = quoted(str(groups.names.labels[groups.names.indexes[group]]))
            return f"{name} has no cards, expected {size}; add them, or remove the name"
        hint = "" if game.shape.board or count[group] >= size else " (or a `Board:`, or --rules)"
        return f"the hand {checks.shown(spans, group)} has {found}, expected {size}{hint}"

    faults.add(count != np.where(groups.marked, size, game.width), miscounted, groups.rows)
    empty = np.ones(len(boards), bool)
    empty[groups.rows] = False
    faults.add(empty, lambda _: f"found no hand, expected {size} cards a player")

    hands = count // size
    hands[faults.bad[groups.rows]] = 0
    group = np.repeat(np.arange(len(spans)), hands)
    first = (first - (np.cumsum(hands) - hands) * size)[group] + np.arange(len(group)) * size
    row = groups.rows[group]
    if len(group) > len(spans) or faults:
        faults.add(_straddles(groups, game, count, group, first), lambda _: _straddled(size), row)
    names = None if groups.names is None else groups.names.take(group)
    return CutHands(row, cards.hands(first, size), boards[row], names)


def _straddles(groups: Groups, game: Game, count: Ints, group: Ints, first: Ints) -> Mask:
    """Hands that start in the middle of a word, as when `AhKd QsQc ...` is cut into fives."""
    words, text = groups.spans.word_count, groups.spans.text
    run_together = (words > 1) & (words < count) & ~groups.marked
    if not run_together.any():
        return np.zeros(0, bool)
    marks = text.cards(game.shape.suited).marks
    starts_word = np.zeros(len(marks) + 1, bool)
    starts_word[marks.before(text.word_starts.offsets)] = True
    return run_together[group] & ~starts_word[first]


def _straddled(size: int) -> str:
    return f"the cards are not grouped in hands of {size}; regroup them, or label the board"


def _check_cards(cut: CutHands, starts: Ints, players: Ints, game: Game, faults: Faults) -> None:
    if not checks.needs_deck_check(game) or not len(starts):
        return
    size = game.shape.cards
    own = checks.card_bits(cut.cards, size)
    checks.check_deck(game, cut.cards, own, faults, cut.row)
    board, rows = cut.board[starts], cut.row[starts]
    common = checks.card_bits(board, 5) if game.shape.board else board
    checks.check_deck(game, board, common, faults, rows)
    if not game.shape.suited:
        return
    own_jokers, common_jokers = checks.jokers_in(cut.cards, own), checks.jokers_in(board, common)
    on_board = board_sizes(board)
    in_deal = (
        np.bitwise_or.reduceat(own, starts) | common,
        players * size + on_board,
        np.add.reduceat(own_jokers, starts) + common_jokers,
    )
    if (np.bitwise_count(in_deal[0]) == in_deal[1]).all():
        return
    in_hand = (
        own | np.repeat(common, players),
        size + np.repeat(on_board, players),
        own_jokers + np.repeat(common_jokers, players),
    )

    def cards_of(first: int, hands: int = 1) -> list[str]:
        held = [*cut.cards[first : first + hands], cut.board[first]]
        return [card for hand in held for card in unpack(hand)]

    checks.check_repeats(game, in_hand, cards_of, "correct it", faults, cut.row)
    if not game.allow_shared_cards:
        fix = "correct it, or pass --allow-shared-cards"
        checks.check_repeats(
            game, in_deal, lambda at: cards_of(starts[at], players[at]), fix, faults, rows
        )


def _spread(faults: Faults, deal: Ints) -> None:
    """A deal without one of its players could have the wrong winner, so all its rows are bad."""
    if faults:
        culprit = np.full(len(deal), -1)
        bad = np.flatnonzero(faults.bad)[::-1]
        culprit[deal[bad]] = bad

        def reason(row: int) -> str:
            first = culprit[deal[row]]
            return f"its deal has a bad row, line {faults.lines[first]}: {faults.reason(first)}"

        faults.add((culprit[deal] >= 0) & ~faults.bad, reason)

"""Work out what a table holds, from its header and its first rows."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from pipeline.hands.advice import column_advice
from pipeline.hands.deal import Parts
from pipeline.hands.entry import BadLine, Game
from pipeline.hands.evidence import require_rows_of_hands
from pipeline.hands.game import bids_game, deals_game
from pipeline.hands.head import SAMPLE_LINES
from pipeline.hands.tables.columns import Seats, assign_columns, card_columns, flat, joins
from pipeline.hands.tables.header import Header
from pipeline.hands.tables.row import Layout, cards_in, split_row
from pipeline.options import Options
from pipeline.sources.faults import NoHands, NotRead
from pipeline.sources.rows import Row
from pipeline.sources.source import Source
from pipeline.spelling import WORD, count_cards, is_cards
from pipeline.words import clipped, quoted, some_of

VOTERS = 20  # rows that decide the game, where each cell is one hand


class Sample:
    """A table's header and its first rows."""

    def __init__(self, header: Header, rows: list[Row], options: Options) -> None:
        self.header, self.rows, self.options = header, rows, options
        suitless = [rules.shape.cards for rules in options.rules if not rules.shape.suited]
        self._suitless_sizes = {5, *suitless}

    def cells(self, columns: list[int], rows: int | None = None) -> list[str]:
        """Give what these columns hold in each row, or in so many rows, joined."""
        return [cards_in(row, columns) for row in self.rows[:rows]]

    def votes(self, hands: list[str]) -> tuple[int, int]:
        """Count the hands that have suits, and those that have none."""
        with_suits = without = 0
        for hand in hands:
            if count_cards(hand) >= 2:
                with_suits += 1
            # A suitless hand can be mistaken for an id, so it must be exactly right.
            elif count_cards(hand, suited=False) in self._suitless_sizes:
                without += is_cards(hand, suited=False)
        return with_suits, without

    def holds_hands(self, columns: list[int]) -> bool:
        """Say whether most of the cells that are filled hold hands."""
        is_joined = self.header.roles[columns[0]].part is not None
        groups = [columns] if is_joined else [[column] for column in columns]
        filled = [cell for group in groups for cell in self.cells(group) if WORD.search(cell)]
        return 2 * max(self.votes(filled)) > len(filled)

    def most_cards(self, columns: list[int]) -> int | None:
        """Give the most suited cards that these columns hold in one row, as `CardsIn` says."""
        if len(self.rows) >= SAMPLE_LINES and not any(map(WORD.search, self.cells(columns))):
            return None
        by_column = [self.cells([column]) for column in columns]
        return max(
            sum(count_cards(cell) for cell in row if is_cards(cell, suited=True))
            for row in zip(*by_column, strict=True)
        )


def table_layout(sample: Sample, source: Source, trusts_names: bool) -> tuple[Layout, Game]:
    """Choose each column's part, and the game. Raises NoHands or FileFault.

    `trusts_names` says that a column named `cards` is meant so, even if no cell of it is good.
    """
    header, options = sample.header, sample.options
    if not header.named("cards"):
        raise _no_hands(sample)
    has_bid = bool(header.named("bid"))
    if not (source.must_be_tried or header.given):
        require_rows_of_hands(sample.cells(header.named("cards"), VOTERS), has_bid)
    seats = card_columns(header, sample.holds_hands)
    hands = [hand for columns in seats.values() for hand in sample.cells(columns, VOTERS)]
    with_suits, without = sample.votes(hands)
    has_suitless_deals = options.has_rules_for(bids=False, suited=False)
    is_meant = header.given or (
        trusts_names and any(header.roles[at].is_main for at in flat(seats))
    )
    if not (with_suits or (without and (has_bid or has_suitless_deals)) or is_meant):
        raise _no_hands(sample)

    suited = with_suits > without or (with_suits == without and not has_bid)
    bids = _has_suited_bids(sample, seats, hands) if suited else has_bid or not has_suitless_deals
    layout = Layout(
        header, assign_columns(header, seats, bids, sample.most_cards), source.cell_name
    )
    if bids:
        return layout, bids_game(hands, suited, options)
    voters = sample.rows if layout.has_deal_in_a_cell else sample.rows[:VOTERS]
    return layout, deals_game(_laid_out(voters, layout, suited), suited, options)


def _has_suited_bids(sample: Sample, seats: Seats, hands: list[str]) -> bool:
    """Say whether suited hands play for bids. Beside a deal, a bid is just another column."""
    header = sample.header
    is_named_bid = any(header.roles[at].family == "bid" for at in header.named("bid"))
    has_rules = sample.options.has_rules_for(bids=True, suited=True)
    if not (is_named_bid or (has_rules and header.named("bid"))):
        return False
    has_board = assign_columns(header, seats, False, sample.most_cards).board
    if len(seats) > 1 or has_board or header.named("deal"):
        return False
    return 2 * sum(count_cards(hand) <= 5 for hand in hands) > len(hands)


def _laid_out(rows: list[Row], layout: Layout, suited: bool) -> Iterator[Parts]:
    for row in rows:
        with suppress(BadLine):
            yield split_row(row, layout, suited)


def _no_hands(sample: Sample) -> NoHands:
    names = sample.header.names
    found = f"no hands: found the columns {clipped(', '.join(names[:20]), 300)}"
    if fix := column_advice(names, [sample.rows[0].cell(at) for at in range(len(names))]):
        return NotRead(f"{found}; {fix}")
    expected = "expected cards in one named cards or hand, or player1, player2 and so on"
    return NoHands(f"{found}; {expected}")


def doubts(sample: Sample, layout: Layout, game: Game, source: Source) -> Iterator[str]:
    """Give notices of how the table was read, and of signs that it means something else."""
    header, columns = layout.header, layout.columns
    if joined := list(joins(header, columns)):
        yield f"read the columns {some_of(joined, 12)}"
    for name, column in columns.extra.items() if game.shape.suited else ():
        cells = sample.cells([column])
        if all(is_cards(cell, suited=True) for cell in cells) and any(map(count_cards, cells)):
            yield (
                f"the column {quoted(name)} holds cards, but they do not play; if they should, "
                "say so with --column, as the board or a player"
            )
    if columns.deal is None:
        if columns.player is not None:
            yield (
                "there is a player column but no deal column, so each hand stands alone; "
                "--column deal=NAME says who plays whom"
            )
        return
    ids = filter(None, ((row.value(columns.deal) or "").strip() for row in sample.rows))
    runs = Counter(name for name, _ in groupby(ids))
    if again := [name for name, count in runs.items() if count > 1]:
        yield (
            f"the deal {quoted(again[0])} comes back after other deals, and only neighbouring "
            "rows play each other; if it is one deal, sort the table by deal"
        )
    if source.partition and header.names[columns.deal] not in source.partition:
        yield "only rows of one file play each other; a deal must not span partitions"

"""Read text that has no header, in which each line is a hand with a bid, or a deal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pipeline.hands.advice import advice, is_other_table, may_have_board, misleads
from pipeline.hands.batch import FEWEST_IN_BULK, Hands, as_hands, merged
from pipeline.hands.deal import Parts
from pipeline.hands.entry import BadLine, Entry, Game
from pipeline.hands.evidence import require_lines_of_hands
from pipeline.hands.game import bids_game, deals_game, has_board_first
from pipeline.hands.head import Head
from pipeline.hands.line import read_line, split_bid, with_content, without_comment
from pipeline.hands.players import split_board_first, split_players
from pipeline.hands.sniff import LineKind
from pipeline.options import Options
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.source import Line, Piece, Source
from pipeline.spelling import words_in
from pipeline.words import quoted


def read_lines(source: Source, head: Head, options: Options, findings: Findings) -> Iterator[Hands]:
    """Give the hands of the good lines, a piece of the file at a time."""
    sample = [text for _, text in head.sample]
    game = _game_of(sample, head.kind, options)
    if not source.must_be_tried:
        require_lines_of_hands(sample, len(head.titles), partial(read_line, game=game), options)
    if not game.shape.bids:
        _check_layout(head, game, options, findings)
    has_hands = False
    for piece in source.pieces(head.start):
        hands = read_piece(piece, game, findings)
        has_hands |= len(hands.line) > 0
        yield hands
    try:
        read_line(sample[0], game)
    except BadLine as bad:
        reason = _with_advice(bad, head, game, has_hands)
        findings.rejects[0] = findings.rejects[0]._replace(reason=reason)


def read_piece(piece: Piece, game: Game, findings: Findings) -> Hands:
    """Take a piece's clean lines in bulk, and give each other line to `read_line`."""
    read = partial(read_line, game=game)
    if piece.size < FEWEST_IN_BULK:
        return read_each(piece.lines(), read, game, findings)
    from pipeline.hands.bulk import split_piece  # Polars is slow to import.

    clean, others = split_piece(piece, game)
    return merged(clean, read_each(others, read, game, findings))


def read_each(
    lines: Iterable[Line], read: Callable[[str], Entry], game: Game, findings: Findings
) -> Hands:
    """Read lines one by one. A bad one goes to the findings."""
    entries = []
    for number, text in with_content(lines):
        try:
            entries.append((number, read(text)))
        except BadLine as bad:
            findings.reject(number, text, str(bad))
    return as_hands(game, entries)


def _game_of(sample: list[str], kind: LineKind | None, options: Options) -> Game:
    lines = [without_comment(line) for line in sample]
    suited = kind in (LineKind.SUITED_BID, LineKind.SUITED_DEAL)
    if kind not in (LineKind.SUITED_DEAL, LineKind.SUITLESS_DEAL):
        return bids_game((split_bid(words_in(line))[0] for line in lines), suited, options)
    if suited and has_board_first(lines, options):
        game = deals_game(map(split_board_first, lines), suited, options)
        return replace(game, is_board_first=True)
    return deals_game(_laid_out(lines, suited), suited, options)


def _laid_out(lines: list[str], suited: bool) -> Iterator[Parts]:
    for line in lines:
        with suppress(BadLine):
            yield split_players(line, suited)


def _check_layout(head: Head, game: Game, options: Options, findings: Findings) -> None:
    """Look for signs that the cards of a line belong to other players than it seems."""
    if game.is_board_first:
        return
    first = without_comment(head.sample[0].text)
    for number, title in head.titles:
        if misleads(title, first, options):
            fix = advice(title, first) or "say which cards are whose with --pattern"
            raise FileFault(f"{quoted(title)} seems to name the cards below it; {fix}", number)
    if game.shape.cards == 7 and not options.rules and may_have_board(first):
        findings.notices.append(f"read as stud, seven cards a player; but {advice(None, first)}")


def _with_advice(bad: BadLine, head: Head, game: Game, has_hands: bool) -> str:
    """Word the fault of a bad first line, which may be a title, or show a layout of its own."""
    line, title = head.sample[0].text, head.titles[-1].text if head.titles else None
    if has_hands:
        is_deal = game.shape.board or "board" in line.lower()
        return str(bad) if is_deal else f"{bad} (a title may start with #)"
    if title and is_other_table(title, line):
        raise NoHands(f"no hands: found the columns {quoted(title)}; expected one named cards")
    fix = advice(title, line)
    return f"{bad.fault}; {fix}" if fix else str(bad)

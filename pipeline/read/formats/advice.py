"""What a refused file seems to be, and the flag that would read it. A guess is never acted on."""

import re
import shlex
from collections.abc import Sequence

from pipeline.cards import BOARD_SIZES
from pipeline.read.batch import Options
from pipeline.read.formats.tables.header import first_rows
from pipeline.read.formats.tables.roles import role_of
from pipeline.read.scan.spelling import ANY_CARD, RANK, pattern

ONE_CARD = pattern(ANY_CARD)
RUN = pattern(rf"(?<!\w) {ANY_CARD} (?: [\s,]* {ANY_CARD} )* (?!\w)")
JOINED = pattern(rf"(?<!\w) {ANY_CARD}{{2,}} (?!\w)")
SUITLESS = pattern(rf"(?<![\w.-]) {RANK}{{5}} (?![\w.-])")
SEAT = re.compile(r"(?i)\b(?:player|p)[ _-]?([0-9]+)")


def count(text: str) -> int:
    return sum(len(ONE_CARD.findall(run)) for run in RUN.findall(text))


def _cells(title: str, line: str) -> tuple[list[str], list[str]]:
    """The title's and the line's, if they have the same number."""
    names, delimiter, _ = next(first_rows([title]))
    cells = next(cells for cells, each, _ in first_rows([line]) if each == delimiter)
    return (names, cells) if len(names) == len(cells) > 1 else ([], [])


def misleads(title: str, line: str, options: Options) -> bool:
    """Whether a title names a board or players that the line below, cut into hands, would lose."""
    if ":" in line or not count(line):
        return False
    names, cells = _cells(title, line)
    sizes = {5, 7} | {rules.shape.cards for rules in options.rules}
    words = names or re.findall(r"\w+", title)
    roles = [role.name for word in words if (role := role_of(word.strip()))]
    is_header = names or "cards" in roles or 2 * len(roles) > len(words)
    if "board" in roles and (is_header or len(words) == len(line.split())):
        return True
    if "|" in line and not names:
        return False
    seats = set(SEAT.findall(title))
    counts = [number for cell in cells if (number := count(cell)) > 1]
    return (len(seats) > 1 and count(line) / len(seats) not in sizes) or any(
        all(number % size for size in sizes) for number in counts
    )


def advice(title: str | None, line: str) -> str | None:
    names, cells = _cells(title, line) if title else ([], [])
    return column_advice(names, cells) or _pattern_advice(line)


def is_other_table(title: str, line: str) -> bool:
    """Whether these are the header and first row of a table that holds nothing like a hand."""
    return len(_cells(title, line)[0]) > 2 and not RUN.search(line) and not SUITLESS.search(line)


def column_advice(names: Sequence[str], cells: Sequence[str]) -> str | None:
    def called(at: int) -> str:
        name = names[at].strip()
        is_clear = names.count(names[at]) == 1 and re.fullmatch(r"[^\W\d][\w ]*", name)
        return name if is_clear else str(at + 1)

    held = {at: number for at, cell in enumerate(cells) if (number := count(cell))}
    board = [at for at in held if (role := role_of(names[at])) and role.name == "board"]
    if not board and len(set(held.values())) == 2 and min(held.values()) > 1:
        odd = [at for at in held if list(held.values()).count(held[at]) == 1]
        board = [at for at in odd if held[at] in BOARD_SIZES][-1:]
    if not board and list(held.values())[-3:] == [3, 1, 1]:
        board = list(held)[-3:]
    own = [at for at in held if at not in board]
    size = 1 if any(held[at] > 1 for at in own) else 2 if board and len(own) % 2 == 0 else len(own)
    hands = [own[at : at + size] for at in range(0, len(own), size or 1)]
    roles = {f"player{seat}" if len(hands) > 1 else "cards": at for seat, at in enumerate(hands, 1)}
    if not held:
        hand = [at for at, cell in enumerate(cells) if SUITLESS.fullmatch(cell.strip())]
        hand = [at for at in hand if not cells[at].strip().isdigit()][:1]
        bid = [at for at, cell in enumerate(cells) if cell.strip().isdigit()][-1:]
        roles = {"cards": hand, "bid": bid} if hand and bid else {}
    flags = [
        "--column " + shlex.quote(f"{role}={','.join(map(called, columns))}")
        for role, columns in (roles | {"board": board}).items()
        if columns
    ]
    if not roles:
        return None
    return f"this may be a table with names of its own; if so, add {' '.join(flags)}"


def _pattern_advice(line: str) -> str | None:
    line = line.strip()
    runs = [run for run in RUN.finditer(line) if count(run[0]) > 1]
    words = list(JOINED.finditer(line))
    if len(words) > 1 and sum(count(word[0]) for word in words) == count(line):
        runs = words
    if not runs or re.search(r"(?i)\bboard\s*:", line):
        return None
    counts, spans = [count(run[0]) for run in runs], [run.span() for run in runs]
    fields = [f"{{player{seat}}}" for seat in range(1, len(runs) + 1)]
    odd = [at for at, number in enumerate(counts) if counts.count(number) == 1]
    if len(runs) == 1:
        has_board = counts[0] > 7 and counts[0] % 2 and counts[0] % 5
        fields = ["{board} {cards}" if has_board else "{cards}"]
    elif board := [at for at in odd if counts[at] in BOARD_SIZES][-1:]:
        fields = [*fields[: board[0]], "{board}", *fields[board[0] : -1]]
        if (
            board == [0]
            and runs is words
            and not RUN.sub("", line[runs[0].start() : runs[-1].end()])
        ):
            fields, spans = ["{board}", "{cards}"], [spans[0], (spans[1][0], spans[-1][1])]
    edges = [0, *(edge for span in spans for edge in span), len(line)]
    gaps = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if any(ONE_CARD.search(word) for gap in gaps for word in gap.split() if len(word) < 4):
        return None
    notes = iter(["{note}", *(f"{{note{at}}}" for at in range(2, len(gaps) + 1))])
    gaps = [gap.replace("{", "{{").replace("}", "}}") for gap in gaps]
    gaps = [re.sub(r"\w(.*\w)?", lambda _: next(notes), gap) for gap in gaps]
    guess = "".join(gap + field for gap, field in zip(gaps, [*fields, ""], strict=True))
    if "{note}" not in guess and "{board}" not in guess:
        return None
    return (
        f"the lines seem to have a layout of their own; if so, add --pattern {shlex.quote(guess)}"
    )

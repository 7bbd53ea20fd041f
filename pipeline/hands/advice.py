"""Guess what a refused file is, and name the flag that would read it. No guess is acted on."""

import re
from collections.abc import Sequence

from pipeline.advice import as_argument
from pipeline.cards import BOARD_SIZES
from pipeline.hands.tables.header import first_rows
from pipeline.hands.tables.roles import role_of
from pipeline.options import Options
from pipeline.spelling import ANY_CARD, RANK

ONE_CARD = re.compile(f"(?i){ANY_CARD}")
RUN = re.compile(rf"(?ix) (?<!\w) {ANY_CARD} (?: [\s,]* {ANY_CARD} )* (?!\w)")
JOINED = re.compile(rf"(?ix) (?<!\w) {ANY_CARD}{{2,}} (?!\w)")
SUITLESS = re.compile(rf"(?ix) (?<![\w.-]) {RANK}{{5}} (?![\w.-])")
SEAT = re.compile(r"(?i)\b(?:player|p)[ _-]?([0-9]+)")


def advice(title: str | None, line: str) -> str | None:
    """Suggest --column or --pattern for a line, given the title above it."""
    names, cells = _cells(title, line) if title else ([], [])
    if for_columns := column_advice(names, cells):
        return for_columns
    if guess := _guess_pattern(line):
        flag = f"--pattern {as_argument(guess)}"
        return f"the lines seem to have a layout of their own; if so, add {flag}"
    return None


def misleads(title: str, line: str, options: Options) -> bool:
    """Say whether a title names a board or players that the line, cut into hands, would lose."""
    if ":" in line or not _count(line):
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
    if len(seats) > 1 and _count(line) / len(seats) not in sizes:
        return True
    counts = [count for count in map(_count, cells) if count > 1]
    return any(all(count % size for size in sizes) for count in counts)


def may_have_board(line: str) -> bool:
    return "{board}" in (_guess_pattern(line) or "")


def is_other_table(title: str, line: str) -> bool:
    """Say whether these are the header and first row of a table with nothing like a hand."""
    return len(_cells(title, line)[0]) > 2 and not RUN.search(line) and not SUITLESS.search(line)


def column_advice(names: Sequence[str], cells: Sequence[str]) -> str | None:
    """Suggest --column for a table with these names and this first row."""

    def called(at: int) -> str:
        name = names[at].strip()
        is_clear = names.count(names[at]) == 1 and re.fullmatch(r"[^\W\d][\w ]*", name)
        return name if is_clear else str(at + 1)

    counts = {at: count for at, count in enumerate(map(_count, cells)) if count}
    roles = _guess_deal(names, counts) if counts else _guess_hand_and_bid(cells)
    flags = [
        "--column " + as_argument(f"{role}={','.join(map(called, columns))}")
        for role, columns in roles.items()
        if columns
    ]
    if not flags:
        return None
    return f"this may be a table with names of its own; if so, add {' '.join(flags)}"


def _count(text: str) -> int:
    """Count the suited cards that stand as words of their own."""
    return sum(len(ONE_CARD.findall(run)) for run in RUN.findall(text))


def _cells(title: str, line: str) -> tuple[list[str], list[str]]:
    """Give the cells of a title and of a line, if they have the same number."""
    names, delimiter, _ = next(first_rows([title]))
    cells = next(cells for cells, each, _ in first_rows([line]) if each == delimiter)
    return (names, cells) if len(names) == len(cells) > 1 else ([], [])


def _odd_one_out(counts: dict[int, int]) -> list[int]:
    """Find the last group of a board's size that no other group has."""
    sizes = list(counts.values())
    odd = [at for at, count in counts.items() if sizes.count(count) == 1 and count in BOARD_SIZES]
    return odd[-1:]


def _guess_deal(names: Sequence[str], counts: dict[int, int]) -> dict[str, list[int]]:
    """Guess the columns of each player and of the board, from the cards that each holds."""
    board = [at for at in counts if (role := role_of(names[at])) and role.name == "board"]
    if not board and len(set(counts.values())) == 2 and min(counts.values()) > 1:
        board = _odd_one_out(counts)
    if not board and list(counts.values())[-3:] == [3, 1, 1]:
        board = list(counts)[-3:]
    own = [at for at in counts if at not in board]
    if not own:
        return {}
    if any(counts[at] > 1 for at in own):
        hands = [[at] for at in own]
    elif board and len(own) % 2 == 0:
        hands = [own[at : at + 2] for at in range(0, len(own), 2)]
    else:
        hands = [own]
    if len(hands) == 1:
        return {"cards": hands[0], "board": board}
    return {f"player{seat}": hand for seat, hand in enumerate(hands, 1)} | {"board": board}


def _guess_hand_and_bid(cells: Sequence[str]) -> dict[str, list[int]]:
    cells = [cell.strip() for cell in cells]
    hands = [at for at, cell in enumerate(cells) if SUITLESS.fullmatch(cell) and not cell.isdigit()]
    bids = [at for at, cell in enumerate(cells) if cell.isdigit()]
    return {"cards": hands[:1], "bid": bids[-1:]} if hands and bids else {}


def _guess_fields(line: str) -> list[tuple[tuple[int, int], str]]:
    """Guess a field of --pattern for each stretch of cards, and say where the stretch is."""
    runs = [run for run in RUN.finditer(line) if _count(run[0]) > 1]
    words = list(JOINED.finditer(line))
    is_by_words = len(words) > 1 and sum(_count(word[0]) for word in words) == _count(line)
    groups = words if is_by_words else runs
    counts, spans = [_count(group[0]) for group in groups], [group.span() for group in groups]
    if len(groups) == 1:
        has_board = counts[0] > 7 and counts[0] % 2 and counts[0] % 5
        return [(spans[0], "{board} {cards}" if has_board else "{cards}")]
    fields = [f"{{player{seat}}}" for seat in range(1, len(groups) + 1)]
    for board in _odd_one_out(dict(enumerate(counts))):
        if board == 0 and is_by_words and not RUN.sub("", line[spans[0][0] : spans[-1][1]]):
            return [(spans[0], "{board}"), ((spans[1][0], spans[-1][1]), "{cards}")]
        fields = [*fields[:board], "{board}", *fields[board:-1]]
    return list(zip(spans, fields, strict=True))


def _guess_pattern(line: str) -> str | None:
    """Guess a pattern, unless it would read the line as it is read without one."""
    line = line.strip()
    fields = _guess_fields(line)
    if not fields or re.search(r"(?i)\bboard\s*:", line):
        return None
    guess, done, notes = "", 0, 0
    for (start, end), field in [*fields, ((len(line), len(line)), "")]:
        gap = line[done:start].replace("{", "{{").replace("}", "}}")
        if any(ONE_CARD.search(word) for word in gap.split() if len(word) < 4):
            return None
        gap, found = re.subn(r"\w(.*\w)?", f"{{note{notes + 1 if notes else ''}}}", gap)
        guess, done, notes = guess + gap + field, end, notes + found
    return guess if notes or "{board}" in guess else None

"""Lines that --pattern divides into fields. The fields are then the columns of a table."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from string import Formatter
from typing import NamedTuple

from pipeline.errors import UsageError
from pipeline.hands.head import SAMPLE_LINES, titles_notice
from pipeline.hands.line import with_content, without_comment
from pipeline.hands.sniff import is_data
from pipeline.hands.tables.roles import CARD_ROLES, STREETS, role_of
from pipeline.options import Options
from pipeline.sources.decode import TOO_LONG
from pipeline.sources.findings import Findings
from pipeline.sources.rows import Row, Table
from pipeline.sources.source import Line, Source
from pipeline.spelling import ANY_CARD, RANK
from pipeline.words import CUT_MARK, quoted

GAP = r"""[\s,;'"]"""
OPEN, CLOSE = r"""[\['"]*""", r"""[\]'"]*"""
# This knows `8cTx`, `8xTd` and `8x`, but not `That` or `Ace`.
MISTYPED = re.compile(
    rf"""(?x) (?: (?i:{ANY_CARD})+ (?: {RANK}\S? | \S?[CDHS] )
                | [2-9TJQKA]\S (?i:{ANY_CARD})+
                | [2-9][a-zA-Z] ) (?: \s | $ )"""
)
WORDS_OF_CARDS = re.compile(f"(?i)(?:{ANY_CARD}{{2,}}+{GAP}*)+")


class Field(NamedTuple):
    name: str
    regex: re.Pattern[str]  # of the field, and the text after it
    may_lose_card: bool  # It holds cards, and a mistyped one would pass into the next field.


@lru_cache(maxsize=4)
def parse_pattern(pattern: str) -> list[Field]:
    """Give a pattern's fields. The first has no name, and is the text before the others."""
    names, texts = _names_and_texts(pattern)
    if len(set(names)) < len(names):
        raise _ill_written("give each field a name of its own")
    if not all(texts[1:-1]):
        raise _ill_written("put a space or other text between two fields")
    roles = [role_of(name) for name in names]
    if not any(role and role.name == "cards" for role in roles):
        raise _ill_written("it needs {cards}, or {player1}, {player2} and so on")
    fields = []
    for at, (name, text, role) in enumerate(zip(names, texts, roles, strict=True)):
        is_last = at == len(names) - 1
        words = r"\s+".join(re.escape(word) for word in re.split(r"\s+", text))
        value = _value(name) + (".*" if is_last and not text else "")
        regex = re.compile(rf"({value}){words}\s*{'$' if is_last else ''}")
        is_cards = role is not None and role.name in CARD_ROLES
        fields.append(Field(name, regex, is_cards and not is_last and not roles[at + 1]))
    return fields


def _names_and_texts(pattern: str) -> tuple[list[str], list[str]]:
    """Give each field's name, and the text that follows it."""
    names, texts = [""], [""]
    try:
        for text, name, form, conversion in Formatter().parse(pattern.strip()):
            texts[-1] += text
            if form or conversion:
                raise ValueError
            if name is not None:
                names.append(name.strip() or f"field{len(names)}")
                texts.append("")
    except ValueError:
        fix = "write each field as a name in braces, and a brace itself twice"
        raise _ill_written(fix) from None
    return names, texts


def _ill_written(fix: str) -> UsageError:
    return UsageError(f"--pattern: {fix}, as in '{{game}} {{board}} {{cards}}'")


def _value(name: str) -> str:
    """Give a regular expression for what a field of this name may hold."""
    role, card = role_of(name), ANY_CARD
    if not role or role.name not in CARD_ROLES:
        return ".*?" if name else ""
    if role.part is not None:
        more = 2 if (role.family, role.part) == ("streets", STREETS["flop"]) else 0
        cards = f"{card}(?:{GAP}*{card}){{{more}}}|{RANK}"
    elif role.name == "board":
        # A board that is written as one word does not go on into a hand that is.
        cards = f"{card}{{3,5}}(?:{GAP}+{card}){{0,2}}|{card}(?:{GAP}*{card}){{2,4}}"
    else:
        cards = rf"{card}(?:(?:{GAP}|[|\[\]])*{card})*|{RANK}{{3,}}|{RANK}(?:{GAP}+{RANK})+"
        cards = f"{card}{{2,}}|{cards}" if role.seat else cards
    return f"{OPEN}(?i:{cards}){CLOSE}"


def _cut(text: str, fields: list[Field]) -> dict[str, str] | None:
    """Cut a line into its fields, or give None if it does not fit.

    A field never gives text back to help the next fit, or a mistyped card could pass as a name.
    """
    cells = {}
    for field in fields:
        found = field.regex.match(text)
        if not found:
            return None
        cells[field.name], text = found[1], text[found.end() :]
        if field.may_lose_card and MISTYPED.match(text):
            return None
    del cells[""]
    # Beside a board, `AcAd 8cTd` is two hands, where `Ac Ad 8c Td` is one of Omaha.
    if cells.keys() & {"board", "flop"} and WORDS_OF_CARDS.fullmatch(cells.get("cards", "")):
        cells["cards"] = re.sub(f"{GAP}+", " | ", cells["cards"])
    return cells


def _as_row(line: Line, pattern: str) -> Row:
    has_comment_mark = "#" in pattern or "//" in pattern
    text = (line.text if has_comment_mark else without_comment(line.text)).strip()
    if CUT_MARK in line.text:
        return Row(line.number, (), text, TOO_LONG)
    if (cells := _cut(text, parse_pattern(pattern))) is None:
        fault = f"the line does not fit --pattern {quoted(pattern)}; correct it, or the pattern"
        return Row(line.number, (), text, fault)
    return Row(line.number, list(cells.values()), text, values=list(cells.values()))


def _top_rows(source: Source, pattern: str) -> Iterator[Row]:
    return (_as_row(line, pattern) for line in islice(with_content(source.lines()), SAMPLE_LINES))


def fits_pattern(source: Source, pattern: str) -> bool:
    """Say whether a line near the top fits."""
    return any(not row.fault for row in _top_rows(source, pattern))


def pattern_table(source: Source, pattern: str, options: Options, findings: Findings) -> Table:
    """Cut every line below the titles into fields."""

    def is_title(row: Row) -> bool:
        return bool(row.fault) and not is_data(row.as_text(), options)

    titles = [
        Line(row.line, row.as_text()) for row in takewhile(is_title, _top_rows(source, pattern))
    ]
    findings.flags.add("--pattern")
    findings.notices += titles_notice(titles)
    pieces = source.pieces(titles[-1].number + 1 if titles else 1)
    batches = ([_as_row(line, pattern) for line in with_content(p.lines())] for p in pieces)
    return Table([field.name for field in parse_pattern(pattern)[1:]], batches)

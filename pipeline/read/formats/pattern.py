"""Lines that --pattern divides into fields. The fields are then the columns of a table."""

import re
from collections.abc import Iterator
from string import Formatter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pipeline.errors import UsageError
from pipeline.read.batch import Hands
from pipeline.read.formats.format import Format, Input
from pipeline.read.formats.head import is_data, titles_notice
from pipeline.read.formats.lines import content_rows
from pipeline.read.formats.tables.roles import CARD_ROLES, STREETS, role_of
from pipeline.read.scan.block import Block, numbered, sample
from pipeline.read.scan.spelling import ANY_CARD as CARD
from pipeline.read.scan.spelling import RANK
from pipeline.words import quoted

SPACE = r"[\s\pZ]"
GAP = r"""[\s\pZ,;'"]"""
OPEN, CLOSE = r"""[\['"]*""", r"""[\]'"]*"""
# `8cTx`, `8xTd` or `8x`, but not `That` or `Ace`.
MISTYPED = (
    rf"^(?:(?i:{CARD})+(?:{RANK}\S?|\S?[CDHS])|[2-9TJQKA]\S(?i:{CARD})+|[2-9][a-zA-Z])(?:\s|$)"
)


class Field(NamedTuple):
    name: str
    regex: str  # of the field, the text after it, and the rest of the line


def parse_pattern(pattern: str) -> list[Field]:
    """The first field has no name: it is the text before the others."""

    def refuse(reason: str) -> UsageError:
        return UsageError(f"--pattern: {reason}, as in '{{game}} {{board}} {{cards}}'")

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
        raise refuse("write each field as a name in braces, and a brace itself twice") from None
    if len(set(names)) < len(names):
        raise refuse("give each field a name of its own")
    if not all(texts[1:-1]):
        raise refuse("put a space or other text between two fields")
    if not any(role and role.name == "cards" for role in map(role_of, names)):
        raise refuse("it needs {cards}, or {player1}, {player2} and so on")
    fields = []
    for name, text in zip(names, texts, strict=True):
        words = f"{SPACE}+".join(re.escape(word) for word in re.split(r"\s+", text))
        is_last = name == names[-1]
        value = _value(name) + (".*" if is_last and not text else "")
        rest = "" if is_last else ".*"
        fields.append(Field(name, f"^(?P<value>{value}){words}{SPACE}*(?P<rest>{rest})$"))
    return fields


def _is_cards(name: str) -> bool:
    return bool((role := role_of(name)) and role.name in CARD_ROLES)


def _value(name: str) -> str:
    role = role_of(name)
    if not role or role.name not in CARD_ROLES:
        return ".*?" if name else ""
    if role.part is not None:
        more = 2 if (role.family, role.part) == ("streets", STREETS["flop"]) else 0
        cards = f"{CARD}(?:{GAP}*{CARD}){{{more}}}|{RANK}"
    elif role.name == "board":
        # A board that is written as one word does not go on into a hand that is.
        cards = f"{CARD}{{3,5}}(?:{GAP}+{CARD}){{0,2}}|{CARD}(?:{GAP}*{CARD}){{2,4}}"
    else:
        cards = rf"{CARD}(?:(?:{GAP}|[|\[\]])*{CARD})*|{RANK}{{3,}}|{RANK}(?:{GAP}+{RANK})+"
        cards = f"{CARD}{{2,}}|{cards}" if role.seat else cards
    return f"{OPEN}(?i:{cards}){CLOSE}"


def _divide(block: Block, pattern: str) -> tuple[pa.Table, pa.Table]:
    """The fields, and where each row came from. A field is never given back to help the next fit,
    or a mistyped card could pass as the end of a name."""
    import pyarrow.compute as pc

    rows, faults = content_rows(block, comments_follow=not re.search("#|//", pattern))
    rest = text = pc.utf8_trim_whitespace(rows.strings())
    columns = {}
    fields = parse_pattern(pattern)
    for field, after in zip(fields, [*fields[1:], None], strict=True):
        found = pc.extract_regex(rest, field.regex)
        columns[field.name], rest = pc.struct_field(found, "value"), pc.struct_field(found, "rest")
        if after and _is_cards(field.name) and not role_of(after.name):
            rest = pc.if_else(pc.match_substring_regex(rest, MISTYPED), None, rest)
    del columns[""]
    if "cards" in columns and len(columns.keys() & {"board", "flop"}):
        # Beside a board, `AcAd 8cTd` is two hands, where `Ac Ad 8c Td` is one of Omaha.
        cards = columns["cards"]
        is_grouped = pc.match_substring_regex(cards, f"(?i)^(?:{CARD}{{2,}}{GAP}*)+$")
        marked = pc.replace_substring_regex(cards, f"{GAP}+", " | ")
        columns["cards"] = pc.if_else(is_grouped, marked, cards)
    fits = pa.array(np.asarray(rest.is_valid()) & ~faults.bad)
    reason = f"the line does not fit --pattern {quoted(pattern)}; correct it, or the pattern"
    table = pa.table({name: pc.if_else(fits, cells, None) for name, cells in columns.items()})
    fault = pc.if_else(fits, pa.scalar(None, pa.string()), reason)
    return table, pa.table({"line": faults.lines, "text": text, "fault": fault})


def _claims(given: Input) -> bool:
    pattern, opening = given.options.pattern, given.source.opening
    if not pattern or not opening:
        return False
    first, _ = sample(numbered([opening[: opening.rfind(b"\n") + 1] or b"\n"]))
    return bool(_divide(first, pattern)[1]["fault"].null_count)


def _read(given: Input) -> Iterator[Hands]:
    from pipeline.read.formats.tables.arrow import read_rows
    from pipeline.read.scan.arrow_rows import ArrowRows

    given.findings.flags.add("--pattern")
    first, blocks = sample(numbered(given.text()))
    pattern, titles = str(given.options.pattern), []
    for row in _divide(first, pattern)[1].to_pylist():
        if not row["fault"] or is_data(row["text"].encode(), given.options):
            break
        titles.append((row["line"], row["text"]))
    given.findings.notices += titles_notice(titles)
    top = titles[-1][0] if titles else 0
    below = (block.part(int(block.lines.searchsorted(top, "right"))) for block in blocks)
    return read_rows((ArrowRows(*_divide(block, pattern)) for block in below if len(block)), given)


FORMAT = Format(_claims, _read)

"""Plain text for terminals: users' text made harmless, and tables that never cut a number."""

import json
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal

from pipeline.defaults import SAMPLES

# Control codes, line separators, and the marks that reorder text.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

FEW_DEALS = 100  # a count of fewer is off by over a tenth

# Dresses text as `strong`, `faint`, `good`, `warning` or `error`.
Style = Callable[[str, str], str]


def harmless(text: str, keep: str = "") -> str:
    """Spell out control codes, apart from those in `keep`."""
    return UNSAFE.sub(lambda code: code[0] if code[0] in keep else ascii(code[0])[1:-1], text)


def harmless_json(text: str) -> str:
    return UNSAFE.sub(lambda code: code[0] if code[0] == "\n" else f"\\u{ord(code[0]):04x}", text)


def wrapped(paragraph: str) -> str:
    return textwrap.fill(harmless(paragraph), 80, break_long_words=False, break_on_hyphens=False)


def percent(share: float | None) -> str:
    """Write a share as a percentage with three significant digits, however small it is."""
    if not share:
        return "" if share is None else "0%"
    return f"{100 * share:.{max(1, -math.floor(math.log10(share)))}f}%"


def estimate(share: float) -> str:
    """Write a share of `SAMPLES` deals, with only the digits that its error leaves meaningful."""
    if bound := upper_bound(share):
        return f"<{100 * bound:g}%"
    error = math.sqrt(max(share * (1 - share), 1 / SAMPLES) / SAMPLES)
    return f"{100 * share:.{-math.ceil(math.log10(100 * error))}f}%"


def upper_bound(share: float) -> float | None:
    """Return a round upper bound for a share that is too rare in `SAMPLES` deals to estimate."""
    if (deals := share * SAMPLES) >= FEW_DEALS:
        return None
    most = (deals + 2 * math.sqrt(deals) + 3) / SAMPLES  # with about 95% confidence
    unit = 10.0 ** math.floor(math.log10(most))
    return math.ceil(most / unit) * unit


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> list[str]:
    """Lay out rows in aligned columns. `align` has `<` or `>` for each."""
    cells = [[harmless(str(cell)) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def line(row: list[str]) -> str:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        padded = zip(row, gaps, align, strict=True)
        return "  ".join(c + gap if side == "<" else gap + c for c, gap, side in padded).rstrip()

    return [line(row) for row in cells]


def as_json(value: object) -> str:
    """Write JSON in which a Decimal is an exact number, and each row has its own line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_json(k)}: {as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        return "[\n" + ",\n".join(f"  {as_json(row)}" for row in value) + "\n]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return json.dumps(str(value) if isinstance(value, datetime) else value)

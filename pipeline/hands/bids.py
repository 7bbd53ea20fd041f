"""Read a bid."""

import re

from pipeline.hands.entry import BadLine
from pipeline.words import quoted

MAX_DIGITS = 18
# A program or a spreadsheet may write 765 as 765.0 or 765.00.
WHOLE_NUMBER = re.compile(f"([0-9]{{1,{MAX_DIGITS}}})(?:[.,]00?)?")
# R writes 100000 as 1e+05, where that is shorter. A spreadsheet's 1.23457E+11 has lost digits.
ROUND_NUMBER = re.compile(r"[1-9](\.[0-9]{1,3})?e\+(0[5-9]|1[0-4])")


def whole_number(text: str) -> int | None:
    found = WHOLE_NUMBER.fullmatch(text)
    return int(found[1]) if found else None


def read_bid(text: str) -> int:
    """Give a bid's value. Raises BadLine."""
    if (value := whole_number(text)) is not None:
        return value
    if ROUND_NUMBER.fullmatch(text) and len(text) < len(f"{float(text):.0f}"):
        return int(float(text))
    raise _not_a_bid(text)


def _not_a_bid(text: str) -> BadLine:
    bid, plain = f"the bid {quoted(text)}", "expected a whole number in plain digits, such as 765"
    if not text:
        return BadLine("the bid is missing", plain)
    if re.match("[-\u2212(][0-9]", text):
        return BadLine(f"{bid} is negative", "expected 0 or more")
    if re.fullmatch(r"[0-9]{1,3}([.,'\s][0-9]{3})+", text):
        return BadLine(f"{bid} is ambiguous: that may be a thousands separator or not", plain)
    if re.fullmatch(r"[0-9]+([.,]00?)?", text):
        return BadLine(f"{bid} is too long", f"expected {MAX_DIGITS} digits at most")
    if re.fullmatch(r"[0-9]*[.,][0-9]*[1-9][0-9]*", text):
        return BadLine(f"{bid} is fractional", plain)
    return BadLine(f"found {bid}, {plain}")

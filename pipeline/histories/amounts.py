"""Amounts of money or chips, as any locale writes them."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from pipeline.histories.faults import Omitted, Why
from pipeline.layouts import MONEY_PLACES
from pipeline.words import quoted

CHIP: int = 10**MONEY_PLACES  # amounts are whole numbers of the smallest part that is stored
CENT = CHIP // 100
MAX_AMOUNT = 10**12 * CHIP
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
SIGN = f"[{''.join(CURRENCIES)}]"
SPACES = " \xa0\u202f"
# A pattern that finds an amount in a line, whether or not it can then be read.
WRITTEN = rf"{SIGN}?\d[\d.,']*(?:[{SPACES}]\d{{3}}[\d.,]*)*(?:[{SPACES}]?{SIGN})?"
DECIMAL_COMMA = re.compile(r",\d\d?(?!\d)|\.\d{3}")

AmountReader: TypeAlias = Callable[[str], int]


@cache
def amount_reader(mark: Literal[".", ","]) -> AmountReader:
    """Return a function that reads an amount whose decimals follow `mark`.

    The other mark may part the thousands, as a space may.
    """
    between = f"[{'.,'.replace(mark, '')}'{SPACES}]"
    whole = rf"[0-9]{{1,20}}|[1-9][0-9]{{0,2}}(?:{between}[0-9]{{3}}){{1,6}}"
    if mark == ".":
        whole += "|[1-9][0-9]?(?:,[0-9]{2}){1,6},[0-9]{3}"  # India writes 100,000 as 1,00,000.
    part = rf"[{mark}]([0-9]{{1,{MONEY_PLACES}}})0*"
    pattern = re.compile(rf"{SIGN}?({whole})(?:{part})?(?:[{SPACES}]?{SIGN})?")

    @lru_cache(maxsize=1 << 14)
    def read(text: str) -> int:
        if text.isdecimal() and len(text) < 10 and text.isascii():  # as most tournament chips are
            return int(text) * CHIP
        if found := pattern.fullmatch(text):
            digits = found[1] if found[1].isdigit() else re.sub(r"\D", "", found[1])
            if (value := int(digits + (found[2] or "").ljust(MONEY_PLACES, "0"))) < MAX_AMOUNT:
                return value
        raise Omitted(Why.UNKNOWN_LINE, f"{quoted(text)} is not an amount")

    return read


@lru_cache(maxsize=1 << 14)
def read_in_any_locale(text: str) -> int:
    """Read an amount with two decimals at most, so that three digits after a mark are thousands."""
    return amount_reader("," if DECIMAL_COMMA.search(text) else ".")(text)


def show_amount(value: int) -> str:
    return f"{Decimal(value) / CHIP:f}"

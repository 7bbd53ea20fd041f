"""What tournaments cost and pay. Unlike a hand's chips, each such sum names its own currency."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.histories.amounts import CURRENCIES, SIGN, amount_reader
from pipeline.histories.faults import Omitted

CODE = r"(?:USDT?|EUR|GBP|CAD|AUD|INR|CNY|RUB|BRL|CHF|SEK|DKK|FPP|SC)"
NUMBER = r"\d(?:[\d,]*\d)?(?: ?\.\d+)?"
MARK = rf"[A-Z]{{0,2}}{SIGN}"
PART = rf"(?:{CODE} |{MARK})?{NUMBER}(?: ?{SIGN})?"
PRICE = rf"{PART}(?: ?[+/] ?{PART})*(?: ?{CODE}\b)?"  # such as `$4.50+$0.50 USD`
MONEY = re.compile(rf"(?:{CODE} |{MARK}){NUMBER}|{NUMBER} ?(?:{SIGN}|{CODE}\b)")
POOL_IN_NAME = re.compile(r"(?i)\d ?[KM]\b|GTD|guarantee|garanti|freeroll")


class Price(NamedTuple):
    amount: int | None = None  # None if it is not known
    currency: str | None = None

    def within(self, currency: str | None) -> int | None:
        """Return the amount if it is zero or in this currency, and else None."""
        return self.amount if not self.amount or self.currency == currency else None

    def times(self, count: int) -> "Price":
        """Return the price of so many. None of anything costs nothing."""
        return self._replace(amount=self.amount and self.amount * count) if count else Price(0)


UNKNOWN, NOTHING = Price(), Price(0)


def price(text: str, dollars: str | None = None) -> Price:
    """Read a price as the sum of its parts. Bare numbers are play money.

    `dollars` may tell which currency `$` means.
    """
    if not re.fullmatch(rf"{PRICE}(?: chips)?", text := text.strip()):
        return UNKNOWN
    marks = {mark.removeprefix("T") for mark in re.findall(MARK, text)}  # tournament dollars
    codes = set(re.findall(CODE, text))
    # Points and money together are no one sum.
    if len(marks) > 1 or len(codes) > 1 or (marks and codes & {"FPP", "SC"}):
        return UNKNOWN
    try:
        amount = sum(amount_reader(".")(n.replace(" ", "")) for n in re.findall(NUMBER, text))
    except Omitted:
        return UNKNOWN
    mark = min(marks, default="chips")
    if mark == "$" and dollars in ("CAD", "AUD"):
        mark = dollars
    return Price(amount, min(codes, default=CURRENCIES.get(mark, mark)))


def part_for_bounty(cost: str, at: int, dollars: str | None = None) -> Price | None:
    """Give the part of a buy-in that goes on the player's head, if it has three parts.

    `at` counts from 0, because the sites write them in different orders.
    """
    parts = re.split("[+/]", cost)
    bounty = price(parts[at]).amount if len(parts) == 3 else None
    return Price(bounty, price(cost, dollars).currency) if bounty else None


def with_points(text: str) -> str:
    """Turn decimal commas into points, because one site writes both `4,50€` and `4.50€`."""
    return re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text)


def award(text: str, dollars: str | None = None) -> Price:
    """Read a prize: a sum, or a ticket at the value in its name.

    The sum in the name of a freeroll or a guarantee is its pool, and not what a seat is worth.
    """
    if (plain := price(text, dollars)) != UNKNOWN:
        return plain
    sums = MONEY.findall(text)
    is_clear = len(sums) == 1 or (sums and re.search(r"(?i)\+ (a )?ticket", text))
    if not is_clear or POOL_IN_NAME.search(text):
        return UNKNOWN
    return total(price(each, dollars) for each in sums)


def total(prices: Iterable[Price]) -> Price:
    """Add up prices. The total is unknown if any is, or if they are in several currencies."""
    some = [each for each in prices if each.amount != 0]
    if len({each.currency for each in some}) > 1 or any(each.amount is None for each in some):
        return UNKNOWN
    return Price(sum(each.amount or 0 for each in some), some[0].currency) if some else NOTHING

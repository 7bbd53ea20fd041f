"""How the summary and the report both write a figure."""

from collections import Counter
from decimal import Decimal

from pipeline.report.club import Club
from pipeline.report.player import Rate
from pipeline.report.views import Row
from pipeline.words import clipped

LEAST_HANDS = 100  # for a win rate
LEAST_CHANCES = 20  # for any other rate
SUMMARISED = ("PokerStars", "GGPoker", "Winamax", "888poker")  # whose summaries are read


def money(amount: Decimal | float | None, currency: str | None = None, sign: str = "+") -> str:
    """Write an amount. Chips are rounded to whole ones, unless they are small change."""
    if amount is None:
        return ""
    is_whole = currency == "chips" and (abs(float(amount)) >= 100 or amount == int(amount))
    return f"{amount:{sign},.{0 if is_whole else 2}f}" if amount else "0"


def many(number: int, noun: str) -> str:
    """Write a count with its noun, as in `1,200 hands`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def win_rate(row: Row) -> str:
    if row["rated"] < LEAST_HANDS:
        return "-"
    return f"{row['bb_per_100']:+,.1f} ± {row['margin']:,.1f}"


def rate(counts: Rate) -> str:
    return f"{counts.times / counts.chances:.0%}" if counts.chances >= LEAST_CHANCES else "-"


def roi(total: Row) -> str:
    return "-" if total["roi"] is None else f"{total['roi']:+,.1%}"


def book_of(row: Row) -> str:
    unit = "play money" if row["kind"] == "play money" else row["currency"]
    return ", ".join(clipped(each, 24) for each in (row["site"] or "PHH", unit) if each)


def game_of(row: Row) -> str:
    return " ".join(filter(None, [row["betting"], row["rules"]]))


def stake_of(row: Row) -> str:
    """Name a game and its big blind, as in `NL holdem, 0.02`."""
    betting = {"no limit": "NL", "pot limit": "PL", "limit": "FL"}.get(row["betting"])
    blind = row["big_blind"]
    size = blind and (f"{blind.normalize():,f}" if blind * 10 % 1 else money(blind, "chips", ""))
    game = " ".join(filter(None, [betting, row["rules"]]))
    return f"{game}, {size}" if size else game


def about_ledgers(club: Club) -> str:
    """Say how many of a club's ledgers agree with the hands, or nothing if it has none."""
    verdicts = Counter(club.nights["ledger"])
    agree, differ, missing = verdicts["agrees"], verdicts["differs"], verdicts[None]
    if not (agree or differ):
        return ""
    parts = []
    if agree:
        parts.append(f"{agree:,} {'agrees' if agree == 1 else 'agree'} with the hands")
    if differ:
        parts.append(f"{differ:,} {'differs' if differ == 1 else 'differ'} from the hands")
    if missing:
        parts.append(f"{many(missing, 'night')} without one")
    return f"Ledgers: {', '.join(parts)}"


def about_payouts(payouts: dict[str, int]) -> str:
    checked, differ = payouts["agrees"] + payouts["differs"], payouts["differs"]
    verdict = f"{differ:,} {'differs' if differ == 1 else 'differ'}" if differ else "none differs"
    rest = f"; {payouts['unchecked']:,} could not be checked" if payouts["unchecked"] else ""
    if not checked:
        return "none could be checked against the cards"
    return f"{checked:,} checked against the cards, and {verdict}{rest}"


def lacks_summaries(total: Row) -> bool:
    return bool(total["unsummarised"]) and total["site"] in SUMMARISED

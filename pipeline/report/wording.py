"""How the summary and the report both write a figure."""

from collections import Counter
from decimal import Decimal

from pipeline.report.overview import Row
from pipeline.report.results import Club
from pipeline.words import clipped

LEAST_HANDS = 100  # for a win rate
LEAST_CHANCES = 20  # for any other rate
SUMMARISED = ("PokerStars", "GGPoker", "Winamax")  # whose tournament summaries are read
STATISTICS = {
    "vpip": ("VPIP", "put chips in by choice"),
    "pfr": ("PFR", "raised before the flop"),
    "three_bet": ("3-bet", "raised the first raise"),
    "fold_to_three_bet": ("Fold to 3-bet", "after raising first"),
    "steal": ("Steal", "raised first from CO, BTN or SB"),
    "cbet": ("C-bet", "bet the flop as the raiser"),
    "fold_to_cbet": ("Fold to c-bet", "on the flop"),
    "check_raise": ("Check-raise", "on the flop"),
    "went_to_showdown": ("WTSD", "went from flop to showdown"),
    "won_at_showdown": ("W$SD", "won at showdown"),
}


def money(amount: Decimal | float | None, currency: str | None = None, sign: str = "+") -> str:
    """Chips are rounded to whole ones, unless they are small change."""
    if amount is None:
        return ""
    is_whole = currency == "chips" and (abs(float(amount)) >= 100 or amount == int(amount))
    return f"{amount:{sign},.{0 if is_whole else 2}f}" if amount else "0"


def many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def win_rate(row: Row) -> str:
    if row["rated"] < LEAST_HANDS:
        return "-"
    return f"{row['bb_per_100']:+,.1f} ± {row['margin']:,.1f}"


def rate(rates: Row | None, flag: str) -> str:
    return f"{rates[flag][0]:.0%}" if rates and chances(rates, flag) >= LEAST_CHANCES else "-"


def chances(rates: Row | None, flag: str) -> int:
    return int(rates[flag][1]) if rates else 0


def roi(total: Row) -> str:
    return "-" if total["roi"] is None else f"{total['roi']:+,.1%}"


def book_of(row: Row) -> str:
    unit = "play money" if row["kind"] == "play money" else row["currency"]
    return ", ".join(clipped(each, 24) for each in (row["site"] or "PHH", unit) if each)


def game_of(row: Row) -> str:
    return " ".join(filter(None, [row["betting"], row["rules"]]))


def stake_of(row: Row) -> str:
    """The game, and its big blind."""
    betting = {"no limit": "NL", "pot limit": "PL", "limit": "FL"}.get(row["betting"])
    blind = row["big_blind"]
    size = blind and (f"{blind.normalize():,f}" if blind * 10 % 1 else money(blind, "chips", ""))
    game = " ".join(filter(None, [betting, row["rules"]]))
    return f"{game}, {size}" if size else game


def about_ledgers(club: Club) -> str:
    """Empty if no night has a ledger."""
    tally = Counter(night["ledger"] for night in club.nights)
    if tally[None] == len(club.nights):
        return ""
    agree, differ = tally["agrees"], tally["differs"]
    said = {
        f"{agree:,} agree{'s' * (agree == 1)} with the hands": agree,
        f"{differ:,} differ{'s' * (differ == 1)} from the hands": differ,
        f"{many(tally[None], 'night')} without one": tally[None],
    }
    return "Ledgers: " + ", ".join(words for words, count in said.items() if count)


def about_payouts(payouts: dict[str, int]) -> str:
    checked, differ = payouts["agrees"] + payouts["differs"], payouts["differs"]
    verdict = f"{differ:,} {'differs' if differ == 1 else 'differ'}" if differ else "none differs"
    rest = f"; {payouts['unchecked']:,} could not be checked" if payouts["unchecked"] else ""
    if not checked:
        return "none could be checked against the cards"
    return f"{checked:,} checked against the cards, and {verdict}{rest}"


def lacks_summaries(total: Row) -> bool:
    return bool(total["unsettled"]) and total["site"] in SUMMARISED

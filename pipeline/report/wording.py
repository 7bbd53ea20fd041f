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
SEATS = {
    "SB": "In the small blind",
    "BB": "In the big blind",
    "UTG": "Under the gun",
    "LJ": "In the lojack",
    "HJ": "In the hijack",
    "CO": "In the cutoff",
    "BTN": "On the button",
}
FACING = {"nothing": "with no bet yet", "limpers": "after limpers"}
STREET_NAMES = ("flop", "turn", "river", "first draw", "second draw", "third draw")
NO_PROOF = "A difference is a place to look, not a proven mistake."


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


def expected_rate(row: Row) -> str:
    return "-" if row["rated"] < LEAST_HANDS else f"{row['expected_bb_per_100']:+,.1f}"


def exactly(amount: Decimal | None, currency: str | None, sign: str = "") -> str:
    """Write an amount that someone will pay, with every digit that it has."""
    if amount is None:
        return ""
    least = 0 if currency == "chips" and amount == int(amount) else 2
    places = max(least, len(f"{amount:.4f}".rstrip("0").partition(".")[2]))
    return f"{amount:{sign},.{places}f}" if amount else "0"


def cashes(total: Row) -> str:
    """Write how often some tournaments ended in the money."""
    return f"{total['cashes'] / total['finishes']:.1%}" if total["finishes"] else "-"


def cost_of(row: Row, currency: str | None) -> str:
    costs = dict.fromkeys(money(row[end], currency, "") for end in ("least", "most"))
    return " to ".join(costs)


def about_spins(spins: Row) -> str:
    return (
        f"In {many(spins['played'], 'spin')}: {spins['won']:+,.0f} chips won in each, "
        f"and {spins['expected']:+,.0f} expected"
    )


def about_spot(spot: Row) -> str:
    """Say how a hero differs, as in `On the button, first in, you call 22% of 737 times; ...`."""
    position, street, facing = spot["position"], spot["street"], spot["facing"]
    if street == "preflop":
        parts = [SEATS.get(position, f"In {position}" if position else "On the first street")]
        parts.append("first in" if facing == "nothing" else FACING.get(facing, f"facing {facing}"))
    else:
        parts = [f"On the {street}" if street in STREET_NAMES else f"On {street} street", position]
        parts.append(FACING.get(facing, f"facing {facing}"))
    if spot["depth"] and (spot["depth"] != "over 40" or spot["kind"] == "tournament"):
        parts.append(f"with {spot['depth']} big blinds")
    return (
        f"{', '.join(filter(None, parts))}, you {spot['action']} {spot['rate']:.0%} of "
        f"{spot['chances']:,} times; the others {spot['pool_rate']:.0%}"
    )


def is_play_money(book: Row) -> bool:
    return bool(book["kind"] == "play money")


def club_name(club: Club) -> str:
    return book_of(club.total | ({"currency": "money"} if club.is_priced else {}))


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

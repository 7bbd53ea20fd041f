"""Winamax's summaries, which give hero's result alone, in one block for each entry."""

import re

from pipeline.histories.prices import NOTHING, UNKNOWN, Price, award, price, total, with_points
from pipeline.histories.summaries.summary import Result, Summary, SummarySite, started_at

HEADER = re.compile(r"Winamax Poker - Tournament summary : (.*)\((\d+)\).*")
PROOF = re.compile(r"(?m)^\s*Buy-In : (?s:.*)^\s*You finished in .* place")
FIELD = re.compile(r"(?m)^[ \t]*([A-Z][\w -]{1,20}?) : (.*\S)")
PLACE = re.compile(r"You finished in (\d{1,9})\w\w place")
WON = re.compile(r"(?m)^\s*You won (.*\S)")
COUNT = re.compile(r"[0-9]{1,7}")


def parse(header: re.Match[str], text: str) -> Summary:
    fields: dict[str, str] = dict(FIELD.findall(text))
    summary = Summary("Winamax", header[2], header[1].strip(), started_at(text), is_one_entry=True)
    summary.entrants = _count(fields.get("Registered players", ""))
    cost = fields.get("Buy-In", "")
    summary.entry_cost = NOTHING if cost in ("Free", "Gratuit") else price(with_points(cost))
    summary.pool_currency = price(with_points(fields.get("Prizepool", ""))).currency
    result = Result(fields.get("Player"), is_hero=True)
    result.rebuys = total(_bought(fields, kind) for kind in ("Rebuy", "Addon"))
    parts = [part for line in WON.findall(text) for part in with_points(line).split(" + ")]
    result.bounties = total(award(part) for part in parts if part.startswith("Bounty"))
    if place := PLACE.search(text):  # or else it is `...`, for hero is still playing
        result.place = int(place[1])
        result.prize = total(_prize(part) for part in parts if not part.startswith("Bounty"))
    summary.results.append(result)
    return summary


def _count(text: str) -> int | None:
    return int(text) if COUNT.fullmatch(text) else None


def _bought(fields: dict[str, str], kind: str) -> Price:
    count = _count(fields.get(f"Your {kind.lower()}s", "0"))
    each = price(with_points(fields.get(f"{kind} cost", "")))
    if count == 0:
        return NOTHING
    return (
        Price(count * each.amount, each.currency) if count and each.amount is not None else UNKNOWN
    )


def _prize(text: str) -> Price:
    """Read a prize. A sum in a freeroll's name is its pool, and not what a seat is worth."""
    return UNKNOWN if "freeroll" in text.lower() else award(text)


SITE = SummarySite("Winamax Poker - Tournament summary", HEADER, PROOF, parse)

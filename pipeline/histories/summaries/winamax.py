"""Winamax's summaries, which give hero's result alone, in one block for each entry."""

import re

from pipeline.histories.prices import (
    NOTHING,
    UNKNOWN,
    Price,
    award,
    part_for_bounty,
    price,
    total,
    with_points,
)
from pipeline.histories.sites.winamax import unescaped
from pipeline.histories.summaries.summary import Result, Summary, SummarySite, started_at

HEADER = re.compile(r"Winamax Poker - Tournament summary : (.*)\((\d+)\).*")
PROOF = re.compile(r"(?m)^\s*Buy-In : (?s:.*)^\s*You finished in .* place")
FIELD = re.compile(r"(?m)^[ \t]*([A-Z][\w -]{1,20}?) : (.*\S)")
PLACE = re.compile(r"You finished in (\d{1,9})\w\w place")
WON = re.compile(r"(?m)^\s*You won (.*\S)")
COUNT = re.compile(r"[0-9]{1,7}")


def parse(header: re.Match[str], text: str) -> Summary:
    name, text = unescaped(header[1]).strip(), unescaped(text)
    fields: dict[str, str] = dict(FIELD.findall(text))
    summary = Summary("Winamax", header[2], name, started_at(text), is_one_entry=True)
    summary.entrants = _count(fields.get("Registered players", ""))
    if mode := re.search(r"Mode : (tt|sng)", text):
        summary.format = "scheduled" if mode[1] == "tt" else "sit and go"
    summary.is_knockout = "Type : knockout" in text
    cost = with_points(fields.get("Buy-In", ""))
    summary.entry_cost = NOTHING if cost in ("Free", "Gratuit") else price(cost)
    summary.entry_bounty = part_for_bounty(cost, 1)
    summary.pool = price(with_points(fields.get("Prizepool", "")))
    result = Result(fields.get("Player"), is_hero=True)
    result.rebuys = total(_bought(fields, kind) for kind in ("Rebuy", "Addon"))
    parts = [part for line in WON.findall(text) for part in with_points(line).split(" + ")]
    result.bounties = total(award(part) for part in parts if part.startswith("Bounty"))
    if place := PLACE.search(text):  # or else it is `...`, for hero is still playing
        result.place = int(place[1])
        result.prize = total(award(part) for part in parts if not part.startswith("Bounty"))
    summary.results.append(result)
    return summary


def _count(text: str) -> int | None:
    return int(text) if COUNT.fullmatch(text) else None


def _bought(fields: dict[str, str], kind: str) -> Price:
    count = _count(fields.get(f"Your {kind.lower()}s", "0"))
    each = price(with_points(fields.get(f"{kind} cost", "")))
    return UNKNOWN if count is None else each.times(count)


SITE = SummarySite("Winamax Poker - Tournament summary", HEADER, PROOF, parse)

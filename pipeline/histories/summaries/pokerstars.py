"""PokerStars' summaries, saved or e-mailed, which other brands write too. Most list every entry."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from pipeline.histories.prices import (
    MONEY,
    NOTHING,
    PRICE,
    UNKNOWN,
    Price,
    award,
    part_for_bounty,
    price,
    total,
)
from pipeline.histories.summaries.summary import (
    Result,
    Summary,
    SummarySite,
    entrants,
    started_at,
    stated_pool,
)

HEADER = re.compile(
    r"(?m)^[\ufeff \t]*(?!Target )(\w[\w.'-]{1,20}(?: [A-Z][\w.'-]{0,20}){0,3}?)"
    r"(?: Zoom| Home Game)* Tournament #(\d+), .*"
)
PROOF = re.compile(r"(?m)^\s*[\d,]+ players\s*\n(?s:.*)^\s*Tournament started ")
BUY_IN = re.compile(r"(?m)^\s*(?:Buy-In: (.*)|Freeroll\b)")
TARGET = re.compile(r"Target Tournament #\d+ Buy-In: (.*)")
# A place, a name, the number of a re-entry, a country unless the brand has none, and the outcome.
LISTED = r"\s*(\d{1,9}): (.+?)(?: \[(\d{1,4})\])?"
WITH_COUNTRY = re.compile(rf"{LISTED} \((?:[^()]|\([^()]*\))*\),(.*)")
WITHOUT_COUNTRY = re.compile(rf"{LISTED}(?:,( {PRICE}| still playing|))?")
SHARE = re.compile(r"\([\d.,]+%\)")
QUALIFIED = "(qualified for the target tournament)"
DEAR = re.compile(r"(?m)^\s*Dear (.+),\s*$")
FINISHED = re.compile(r"You finished (?:the tournament )?in (\d{1,9})\w\w place")
AWARD = re.compile(r"\b[Aa]n? (\S+(?: \S+)?) award has been credited")
REBUYS = re.compile(rf"You made .*?(?:rebuy|add-?on).*? for a total of ({PRICE})")
BOUNTIES = re.compile(r"(?m)^\s*You (?:have )?(?:also )?(?:collected|received|won) .*[Bb]ount.*")


class Entry(NamedTuple):
    number: int
    place: int | None
    prize: Price


def parse(header: re.Match[str], text: str) -> Summary:
    summary = Summary(header[1], header[2], None, started_at(text), entrants(text))
    if cost := BUY_IN.search(text):
        summary.entry_cost = price(cost[1]) if cost[1] and "Free" not in cost[1] else NOTHING
        summary.entry_bounty = part_for_bounty(cost[1] or "", 1)
    summary.pool = stated_pool(text)
    dollars = summary.entry_cost.currency
    ticket = price(target[1]) if (target := TARGET.search(text)) else UNKNOWN
    entries: dict[str, list[Entry]] = defaultdict(list)
    for line in map(str.rstrip, text.split("\n")):
        if found := WITH_COUNTRY.fullmatch(line) or WITHOUT_COUNTRY.fullmatch(line):
            place, name, number, outcome = found.groups("")
            is_out = "still playing" not in outcome
            prize = _prize(outcome, ticket, dollars) if is_out else UNKNOWN
            entries[name].append(Entry(int(number or 1), int(place) if is_out else None, prize))
    for name, own in entries.items():
        last = max(own, key=lambda entry: entry.number)
        prize = total(entry.prize for entry in own)
        summary.results.append(Result(name, False, last.number, last.place, prize))
    if hero := _hero(summary, entries, text, ticket):
        hero.is_hero = True
        if paid := REBUYS.findall(text):
            hero.rebuys = total(price(each, dollars) for each in paid)
        if won := MONEY.findall("\n".join(BOUNTIES.findall(text))):
            hero.bounties = total(price(each, dollars) for each in won)
    return summary


def _prize(outcome: str, ticket: Price, dollars: str | None) -> Price:
    cash = SHARE.sub("", outcome.replace(QUALIFIED, "")).strip()
    paid = award(cash, dollars) if cash else NOTHING
    return total([paid, ticket]) if QUALIFIED in outcome else paid


def _hero(
    summary: Summary, entries: dict[str, list[Entry]], text: str, ticket: Price
) -> Result | None:
    """Return the result of whoever is greeted, or has the place in `You finished in`.

    A hero who is not listed is added to the results.
    """
    places = [int(place) for place in FINISHED.findall(text)]
    name = dear[1] if (dear := DEAR.search(text)) else None
    fitting = [
        result
        for result in summary.results
        if result.player == name
        or (places and {entry.place for entry in entries[result.player or ""]} >= set(places))
    ]
    fitting = [result for result in fitting if result.player == name] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if not places:
        return None
    hero = Result(name, place=min(places))
    if fitting:  # they tie, so only what they share is known
        if len({(each.entries, each.prize) for each in fitting}) == 1:
            hero = replace(fitting[0], player=None)
    elif found := AWARD.search(text):
        hero.prize = price(found[1], summary.entry_cost.currency)
    elif re.search(r"(?i)you (have )?qualified", text):
        hero.prize = ticket
    elif dear and not re.search(r"(?i)award|credited|ticket|you (have )?won", text):
        hero.prize = NOTHING
    summary.results.append(hero)
    return hero


SITE = SummarySite("started", HEADER, PROOF, parse)

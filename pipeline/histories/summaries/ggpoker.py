"""GGPoker's summaries, which give hero's result alone, bounties included."""

import re

from pipeline.histories.prices import (
    MARK,
    MONEY,
    NOTHING,
    UNKNOWN,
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

HEADER = re.compile(r"(?m)^[\ufeff \t]*Tournament #(\d+), (.+)")
PROOF = re.compile(r"(?m)^\s*Buy-in: .*\n(?s:.*)^\s*Tournament started ")
BUY_IN = re.compile(r"(?m)^\s*Buy-in: (.*)")
STANDING = re.compile(r"(?m)^\s*(\d{1,9})\w\w : (.+?), (.*)")
PLACE = re.compile(r"You finished the tournament in (\d{1,9})\w\w place")
RECEIVED = re.compile(r"(?m)received a total of (.+?)\.?\s*$")
AFTER_TICKET = re.compile(rf"(?<=Entry)(?={MARK})")  # Bounties follow, as in `$5 Entry$6.25`.
RE_ENTRIES = re.compile(r"You (?:made|have re-entered) (\d{1,4})(?: re-entr|-entr| time)")


def parse(header: re.Match[str], text: str) -> Summary:
    name = header[2].rpartition(", ")[0] or header[2]  # the game comes last
    summary = Summary("GGPoker", header[1], name.strip(), started_at(text), entrants(text))
    if cost := BUY_IN.search(text):
        summary.entry_cost = NOTHING if cost[1].startswith("Free") else price(cost[1])
        summary.entry_bounty = part_for_bounty(cost[1], 2)
    summary.pool = stated_pool(text)
    standing, again = STANDING.search(text), RE_ENTRIES.search(text)
    result = Result(standing[2] if standing else "Hero", is_hero=True)
    result.entries = 1 + int(again[1]) if again else 1
    received = RECEIVED.search(text)
    won = received[1] if received else standing[3] if standing else ""
    if "advanced to" in text:  # The next day has another number, and costs nothing.
        result.prize = NOTHING
        result.bounties = total(map(price, MONEY.findall(won)))
    else:
        if place := PLACE.search(text) or standing:
            result.place = int(place[1])
        result.prize = total(map(award, AFTER_TICKET.split(won)))
        if result.prize.amount and result.prize.currency == "chips":  # a stack for another day
            result.prize = UNKNOWN
    summary.results.append(result)
    return summary


SITE = SummarySite("started", HEADER, PROOF, parse)

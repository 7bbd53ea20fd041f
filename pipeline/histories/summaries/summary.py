"""One tournament's summary, in the words that all sites share, and its rows for the store."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Literal, NamedTuple

from pipeline.histories.prices import NOTHING, UNKNOWN, Price, price, total
from pipeline.histories.record import History
from pipeline.histories.rows import SummaryRow

ENTRANTS = re.compile(r"(?mi)^\s*(\d[\d,]{0,9}) players\s*$")
POOL = re.compile(r"Total Prize Pool: (.*)")

Format = Literal["spin", "sit and go", "scheduled"]


@dataclass
class Result:
    """One player's result over all their entries. A sum is None if the site leaves it out."""

    player: str | None
    is_hero: bool = False  # the summary says that it is theirs
    entries: int | None = 1
    place: int | None = None  # of the last entry
    prize: Price = UNKNOWN  # with tickets
    bounties: Price | None = None
    rebuys: Price | None = None  # with add-ons


@dataclass
class Summary:
    site: str
    tournament: str
    name: str | None = None
    started_at: int | None = None
    entrants: int | None = None
    entry_cost: Price = UNKNOWN
    entry_bounty: Price | None = None  # the part of that which goes on the player's head
    pool: Price = UNKNOWN
    format: Format | None = None
    is_knockout: bool = False  # it says so in words
    results: list[Result] = field(default_factory=list)
    is_one_entry: bool = False  # of its only result; the player's other entries have their own
    text: str = field(default="", compare=False)  # as it was written

    def currency(self, result: Result) -> str | None:
        """Return the buy-in's currency, or in a freeroll that of whatever else was paid or won."""
        sums = self.entry_cost, result.rebuys, result.prize, result.bounties
        paid = (each.currency for each in sums if each and each.amount)
        return next(paid, self.entry_cost.currency or self.pool.currency)

    def rows(self, line: int) -> Iterator[SummaryRow]:
        for result in self.results:
            currency = self.currency(result)
            rebuys, bounties = result.rebuys or NOTHING, result.bounties or NOTHING
            is_one_sum = total([self.entry_cost, rebuys]).amount is not None
            is_paid_in_kind = total([result.prize, bounties]).within(currency) is not None
            yield SummaryRow(
                line=line,
                site=self.site,
                tournament=self.tournament,
                name=self.name,
                started_at=self.started_at,
                entrants=self.entrants,
                player=result.player,
                hero=result.is_hero,
                currency=currency,
                entries=result.entries,
                entry_cost=self.entry_cost.amount if is_one_sum else None,
                rebuys=result.rebuys.within(currency) if result.rebuys else None,
                place=result.place,
                prize=result.prize.amount if is_paid_in_kind else None,
                bounties=result.bounties.within(currency) if result.bounties else None,
                entry_bounty=self.entry_bounty.within(currency) if self.entry_bounty else None,
                pool=self.pool.within(currency) or None,
                format=self.format,
                is_knockout=self.is_knockout or bool(self.entry_bounty),
            )

    def doubts(self) -> Iterator[str]:
        for result in filter(attrgetter("is_hero"), self.results):
            if self.entry_cost.amount is None:
                yield "has no buy-in that can be read"
            if result.prize.amount and result.prize.within(self.currency(result)) is None:
                yield f"pays in {result.prize.currency}, unlike its buy-in, so its prize is null"


class SummarySite(NamedTuple):
    sign: str  # that every summary holds
    header: re.Pattern[str]  # of the first line of each
    proof: re.Pattern[str]  # that what follows is more than a title
    parse: Callable[[re.Match[str], str], Summary]  # given the header, and the text after it


def started_at(text: str) -> int | None:
    from pipeline.histories.sites.pokerstars_time import TIME, read_time

    clock = History()
    if found := re.search(rf"(?m)^\s*Tournament started (?:- )?{TIME}(?:.*\[{TIME})?", text):
        read_time(clock, found.groups())
    return clock.played_at


def stated_pool(text: str) -> Price:
    return price(found[1]) if (found := POOL.search(text)) else UNKNOWN


def entrants(text: str) -> int | None:
    return int(found[1].replace(",", "")) if (found := ENTRANTS.search(text)) else None


def with_entries_joined(summaries: Iterable[tuple[int, Summary]]) -> Iterator[tuple[int, Summary]]:
    """Make one summary of a player's entries to a tournament. Each comes with its line."""
    entries: dict[tuple[str, str, str | None], tuple[int, list[Summary]]] = {}
    for line, summary in summaries:
        if not summary.is_one_entry:
            yield line, summary
            continue
        key = summary.site, summary.tournament, summary.results[0].player
        _, own = entries.setdefault(key, (line, []))
        if summary not in own:  # or else it was pasted twice
            own.append(summary)
    for line, (*earlier, last) in entries.values():
        # No one enters again while still playing, so a later summary replaces such a one.
        results = [each.results[0] for each in earlier if each.results[0].place] + last.results
        joined = replace(
            results[-1],
            entries=len(results),
            prize=total(each.prize for each in results),
            bounties=total(each.bounties or NOTHING for each in results),
            rebuys=total(each.rebuys or NOTHING for each in results),
        )
        text = "\n".join(each.text for each in (*earlier, last))
        yield line, replace(last, results=[joined], text=text)

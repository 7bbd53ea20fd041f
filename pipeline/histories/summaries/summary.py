"""One tournament's summary, in the words that all sites share, and its rows for the store."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pyarrow as pa

from pipeline.histories.columns import Rows, as_table
from pipeline.histories.prices import NOTHING, UNKNOWN, Price, total
from pipeline.histories.record import History
from pipeline.histories.rows import SummaryRow

ENTRANTS = re.compile(r"(?mi)^\s*(\d[\d,]{0,9}) players\s*$")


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
    pool_currency: str | None = None
    results: list[Result] = field(default_factory=list)
    is_one_entry: bool = False  # of its only result; the player's other entries have their own

    def currency(self, result: Result) -> str | None:
        """Return the buy-in's currency, or in a freeroll that of whatever else was paid or won."""
        sums = self.entry_cost, result.rebuys, result.prize, result.bounties
        paid = (each.currency for each in sums if each and each.amount)
        return next(paid, self.entry_cost.currency or self.pool_currency)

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
            )

    def doubts(self) -> Iterator[str]:
        own = [result for result in self.results if result.is_hero]
        if not own:
            yield "does not say whose it is, so it counts only once your hands of it are loaded"
        for result in own:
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


def entrants(text: str) -> int | None:
    return int(found[1].replace(",", "")) if (found := ENTRANTS.search(text)) else None


def _with_entries_joined(summaries: Iterable[tuple[int, Summary]]) -> Iterator[tuple[int, Summary]]:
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
        yield line, replace(last, results=[joined])


def summary_rows(summaries: Iterable[tuple[int, Summary]]) -> pa.RecordBatch:
    """Return the rows of the summaries, each of which comes with its line."""
    rows = Rows(SummaryRow)
    for line, summary in _with_entries_joined(summaries):
        rows.extend(summary.rows(line))
    table = as_table([0], [rows]).drop_columns("file_id")
    return pa.record_batch([column.combine_chunks() for column in table.columns], table.schema)

"""888poker's summaries, which give hero's result alone, in one block for each entry."""

import re

from pipeline.histories.prices import NOTHING, UNKNOWN, Price, award, total, with_points
from pipeline.histories.sites.poker888 import SPACED_SIGN, cost_of
from pipeline.histories.summaries.summary import Result, Summary, SummarySite

HEADER = re.compile(r"\*{5} ([^*\n]{0,60})Tournament Summary \*{5}\s+Tournament I[Dd]: (\d+)")
FINISHED = re.compile(r"(?m)^[ \t]*(.*) finished (\d{1,9})/(\d{1,9})(?: and won (.*\S))?\s*$")
FIELD = re.compile(r"(?m)^[ \t]*(Buy-In|Rebuy|Add-On): (.*\S)")
BOUGHT = re.compile(r"(?m) performed (\d{1,4}) (rebuy|add-on)s?\s*$")


def parse(header: re.Match[str], text: str) -> Summary:
    brand = header[1]
    costs = {name.lower(): cost_of(cost, brand) for name, cost in FIELD.findall(text)}
    summary = Summary("888poker", header[2], is_one_entry=True)
    summary.entry_cost = costs.get("buy-in", UNKNOWN)
    name, place, entrants, won = FINISHED.findall(text)[0]
    summary.entrants = int(entrants)
    result = Result(name or None, is_hero=True, place=int(place), prize=_prize(won, brand))
    bought = BOUGHT.findall(text)
    result.rebuys = total(costs.get(kind, UNKNOWN).times(int(count)) for count, kind in bought)
    summary.results.append(result)
    return summary


def _prize(text: str, brand: str) -> Price:
    if not text:
        return NOTHING
    cash = cost_of(text, brand)
    return award(with_points(SPACED_SIGN.sub(r"\1", text))) if cash == UNKNOWN else cash


SITE = SummarySite("Tournament Summary *****", HEADER, FINISHED, parse)

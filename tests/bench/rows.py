"""The rows of the benchmark. Each checks our answer against the peer's, and gives two commands."""

import json
import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import history_rows as histories
from inputs import dealt, ggpoker, league, matchups, pokernow, split, tournaments
from process import MILLION, PIPELINE, execute
from race import Race, agree, ask, our_answers, ours, peer, peer_answers, query, summary

STATS = "from stats where hero"
PLAYS = """select position, count(*), avg(vpip::int), avg(three_bet::int), avg(cbet::int),
    100 * avg(net_bb) from plays group by all"""
DECISIONS = (
    "select street, holding, action, count(*), avg(amount / pot) from decisions group by all"
)


def small():
    path = dealt("camel", 1000)
    agree(our_answers(path), peer_answers(peer("plain_python", path)))
    return Race(ours(path), peer("imports"))


def same_run(make, other):
    """Ours and another build's, on one input."""
    mine = ours(make(), "--format", "json")
    theirs = [other, *mine[1:]]
    summaries = (json.loads(execute(command).output) for command in (mine, theirs))
    agree(*(found["totals"] + found["standings"] for found in summaries))
    return Race(mine[:-2], theirs[:-2])


def million():
    path = dealt("camel", MILLION)
    agree(our_answers(path), peer_answers(peer("plain_python", path)))
    return Race(ours(path), peer("plain_python", path))


def ten_million():
    path = dealt("camel", 10 * MILLION)
    other = peer("bare_duckdb", path, "bench.duckdb")
    agree([summary(path)["sources"][0]["hands"]], peer_answers(other))
    return Race(ours(path), other)


def showdowns(rules, count):
    path = dealt(rules, count)
    agree(our_answers(path), peer_answers(peer("phevaluator_loop", rules, path)))
    return Race(ours(path), peer("phevaluator_loop", rules, path))


def many_files():
    folder = split(1000, 1000)
    found = our_answers(folder)
    for number in range(0, 1000, 50):
        expected = peer_answers(peer("plain_python", f"{folder}/{number:03}.txt"))
        agree(found[2 * number : 2 * number + 2], expected)
    return Race(ours(folder), ours(dealt("camel", MILLION)))


def as_csv():
    path = dealt("camel", MILLION)
    rows = Path(path).read_bytes().lower().replace(b" ", b",").replace(b"\n", b"\r\n")
    Path("windows.csv").write_bytes(b"hand,bid\r\n" + rows)
    agree(our_answers("windows.csv"), our_answers(path))
    return Race(ours("windows.csv"), ours(path))


def unchanged():
    path = dealt("camel", 10 * MILLION)
    agree(our_answers(path), our_answers(path, fresh=False))
    return Race(ours(path), ours(path), fresh=False, peer_is_first_load=True)


def five_best():
    load = ours(dealt("camel", 10 * MILLION))
    execute(load)
    sql = "select cards, rank from rankings where rules = 'camel' order by rank desc limit 5"
    agree([cards for cards, _ in ask(sql)], ["AAAAA"] * 5)
    return Race(query(sql), load, fresh=False, peer_is_first_load=True)


def small_csvs():
    def wins(folder):
        found = Counter()
        for row in summary(folder)["standings"]:
            found[row["player"]] += row["wins"]
        return found

    many, one = league(2000, 25), league(1, 2000 * 25)
    agree(wins(many), wins(one))
    return Race(ours(many), ours(one))


def equities():
    path, timed = matchups(1000), 50
    sql = f"select hand_equity([one, other], 'holdem')[1] as equity from '{path}'"
    command = [PIPELINE, "query", "--db", ":memory:", "--format", "csv", sql]

    def check(output):
        _, *found = execute(command).output.split()
        pairs = zip(found[:timed], output.split(), strict=True)
        agree([math.isclose(float(a), float(b), abs_tol=1e-9) for a, b in pairs], [True] * timed)

    return Race(command, peer("exact_equity", path, str(timed)), scale=1000 / timed, check=check)


class Row(NamedTuple):
    title: str
    peer: str
    target: float
    prepare: Callable[..., Race]  # is given the other build's command, if that is its peer


OTHER = "the other build"


def _histories(title, make, files):
    return Row(title, OTHER, 0.8, partial(histories.against_other_build, make, files))


def _question(title, sql):
    return Row(title, "`select 1`", 3, partial(histories.question, sql))


ROWS = {
    "small": Row("1,000 Camel lines", "importing the libraries", 3, small),
    "small-other": Row(
        "1,000 Camel lines", OTHER, 1.4, partial(same_run, partial(dealt, "camel", 1000))
    ),
    "million": Row("1 million Camel lines", "plain Python", 0.15, million),
    "ten-million": Row("10 million Camel lines", "DuckDB's bare load", 2.5, ten_million),
    "unchanged": Row("the same, unchanged", "ours, the first time", 0.25, unchanged),
    "best": Row("the five best of their `rankings`", "their load", 0.3, five_best),
    "csv": Row("1 million Camel lines as CRLF CSV", "ours, on the clean file", 2, as_csv),
    "files": Row("1,000 files of 1,000 Camel lines", "ours, on one file", 3, many_files),
    "small-csvs": Row("2,000 CSV files of 100 hold'em hands", "ours, on one file", 4, small_csvs),
    "small-csvs-other": Row(
        "2,000 CSV files of 100 hold'em hands",
        OTHER,
        0.7,
        partial(same_run, partial(league, 2000, 25)),
    ),
    "poker": Row(
        "5 million poker deals", "phevaluator", 1, partial(showdowns, "poker", 5 * MILLION)
    ),
    "holdem": Row(
        "2 million hold'em deals", "phevaluator", 1, partial(showdowns, "holdem", 2 * MILLION)
    ),
    "pokerstars": Row(
        "100,000 PokerStars hands in 1,000 files", "pokerdf", 0.07, histories.pokerstars
    ),
    "pokerstars-other": _histories("40,000 PokerStars hands in 400 files", tournaments, 400),
    "ggpoker-other": _histories("40,000 GGPoker hands in 80 files", ggpoker, 80),
    "pokernow-other": _histories("39,000 PokerNow hands in 130 logs", pokernow, 130),
    "phh": Row("10,000 PHH files of one hand", "pokerkit", 0.25, histories.phh),
    "phh-unchanged": Row(
        "the same, unchanged", "importing and hashing", 2, histories.phh_unchanged
    ),
    "equity": Row("1,000 preflop equities in one query", "poker-equity", 0.02, equities),
    "select-1": Row("`select 1`, with 300,000 hands", "`import duckdb`", 2, histories.no_question),
    "stats": _question(f"`{STATS}`", STATS),
    "plays": _question("`plays`, by position", PLAYS),
    "decisions": _question("`decisions`, by street, holding and action", DECISIONS),
    "grown": Row("one hand added to a file of 30,000", "ours, unchanged", 2, histories.grown),
    "nights": Row(
        "one more hand, with 5,000 nights and ledgers",
        "ours, with 500",
        2,
        partial(histories.one_more_hand, 5000, guests=0),
    ),
    "guests": Row(
        "one more hand, with 3,000 names like `Guest7`",
        "ours, with 300",
        2,
        partial(histories.one_more_hand, 1000, guests=3),
    ),
    "alias": Row(
        "40,000 hands unchanged, with an alias", "ours, with none", 1.3, histories.aliased
    ),
}

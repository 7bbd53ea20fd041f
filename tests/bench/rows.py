"""The rows of the benchmark. Each checks our answer against the peer's, and gives two commands."""

import json
import math
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from inputs import dealt, league, matchups, phh_files, split, tournaments
from process import MILLION, PIPELINE, execute

PEERS = Path(__file__).parent / "peers"
POKERDF = Path(sys.prefix) / "pokerdf" / Path(PIPELINE).parent.name / "pokerdf"


class Race(NamedTuple):
    ours: list[str]
    theirs: list[str]
    fresh: bool = True  # whether ours starts with no database
    scale: float = 1  # of the peer's time, where it does only a part of the work
    check: Callable[[str], None] | None = None  # given the output of a peer too slow to run again


def ours(path, *options):
    return [PIPELINE, "run", path, "--db", "bench.duckdb", "--quiet", *options]


def peer(name, *arguments):
    return [sys.executable, str(PEERS / f"{name}.py"), *arguments]


def summary(path, fresh=True):
    """Untimed, and with the ties that a sort gives."""
    return json.loads(execute(ours(path, "--ties", "file-order", "--format", "json"), fresh).output)


def our_answers(path, fresh=True):
    found = summary(path, fresh)
    return [row["winnings"] for row in found["totals"]] + [r["wins"] for r in found["standings"]]


def peer_answers(command):
    return [int(number) for number in execute(command).output.split()]


def agree(one, other):
    if one != other or not one:
        sys.exit(f"the answers differ: {one} and {other}")


def small():
    path = dealt("camel", 1000)
    agree(our_answers(path), peer_answers(peer("plain_python", path)))
    return Race(ours(path), peer("imports"))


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
    return Race(ours(path), ours(path), fresh=False)


def small_csvs():
    def wins(folder):
        found = Counter()
        for row in summary(folder)["standings"]:
            found[row["player"]] += row["wins"]
        return found

    many, one = league(2000, 25), league(1, 2000 * 25)
    agree(wins(many), wins(one))
    return Race(ours(many), ours(one))


def ask(sql):
    command = [PIPELINE, "query", "--db", "bench.duckdb", "--format", "json", sql]
    return [tuple(row.values()) for row in json.loads(execute(command, fresh=False).output)]


def pokerstars():
    folder = tournaments(1000)
    shutil.rmtree("output", ignore_errors=True)

    def check(_):
        agree(ask("select verdict, count(*) from histories group by 1"), [("agrees", 100_000)])
        # pokerdf gives what each player collected, and not the net.
        sums = "select player, count(*), sum(coalesce({}, 0))::bigint from {} group by 1 order by 1"
        agree(
            ask(sums.format("won", "player_hands")),
            ask(sums.format("balance", "'output/*/*.parquet'")),
        )

    return Race(ours(folder), [str(POKERDF), "convert", folder], check=check)


def phh():
    def check(output):
        nets = ask("select net from leaderboard order by player")
        agree([net for (net,) in nets], [int(net) for net in output.split()])

    return Race(ours(phh_files(10_000)), peer("pokerkit_replay", phh_files(10_000)), check=check)


def phh_unchanged():
    folder = phh_files(10_000)
    first, again = summary(folder), summary(folder, fresh=False)
    agree(first["leaderboard"][0]["net"], again["leaderboard"][0]["net"])
    hashed = execute(peer("hash_files", folder), fresh=False).output.split()
    agree([sha256 for (sha256,) in ask("select sha256 from sources order by 1")], sorted(hashed))
    return Race(ours(folder), peer("hash_files", folder), fresh=False)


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
    prepare: Callable[[], Race]


ROWS = {
    "small": Row("1,000 Camel lines", "importing the libraries", 2, small),
    "million": Row("1 million Camel lines", "plain Python", 0.1, million),
    "ten-million": Row("10 million Camel lines", "DuckDB's bare load", 1.5, ten_million),
    "unchanged": Row("the same, unchanged", "ours, the first time", 0.25, unchanged),
    "csv": Row("1 million Camel lines as CRLF CSV", "ours, on the clean file", 2, as_csv),
    "files": Row("1,000 files of 1,000 Camel lines", "ours, on one file", 3, many_files),
    "small-csvs": Row("2,000 CSV files of 100 hold'em hands", "ours, on one file", 4, small_csvs),
    "poker": Row(
        "5 million poker deals", "phevaluator", 0.67, partial(showdowns, "poker", 5 * MILLION)
    ),
    "holdem": Row(
        "2 million hold'em deals", "phevaluator", 0.5, partial(showdowns, "holdem", 2 * MILLION)
    ),
    "pokerstars": Row("100,000 PokerStars hands in 1,000 files", "pokerdf", 0.1, pokerstars),
    "phh": Row("10,000 PHH files of one hand", "pokerkit", 0.25, phh),
    "phh-unchanged": Row("the same, unchanged", "importing and hashing", 2, phh_unchanged),
    "equity": Row("1,000 preflop equities in one query", "poker-equity", 0.02, equities),
}

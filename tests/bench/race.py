"""A row of the benchmark: two commands, and the means to check that their answers agree."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from process import PIPELINE, execute

PEERS = Path(__file__).parent / "peers"


class Race(NamedTuple):
    ours: list[str]
    theirs: list[str]
    fresh: bool = True  # whether ours starts with no database
    scale: float = 1  # of the peer's time, where it does only a part of the work
    check: Callable[[str], None] | None = None  # given the output of a peer too slow to run again
    before_ours: Callable[[], None] = lambda: None
    peer_is_first_load: bool = False  # of the database that ours then uses
    note: str = ""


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


def query(sql, db="bench.duckdb"):
    return [PIPELINE, "query", "--db", db, "--format", "json", sql]


def ask(sql, db="bench.duckdb"):
    return [tuple(row.values()) for row in json.loads(execute(query(sql, db), fresh=False).output)]

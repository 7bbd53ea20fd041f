"""Make the fixture of a database format. Run it with the release that is to be kept:

    python tests/store/formats/make.py tests/store/formats/1

It writes the database, the files that were loaded, and what that release read from each relation.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

BUILT_INS = ["poker-ace-high", "poker-joker", "deuces-wild", "short-deck"]
# A later release has a built-in rule set named stud, and a relation named leaderboard.
RULE_FILES = {
    "stud.toml": 'name = "stud"\nhand_size = 3\n'
    'categories = [{ name = "high" }, { name = "pair", groups = [2] }]\n',
    "suited-bids.toml": 'name = "suited-bids"\nextends = "poker"\nscoring = "bids"\n',
}
USERS_OWN = """
create table leaderboard as from (values ('Ann', 1), ('Bob', 2)) as t(player, position);
create view best as select rules, max(rank) as top, sum(winnings) as total from rankings group by 1;
create view winners as select source, line, player from showdowns where place = 1;
"""
EXAMPLE = "32T3K 765\nT55J5 684\nKK677 28\nKTJJT 220\nQQQJA 483\n"
HISTORY = """[{}]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
players = ['Ann', 'Bob']
hand = {}
actions = ['d dh p1 AcAd', 'd dh p2 KhKs', {}]
"""
SHOWDOWN = "'p2 cbr 100', 'p1 cc', 'p1 sm AcAd', 'p2 sm KhKs', 'd db 2c7d9h', 'd db Js', 'd db 4s'"
FILES = {
    "in/example.txt": EXAMPLE,
    "in/repeats.txt": EXAMPLE + "KK677 5\n32T3K 999999999999999999\nKK677 0\n",
    "in/notes.csv": 'hand,bid,note\n32T3K,765,"a, b"\nKK677,28,\n',
    "in/league.csv": "deal,player,cards,board,stack\n1,Ann,AhKd,2c7dKh,40\n1,Zoë,QsQc,,55\n"
    "2,Zoë,2s3s,AsAdAcAhKs,9\n2,Ann,4d5d,,70\n2,Bob,6h7h,,1\n",
    "in/uci.data": "1,1,2,13,3,2,4,10,1,5,0\n1,1,1,2,1,3,1,4,1,5,8\n",
    "in/histories.phhs": HISTORY.format(1, 11, SHOWDOWN) + HISTORY.format(2, 12, "'p2 f'"),
    "in/stale.txt": EXAMPLE.replace("765", "766"),
    "in/rejected.txt": "KK677 1\nKK67 2\n",
    "partial.txt": EXAMPLE + "KK67 1\n",
    "file-order.txt": EXAMPLE * 2 + "KK677 5\n",
    "suited-bids.txt": "2H 5H 7D 9C JS 3\n2D 5D 7H 9S JC 4\nAH AD 3C 4D 5S 5\n",
}


def pipeline(*arguments, status=0):
    done = subprocess.run([sys.executable, "-P", "-m", "pipeline", *arguments], text=True)
    if done.returncode != status:
        sys.exit(f"pipeline {' '.join(arguments)} exited {done.returncode}")


def deal(rules, name):
    pipeline("deal", "--rules", rules, "--count=12", "--seed=1", "--players=3", "-o", name)


def build():
    Path("in").mkdir()
    for name, text in (FILES | RULE_FILES).items():
        Path(name).write_text(text, "utf-8")
    for rules in ("poker", "holdem", "omaha"):
        deal(rules, f"in/{rules}.txt")
    pipeline("run", "in", status=1)
    Path("in/stale.txt").write_text("KK67 1\n")
    pipeline("run", "in/stale.txt", status=1)
    pipeline("run", "partial.txt", "--skip-bad-lines")
    pipeline("run", "file-order.txt", "--ties", "file-order")
    pipeline("run", "suited-bids.txt", "--rules", "suited-bids.toml", "--ties", "file-order")
    for rules in [*BUILT_INS, "stud.toml"]:
        deal(rules, name := f"{Path(rules).stem}.txt")
        pipeline("run", name, "--rules", rules, *["--rules", "poker"] * (rules == "deuces-wild"))
    with duckdb.connect("hands.duckdb") as db:
        db.execute(USERS_OWN)


def relations():
    with duckdb.connect("hands.duckdb", read_only=True) as db:
        for (name,) in db.sql("show tables").fetchall():
            result = db.sql(f"from {name} order by all")
            columns = dict(zip(result.columns, map(str, result.types), strict=True))
            yield {"relation": name, "columns": columns, "rows": result.fetchall()}


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        build()
        lines = [json.dumps(relation, default=str) + "\n" for relation in relations()]
        (target / "relations.jsonl").write_text("".join(lines))
        database = Path("hands.duckdb")
        (target / "hands.duckdb.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
        database.unlink()
        shutil.copytree(".", target / "files")

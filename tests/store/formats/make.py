"""Make the fixture of a database format. Run it with the release that is to be kept:

    python tests/store/formats/make.py tests/store/formats/2

It writes the database, the files that were loaded, and what that release read from each relation.
From format 2 on it needs pokerkit, for the seeded games of `tests/histories/`.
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

ROOT = Path(__file__).resolve().parents[3]
BUILT_INS = ["poker-ace-high", "poker-joker", "deuces-wild", "short-deck"]
# A later release has a built-in rule set named stud, and a relation named leaderboard.
RULE_FILES = {
    "stud.toml": 'name = "stud"\nhand_size = 3\n'
    'categories = [{ name = "high" }, { name = "pair", groups = [2] }]\n',
    "suited-bids.toml": 'name = "suited-bids"\nextends = "poker"\nscoring = "bids"\n',
}
LEADERBOARD = "create table leaderboard as from (values ('Ann', 1), ('Bob', 2)) t(player, position)"
USERS_OWN = """
create view best as select rules, max(rank) as top, sum(winnings) as total from rankings group by 1;
create view winners as select source, line, player from showdowns where place = 1;
"""
# Likewise, a release after format 2 has a relation named plays.
USERS_OWN_WITH_HISTORIES = """
create table plays as from (values ('Hamlet', 1601), ('The Tempest', 1611)) as t(title, year);
create view my_nets as select player, sum(net) as net from player_hands where hero group by 1;
comment on view leaderboard is 'Print this for the club.';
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
BY_HAND = """\
PokerStars Hand #9001:  5 Card Omaha Pot Limit ($1/$2 USD) - 2025/02/01 20:00:00 ET
Table 'Home' 6-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($50 in chips)
Seat 3: Cy ($50 in chips)
Seat 5: Dee ($50 in chips)
Bob: posts small blind $1
Cy: posts big blind $2
Dee: posts small & big blinds $3
*** HOLE CARDS ***
Dealt to Ann [As Ah Kd 7c 2d]
Dee: checks
Ann: raises $6 to $8
Bob: folds
Cy: folds
Dee: calls $6
*** FLOP *** [3c 8d Th]
Dee: bets $41 and is all-in
Ann: calls $41
*** FIRST TURN *** [3c 8d Th] [2s]
*** FIRST RIVER *** [3c 8d Th 2s] [Kc]
*** SECOND TURN *** [3c 8d Th] [Qs]
*** SECOND RIVER *** [3c 8d Th Qs] [4h]
*** SHOW DOWN ***
Dee: shows [Jc 9d 6s 6h 5d]
Ann: shows [As Ah Kd 7c 2d]
Ann collected $50 from pot
Dee collected $50 from pot
*** SUMMARY ***
Total pot $102 | Rake $2

PokerStars Hand #9002:  Swap Hold'em No Limit ($1/$2 USD) - 2025/02/01 20:01:00 ET
Table 'Home' 6-max Seat #2 is the button
Seat 1: Ann ($51 in chips)

PokerStars Hand #9003:  Hold'em No Limit ($1/$2 USD) - 2025/02/01 20:02:00 ET
Table 'Home' 6-max Seat #3 is the button
Seat 1: Ann ($51 in chips)
Hand cancelled
"""
for number, (game, cards) in enumerate(
    [
        ("6 Card Omaha Pot Limit", "As Ah Kd 7c 2d 3d"),
        ("5 Card Omaha Hi/Lo Pot Limit", "As Ah Kd 7c 2d"),
        ("5 Card Draw No Limit", "As Ah Kd 7c 2d"),
        ("Triple Draw A-5 Lowball Limit", "As Ah Kd 7c 2d"),
    ],
    9004,
):
    BY_HAND += f"""
PokerStars Hand #{number}:  {game} (10/20) - 2025/02/02 20:00:00 ET
Table 'Fun' 6-max (Play Money) Seat #1 is the button
Seat 1: Ann (500 in chips)
Seat 2: Bob (500 in chips)
Ann: posts small blind 5
Bob: posts big blind 10
*** HOLE CARDS ***
Dealt to Ann [{cards}]
Ann: folds
Uncalled bet (5) returned to Bob
Bob collected 10 from pot
*** SUMMARY ***
Total pot 10 | Rake 0
"""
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


def histories():
    """Every site and game, with all-ins, repeats, a hand cut short and a hand run twice."""
    sys.path.append(str(ROOT))
    from tests.histories import writers
    from tests.histories.games import GAMES, play

    def games(first, variants, count=3):
        return [
            game
            for at, variant in enumerate(variants)
            for game in play(variant, count, seed=first, first=first + 10 * at)
        ]

    stars = games(1000, GAMES)
    return {
        "pokerstars.txt": writers.pokerstars(stars),
        "pokerstars-again.txt": writers.pokerstars(stars[:4]).rpartition("*** SUMMARY")[0],
        "tournament.txt": writers.pokerstars(games(2000, ["NT"], 6), tournament=True),
        "ggpoker.txt": writers.pokerstars(games(3000, ["NT", "PO", "NS"]), brand="Poker"),
        "pokernow.csv": writers.pokernow(games(4000, ["NT", "PO", "FO/8"])),
        "pokernow-old.csv": writers.pokernow(games(1, ["NT"]), old=True),
        "mixed.phhs": writers.phh(games(5000, GAMES, 2)),
        "by-hand.txt": BY_HAND,
    }


def build(version):
    Path("in").mkdir()
    for name, text in (FILES | RULE_FILES).items():
        # From format 4 on, a rule file may not have a built-in's name.
        Path(name).write_text(text.replace('"stud"', '"my-stud"') if version > 3 else text, "utf-8")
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
    if version > 1:
        Path("played").mkdir()
        for name, text in histories().items():
            Path("played", name).write_text(text, "utf-8")
        pipeline("run", "played")
    if version > 2:
        add_what_format_3_added()
    if version > 3:
        add_what_format_4_added()
    with duckdb.connect("hands.duckdb") as db:
        db.execute(USERS_OWN + {1: LEADERBOARD, 2: USERS_OWN_WITH_HISTORIES}.get(version, ""))


def add_what_format_3_added():
    """More sites, summaries, a ledger, aliases, a kept hand, a grown file and a saved query."""
    for folder in ("sites", "tournaments", "club"):
        shutil.copytree(ROOT / "data" / folder, f"played/{folder}")
    Path("pipeline.toml").write_text('[players]\nAnnabel = ["Ann"]\n')
    first, *_, third, fourth = BY_HAND.replace("#900", "#910").strip().split("\n\n")
    for hands in ([first], [third], [third, fourth]):
        Path("played/today.txt").write_text("\n\n".join(hands) + "\n")
        pipeline("run", "played")
    pipeline("query", "--save", "my_rates", "select site, rules, vpip from stats where hero")


def add_what_format_4_added():
    """Corrections. The texts of summaries and ledgers, and four more sites, are already there."""
    with open("pipeline.toml", "a") as settings:
        settings.write('[games."played/club"]\nchip = 0.05\n')
        settings.write('[tournaments."PokerStars 7002"]\nprize = 1\n')
    pipeline("run", "played")


def relations():
    with duckdb.connect("hands.duckdb", read_only=True) as db:
        for (name,) in db.sql("show tables").fetchall():
            result = db.sql(f"from {name} order by all")
            columns = dict(zip(result.columns, map(str, result.types), strict=True))
            yield {"relation": name, "columns": columns, "rows": result.fetchall()}


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        build(int(target.name))
        lines = [json.dumps(relation, default=str) + "\n" for relation in relations()]
        (target / "relations.jsonl").write_text("".join(lines))
        database = Path("hands.duckdb")
        (target / "hands.duckdb.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
        database.unlink()
        shutil.copytree(".", target / "files")

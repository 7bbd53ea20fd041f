"""The rows of the benchmark that load hand histories, and ask about them."""

import json
import shutil
import sys
from functools import cache
from itertools import count
from pathlib import Path

from cash_games import write_log
from inputs import ggpoker, phh_files, short_nights, tournaments
from process import PIPELINE, execute
from race import Race, agree, ask, ours, peer, query, summary

POKERDF = Path(sys.prefix) / "pokerdf" / Path(PIPELINE).parent.name / "pokerdf"
LARGE = "large.duckdb"
ASKING = [PIPELINE, "query", "--db", LARGE]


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


def against_other_build(make, files, other):
    folder = make(files)
    commands = ours(folder), [other, *ours(folder)[1:]]
    sums, sizes = [], []
    for command in commands:
        execute(command)
        sql = "select count(*), sum(net * net), round(sum(abs(expected_net))) from player_hands"
        sums.append(execute([command[0], *query(sql)[1:]], fresh=False).output)
        sizes.append(Path("bench.duckdb").stat().st_size)
    agree(*map(json.loads, sums))
    return Race(*commands, note=f"its database is {sizes[0] / sizes[1]:.2f} times as large")


@cache
def large_database():
    """300,000 hands, a tenth of them in one file. Gives the run, and more hands for that file."""
    *files, spare = sorted(Path(tournaments(301, first=2700)).iterdir())
    Path("large.txt").write_text("".join(file.read_text("utf-8-sig") for file in files), "utf-8")
    Path(LARGE).unlink(missing_ok=True)
    command = [PIPELINE, "run", tournaments(2700), "large.txt", "--db", LARGE, "--quiet"]
    execute(command)
    return command, iter(spare.read_text("utf-8-sig").split("\n\n\n\n"))


def grown():
    command, hands = large_database()

    def add_a_hand():
        with open("large.txt", "a", encoding="utf-8") as file:
            file.write(next(hands) + "\n\n\n")

    add_a_hand()
    execute(command)
    agree(ask("select count(*) from plays where hero", LARGE), [(300_001,)])
    return Race(command, command, before_ours=add_a_hand)


def one_more_hand(nights, guests):
    """A log of one new hand, loaded beside so many nights and beside a tenth as many."""
    commands, folder, numbers = [], Path("one-more"), count(nights)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()

    def add_a_hand():
        write_log(folder, next(numbers), hands=1)

    add_a_hand()
    for stored in (nights, nights // 10):
        db = f"nights-{stored}.duckdb"
        Path(db).unlink(missing_ok=True)
        execute([PIPELINE, "run", short_nights(stored, guests), "--db", db, "--quiet"])
        agreeing = "select count(*) from sessions where net = ledger_net"
        agree(ask(agreeing, db), [(6 * stored,)])
        commands.append([PIPELINE, "run", str(folder), "--db", db, "--quiet"])
    return Race(*commands, before_ours=add_a_hand)


def aliased():
    """Unchanged runs, on a database in which hero has an alias and on one with no aliases."""
    folder, commands = ggpoker(80), []
    for db, players in (("aliased.duckdb", {"Ada": "Hero"}), ("plain.duckdb", {})):
        Path(db).unlink(missing_ok=True)
        load = f"import pipeline; pipeline.run({folder!r}, db={db!r}, players={players})"
        execute([sys.executable, "-c", load])
        commands.append([PIPELINE, "run", folder, "--db", db, "--quiet"])
    agree(ask("select player, hands from stats where hero", "aliased.duckdb"), [("Ada", 40_000)])
    return Race(*commands)


def question(sql):
    large_database()
    return Race([*ASKING, sql], [*ASKING, "select 1"])


def no_question():
    large_database()
    return Race([*ASKING, "select 1"], [sys.executable, "-c", "import duckdb"])

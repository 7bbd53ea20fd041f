"""Time whole processes from file to answer, ours and a peer's in turn. See docs/performance.md."""

import argparse
import os
import statistics
import tempfile
from itertools import chain
from pathlib import Path

from inputs import dealt, split, tournaments
from process import MILLION, PIPELINE, execute
from race import ours
from rows import OTHER, ROWS


def described(runs):
    seconds = statistics.median(run.seconds for run in runs)
    return f"{seconds:.2f} s, {max(run.megabytes for run in runs)} MB"


def compare(name, repeats, other):
    """Prints a row, and gives any remarks on it."""
    title, peer_name, target, prepare = ROWS[name]
    if peer_name == OTHER and not other:
        return [f"{name}: not run, because it needs --other"]
    race, theirs, mine = prepare(other) if peer_name == OTHER else prepare(), [], []
    for _ in range(repeats):
        if not (theirs and race.check):
            run = execute(race.theirs, fresh=race.fresh or race.peer_is_first_load)
        theirs.append(run._replace(seconds=run.seconds * race.scale))
        race.before_ours()
        mine.append(execute(race.ours, race.fresh))
    if race.check:
        race.check(run.output)
    ratio = statistics.median(a.seconds / b.seconds for a, b in zip(mine, theirs, strict=True))
    cells = [title, described(mine), peer_name, described(theirs), f"{ratio:.3g}"]
    print(f"| {' | '.join(cells)} |", flush=True)
    remarks = [race.note, f"missed its target of {target}" if ratio > target else ""]
    return [f"{name}: {remark}" for remark in remarks if remark]


def scale():
    print("\n| Camel lines | Memory limit | Time, peak memory | A line |\n|---|---|---|---|")
    for limit in ([], ["--memory-limit", "1GB"]):
        for count in (10 * MILLION, 100 * MILLION):
            run = execute(ours(dealt("camel", count), *limit))
            cells = [
                f"{count // MILLION} million",
                limit[-1] if limit else "none",
                described([run]),
            ]
            print(f"| {' | '.join(cells)} | {1e9 * run.seconds / count:.0f} ns |", flush=True)
            if count == 10 * MILLION and not limit:
                top = [PIPELINE, "query", "--db", "bench.duckdb", "from rankings limit 5"]
                first_rows = execute(top, fresh=False)
    print(f"\nFive rows of the rankings of 10 million: {described([first_rows])}")
    execute(ours(dealt("camel", 1000)), fresh=False)
    sql = "select max(rank) from rankings where source = 'camel-1000.txt'"
    run = execute([PIPELINE, "query", "--db", "bench.duckdb", sql], fresh=False)
    print(f"\nThe rankings of a 1,000-line file, beside those 100 million: {run.seconds:.2f} s")


def histories():
    print("\n| PokerStars hands | Time, peak memory | Without the workers | A hand |")
    print("|---|---|---|---|")
    for files in (1000, 10_000):
        run = execute(ours(tournaments(files), "--memory-limit", "1GB"))
        cells = f"{100 * files:,} | {described([run])} | {run.own_megabytes} MB"
        print(f"| {cells} | {1e4 * run.seconds / files:.0f} µs |", flush=True)
    run = execute([PIPELINE, "report", "--db", "bench.duckdb"], fresh=False)
    print(f"\nTheir report: {described([run])}, {Path('report.html').stat().st_size // 1000} kB")


def report():
    print("\n| Report on | Time, peak memory | Page |\n|---|---|---|")
    for title, path in {
        "10 million Camel hands": dealt("camel", 10 * MILLION),
        "the same in 2,000 files": split(2000, 5000),
        "10 million poker hands": dealt("poker", 5 * MILLION),
    }.items():
        execute(ours(path))
        options = ["--db", "bench.duckdb", "--memory-limit", "500MB"]
        run = execute([PIPELINE, "report", *options], fresh=False)
        size = Path("report.html").stat().st_size // 1000
        print(f"| {title} | {described([run])} | {size} kB |", flush=True)


def main():
    others = {"scale": scale, "histories": histories, "report": report}
    names = [*ROWS, *others]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", type=Path, help="keep the inputs here, to use them again")
    parser.add_argument("--other", type=os.path.abspath, help="another build's `pipeline` command")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(names):
        parser.error(f"no such row: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        wanted = arguments.rows or names
        print("| Input | Ours | Peer | Peer's | Ratio |\n|---|---|---|---|---|")
        remarks = [
            compare(name, arguments.repeats, arguments.other) for name in wanted if name in ROWS
        ]
        print("", *chain.from_iterable(remarks), sep="\n")
        for name in filter(others.__contains__, wanted):
            others[name]()


if __name__ == "__main__":
    main()

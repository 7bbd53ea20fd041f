"""Time whole processes from file to answer, ours and a peer's in turn. See docs/performance.md."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PIPELINE = str(Path(sys.executable).with_name("pipeline"))
PEERS = Path(__file__).parent / "peers"
MILLION = 10**6
# Installed packages come with their bytecode, so let a checkout keep its own too.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Run(NamedTuple):
    seconds: float
    megabytes: int
    output: str


def execute(command, fresh=True):
    if fresh:
        Path("bench.duckdb").unlink(missing_ok=True)
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, peak // MILLION, output.read())


def dealt(rules, count):
    name = f"{rules}-{count}.txt"
    if not Path(name).exists():
        options = ["--rules", rules, "--count", str(count), "--seed", "1", "-o", name]
        subprocess.run([PIPELINE, "deal", *options], check=True)
    return name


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
    return ours(path), peer("imports")


def million():
    path = dealt("camel", MILLION)
    agree(our_answers(path), peer_answers(peer("plain_python", path)))
    return ours(path), peer("plain_python", path)


def ten_million():
    path = dealt("camel", 10 * MILLION)
    other = peer("bare_duckdb", path, "bench.duckdb")
    agree([summary(path)["sources"][0]["hands"]], peer_answers(other))
    return ours(path), other


def showdowns(rules, count):
    path = dealt(rules, count)
    agree(our_answers(path), peer_answers(peer("phevaluator_loop", rules, path)))
    return ours(path), peer("phevaluator_loop", rules, path)


def split(files, lines):
    folder = Path("many")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with open(dealt("camel", files * lines)) as file:
        for number in range(files):
            (folder / f"{number:03}.txt").write_text("".join(next(file) for _ in range(lines)))
    return folder.name


def many_files():
    found = our_answers(split(1000, 1000))
    for number in range(0, 1000, 50):
        expected = peer_answers(peer("plain_python", f"many/{number:03}.txt"))
        agree(found[2 * number : 2 * number + 2], expected)
    return ours("many"), ours(dealt("camel", MILLION))


def as_csv():
    path = dealt("camel", MILLION)
    rows = Path(path).read_bytes().lower().replace(b" ", b",").replace(b"\n", b"\r\n")
    Path("windows.csv").write_bytes(b"hand,bid\r\n" + rows)
    agree(our_answers("windows.csv"), our_answers(path))
    return ours("windows.csv"), ours(path)


def unchanged():
    path = dealt("camel", 10 * MILLION)
    agree(our_answers(path), our_answers(path, fresh=False))
    return ours(path), ours(path)


ROWS = {
    "small": ("1,000 Camel lines", "importing the libraries", 2, small),
    "million": ("1 million Camel lines", "plain Python", 0.1, million),
    "ten-million": ("10 million Camel lines", "DuckDB's bare load", 3, ten_million),
    "poker": (
        "5 million poker deals",
        "phevaluator",
        0.67,
        lambda: showdowns("poker", 5 * MILLION),
    ),
    "holdem": (
        "2 million hold'em deals",
        "phevaluator",
        1,
        lambda: showdowns("holdem", 2 * MILLION),
    ),
    "files": ("1,000 files of 1,000 lines", "ours, on one file", 3, many_files),
    "csv": ("1 million lines as CRLF CSV", "ours, on the clean file", 2, as_csv),
    "unchanged": ("10 million lines, unchanged", "ours, the first time", 0.25, unchanged),
}


def described(runs):
    seconds = statistics.median(run.seconds for run in runs)
    return f"{seconds:.2f} s, {max(run.megabytes for run in runs)} MB"


def compare(name, repeats):
    title, peer_name, target, prepare = ROWS[name]
    our_command, peer_command = prepare()
    # The peer goes first, so that for the unchanged row its database is there to be found.
    pairs = [
        (execute(peer_command), execute(our_command, fresh=name != "unchanged"))
        for _ in range(repeats)
    ]
    ratio = statistics.median(mine.seconds / theirs.seconds for theirs, mine in pairs)
    theirs, mine = zip(*pairs, strict=True)
    verdict = f"{target}{'' if ratio <= target else ', missed'}"
    cells = [title, described(mine), peer_name, described(theirs), f"{ratio:.3g}", verdict]
    print(f"| {' | '.join(cells)} |", flush=True)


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
    others = {"scale": scale, "report": report}
    names = [*ROWS, *others]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--folder", type=Path, help="keep the inputs here, to use them again")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(names):
        parser.error(f"no such row: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        print("| Input | Ours | Peer | Peer's | Ratio | Target |\n|---|---|---|---|---|---|")
        for name in arguments.rows or names:
            others[name]() if name in others else compare(name, arguments.repeats)


if __name__ == "__main__":
    main()

"""The benchmark's inputs. Each is made from a fixed seed in the working folder, if missing."""

import random
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cash_games
import exports
from no_limit import CARDS
from process import PIPELINE


def dealt(rules, count):
    name = f"{rules}-{count}.txt"
    if not Path(name).exists():
        options = ["--rules", rules, "--count", str(count), "--seed", "1", "-o", name]
        subprocess.run([PIPELINE, "deal", *options], check=True)
    return name


def _folder(name, fill):
    if not Path(name).exists():
        (draft := Path(f"{name}.draft")).mkdir(exist_ok=True)
        fill(draft)
        draft.rename(name)
    return name


def _each(write, count, folder, first=0):
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(write, folder), range(first, first + count), chunksize=10))


def tournaments(files, first=0):
    """A hundred hands in each."""
    name = f"tournaments-{files}{f'-from-{first}' if first else ''}"
    return _folder(name, partial(_each, exports.write_tournament, files, first=first))


def ggpoker(files):
    """500 hands in each."""
    return _folder(f"ggpoker-{files}", partial(_each, cash_games.write_ggpoker, files))


def pokernow(files):
    """300 hands in each."""
    return _folder(f"pokernow-{files}", partial(_each, cash_games.write_pokernow, files))


def short_nights(nights, guests=0):
    """A log of three hands and a ledger for each, with this many new guests a night."""
    write = partial(cash_games.write_short_night, guests=guests)
    return _folder(f"nights-{nights}-guests-{guests}", partial(_each, write, nights))


def phh_files(files):
    return _folder(f"phh-{files}", partial(_each, exports.write_phh, files))


def split(files, lines):
    def fill(folder):
        with open(dealt("camel", files * lines)) as file:
            for number in range(files):
                (folder / f"{number:03}.txt").write_text("".join(next(file) for _ in range(lines)))

    return _folder(f"camel-{files}x{lines}", fill)


def league(files, deals):
    """CSV files with a row for each player of a hold'em deal. The deals depend only on how many
    there are in all."""

    def fill(folder):
        rng = random.Random(1)
        for number in range(files):
            rows = ["deal,player,hand,board"]
            for deal in range(number * deals, (number + 1) * deals):
                cards = rng.sample(CARDS, 13)
                for at, player in enumerate(rng.sample(exports.NAMES, 4)):
                    hand = cards[5 + 2 * at : 7 + 2 * at]
                    rows.append(f"{deal},{player},{' '.join(hand)},{' '.join(cards[:5])}")
            (folder / f"{number}.csv").write_text("\n".join(rows) + "\n")

    return _folder(f"league-{files}x{deals}", fill)


def matchups(count):
    """A CSV file of pairs of hold'em hands."""
    rng = random.Random(1)
    rows = ["{}{},{}{}\n".format(*rng.sample(CARDS, 4)) for _ in range(count)]
    Path("matchups.csv").write_text("".join(["one,other\n", *rows]))
    return "matchups.csv"

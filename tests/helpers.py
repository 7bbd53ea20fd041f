"""What several test modules share."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import duckdb
import pytest

import pipeline
from pipeline.cards import CODES, show, unpack
from pipeline.coach.deal import dealer
from pipeline.disk import is_held
from pipeline.options import Options
from pipeline.query.functions import are_called
from pipeline.reading.inputs import SEARCH
from pipeline.reading.showdowns import read_as_hands
from pipeline.rules import find, find_all
from pipeline.sources.file import open_source
from pipeline.sources.findings import Findings
from pipeline.sources.folders import find_files
from pipeline.sources.source import PIECE_SIZE
from pipeline.store.connection import CONFIG, database_path
from pipeline.store.contents import contents
from pipeline.store.schema import prepare

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
LATER_NIGHTS = ROOT / "docs/later-nights"  # of data/club, whose players then change names
AUDITS = {path.stem: path.read_text() for path in (ROOT / "tests/audits").glob("*.sql")}
COMMAND = [sys.executable, "-m", "pipeline"]
# Root reads and writes any file, unless it gives that right up.
IS_ROOT = os.name == "posix" and os.geteuid() == 0
HUMBLE = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if IS_ROOT else []
# What Windows cannot do.
needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send a process signals")
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows lets only an administrator link")
needs_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes or ulimit")
needs_devices = pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev, FIFOs or ptys")
needs_sh = pytest.mark.skipif(os.name == "nt", reason="Windows has no sh")
needs_any_name = pytest.mark.skipif(os.name == "nt", reason="Windows forbids such a file name")
EXAMPLE = "32T3K 765\nT55J5 684\nKK677 28\nKTJJT 220\nQQQJA 483\n"
# Our names for the games that poker-equity knows, and its own.
EQUITY_GAMES = {
    "poker": "five_card_draw",
    "holdem": "holdem",
    "short-deck": "short_deck",
    "omaha": "omaha",
    "omaha-5": "omaha_five",
    "omaha-6": "omaha_six",
    "omaha-hi-lo": "omaha_hi_lo",
    "omaha-5-hi-lo": "omaha_five_hi_lo",
    "stud": "stud",
    "stud-hi-lo": "stud_hi_lo",
    "razz": "razz",
    "deuce-to-seven": "deuce_seven",
    "badugi": "badugi",
}
# The second player wins, then the first, then they split.
DEALS = """\
4H 4C 6S 7S KD 2C 3S 9S 9D TD
AH 2H 3C 4D 5S KC KD KH 7C 8C
2H 5H 7D 9C JS 2D 5D 7H 9S JC
"""


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def discover(paths):
    return find_files(paths, SEARCH)


def plain(cards):
    """As the other libraries spell them."""
    return cards.replace(" ", "").translate(str.maketrans("CDHS", "cdhs"))


def pack(cards):
    return int.from_bytes(bytes(CODES[card] for card in cards), "little")


@cache
def dealt(rules, count, seed=1, players=None):
    return "".join(dealer.deal(dealer.DealShape.of(find(rules), players), count, seed))


def ask(sql, db=None):
    path = database_path(db)
    if path.is_file() and not is_held(path.stat()) and not are_called(sql):
        with _attached(path) as connection:
            if contents(connection, path).is_up_to_date:
                return connection.execute(sql).fetchall()
    with pipeline.connect(db) as connection:
        return connection.execute(sql).fetchall()


def comparable(rows):
    """A sum of doubles depends on the order of its rows."""
    rows = [[round(v, 8) if type(v) is float else v for v in row] for row in rows]
    return sorted(json.loads(json.dumps(rows, default=str)), key=repr)


def totals():
    """Of the one file that is loaded, by the name of the rule set."""
    return [total for (total,) in ask("select winnings from totals order by rules")]


@cache
def _onlooker():
    return duckdb.connect(config=CONFIG)


@contextmanager
def _attached(path):
    """To attach a file is several times quicker than to connect to it."""
    with _onlooker().cursor() as db:
        quoted = os.path.abspath(path).replace("'", "''")
        db.execute(f"attach '{quoted}' as seen (read_only); use seen")
        try:
            yield db
        finally:
            db.execute("use memory; detach seen")


def audit():
    audits = dict(AUDITS)
    assert audits
    with _attached("hands.duckdb") as db:
        # This takes as long to plan as the rest together, and needs both public views.
        has_plays = "from _pipeline.histories, _pipeline.format where 'main.plays' in views limit 1"
        if not db.execute(has_plays).fetchall():
            del audits["stats_are_plays_grouped"]
        found = {name: db.execute(query).fetchall() for name, query in audits.items()}
    assert found == {name: [] for name in audits}


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.duckdb")
        with duckdb.connect(path, config=CONFIG) as db:
            prepare(db, path)
        return path.read_bytes()


def make_database(path="hands.duckdb"):
    """An empty one, if there is none. Most of a small first run goes on making the schema."""
    if not os.path.lexists(path):
        write(path, _empty_database())


def fill(*paths, **options):
    """A run that only sets a test up."""
    if "db" not in options:
        make_database()
    return pipeline.run(paths, **options)


def load(*paths, **options):
    """A run, after which every audit holds."""
    summary = fill(*paths, **options)
    audit()
    return summary


def set_up_once(set_up):
    """Makes a fixture of a function that fills the current folder. It is called once, and each
    test starts in a fresh copy of what it left, at the same path, since a database knows its own.
    """
    made = []

    @pytest.fixture(name=set_up.__name__)
    def fixture(in_a_folder_of_its_own, tmp_path_factory, monkeypatch):
        if not made:
            folder = tmp_path_factory.mktemp(set_up.__name__)
            monkeypatch.chdir(folder)
            made.extend([folder, set_up()])
            shutil.copytree(folder, f"{folder}.kept", symlinks=True)
        folder, result = made
        for entry in folder.iterdir():  # Windows will not remove a folder that a process is in.
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
        shutil.copytree(f"{folder}.kept", folder, symlinks=True, dirs_exist_ok=True)
        monkeypatch.chdir(folder)
        return result

    return fixture


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **(pipes | options))


class Row(NamedTuple):
    line: int
    cards: str
    bid: int | None = None
    seat: int | None = None
    player: str | None = None
    board: str | None = None
    extra: str | None = None


class Reading(NamedTuple):
    rows: list[Row]
    rules: list[str]
    findings: Findings

    @property
    def bad(self):
        return {reject.line: reject.reason for reject in self.findings.rejects}

    def column(self, name):
        return [getattr(row, name) for row in self.rows]


def read(content, *, name="input.txt", rules=(), shared=False, piece_size=PIECE_SIZE):
    """What the reader makes of a file, as plain values. With no content, the file exists."""
    path, findings = Path(name) if content is None else write(name, content), Findings()
    with open_source(path, piece_size) as file:
        batches = list(
            read_as_hands(file, Options(find_all(rules), allow_shared_cards=shared), findings)
        )
    rows = [_row(hands, at) for hands in batches for at in range(len(hands.line))]
    names = dict.fromkeys(rules.name for hands in batches for rules in hands.game.rule_sets)
    return Reading(rows, list(names), findings)


def _row(hands, at):
    return Row(
        int(hands.line[at]),
        show(unpack(hands.cards[at])),
        None if hands.bid is None else int(hands.bid[at]),
        None if hands.seat is None else int(hands.seat[at]),
        None if hands.player is None else hands.player.labels[hands.player.indexes[at]],
        None if hands.board is None else show(unpack(hands.board[at])),
        None if hands.extra is None else hands.extra[at],
    )

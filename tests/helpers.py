"""What several test modules share."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pipeline
from pipeline.cards import CODES, show, unpack
from pipeline.deal import dealer
from pipeline.read.faults import Account
from pipeline.read.file import open_hands
from pipeline.read.game import Options
from pipeline.read.stream import CHUNK_BYTES
from pipeline.rules import find, find_all

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
COMMAND = [sys.executable, "-m", "pipeline"]
EXAMPLE = "32T3K 765\nT55J5 684\nKK677 28\nKTJJT 220\nQQQJA 483\n"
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


def pack(cards):
    return int.from_bytes(bytes(CODES[card] for card in cards), "little")


def dealt(rules, count, seed=1, players=None):
    return "".join(dealer.deal(dealer.Seating.of(find(rules), players), count, seed))


def ask(sql, db=None):
    with pipeline.connect(db) as connection:
        return connection.sql(sql).fetchall()


def totals():
    """Of the one file that is loaded, by the name of the rule set."""
    return [total for (total,) in ask("select winnings from totals order by rules")]


def audit():
    audits = sorted((ROOT / "sql/audits").glob("*.sql"))
    assert audits
    with pipeline.connect() as db:
        found = {path.name: db.sql(path.read_text()).fetchall() for path in audits}
    assert found == {path.name: [] for path in audits}


def load(*paths, **options):
    """A run, after which every audit holds."""
    summary = pipeline.run(paths, **options)
    audit()
    return summary


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **(pipes | options))


# Runs the command, but says so and waits for a line when it reaches a statement of sql/.
PAUSING = """
import sys
from pipeline.cli import main
from pipeline.store import sql

statement, text = sys.argv.pop(1), sql.text

def pausing(name):
    if name == statement:
        sql.text = text
        print("paused", flush=True)
        sys.stdin.readline()
    return text(name)

sql.text = pausing
main()
"""


def paused_at(statement, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen(
        [sys.executable, "-c", PAUSING, statement, *map(str, arguments)], text=True, **pipes
    )
    assert process.stdout.readline() == "paused\n"
    return process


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
    account: Account

    @property
    def bad(self):
        return {reject.line: reject.reason for reject in self.account.rejects}

    def column(self, name):
        return [getattr(row, name) for row in self.rows]


def read(content, *, name="input.txt", rules=(), shared=False, chunk_bytes=CHUNK_BYTES):
    """What the reader makes of a file, as plain values. With no content, the file exists."""
    path, account = Path(name) if content is None else write(name, content), Account()
    with open_hands(path, Options(find_all(rules), shared), account, chunk_bytes) as file:
        rows = [_row(hands, at) for hands in file.batches() for at in range(len(hands.line))]
        names = [rules.name for rules in file.game.rule_sets] if file.game else []
    return Reading(rows, names, account)


def _row(hands, at):
    return Row(
        int(hands.line[at]),
        show(unpack(hands.cards[at])),
        None if hands.bid is None else int(hands.bid[at]),
        None if hands.seat is None else int(hands.seat[at]),
        None if hands.player is None else hands.player.labels[hands.player.indexes[at]],
        None if hands.board is None else show(unpack(hands.board[at])),
        None if hands.extra is None else hands.extra[at].as_py(),
    )

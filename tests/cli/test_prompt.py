"""The SQL prompt."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.query.completion import Vocabulary
from pipeline.query.prompt import is_whole
from tests.helpers import fill, needs_devices, write

# Ctrl-C is a signal only on a process's controlling terminal.
AT_A_TERMINAL = "import os; os.login_tty(0); from pipeline.cli import main; main()"
READY = "\x1b[?2004h"  # a new prompt asks the terminal to mark pasted text


@needs_devices
def test_a_session_outlives_errors_and_ctrl_c_and_leaves_the_database_free(example):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-c", AT_A_TERMINAL, "query", "--format", "csv"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"HOME": os.getcwd(), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )

    def press(keys, until=READY, after=""):
        os.write(ours, keys.encode())
        seen = ""
        while until not in seen[seen.find(after) :] or after not in seen:
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 1 << 16).decode(errors="replace")
        return seen

    try:
        press("")
        press("select hand_category('KK677',\r'camel');\r", after="two pair")
        press("copy totals to 'x.csv';\r", after="cannot COPY")
        press(".shema\r", after="did you mean .schema?")
        press("create view v as from totals;\r", after="type .save NAME")
        press(".tables\r", after="camel_cards")
        press("create temp table mine as select sum(bid) as bids from camel_cards;\r", after="\n")
        press("set variable more = 7; set threads = 1;\r", after="\n")
        press("half a statement\x03")
        press("select count(*) from range(10000000000000);\r", until="count_star()")
        press("\x03", after="interrupted")
        fill(write("b.txt", "AAAAA 123456\n"))
        kept = "select bids + getvariable('more') + current_setting('threads') from mine;\r"
        press(kept, after="2188")
        press("select max(bid) from rankings;\r", after="123456")
        press(".show 12\r", after="no stored hand has the id")
        press(".save top\r", after="saved the view top")
        press(".schema top\r", after="Yours: max(bid).")
        os.write(ours, b"\x04")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert "+.save top" in Path(".pipeline_history").read_text()


def test_with_no_terminal_a_bare_query_asks_for_sql(cli):
    status, _, err = cli("query")
    assert status == 2
    assert "give the SQL" in err


@pytest.mark.parametrize("entry", ["select 'é';", "select 1; -- one", ".help", "exit", ""])
def test_enter_runs_a_whole_entry(entry):
    assert is_whole(entry)


@pytest.mark.parametrize("entry", ["select 1", "select ';", "select 1 -- ;", "select 1; from"])
def test_enter_continues_an_unfinished_one(entry):
    assert not is_whole(entry)


def test_completion_offers_what_fits_the_place():
    vocabulary = Vocabulary(Path("hands.duckdb"))

    def offers(before, after=""):
        return list(vocabulary.offers(before, after)[1])

    assert offers("select * FROM ran") == ["rankings"]
    assert offers("select winn", " from rankings") == ["winnings"]
    assert offers("select winn", " from actions") == []
    assert offers("select rankings.bi") == ["bid"]
    assert offers("select hand_cat") == ["hand_category"]
    assert "string_agg" in offers("select string_")
    assert offers(".sc") == [".schema"]
    assert offers(".example jok") == ["joker_movers"]

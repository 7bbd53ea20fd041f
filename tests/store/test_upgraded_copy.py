"""An older database is read through an upgraded copy, which is whole, private and short-lived."""

import gzip
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import pytest

import pipeline
from tests.forked import Forked, paused_at
from tests.helpers import ROOT, ask, needs_modes, needs_signals, write
from tests.store.test_lock import is_locked

QUERY = ("query", "from totals")


@pytest.fixture(autouse=True)
def temporary(monkeypatch):
    """Unpack a database of format 1, and give the empty folder for temporary files."""
    packed = ROOT / "tests/store/formats/1/hands.duckdb.gz"
    write("hands.duckdb", gzip.decompress(packed.read_bytes()))
    folder = Path("temporary").absolute()
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def test_commands_say_how_to_upgrade_for_good_and_connect_is_silent(cli, capsys):
    pipeline.connect().close()
    assert capsys.readouterr().err == ""
    for command in (QUERY, ["report"], ["players"]):
        assert "the next `pipeline run` upgrades" in cli(*command).err
    os.mkdir("empty")
    cli("run", "empty")
    assert cli(*QUERY).err == ""


def test_it_has_the_users_tables_views_and_macros_even_if_only_the_log_does():
    script = """
import duckdb, os
db = duckdb.connect("hands.duckdb")
db.execute('''
    create schema club;
    create table club.fees as select 5 as fee;
    create macro doubled(n) as 2 * n;
    create view due as select doubled(fee) + max(winnings) from club.fees, totals group by fee;
''')
print(db.sql("from due").fetchall()[0][0], flush=True)
os._exit(0)"""
    due = int(subprocess.check_output([sys.executable, "-c", script]))
    log = Path("hands.duckdb.wal").read_bytes()
    assert ask("from hands.main.due") == [(due,)]
    assert Path("hands.duckdb.wal").read_bytes() == log


def test_it_cannot_be_written_and_goes_with_its_connection(temporary):
    with pipeline.connect() as db:
        with pytest.raises(duckdb.Error, match="read-only"):
            db.execute("create table lost (n int)")
        if os.name == "posix":  # Windows keeps the name of an open file.
            assert [path for path in temporary.rglob("*") if path.is_file()] == []
    del db
    assert os.listdir(temporary) == []


def test_copying_keeps_this_programs_lock():
    with duckdb.connect("hands.duckdb", read_only=True):
        pipeline.connect().close()
        assert is_locked()


@needs_signals
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_is_private_keeps_writers_out_and_goes_when_a_command_is_stopped(temporary, number):
    process = paused_at("store/set_stamp", *QUERY)
    (folder,) = temporary.glob("pipeline.*")
    assert folder.stat().st_mode & 0o077 == 0
    assert is_locked()
    process.send_signal(number)
    process.communicate()
    assert process.returncode == 128 + number
    assert not folder.exists()


@needs_modes
def test_a_full_disk_is_named(temporary):
    process = Forked(*QUERY, room=4096)
    _, err = process.communicate()
    assert process.returncode == 1
    assert "set TMPDIR" in err
    assert list(temporary.glob("pipeline.*")) == []

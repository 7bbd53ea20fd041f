import io
import os
import pickle
import signal
import sys
from contextlib import chdir
from functools import cache
from hashlib import sha256
from typing import NamedTuple

import pytest

from pipeline.cli import exits
from pipeline.interrupts import STOP_SIGNALS

pytest.register_assert_rewrite("tests.helpers")
pytest_plugins = ["tests.databases"]

# Else each of the many processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PIPELINE_DB", raising=False)
    monkeypatch.setenv("PIPELINE_DEBUG", "1")


@pytest.fixture
def cli(capsys, monkeypatch):
    """The command, in this process. `helpers.start` gives it one of its own."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["pipeline", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        try:
            return Result(exits.run_command(), *capsys.readouterr())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

    return run


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, make)` calls `make` in a folder of that name, in one of xdist's workers alone.

    It gives every worker the folder, which is only to be read, and what `make` returned.
    """
    base = tmp_path_factory.getbasetemp()
    # Windows has no lockf, so there each worker makes its own.
    is_shared = "PYTEST_XDIST_WORKER" in os.environ and os.name == "posix"
    shared = base.parent if is_shared else base

    def made(name, make):
        folder, result = shared / name, shared / f"{name}.pickle"
        with open(shared / f"{name}.lock", "w") as lock:
            if is_shared:
                os.lockf(lock.fileno(), os.F_LOCK, 0)
            if not result.exists():
                folder.mkdir(exist_ok=True)
                with chdir(folder):
                    result.write_bytes(pickle.dumps(make()))
        return folder, pickle.loads(result.read_bytes())

    return made


@pytest.fixture(scope="session", autouse=True)
def boundaries_are_found_once_for_each_rule_set(once):
    """That takes seconds, and depends on nothing but the rules."""
    from pipeline.coach.deal.boundaries import boundaries

    @cache
    def kept(rules):
        name = f"boundaries-{sha256(rules.definition.encode()).hexdigest()}"
        return once(name, lambda: boundaries(rules))[1]._replace(rules=rules)

    with pytest.MonkeyPatch.context() as patch:
        for module in ("test.trials", "deal.boundaries"):
            patch.setattr(f"pipeline.coach.{module}.boundaries", kept)
        yield

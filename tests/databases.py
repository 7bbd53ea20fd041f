"""Databases that the tests of several modules start from."""

import pytest

from pipeline.rules import BUILTINS, builtin
from tests.helpers import EXAMPLE, audit, dealt, fill, load, set_up_once, write


@set_up_once
def example():
    """The puzzle's example is in a.txt, and is loaded."""
    load(write("a.txt", EXAMPLE))


@pytest.fixture(scope="session")
def every_game(once):
    """The path of a database with 150 deals of each built-in rule set, only to be read."""

    def make():
        for name in BUILTINS:
            players = None if builtin(name).shape.bids else 4
            fill(write(f"{name}.txt", dealt(name, 150, players=players)), rules=name)
        audit()

    folder, _ = once("every game", make)
    return folder / "hands.duckdb"

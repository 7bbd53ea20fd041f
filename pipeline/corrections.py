"""What the user knows better than the files, as `[games]` and `[tournaments]` give it."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from pipeline.errors import UsageError, did_you_mean
from pipeline.layouts import MONEY_PLACES
from pipeline.words import clipped, listed, quoted

CHIP_PLACES = 8
TOO_LARGE = 10**9


class GameCorrection(NamedTuple):
    """A correction of the PokerNow games in one log, or in a folder of logs."""

    name: str  # the path, as it was written
    kind: str | None = None
    chip: Decimal | None = None


class TournamentCorrection(NamedTuple):
    """A correction of one tournament's result."""

    name: str  # the site and the tournament's id, as in "Winamax 660002"
    buy_in: Decimal | None = None
    place: int | None = None
    prize: Decimal | None = None


class Key(NamedTuple):
    read: Callable[[Any], Any]  # It gives None for a value that does not fit.
    expected: str


def _amount(value: object, places: int = MONEY_PLACES) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    amount = Decimal(str(value))
    fits = amount.is_finite() and 0 <= amount < TOO_LARGE and amount == round(amount, places)
    return amount if fits else None


AMOUNT = Key(_amount, f"a number from 0, with no quotes and at most {MONEY_PLACES} decimals")
GAME_KEYS = {
    "kind": Key(
        lambda value: value if value in ("cash", "tournament") else None, '"cash" or "tournament"'
    ),
    "chip": Key(
        lambda value: _amount(value, CHIP_PLACES) or None,
        f"a number above 0, with no quotes and at most {CHIP_PLACES} decimals, as in chip = 0.05",
    ),
}
TOURNAMENT_KEYS = {
    "buy_in": AMOUNT,
    "place": Key(
        lambda value: value if type(value) is int and 0 < value < TOO_LARGE else None,
        "a whole number from 1, with no quotes",
    ),
    "prize": AMOUNT,
}


def checked_games(games: object, place: str = "games") -> list[GameCorrection]:
    """Return the corrections in a table of logs, or raise UsageError if it is faulty."""
    entries = _entries(games, GAME_KEYS, place, '[games."logs/2025-03-01.csv"]')
    return [GameCorrection(name, **values) for name, values in entries]


def checked_tournaments(given: object, place: str = "tournaments") -> list[TournamentCorrection]:
    """Return the corrections in a table of tournaments, or raise UsageError if it is faulty."""
    entries = _entries(given, TOURNAMENT_KEYS, place, '[tournaments."Winamax 660002"]')
    found = [TournamentCorrection(name, **values) for name, values in entries]
    names = [each.name.replace(" #", " ").lower() for each in found]
    if twice := [each for each, name in zip(found, names, strict=True) if names.count(name) > 1]:
        raise UsageError(f"{place}: {quoted(twice[0].name)} is given twice; keep one")
    return found


def _entries(
    table: object, keys: dict[str, Key], place: str, heading: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each name in a table, with its checked values."""
    form = f"{listed(keys, 'or')} under a line such as {heading}"
    if not isinstance(table, Mapping):
        raise UsageError(f"{place}: expected {form}")
    for name, given in table.items():
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise UsageError(f"{place}: found the name {name!r}, expected {form}; use / in paths")
        where, values = f"{place}: {quoted(name)}", {}
        if not isinstance(given, Mapping):
            raise UsageError(f"{where}: expected {form}; other settings go above the first [line]")
        for key, value in given.items():
            if isinstance(value, Mapping):
                raise UsageError(f"{where}: put quotes round a name that has a dot: {heading}")
            if key not in keys:
                hint = did_you_mean(str(key), keys)
                raise UsageError(f"{where}: unknown key {quoted(str(key))}{hint}; expected {form}")
            values[key] = keys[key].read(value)
            if values[key] is None:
                found = clipped(repr(value), 60)
                raise UsageError(f"{where}: {key}: found {found}, expected {keys[key].expected}")
        yield name, values

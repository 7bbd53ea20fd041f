"""`pipeline.toml`: what a folder's runs have in common, so that it need not be typed again."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.aliases import checked_aliases
from pipeline.corrections import checked_games, checked_tournaments
from pipeline.defaults import TIE_MODES
from pipeline.disk import real_path, with_home
from pipeline.errors import UsageError, did_you_mean
from pipeline.options import column_flags
from pipeline.words import clipped, decoded, listed, quoted

FILE = Path("pipeline.toml")


class Kind(NamedTuple):
    fits: Callable[[Any], bool]
    expected: str


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _are_texts(value: object) -> bool:
    return all(map(_is_text, value if isinstance(value, list) else [value]))


def _one_of(*choices: str) -> Kind:
    return Kind(lambda value: value in choices, listed((f'"{each}"' for each in choices), "or"))


SWITCH = Kind(lambda value: isinstance(value, bool), "true or false, without quotes")
KEYS = {
    "paths": Kind(_are_texts, 'a list of paths, as in paths = ["logs"]'),
    "db": Kind(_is_text, 'a path, as in db = "club.duckdb"'),
    "rules": Kind(_are_texts, 'a list of rule sets, as in rules = ["deuces-wild"]'),
    "ties": _one_of(*TIE_MODES),
    "skip_bad_lines": SWITCH,
    "allow_shared_cards": SWITCH,
    "full_refresh": SWITCH,
    "prune": SWITCH,
    "memory_limit": Kind(_is_text, 'a size, as in memory_limit = "1GB"'),
    "columns": Kind(
        lambda value: isinstance(value, dict) or _are_texts(value),
        'a table, as in columns = { board = "1-5" }',
    ),
    "pattern": Kind(_is_text, 'text, as in pattern = "{who}: {cards}"'),
    "format": _one_of("table", "json"),
    "quiet": SWITCH,
    "players": Kind(lambda value: isinstance(value, dict), "a table under the line [players]"),
    "games": Kind(lambda value: isinstance(value, dict), 'a line such as [games."logs"]'),
    "tournaments": Kind(
        lambda value: isinstance(value, dict), 'a line such as [tournaments."Winamax 660002"]'
    ),
}
TABLES = {"players": checked_aliases, "games": checked_games, "tournaments": checked_tournaments}


def read_settings() -> dict[str, Any] | None:
    """Give the file's settings, or None if there is no file. Each of `TABLES` is a list."""
    if not os.path.lexists(FILE):
        return None
    settings = _parse()
    for key, value in settings.items():
        if key not in KEYS:
            raise UsageError(
                f"{FILE}: unknown key {quoted(key)}{did_you_mean(key, KEYS)}; "
                f"the keys are {listed(KEYS)}, and people go under the line [players]"
            )
        if not KEYS[key].fits(value):
            found = clipped(repr(value), 60)
            raise UsageError(f"{FILE}: {key}: found {found}, expected {KEYS[key].expected}")
    players = settings.get("players", {})
    if misplaced := [key for key in players if key in KEYS and key not in TABLES]:
        raise UsageError(
            f"{FILE}: {misplaced[0]} is under [players], where it would be a person; "
            "move it above that line"
        )
    for key in TABLES.keys() & settings.keys():
        settings[key] = TABLES[key](settings[key], f"{FILE}: {key}")
    return settings


def run_defaults() -> dict[str, Any] | None:
    """Return the settings under the names of `run`'s parameters, or None if there is no file."""
    settings = read_settings()
    if settings is None:
        return None
    settings.pop("db", None)  # PIPELINE_DB comes first, so `chosen_database` decides.
    return settings | {
        "paths": [Path(with_home(each)) for each in _as_list(settings.get("paths", []))],
        "rules": _as_list(settings.get("rules", [])),
        "columns": column_flags(settings.get("columns", [])),
        "form": settings.get("format"),
    }


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def may_prune(database: Path) -> bool:
    """Say whether the file may prune a database, which it may only in or below its own folder."""
    return real_path(database).is_relative_to(real_path(FILE.absolute().parent))


def chosen_database(flag: Path | None) -> Path | None:
    """The flag, then PIPELINE_DB, then the file. None leaves it to `database_path`."""
    if flag or os.environ.get("PIPELINE_DB"):
        return flag
    named = (read_settings() or {}).get("db")
    return Path(named) if named else None


def _parse() -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(decoded(FILE.read_bytes()))
    except OSError as error:
        raise UsageError(f"{FILE}: cannot read it: {error.strerror}") from None
    except UnicodeError:
        raise UsageError(f"{FILE}: it is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f"{FILE}: not valid TOML: {error}; write each key once, as key = value, with straight "
            "quotes round text and round a name with spaces, and / in paths"
        ) from None

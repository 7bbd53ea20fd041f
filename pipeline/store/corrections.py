"""Store the user's corrections of games and tournaments, and say what a run should about them."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from pipeline.corrections import GameCorrection, TournamentCorrection
from pipeline.options import Options
from pipeline.store import sql
from pipeline.store.notices import Notice
from pipeline.store.sources import given_source
from pipeline.store.sql import Connection
from pipeline.words import and_others, quoted, some_of

Correction = GameCorrection | TournamentCorrection
TABLES = {"games": "game_corrections", "tournaments": "tournament_corrections"}
IN_NO_FILE = {
    "games": "no stored PokerNow log is at {}; give its path from the folder of pipeline.toml",
    "tournaments": "no stored tournament is {}; give its site and id, as `tournaments` lists them",
}


def _given(options: Options) -> dict[str, Sequence[Correction] | None]:
    return {"games": options.games, "tournaments": options.tournaments}


def _stored(db: Connection, section: str) -> list[dict[str, Any]]:
    table = db.table(f"_pipeline.{TABLES[section]}")
    return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]


def store_corrections(db: Connection, options: Options, home: Path) -> bool:
    """Replace each kind of correction that is given, and return whether any changed."""
    has_changed = False
    for section, given in _given(options).items():
        rows = [_as_row(each, home) for each in given or ()]
        if given is not None and rows != _stored(db, section):
            db.execute(f"delete from _pipeline.{TABLES[section]}")
            sql.insert(db, TABLES[section], rows)
            has_changed = True
    return has_changed


def _as_row(correction: Correction, home: Path) -> dict[str, Any]:
    if isinstance(correction, GameCorrection):
        return correction._asdict() | {"source": given_source(correction.name, home)}
    return correction._asdict()


def ended(db: Connection, options: Options) -> Iterator[Notice]:
    """List the stored corrections that the options would end, so that they can be put back."""
    for section, given in _given(options).items():
        names = {each.name for each in given or ()}
        stored = [] if given is None else _stored(db, section)
        if gone := [_written(row) for row in stored if row["name"] not in names]:
            yield section, f"ended the corrections {'; '.join(gone)}"


def _written(row: dict[str, Any]) -> str:
    values = (
        f"{key} = {value.normalize():f}" if isinstance(value, Decimal) else f"{key} = {value!r}"
        for key, value in row.items()
        if value is not None and key not in ("name", "source")
    )
    return f"{row['name']!r} = {{ {', '.join(values)} }}"


def notices(db: Connection, options: Options) -> Iterator[Notice]:
    """Say which corrections hold without being given, and which fit nothing that is stored."""
    for section, given in _given(options).items():
        if not _stored(db, section):
            continue
        if given is None:
            yield (
                section,
                f"an earlier run's corrections still hold; an empty [{section}] ends them",
            )
        if unused := [quoted(row["name"]) for row in sql.rows(db, f"corrections/unused_{section}")]:
            yield section, IN_NO_FILE[section].format(some_of(unused, 3))


def guesses(db: Connection, sources: Container[str]) -> Iterator[Notice]:
    """Name those of these logs that are taken for tournaments, though nothing says so."""
    found = [row["source"] for row in sql.rows(db, "corrections/guessed_tournaments")]
    if logs := [source for source in found if source in sources]:
        yield (
            and_others(logs),
            "taken for a tournament, because the big blind keeps rising, so its chips are kept "
            'apart from cash; if it is a cash game, write kind = "cash" in pipeline.toml, under '
            f'[games."{logs[0]}"]',
        )

"""Store the user's aliases, and say what a run should about them."""

from collections.abc import Iterator
from pathlib import Path

from pipeline.aliases import Alias
from pipeline.store import namesakes, sql
from pipeline.store.sources import given_source
from pipeline.store.sql import Connection
from pipeline.words import counted, quoted, some_of


def stored_aliases(db: Connection) -> list[Alias]:
    """Return the stored aliases, in the order in which they were given."""
    return [Alias(*row) for row in db.table("_pipeline.aliases").fetchall()]


def ended_aliases(db: Connection, aliases: list[Alias] | None) -> str:
    """List the stored aliases that these would end, in a form from which they can be put back."""
    given = {each.text for each in aliases or ()}
    ended: dict[str, list[str]] = {}
    for each in [] if aliases is None else stored_aliases(db):
        if each.text and each.text not in given:
            ended.setdefault(each.person, []).append(each.text)
    return "; ".join(f"{person} = {texts}" for person, texts in ended.items())


def store_aliases(db: Connection, aliases: list[Alias] | None, home: Path) -> bool:
    """Replace the stored aliases, and return whether they changed. None leaves them alone."""
    placed = [_with_folder(each, home) for each in aliases or ()]
    if aliases is None or placed == stored_aliases(db):
        return False
    db.execute("delete from _pipeline.aliases")
    sql.insert(db, "aliases", [each._asdict() for each in placed])
    return True


def _with_folder(alias: Alias, home: Path) -> Alias:
    name = alias.screen_name or ""
    is_folder = name.endswith("/") and name.isprintable()
    return alias._replace(folder=given_source(name, home)) if is_folder else alias


def notices(db: Connection, are_given: bool) -> Iterator[tuple[str, str]]:
    """Yield the place and the text of each thing that a run should say about players' names."""
    aliases = stored_aliases(db)
    if aliases and not are_given:
        yield "players", "the aliases of an earlier run still hold; an empty [players] ends them"
    if aliases:
        yield from _alias_faults(db)
    if rivals := [quoted(row["person"]) for row in sql.rows(db, "people/rivals")]:
        yield (
            "players",
            f"{some_of(rivals, 3)} were dealt in to one hand, so they count apart; keep each "
            'person\'s files in a folder, and name it under [players], as in Ada = ["ada/"]',
        )
    typed_names = namesakes.identities(db, aliases, everywhere=False)
    if groups := namesakes.suggest(db, typed_names, aliases).groups:
        names = some_of([quoted(name) for name in groups[0]], 3)
        yield "players", f"{names} may be one person; see pipeline players"


def _alias_faults(db: Connection) -> Iterator[tuple[str, str]]:
    """Yield a notice on each person with two seats at a table, and one on aliases in no hand."""
    for row in sql.rows(db, "people/apart"):
        yield (
            "{source}:{line}".format_map(row["earliest"]),
            f"{quoted(row['person'])} has two seats at one table in "
            f"{counted(row['hands'], 'hand')}, so they stay apart there under their screen names; "
            "if they are two people, list them apart in [players]",
        )
    if unused := [quoted(Alias(**row).text) for row in sql.rows(db, "people/unused_aliases")]:
        yield "players", f"no hand has {some_of(unused, 3)}; names must match exactly"

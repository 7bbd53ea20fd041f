"""`pipeline players`."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline import console
from pipeline.aliases import Alias, checked_aliases
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.cli.output import save
from pipeline.cli.settings import FILE, KEYS, chosen_database, read_settings
from pipeline.errors import UsageError
from pipeline.words import counted, decoded, quoted

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

    from pipeline.store.namesakes import Identity, Suggestions

EXAMPLES = examples("players", "players --save")


def players(
    db: options.Database = None,
    saves: Annotated[
        bool, typer.Option("--save", help="Add the names to pipeline.toml, keeping all it has.")
    ] = False,
) -> None:
    """Suggest which screen names belong to the same person."""
    from pipeline.store import namesakes, people
    from pipeline.store.connection import database_path
    from pipeline.store.reading import own_reading

    # Text that is appended to the file would break it, if it has a [players] already.
    if os.name == "nt" and _prints_to_settings():  # The shell has the file locked.
        raise UsageError(f"cannot append to {FILE}; use pipeline players --save, with no >>")
    settings = _settings() if saves or _prints_to_settings() else None
    with own_reading(database_path(chosen_database(db)), notify=console.notify) as connection:
        if settings is not None and "players" in settings:
            aliases = checked_aliases(settings.unwrap()["players"])
        else:
            aliases = people.stored_aliases(connection)
        found = namesakes.identities(connection, aliases)
        suggestions = namesakes.suggest(connection, found, aliases)
    lines = _lines(aliases, found, suggestions)
    if settings is None:
        console.say(lines)
    else:
        _save(settings, "".join(f"{line}\n" for line in lines))


def _prints_to_settings() -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdout.fileno()), FILE.stat())
    except OSError:
        return False


def _settings() -> "TOMLDocument":
    """Read pipeline.toml with its comments and layout, or raise UsageError if it is faulty."""
    import tomlkit

    return tomlkit.parse("" if read_settings() is None else decoded(FILE.read_bytes()))


def _save(settings: "TOMLDocument", table: str) -> None:
    """Add to pipeline.toml the names of a `[players]` table that it lacks."""
    import tomllib

    before = settings.as_string()
    suggested = tomllib.loads(table)["players"]
    if "players" in settings:
        added = _add_names(settings, table)
        after = settings.as_string()
    else:
        added = sum(map(len, suggested.values()))
        after = f"{before}\n{table}".lstrip("\n") if suggested else before
    if after == before:
        console.notify(f"no more names seem to be one person's, so {FILE} is unchanged")
        return
    try:
        checked_aliases(tomllib.loads(after)["players"])
    except (ValueError, UsageError):
        raise UsageError(
            f"{FILE}: cannot add the names to its players; copy them from `pipeline players`"
        ) from None
    save([after], FILE)
    console.notify(
        f"added {counted(added, 'name')} to {FILE}; take out any that is someone else's, "
        "then run again"
    )


def _add_names(settings: "TOMLDocument", table: str) -> int:
    """Add each new name of a table to its person's list in the settings, and return the count."""
    import tomlkit

    people, added = settings["players"], 0
    for person, names in tomlkit.parse(table)["players"].items():
        if person not in people:
            people[person] = tomlkit.array(names.as_string())
            added += len(names)
            continue
        known = people[person]
        new = [name for name in names if name not in ([known] if isinstance(known, str) else known)]
        if new and isinstance(known, str):
            people[person] = [str(known)]
        for name in new:
            people[person].append(name)
        added += len(new)
    return added


def _lines(
    aliases: list[Alias], found: list["Identity"], suggestions: "Suggestions"
) -> Iterator[str]:
    """Yield the lines of a `[players]` table that has the stored aliases and the suggested ones."""
    if suggestions.groups:
        yield "# For pipeline.toml. These are guesses: take out any name that is someone else's."
    else:
        yield "# For pipeline.toml. No more names seem to be one person's."
    yield "[players]"
    notes = _notes(aliases, _hands_by_alias(found), suggestions)
    for person in sorted(notes, key=str.casefold):
        yield f"{_toml_key(person)} = ["
        yield from (f"    {_toml_string(text)},  # {note}" for text, note in notes[person].items())
        yield "]"
    for one, other, reason in dict.fromkeys(suggestions.apart):
        yield f"# Left apart, as they sat at one table: {quoted(one)} {reason} {quoted(other)}"


def _notes(
    aliases: list[Alias], hands: Counter[str], suggestions: "Suggestions"
) -> dict[str, dict[str, str]]:
    """Return each person's aliases, each with a note of its hands and of why it is suggested."""
    notes: dict[str, dict[str, str]] = {each.person: {} for each in aliases}
    for each in aliases:
        if each.text:
            notes[each.person][each.text] = counted(hands[each.text], "hand")
    for leader, *others in suggestions.groups:
        if leader not in notes:
            text = Alias(leader, leader).text
            notes[leader] = {text: counted(hands[text], "hand")}
        for name in others:
            text = Alias(leader, name).text
            notes[leader][text] = f"{counted(hands[text], 'hand')}; {suggestions.reasons[name]}"
    return notes


def _hands_by_alias(found: list["Identity"]) -> Counter[str]:
    """Count the hands of each name and each id, under the text that an alias gives it."""
    hands = Counter[str]()
    for each in found:
        hands[Alias(each.person, each.screen_name).text] += each.hands
        if each.site_id:
            hands[Alias(each.person, site_id=each.site_id).text] += each.hands
    return hands


def _toml_key(person: str) -> str:
    if person in KEYS or not person.strip():  # either would be refused
        person += "_"
    return person if re.fullmatch(r"[A-Za-z0-9_-]+", person) else _toml_string(person)


def _toml_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in escaped) + '"'

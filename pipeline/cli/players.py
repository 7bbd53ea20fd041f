"""`pipeline players`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pipeline import console
from pipeline.aliases import Alias
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.cli.settings import KEYS, chosen_database
from pipeline.words import counted, quoted

if TYPE_CHECKING:
    from pipeline.store.namesakes import Identity, Suggestions

EXAMPLES = examples("players", "players >> pipeline.toml")


def players(db: options.Database = None) -> None:
    """Suggest which names are one person's, for pipeline.toml."""
    from pipeline.store import namesakes, people
    from pipeline.store.connection import database_path
    from pipeline.store.reading import own_reading

    with own_reading(database_path(chosen_database(db)), notify=console.notify) as connection:
        aliases = people.stored_aliases(connection)
        found = namesakes.identities(connection, aliases)
        suggestions = namesakes.suggest(connection, found, aliases)
    console.say(_lines(aliases, found, suggestions))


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

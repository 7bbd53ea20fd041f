"""`pipeline players`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pipeline import console
from pipeline.aliases import Alias
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.cli.settings import KEYS, chosen_database
from pipeline.words import counted, quoted

if TYPE_CHECKING:
    from pipeline.store.people import Identity, Suggestions

EXAMPLES = examples("players", "players >> pipeline.toml")


def players(db: options.Database = None) -> None:
    """Suggest which names are one person's, for pipeline.toml."""
    from pipeline.store import people
    from pipeline.store.connection import database_path
    from pipeline.store.reading import own_reading

    with own_reading(database_path(chosen_database(db)), notify=console.notify) as connection:
        aliases = people.stored_aliases(connection)
        found = people.identities(connection, aliases)
        suggestions = people.suggest(connection, found, aliases)
    console.say(_table(aliases, found, suggestions))


def _table(
    aliases: list[Alias], found: list["Identity"], suggestions: "Suggestions"
) -> Iterator[str]:
    from pipeline.store.people import hands_by_alias

    hands = hands_by_alias(found)
    # By person, a comment on each alias.
    table: dict[str, dict[str, str]] = {each.person: {} for each in aliases}
    for each in aliases:
        if each.text:
            table[each.person][each.text] = counted(hands[each.text], "hand")
    for group in suggestions.groups:
        for name in group[group[0] in table :]:
            text = Alias("", name).text
            reason = f"; {suggestions.reasons[name]}" * (name != group[0])
            table.setdefault(group[0], {})[text] = counted(hands[text], "hand") + reason

    if suggestions.groups:
        yield "# For pipeline.toml. These are guesses: take out any name that is someone else's."
    else:
        yield "# For pipeline.toml. No more names seem to be one person's."
    yield "[players]"
    for person in sorted(table, key=str.casefold):
        yield f"{_key(person)} = ["
        yield from (f"    {_string(text)},  # {note}" for text, note in table[person].items())
        yield "]"
    for one, other, reason in dict.fromkeys(suggestions.apart):
        yield f"# Left apart, as they sat at one table: {quoted(one)} {reason} {quoted(other)}"


def _key(person: str) -> str:
    if person in KEYS or not person.strip():  # either would be refused
        person += "_"
    return person if re.fullmatch(r"[A-Za-z0-9_-]+", person) else _string(person)


def _string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in escaped) + '"'

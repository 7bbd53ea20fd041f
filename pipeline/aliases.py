"""Which names and ids are one person's, as `[players]` and `players=` give them."""

from collections.abc import Mapping
from typing import NamedTuple

from pipeline.errors import UsageError
from pipeline.words import quoted


class Alias(NamedTuple):
    """An alias is a name or an id that belongs to a person: a row of `_pipeline.aliases`.

    A name that ends in a slash also means the `Hero` of the files below that folder.
    """

    person: str
    screen_name: str | None = None
    site_id: str | None = None
    folder: str | None = None  # as the store spells it

    @classmethod
    def read(cls, person: str, text: str) -> "Alias":
        if text.startswith("@") and not text.startswith("@@"):
            return cls(person, site_id=text[1:])
        return cls(person, text.removeprefix("@"))

    @property
    def text(self) -> str:
        """Return the alias as it is written: @ starts an id, so a name's own @ is doubled."""
        if self.site_id is not None:
            return f"@{self.site_id}"
        name = self.screen_name or ""
        return f"@{name}" if name.startswith("@") else name


def checked_aliases(players: object, place: str = "players") -> list[Alias]:
    """Return the aliases in a table of people, or raise UsageError if it is faulty."""
    example = 'as in Ada = ["ada", "@x7YzQ1"]'
    if not isinstance(players, Mapping):
        raise UsageError(f"{place}: expected a table of people and their names, {example}")
    aliases, owners = list[Alias](), dict[str, str]()
    for person, given in players.items():
        if not isinstance(person, str) or not person.strip():
            raise UsageError(f"{place}: found the key {person!r}, expected a name, {example}")
        where = f"{place}: {quoted(person)}"
        if isinstance(given, Mapping):
            raise UsageError(f"{where}: found a table; put quotes round a name that has a dot")
        texts = list(given) if isinstance(given, list | tuple | set | frozenset) else [given]
        for text in texts:
            if not isinstance(text, str) or text in ("", "@"):
                raise UsageError(
                    f"{where}: found {text!r}, expected names or ids in quotes, {example}"
                )
            if owners.setdefault(text, person) != person:
                raise UsageError(
                    f"{place}: {quoted(text)} is under both {quoted(owners[text])} and "
                    f"{quoted(person)}; keep it under one, or tell them apart by their ids"
                )
        aliases += [Alias.read(person, text) for text in dict.fromkeys(texts)] or [Alias(person)]
    return aliases

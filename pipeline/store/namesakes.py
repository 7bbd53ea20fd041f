"""Find the names that may be one person's, such as Ada, ada and Ada2."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from pipeline.aliases import Alias
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.words import quoted

ALIAS_COLUMNS = pa.schema([(name, pa.string()) for name in ("person", "screen_name", "site_id")])


class Identity(NamedTuple):
    """A screen name and id that some hands have, and whose they are under the stored aliases."""

    person: str
    screen_name: str
    site_id: str | None
    hands: int
    is_typed: bool  # anew for each game, as at PokerNow
    is_anonymous: bool


class Link(NamedTuple):
    """A reason to think that two players are one."""

    one: str
    other: str
    reason: str


@dataclass
class Suggestions:
    """The names that seem to be one person's, and the look-alikes who cannot be."""

    groups: list[list[str]] = field(default_factory=list)  # each with its leading name first
    reasons: dict[str, str] = field(default_factory=dict)  # why a name is in its group
    apart: list[Link] = field(default_factory=list)  # not followed, because they sat at one table


@dataclass
class _Group:
    """The players who are so far taken to be one person."""

    members: list[str]
    tablemates: set[str]
    has_alias: bool


def identities(db: Connection, aliases: list[Alias], everywhere: bool = True) -> list[Identity]:
    """Return the identities at every site, or else at PokerNow alone, the most frequent first."""
    by_id = {each.site_id: each.person for each in aliases if each.site_id}
    by_name = {each.screen_name: each.person for each in aliases}
    found = []
    for row in sql.rows(db, "people/identities", everywhere=everywhere):
        name = row["screen_name"]
        found.append(Identity(by_id.get(row["site_id"]) or by_name.get(name, name), **row))
    return found


def suggest(db: Connection, found: list[Identity], aliases: list[Alias]) -> Suggestions:
    """Group the look-alikes, but never two who sat together, or two whom the user has named."""
    result = Suggestions()
    look_alikes = list(_look_alikes([each for each in found if not each.is_anonymous]))
    if not look_alikes:
        return result
    named = {each.person for each in aliases}
    candidates = {person for _, people in look_alikes for person in people}
    tablemates = _tablemates(db, [each for each in found if each.person in candidates])
    group_of = {name: _Group([name], tablemates[name], name in named) for name in candidates}
    for reason, people in look_alikes:
        # The first takes in all whom it can. Those who are left then try among themselves.
        while people:
            first, *others = people
            people = [
                other for other in others if not _join(Link(first, other, reason), group_of, result)
            ]
    hands = Counter[str]()
    for each in found:
        hands[each.person] += each.hands
    for person, _ in hands.most_common():
        members = group_of[person].members if person in candidates else []
        if len(members) > 1 and members[0] == person:
            result.groups.append(sorted(members, key=lambda n: (n not in named, -hands[n], n)))
    return result


def _join(link: Link, group_of: dict[str, _Group], result: Suggestions) -> bool:
    """Merge the groups of two players if that is allowed, and return whether they are now one."""
    ours, theirs = group_of[link.one], group_of[link.other]
    if ours is theirs:
        return True
    if ours.has_alias and theirs.has_alias:
        return False
    if not ours.tablemates.isdisjoint(theirs.members):
        result.apart.append(link)
        return False
    ours.members += theirs.members
    ours.tablemates |= theirs.tablemates
    ours.has_alias |= theirs.has_alias
    group_of.update(dict.fromkeys(theirs.members, ours))
    result.reasons.setdefault(link.one, f"{link.reason} {quoted(link.other)}")
    result.reasons.setdefault(link.other, f"{link.reason} {quoted(link.one)}")
    return True


def _look_alikes(found: list[Identity]) -> Iterator[tuple[str, list[str]]]:
    """Yield each set of players who have something in common, after the words for what it is.

    The surest come first. Friends share a device, so an id says less than a name does.
    """
    typed = [each for each in found if each.is_typed]
    for reason, keys in (
        ("looks like", [(_letters(each.screen_name), each) for each in found]),
        ("looks like", [(_letters(each.screen_name).rstrip("0123456789"), each) for each in typed]),
        ("shares an id with", [(each.site_id, each) for each in found]),
    ):
        sharing = defaultdict[str, list[str]](list)
        for key, each in keys:
            if key:
                sharing[key].append(each.person)
        for people in sharing.values():
            if len(distinct := list(dict.fromkeys(people))) > 1:
                yield reason, distinct


def _tablemates(db: Connection, found: list[Identity]) -> defaultdict[str, set[str]]:
    """Return, by player, those of these players who were dealt in to a hand with them."""
    candidates = pa.Table.from_pylist([each._asdict() for each in found], ALIAS_COLUMNS)
    tablemates = defaultdict[str, set[str]](set)
    for row in sql.rows(db, "people/tables", candidates=candidates):
        for person in row["people"]:
            tablemates[person].update(row["people"])
    return tablemates


def _letters(name: str) -> str:
    """Return a name without its case, accents, spaces, punctuation or emoji."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())

"""The sites that are read. A new one is a module here, and a line in this list.

The list holds only a cheap sign of each, so that other files do not pay for the sites' patterns.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from pipeline.histories.builder import Builder


class Reader(Protocol):
    """The functions that each site's module has."""

    def claims(self, opening: str) -> bool:
        """Tell whether a file with this opening, which holds one of the signs, is the site's."""

    def cut(self, pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str] | str]:
        """Yield the line, context and text of each history, from pieces of whole lines.

        A string among them is a notice about the file.
        """

    def parse(self, hand: Builder, text: str, context: str | None) -> None:
        """Tell the builder all that happened, or raise Omitted or Malformed."""


class Site(NamedTuple):
    name: str  # of its module; it is stored with each text, so it must not change
    signs: tuple[str, ...]  # the opening of each of its files holds one of these
    suffixes: tuple[str, ...] = ()  # of files that are its own whatever they hold
    ending: str | None = None  # is in each history once, so that lost ones can be counted
    is_imitated: bool = False  # by sites that are not read, which must be ruled out first
    has_specification: bool = False  # to hold a file to; an export is as the site wrote it
    has_lines: bool = True  # XML and JSON may be one long line, so their pieces end anywhere

    @property
    def reader(self) -> Reader:
        return _module(self.name)


@cache
def _module(name: str) -> Reader:
    return cast(Reader, import_module(f"{__name__}.{name}"))


# A file is read by the first that claims it.
SITES = {
    site.name: site
    for site in (
        Site("phh", ("variant", "actions"), (".phh", ".phhs"), has_specification=True),
        Site("pokernow_json", ('"gameId"',), has_lines=False),
        Site("pokernow", (" hand #", " @ ")),
        Site("ipoker", ("sessioncode",), has_lines=False),
        Site("winamax", ("Winamax Poker - ",), ending="\n*** SUMMARY"),
        Site("poker888", (" Hand History for Game ",), ending="** Summary **"),
        Site("partypoker", ("* Hand History ",), ending="\nTotal number of players"),
        Site("winning", ("Hand #",), ending="\n*** SUMMARY"),
        Site("bovada", ("Bovada", "Ignition", "Bodog"), ending="\n*** SUMMARY"),
        Site("pokerstars", ("Hand #", "Game #"), ending="\n*** SUMMARY", is_imitated=True),
    )
}
SUFFIXES = [suffix for site in SITES.values() for suffix in site.suffixes] + [".xml"]

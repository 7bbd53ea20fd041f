"""What a PokerNow log says of a hand from outside it: hero, the big blind, and the tournament."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from pipeline.histories.sites.pokernow_log import STARTS, Log

LOOK_AHEAD = 2000  # hands, among which to look for these
WHO = r'"(.+? [@#] [\w-]+)"'
AMOUNT = r"(\d+(?:\.\d+)?)"
STACKS = re.compile(r"\nPlayers? stacks:(.*)")
STACK = re.compile(rf"(?:#(\d+) )?{WHO} \(([\d.]+)\)(?: \| |$)")
OWN_CARDS = re.compile(r"\nYour hand is (.*)")
HAND_ID = re.compile(r"\n-- starting hand #\d+ +\(id: (\w+)\)")
NEW_ID = re.compile(rf"\nThe player {WHO} changed the ID from ([\w-]+) to ([\w-]+)")
POSTS = re.compile(rf'" posts a big blind of {AMOUNT}(.*)')
NEW_BLIND = re.compile(rf"The game's big blind was changed from {AMOUNT} to {AMOUNT}")
IN_TOURNAMENT = re.compile(
    r'" (?:is in the tournament|was moved to table #|will be playing on table #'
    r"|will start to play in this table)"
)


class Context(NamedTuple):
    """What the rest of a log says about a hand, stored one field to a line.

    A field is empty if it is not known, or not needed.
    """

    hero: str = ""  # as in `Ann @ x7Yz`
    big_blind: str = ""
    tournament: str = ""  # only if the log says so; `games.sql` tells one by its blinds too


def with_contexts(log: Log) -> Iterator[tuple[int, str | None, str]]:
    """Yield the line, context and text of each hand."""
    hands, heroes, tournament = log.hands(), set[str](), ""
    while some := list(islice(hands, LOOK_AHEAD)):
        step = -1 if log.is_newest_first else 1
        texts = [text for _, text in some[::step]]
        heroes |= _heroes(texts)
        heroes |= _under_other_ids(heroes, texts)
        if not tournament and any(map(IN_TOURNAMENT.search, (log.opening, *texts))):
            tournament = _first_hand(texts)
        for (line, text), blind in zip(some, _big_blinds(log.opening, texts)[::step], strict=True):
            stacks = STACKS.search(text)
            here = [hero for hero in heroes if stacks and f'"{hero}" (' in stacks[1]]
            context = Context(here[0] if len(here) == 1 else "", blind, tournament)
            yield line, "\n".join(context).rstrip("\n") or None, text


def _heroes(texts: list[str]) -> set[str]:
    """Find the log's owner, whom `Your hand is` does not name.

    The owner is whoever shows those cards, or else the one player who is at the table whenever the
    log says so.
    """
    dealt = [(text, own[1]) for text in texts if (own := OWN_CARDS.search(text))]
    showing = {
        found[1]
        for text, cards in dealt
        if (deed := f" shows a {cards}.") in text
        for entry in text.split("\n")
        if entry.endswith(deed) and (found := re.match(f"{WHO} ", entry))
    }
    if showing:
        return showing
    tables = [
        {player for _, player, _ in STACK.findall(stacks)}
        for text, _ in dealt
        for stacks in STACKS.findall(text)
    ]
    always = set.intersection(*tables) if tables else set()
    return always if len(always) == 1 else set()


def _under_other_ids(players: set[str], texts: list[str]) -> set[str]:
    """Return the players under each id that they have had. Logging in gives a new one."""
    found: set[str] = set()
    for text in texts:
        for player, old, new in NEW_ID.findall(text):
            both = {f"{player.rpartition(' ')[0]} {site_id}" for site_id in (old, new)}
            if both & (players | found):
                found |= both
    return found


def _big_blinds(opening: str, texts: list[str]) -> list[str]:
    """Return the game's big blind for each hand in which none is posted in full, oldest first."""
    blind = ["", *(new for _, new in NEW_BLIND.findall(opening))][-1]
    blinds: list[str] = []
    for text in texts:
        posted, changes = _posted(text, blind), NEW_BLIND.findall(text)
        if not blind and (posted or changes):  # the first news of it holds for the hands before
            blind = posted or changes[0][0]
            blinds = [blind] * len(blinds)
        blinds.append("" if posted else blind)
        blind = changes[-1][1] if changes else posted or blind
    return blinds


def _posted(text: str, expected: str) -> str:
    """Return the big blind that was posted, or "" if it took all that its player had."""
    if not (post := POSTS.search(text)) or "all in" in post[2]:
        return ""
    if post[1] != expected:  # a log need not say "all in"
        who = re.escape(text[text.rfind("\n", 0, post.start()) + 1 : post.start() + 1])
        stack = re.search(rf"{who} \({AMOUNT}\)", text)
        antes = re.findall(rf"{who} posts an ante of {AMOUNT}", text)
        if stack and Decimal(stack[1]) <= sum(map(Decimal, (post[1], *antes))):
            return ""
    return post[1]


def _first_hand(texts: list[str]) -> str:
    """Return the id or time of the first hand, to name a game that the log does not name.

    Each full download has the same first hand.
    """
    first = next((text for text in texts if f"\n{STARTS}" in text), texts[0])
    return found[1] if (found := HAND_ID.search(first)) else first.partition("\n")[0] or "unknown"

"""Which results a page has, and in what order."""

from difflib import get_close_matches
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.report.club import club_details
from pipeline.report.player_details import player_details
from pipeline.report.results import MAX_SECTIONS, Results
from pipeline.report.selection import Filters, Selection
from pipeline.report.tournaments import entrant_details
from pipeline.report.wording import book_of, club_name, is_play_money
from pipeline.words import clipped, listed, quoted


class Part(NamedTuple):
    form: str  # the name of its template
    number: int  # among those of its form
    label: str
    is_play_money: bool
    hands: int
    figures: object


def parts_of(selection: Selection, results: Results) -> list[Part]:
    """List the page's sections of results: real money first, and then the most played."""
    parts = []
    for number, club in enumerate(club_details(selection, results.clubs)):
        total = club.club.total
        parts.append(
            Part("club", number, club_name(club.club), is_play_money(total), total["hands"], club)
        )
    for number, player in enumerate(player_details(selection, results.players)):
        total = player.player.total
        label = f"{clipped(total['player'], 16)} at {book_of(total)}"
        parts.append(Part("player", number, label, is_play_money(total), total["hands"], player))
    for number, entrant in enumerate(results.entrants[:MAX_SECTIONS]):
        total = entrant.total
        label = f"{clipped(total['player'], 16)}'s tournaments at {book_of(total)}"
        details = entrant_details(selection, entrant)
        parts.append(
            Part("tournaments", number, label, is_play_money(total), entrant.hands, details)
        )
    return sorted(parts, key=lambda part: (part.is_play_money, -part.hands))


def describe_filters(filters: Filters) -> str:
    """Say who and when the page covers, as in `Ann since 2025-01-01`."""
    who = listed(clipped(name, 32) for name in filters.players) if filters.players else ""
    return f"{who}{_days(filters)}".strip()


def check_matches(results: Results, filters: Filters) -> None:
    """Refuse a filter that matches nothing, because an empty page would pass for an answer."""
    for name in filters.players:
        if name not in results.names:
            close = get_close_matches(name, results.names, n=1)
            fix = f"did you mean {quoted(close[0])}?" if close else ""
            raise PipelineError(
                f"--player {quoted(name)} matches no one with results in hand histories"
                f"""{_days(filters)}; {fix or 'see pipeline query "from stats"'}"""
            )
    if filters != Filters() and not (results.players or results.clubs or results.entrants):
        what = "cash games" if filters.club else "cash games or tournaments"
        raise PipelineError(
            f"nothing matches: the hand histories have no {what}{_days(filters)}; "
            'see pipeline query "from sessions"'
        )


def _days(filters: Filters) -> str:
    days = {"since": filters.since, "until": filters.until}
    return "".join(f" {word} {day}" for word, day in days.items() if day)

"""The results of hand histories, for a terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.report import wording
from pipeline.report.club import Club
from pipeline.report.player import STATISTICS, Player
from pipeline.report.results import Results
from pipeline.report.text import Style, harmless, table
from pipeline.report.tournaments import Entrant
from pipeline.report.views import Row
from pipeline.report.wording import book_of, many, money, win_rate
from pipeline.words import clipped

PARTS_IN_FULL = 3  # the less played parts get only their headlines
MAX_STAKES = 10
MAX_MEMBERS = 30
MAX_ENTRANTS = 6
FLAGS = ("vpip", "pfr", "three_bet", "cbet", "went_to_showdown", "won_at_showdown")


class Part(NamedTuple):
    """The lines of one player, one club, or the tournaments."""

    hands: int
    headline: list[str]
    tables: list[str]
    footnotes: Sequence[str] = ()


def result_lines(results: Results, style: Style) -> Iterator[str]:
    """Yield the lines of each part, the most played first."""
    parts = [_player(player, style) for player in results.players]
    parts += [_club(club, style) for club in results.clubs]
    if results.entrants or results.tournament_hands:
        parts.append(_tournaments(results, style))
    for number, part in enumerate(sorted(parts, key=lambda part: -part.hands)):
        yield from part.headline
        if number < PARTS_IN_FULL:
            yield from part.tables
        yield from part.footnotes
        yield ""
    if results.left_out:
        yield f'And {results.left_out:,} more with less play; see pipeline query "from stats"'
        yield ""


def _table(header: list[str], rows: Sequence[Sequence[object]], style: Style) -> list[str]:
    top, *lines = table(header, rows, "<" + ">" * (len(header) - 1))
    return [f"  {line}" for line in (style(top, "faint"), *lines)]


def _player(player: Player, style: Style) -> Part:
    total = player.total
    who = harmless(f"{clipped(total['player'], 20)} at {book_of(total)}")
    net = money(total["net"], total["currency"]) or "no known result"
    headline = [f"{style(f'{who}: {net}', 'strong')} in {many(total['hands'], 'hand')}"]
    if unsettled := total["unsettled"]:
        headline.append(f"  the net leaves out {many(unsettled, 'hand')} with no known result")
    return Part(total["hands"], headline, _stakes(player, style) + _rates(player, style))


def _stakes(player: Player, style: Style) -> list[str]:
    stakes, currency = player.stakes, player.total["currency"]

    def cells(name: str, row: Row) -> list[str]:
        net, luck = money(row["net"], currency), money(row["luck"], currency)
        rake = money(row["rake"], currency, sign="")
        return [name, f"{row['hands']:,}", net, win_rate(row), rake, luck]

    rows = [cells(wording.stake_of(row), row) for row in stakes[:MAX_STAKES]]
    if len(stakes) > 1:
        rows.append(cells("all", player.total))
    lines = _table(["game, big blind", "hands", "net", "bb/100", "rake", "luck"], rows, style)
    if len(stakes) > MAX_STAKES:
        more = "see pipeline query --example by_stake"
        lines.append(f"  Showing {MAX_STAKES} of {len(stakes)} stakes, by hands; {more}")
    return lines


def _rates(player: Player, style: Style) -> list[str]:
    if player.rates["vpip"].chances < wording.LEAST_CHANCES:
        return []
    own = [player.rates[flag] for flag in FLAGS]
    rows = [
        [clipped(player.total["player"], 20), *map(wording.rate, own)],
        ["  chances", *(f"{rate.chances:,}" for rate in own)],
        ["the others", *(wording.rate(player.others[flag]) for flag in FLAGS)],
    ]
    names = [STATISTICS[flag][0] for flag in FLAGS]
    return _table([wording.game_of(player.game), *names], rows, style)


def _club(club: Club, style: Style) -> Part:
    about = [many(len(club.people), "player"), many(club.total["hands"], "hand")]
    if len(club.nights):
        about.append(many(len(club.nights), "night"))
    headline = [f"{style(harmless(book_of(club.total)), 'strong')}: {', '.join(about)}"]
    if ledgers := wording.about_ledgers(club):
        headline.append(f"  {ledgers}")
    if club.people["unsettled"].sum():
        headline.append("  the nets leave out hands with no known result")
    return Part(club.total["hands"], headline, _members(club, style))


def _members(club: Club, style: Style) -> list[str]:
    currency = club.total["currency"]
    shown = club.top_and_bottom(MAX_MEMBERS)
    rows = [
        {
            "player": clipped(person["player"], 20) + (" (hero)" if person["hero"] else ""),
            "nights": person["sessions"],
            "hands": f"{person['hands']:,}",
            "net": money(person["net"], currency),
            "luck": money(person["luck"], currency),
        }
        for person in shown
    ]
    header = ["player", "nights", "hands", "net", "luck"]
    if club.nights.is_empty():
        header.remove("nights")
    lines = _table(header, [[row[column] for column in header] for row in rows], style)
    if len(shown) < len(club.people):
        which = f"top and bottom {MAX_MEMBERS // 2} by net"
        if len(shown) > MAX_MEMBERS:
            which += ", and hero"
        lines.append(f'  Showing the {which}; see pipeline query "from stats"')
    return lines


def _tournaments(results: Results, style: Style) -> Part:
    entrants, hands = results.entrants, results.tournament_hands
    played = sum(entrant.total["played"] for entrant in entrants)
    if not played:
        about = f"{many(hands, 'hand')}, with no hero and so no results"
    elif hands:
        about = f"{played:,} played, {many(hands, 'hand')}"
    else:
        about = f"{played:,} played"
    footnotes = []
    if unknown := sum(entrant.total["unsettled"] for entrant in entrants):
        footnotes.append(f"  {unknown:,} with no known buy-in or prize, and so in no sum")
    if any(wording.lacks_summaries(entrant.total) for entrant in entrants):
        footnotes.append("  the site's tournament summaries give them; load those too")
    elif unknown:
        footnotes.append("  you can give them under [tournaments] in pipeline.toml")
    return Part(
        hands=sum(entrant.hands for entrant in entrants) or hands,
        headline=[f"{style('Tournaments', 'strong')}: {about}"],
        tables=_returns(entrants, style),
        footnotes=footnotes,
    )


def _returns(entrants: list[Entrant], style: Style) -> list[str]:
    totals = [entrant.total for entrant in entrants if entrant.total["net"] is not None]
    if not totals:
        return []
    rows = [
        [
            f"{clipped(total['player'], 14)} at {book_of(total)}",
            f"{total['entries']:,}",
            money(total["buy_in"], total["currency"], sign=""),
            money(total["prize"], total["currency"], sign=""),
            money(total["net"], total["currency"]),
            wording.roi(total),
        ]
        for total in totals[:MAX_ENTRANTS]
    ]
    lines = _table(["player", "entries", "buy-ins", "prizes", "net", "ROI"], rows, style)
    if len(totals) > MAX_ENTRANTS:
        more = 'see pipeline query "from tournaments"'
        lines.append(f"  Showing the {MAX_ENTRANTS} with most played; {more}")
    return lines

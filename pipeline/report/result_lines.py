"""The results of hand histories, for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from pipeline.report import wording
from pipeline.report.club import Club
from pipeline.report.player import STATISTICS, Player, Rate
from pipeline.report.results import Results
from pipeline.report.text import Style, harmless, table
from pipeline.report.tournament_play import DEPTH_FLAGS
from pipeline.report.tournaments import Entrant
from pipeline.report.views import Row
from pipeline.report.wording import book_of, expected_rate, is_play_money, many, money, win_rate
from pipeline.words import clipped, listed

PARTS_IN_FULL = 3  # the less played parts get only their headlines
MAX_STAKES = 10
MAX_MEMBERS = 30
MAX_ENTRANTS = 6
MAX_BUY_INS = 6
LEAST_TOURNAMENTS = 5  # for the tables by format and by buy-in
FLAGS = ("vpip", "pfr", "three_bet", "cbet", "went_to_showdown", "won_at_showdown")


class Part(NamedTuple):
    """The lines of one player, one club, or the tournaments."""

    is_play_money: bool
    hands: int
    headline: list[str]
    tables: list[str]
    footnotes: Sequence[str] = ()
    more_tables: Sequence[str] = ()


def result_lines(results: Results, style: Style) -> Iterator[str]:
    """Yield the lines of each part: real money first, and then the most played."""
    parts = [_player(player, style) for player in results.players]
    parts += [_club(club, style) for club in results.clubs]
    if results.entrants or results.tournament_hands:
        parts.append(_tournaments(results, style))
    for number, part in enumerate(
        sorted(parts, key=lambda part: (part.is_play_money, -part.hands))
    ):
        yield from part.headline
        if number < PARTS_IN_FULL:
            yield from part.tables
        yield from part.footnotes
        if number < PARTS_IN_FULL:
            yield from part.more_tables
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
    game = wording.game_of(player.game)
    tables = _stakes(player, style) + _rates(
        total["player"], game, player.rates, player.others, style
    )
    return Part(
        is_play_money(total), total["hands"], headline, tables + _spots(player.spots, style)
    )


def _stakes(player: Player, style: Style) -> list[str]:
    stakes, currency = player.stakes, player.total["currency"]

    def cells(name: str, row: Row) -> list[str]:
        net, luck = money(row["net"], currency), money(row["luck"], currency)
        rake = money(row["rake"], currency, sign="")
        return [name, f"{row['hands']:,}", net, win_rate(row), expected_rate(row), rake, luck]

    rows = [cells(wording.stake_of(row), row) for row in stakes[:MAX_STAKES]]
    if len(stakes) > 1:
        rows.append(cells("all", player.total))
    header = ["game, big blind", "hands", "net", "bb/100", "expected", "rake", "luck"]
    lines = _table(header, rows, style)
    if len(stakes) > MAX_STAKES:
        more = "see pipeline query --example by_stake"
        lines.append(f"  Showing {MAX_STAKES} of {len(stakes)} stakes, by hands; {more}")
    return lines


def _rates(
    name: str, game: str, own: dict[str, Rate], others: dict[str, Rate], style: Style
) -> list[str]:
    if own["vpip"].chances < wording.LEAST_CHANCES:
        return []
    rows = [
        [clipped(name, 20), *(wording.rate(own[flag]) for flag in FLAGS)],
        ["  chances", *(f"{own[flag].chances:,}" for flag in FLAGS)],
        ["the others", *(wording.rate(others[flag]) for flag in FLAGS)],
    ]
    return _table([game, *(STATISTICS[flag][0] for flag in FLAGS)], rows, style)


def _paragraph(text: str, indent: str = "  ") -> list[str]:
    return textwrap.wrap(harmless(text), 80, initial_indent=indent, subsequent_indent=indent + "  ")


def _spots(spots: list[Row], style: Style) -> list[str]:
    if not spots:
        return []
    title = style(
        "Where you differ, in all stored hands: places to look, not proven mistakes", "faint"
    )
    return [
        f"  {title}",
        *(line for spot in spots for line in _paragraph(wording.about_spot(spot))),
    ]


def _club(club: Club, style: Style) -> Part:
    about = [many(len(club.people), "player"), many(club.total["hands"], "hand")]
    if len(club.nights):
        about.append(many(len(club.nights), "night"))
    headline = [f"{style(harmless(wording.club_name(club)), 'strong')}: {', '.join(about)}"]
    if ledgers := wording.about_ledgers(club):
        headline.append(f"  {ledgers}")
    if club.people["unsettled"].sum():
        headline.append("  the nets leave out hands with no known result")
    if gaps := club.nights["has_gaps"].sum():
        headline.append(f"  hands are missing from the logs of {many(int(gaps), 'night')}")
    tables = _members(club, style) + _latest_payments(club)
    return Part(is_play_money(club.total), club.total["hands"], headline, tables)


def _latest_payments(club: Club) -> list[str]:
    """List who pays whom for the latest night, with a line for each who pays."""
    payments = club.payments.filter(pl.col("session").eq_missing(club.nights["session"].max()))
    if payments.is_empty():
        return []
    lines = [f"  To settle the night of {payments['session'][0].date()}:"]
    for payer, rows in payments.rows_by_key("payer", named=True).items():
        debts = (
            f"{wording.exactly(row['amount'], club.currency)} to {clipped(row['payee'], 20)}"
            for row in rows
        )
        lines += _paragraph(f"{clipped(payer, 20)} pays {listed(debts)}", indent="    ")
    return lines


def _members(club: Club, style: Style) -> list[str]:
    currency = club.currency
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
        footnotes.append(
            f"  {unknown:,} with no known buy-in or prize, and so left out of the totals"
        )
    if any(wording.lacks_summaries(entrant.total) for entrant in entrants):
        footnotes.append("  the site's tournament summaries give them; load those too")
    elif unknown:
        footnotes.append("  you can give them under [tournaments] in pipeline.toml")
    return Part(
        is_play_money=bool(entrants) and is_play_money(entrants[0].total),
        hands=sum(entrant.hands for entrant in entrants) or hands,
        headline=[f"{style('Tournaments', 'strong')}: {about}"],
        tables=_returns(entrants, style),
        footnotes=footnotes,
        more_tables=_entrant(entrants[0], style) if entrants else (),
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


def _entrant(entrant: Entrant, style: Style) -> list[str]:
    """Give the most played entrant's results by format and by buy-in, and how they played."""
    name, currency = clipped(entrant.total["player"] or "Hero", 14), entrant.total["currency"]
    lines = []
    if len(entrant.settled) >= LEAST_TOURNAMENTS:
        by_format = {row["label"]: row for row in entrant.by_format()}
        by_cost = {wording.cost_of(row, currency): row for row in entrant.by_buy_in(MAX_BUY_INS)}
        lines += _results(f"{name}, by format", by_format, currency, style)
        lines += (
            _results(f"{name}, by buy-in", by_cost, currency, style) if len(by_cost) > 1 else []
        )
    if not (play := entrant.play):
        return lines
    if rates := _rates(name, play.rules, play.rates, play.others, style):
        header = ["big blinds", "hands", "VPIP", "PFR", "3-bet", "shove", "bb/100"]
        rows = [
            [
                row["depth"],
                f"{row['hands']:,}",
                *(wording.rate(row[f]) for f in DEPTH_FLAGS),
                win_rate(row),
            ]
            for row in play.depths
        ]
        lines += rates + _table(header, rows, style)
    if play.spins:
        lines.append(f"  {wording.about_spins(play.spins)}")
    return lines + _spots(play.spots, style)


def _results(title: str, sums: dict[str, Row], currency: str | None, style: Style) -> list[str]:
    rows = [
        [
            label,
            f"{row['played']:,}",
            wording.cashes(row),
            money(row["bounties"], currency, sign="") or "-",
            money(row["net"], currency),
            wording.roi(row),
        ]
        for label, row in sums.items()
    ]
    return _table([title, "played", "cashes", "bounties", "net", "ROI"], rows, style)

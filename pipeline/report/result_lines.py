"""The results of hand histories, in as many lines as a terminal has room for."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pipeline.report import wording
from pipeline.report.overview import Row
from pipeline.report.results import Club, Entered, Own, Results
from pipeline.report.text import Style, harmless, table
from pipeline.report.wording import book_of, many, money, win_rate
from pipeline.words import clipped

SIZES = (2, 4, 6, 10, 16, 30)  # the rows that a table may have
FLAGS = ("vpip", "pfr", "three_bet", "cbet", "went_to_showdown", "won_at_showdown")

Block = Callable[[Style, int], Iterator[str]]


def result_lines(results: Results, room: int, style: Style) -> list[str]:
    """Each part starts as its headline. They grow by turns, the one with most hands first."""
    weighed: list[tuple[int, Block]] = [
        *((own.total["hands"], partial(_own, own)) for own in results.own),
        *((club.total["hands"], partial(_club, club)) for club in results.clubs),
    ]
    if results.entered or results.tournament_hands:
        weight = sum(each.weight for each in results.entered) or results.tournament_hands
        weighed.append((weight, partial(_tournaments, results)))
    weighed.sort(key=lambda pair: -pair[0])
    blocks = [block for _, block in weighed]

    def lines(sizes: list[int]) -> list[str]:
        parts = [[*block(style, size), ""] for block, size in zip(blocks, sizes, strict=False)]
        if more := results.left_out + len(blocks) - len(sizes):
            parts.append([f'And {more:,} more with less play; see pipeline query "from stats"', ""])
        return [line for part in parts for line in part]

    sizes = [0] * len(blocks)
    while sizes and len(lines(sizes)) > room:
        sizes.pop()
    for size in SIZES:
        for at in range(len(sizes)):
            is_minor = 20 * weighed[at][0] < weighed[0][0]  # a few stray hands get little room
            grown = [*sizes[:at], min(size, SIZES[0]) if is_minor else size, *sizes[at + 1 :]]
            if len(lines(grown)) <= room:
                sizes = grown
    return lines(sizes)


def _table(header: list[str], rows: Sequence[Sequence[object]], style: Style) -> list[str]:
    top, *lines = table(header, rows, "<" + ">" * (len(header) - 1))
    return [f"  {line}" for line in (style(top, "faint"), *lines)]


def _own(own: Own, style: Style, size: int) -> Iterator[str]:
    total, currency = own.total, own.total["currency"]
    who = harmless(f"{clipped(total['player'], 20)} at {book_of(total)}")
    net = money(total["net"], currency) or "no known result"
    yield f"{style(f'{who}: {net}', 'strong')} in {many(total['hands'], 'hand')}"
    if total["unsettled"]:
        yield f"  the net leaves out {many(total['unsettled'], 'hand')} with no known result"
    if not size:
        return

    def cells(name: str, row: Row) -> list[str]:
        net, luck = (money(row[key], currency) for key in ("net", "luck"))
        rake = money(row["rake"], currency, "")
        return [name, f"{row['hands']:,}", net, win_rate(row), rake, luck]

    rows = [cells(wording.stake_of(row), row) for row in own.stakes[:size]]
    if len(own.stakes) > 1:
        rows.append(cells("all", total))
    yield from _table(["game, big blind", "hands", "net", "bb/100", "rake", "luck"], rows, style)
    if len(own.stakes) > size:
        more = "see pipeline query --example by_stake"
        yield f"  Showing {size} of {len(own.stakes)} stakes, by hands; {more}"
    if size > SIZES[0] and wording.rate(own.rates, "vpip") != "-":
        rows = [
            [clipped(total["player"], 20), *(wording.rate(own.rates, flag) for flag in FLAGS)],
            ["  chances", *(f"{wording.chances(own.rates, flag):,}" for flag in FLAGS)],
            ["the others", *(wording.rate(own.others, flag) for flag in FLAGS)],
        ]
        names = [wording.STATISTICS[flag][0] for flag in FLAGS]
        yield from _table([wording.game_of(own.rates), *names], rows, style)


def _club(club: Club, style: Style, size: int) -> Iterator[str]:
    total, currency = club.total, club.total["currency"]
    about = [many(len(club.people), "player"), many(total["hands"], "hand")]
    about += [many(len(club.nights), "night")] if club.nights else []
    yield f"{style(harmless(book_of(total)), 'strong')}: {', '.join(about)}"
    if ledgers := wording.about_ledgers(club):
        yield f"  {ledgers}"
    if club.people["unsettled"].sum():
        yield "  the nets leave out hands with no known result"
    if not size:
        return
    shown = club.ends(size)
    rows = [
        [
            clipped(row["player"], 20) + " (hero)" * row["hero"],
            *[row["sessions"]] * bool(club.nights),
            f"{row['hands']:,}",
            money(row["net"], currency),
            money(row["luck"], currency),
        ]
        for row in shown
    ]
    header = ["player", *["nights"] * bool(club.nights), "hands", "net", "luck"]
    yield from _table(header, rows, style)
    if len(shown) < len(club.people):
        ends = f"top and bottom {size // 2} by net" if size > 2 else "biggest winner and loser"
        ends += ", and hero" * (len(shown) > size)
        yield f'  Showing the {ends}; see pipeline query "from stats"'


def _tournaments(results: Results, style: Style, size: int) -> Iterator[str]:
    played = sum(each.total["played"] for each in results.entered)
    about = [f"{played:,} played"] if played else []
    about += [many(results.tournament_hands, "hand")] if results.tournament_hands else []
    about += [] if played else ["with no hero and so no results"]
    yield f"{style('Tournaments', 'strong')}: {', '.join(about)}"
    known = [each for each in results.entered if each.total["net"] is not None]
    if known and size:
        header = ["player", "entries", "buy-ins", "prizes", "net", "ROI"]
        yield from _table(header, list(map(_sums, known[:size])), style)
        if len(known) > size:
            yield f'  Showing the {size} with most played; see pipeline query "from tournaments"'
    if unknown := sum(each.total["unsettled"] for each in results.entered):
        yield f"  {unknown:,} with no known buy-in or prize, and so in no sum"
        if any(wording.lacks_summaries(each.total) for each in results.entered):
            yield "  the site's tournament summaries give them; load those too"


def _sums(entered: Entered) -> list[str]:
    total, currency = entered.total, entered.total["currency"]
    return [
        f"{clipped(total['player'], 14)} at {book_of(total)}",
        f"{total['entries']:,}",
        *(money(total[name], currency, "") for name in ("buy_in", "prize")),
        money(total["net"], currency),
        wording.roi(total),
    ]

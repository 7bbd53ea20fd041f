"""The summary of a run, for a terminal: the answers, then histories, then files with faults."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from pipeline.report.overview import Overview
from pipeline.report.result_lines import result_lines
from pipeline.report.summary import RunReport, Summary
from pipeline.report.text import Style, harmless, table
from pipeline.report.wording import about_payouts, many
from pipeline.words import clipped, counted

TABLE_LINES = 44  # if the files' tables need more, each file gets one line
TABLE_LINES_BESIDE_HISTORIES = 22
FEW_FILES = 3  # so few are always shown in full
ANSWERS_SHOWN = 1000
FAULTS_SHOWN = 10
PLAYERS_SHOWN = 20
CHANGES = ("new", "changed", "reloaded", "moved", "unchanged", "refused", "pruned")
PARTS = {"camel": "part 1", "camel-joker": "part 2"}  # of Advent of Code 2023, day 7
REFUSED = ("rejected", "stale")


def summary_lines(report: RunReport, style: Style) -> Iterator[str]:
    """Yield the summary's lines."""
    summary = report.summary
    played = report.overview.sources if report.overview else ()
    is_history = pl.col("source").is_in([*played, *report.other_contents])
    has_answer = ~is_history & ~pl.col("status").is_in(REFUSED) & (pl.col("hands") > 0)
    is_sound_history = is_history & (pl.col("status") == "loaded")

    room = TABLE_LINES_BESIDE_HISTORIES if report.results else TABLE_LINES
    yield from _answers(summary.sources.filter(has_answer), summary, room, style)
    yield from _histories(report, style)
    if report.results:
        yield from result_lines(report.results, style)
    yield from _faults(summary.sources.remove(has_answer | is_sound_history), summary, style)
    if summary.changes:
        tally = Counter(summary.changes.values())
        parts = ", ".join(f"{tally[change]} {change}" for change in CHANGES if tally[change])
        yield f"{counted(tally.total(), 'file')}: {parts}"


def _histories(report: RunReport, style: Style) -> list[str]:
    """Count the hands of the histories, and the files of summaries and ledgers."""
    lines = []
    if overview := report.overview:
        played = report.summary.sources.filter(pl.col("source").is_in(list(overview.sources)))
        headline, *details = _overview(overview, style)
        lines += [headline, *_caveats(played, style), *details]
    for contents, count in sorted(Counter(report.other_contents.values()).items()):
        lines.append(f"{style(counted(count, 'file'), 'strong')} of {contents}")
    return [*lines, ""] if lines else []


def _answers(files: pl.DataFrame, summary: Summary, room: int, style: Style) -> list[str]:
    """Give each file a table if they all fit in `room` lines, and otherwise a line."""
    if len(files) <= max(room, FEW_FILES):
        tables = list(_in_full(files, summary, style))
        if len(tables) <= room or len(files) <= FEW_FILES:
            return tables
    return [*_sums(files, summary, style), *_a_line_each(files, summary, style), ""]


def _faults(files: pl.DataFrame, summary: Summary, style: Style) -> Iterator[str]:
    """List the files that were refused, then the partial histories and the files with no hands."""
    files = files.sort(~pl.col("status").is_in(REFUSED), pl.col("status") == "loaded", "source")
    if len(files) <= FEW_FILES:
        yield from _in_full(files, summary, style)
        return
    for file in files.head(FAULTS_SHOWN).iter_rows(named=True):
        yield _line(file, "", style)
    if len(files) > FAULTS_SHOWN:
        yield f'And {len(files) - FAULTS_SHOWN:,} more; see pipeline query "from sources"'
    yield ""


def _in_full(files: pl.DataFrame, summary: Summary, style: Style) -> Iterator[str]:
    for file in files.iter_rows(named=True):
        yield from _file(file, summary, style)
        yield ""


def _caveats(files: pl.DataFrame, style: Style) -> Iterator[str]:
    """Warn of stale and partial files, beside figures that are summed over them."""
    for status, said in (
        ("stale", "includes the earlier results of {} now refused"),
        ("partial", "partial: bad lines were skipped in {}"),
    ):
        if count := len(files.filter(status=status)):
            yield "  " + style(said.format(counted(count, "file")), "warning")


def _overview(overview: Overview, style: Style) -> Iterator[str]:
    hands = overview.hands
    loaded = f"{many(hands['loaded'], 'hand')} loaded"
    rest = "".join(f", {hands[how]:,} {how}" for how in ("omitted", "repeated") if hands[how])
    files = counted(len(overview.sources), "file")
    if overview.earlier:
        files += f" and {counted(overview.earlier, 'earlier version')}"
    yield f"{style(loaded, 'strong')} from {files}{rest}"
    if 20 * hands["omitted"] > hands["loaded"] + hands["omitted"]:
        share = f"{hands['omitted'] / (hands['loaded'] + hands['omitted']):.0%}"
        yield "  " + style(f"partial: these totals lack {share} of the hands", "warning")
    for reason, count in list(overview.omitted.items())[:5]:
        yield f"  {count:,} omitted: {harmless(clipped(reason, 60))}"
    if hands["loaded"]:
        yield f"Payouts: {about_payouts(overview.payouts)}"
    for row in overview.differing[:3]:
        yield "  " + style(harmless(f"differs: {row['source']}:{row['line']}"), "warning")


def _sums(files: pl.DataFrame, summary: Summary, style: Style) -> Iterator[str]:
    """Add up the files' hands, and the wins of their best players."""
    yield style(f"{files['hands'].sum():,} hands in {counted(len(files), 'file')}", "strong")
    yield from _caveats(files, style)
    standings = summary.standings.join(files, "source", "semi")
    if len(standings):
        header = ["rules", "player", "wins", "splits", "losses"]
        sums = standings.group_by(header[:2]).agg(pl.col(header[2:]).sum())
        best = sums.sort("wins", *header[:2], descending=[True, False, False]).head(8).rows()
        rows = [(rules, clipped(player, 24), *counts) for rules, player, *counts in best]
        yield from (f"  {line}" for line in table(header, rows, "<<>>>"))


def _a_line_each(files: pl.DataFrame, summary: Summary, style: Style) -> Iterator[str]:
    """Give each file's answers on one line. Of too many files, unchanged ones are left out."""
    is_unchanged = pl.col("source").replace_strict(summary.changes) == "unchanged"
    shown = files.sort(is_unchanged, "source").head(ANSWERS_SHOWN).sort("source")
    totals = summary.totals.select("source", "rules", "winnings").rows_by_key("source")
    standings = summary.standings.join(shown, "source", "semi", maintain_order="left")
    wins = standings.select("source", "rules", "player", "wins").rows_by_key(["source", "rules"])
    has_several_rules = standings["rules"].n_unique() > 1
    winners = defaultdict(list)
    for (source, rules), players in wins.items():
        winners[source].append(_winners(players) + (f" in {rules}" if has_several_rules else ""))

    for file in shown.iter_rows(named=True):
        source = file["source"]
        winnings = [
            f"{PARTS.get(rules, rules)}: {total}" for rules, total in totals.get(source, [])
        ]
        yield _line(file, ", ".join(winnings) or "; ".join(winners[source]), style)
    if len(shown) < len(files):
        yield f"Showing {len(shown):,} of {len(files):,} files. For all of them:"
        relations = [name for name in ("totals", "standings") if len(summary[name])] or ["sources"]
        yield from (f'  pipeline query "from {name}" --format csv' for name in relations)


def _winners(players: list[tuple[str, int]]) -> str:
    """Say who wins most. Of two players, give both, because Euler 54 asks for the first's wins."""
    most = max(wins for _, wins in players)
    named = players if len(players) <= 2 else [each for each in players if each[1] == most]
    if len(players) > 2 and len(named) > 1:
        return f"{len(named)} players tie on {counted(most, 'win')}"
    return ", ".join(f"{clipped(player, 24)} wins {wins}" for player, wins in named)


def _line(file: dict[str, Any], answer: str, style: Style) -> str:
    """Put a file on one line. Its path stays whole, because that tells whose answer it is."""
    result = harmless(answer) or counted(file["hands"], "hand")
    if file["status"] == "partial":
        result += "  " + style("partial", "warning")
    elif file["status"] == "rejected":
        result = style("refused", "error")
    elif file["status"] == "stale":
        result = style("refused", "error") + "; its earlier results are kept, marked stale"
    return f"{harmless(file['source'])}  {result}"


def _file(file: dict[str, Any], summary: Summary, style: Style) -> Iterator[str]:
    """Show one file in full: its table of answers, or that it was refused."""
    source, status = file["source"], file["status"]
    name = style(harmless(source), "strong")
    if status in REFUSED:
        yield f"{name}  {style('refused', 'error')}"
        yield f"  no result: {counted(file['rejected'], 'fault')} to correct"
        if status == "stale":
            yield "  the database keeps its earlier results, marked stale"
        return
    about = f"({counted(file['hands'], 'hand')}, {summary.changes[source]})"
    yield f"{name}  {style(about, 'faint')}"
    mark = ""
    if status == "partial":
        mark = "  " + style("partial", "warning")
        yield "  " + style(f"partial: {counted(file['rejected'], 'bad line')} skipped", "warning")

    own = pl.col("source") == source
    totals = summary.totals.filter(own).select("rules", "winnings")
    standings = summary.standings.filter(own)
    players = standings["player"].n_unique()
    if players > PLAYERS_SHOWN:
        best = standings.sort("rules", "wins", "player", descending=[False, True, False])
        standings = best.group_by("rules", maintain_order=True).head(PLAYERS_SHOWN)
    if len(totals):
        winnings = [(_with_part(rules), total) for rules, total in totals.rows()]
        lines = table(["rules", "total winnings"], winnings, "<>")
    elif len(standings):
        header = ["rules", "player", "wins", "splits", "losses"]
        rows = [(r, clipped(p, 24), *counts) for r, p, *counts in standings.select(header).rows()]
        lines = table(header, rows, "<<>>>")
    else:
        if file["hands"]:
            yield '  one hand a deal, so no winners; see pipeline query "from showdowns"'
        return
    yield "  " + style(lines[0], "faint")
    yield from (f"  {line}{mark}" for line in lines[1:])
    if players > PLAYERS_SHOWN:
        best_few = f"the best {PLAYERS_SHOWN} of {players} players"
        yield f'  {best_few}; see pipeline query "from standings"'


def _with_part(rules: str) -> str:
    return f"{rules} ({PARTS[rules]})" if rules in PARTS else rules

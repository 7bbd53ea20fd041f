"""The summary of a run, for a terminal. A path has a line to itself, so no number is squeezed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import polars as pl

from pipeline.report.overview import Overview
from pipeline.report.result_lines import result_lines
from pipeline.report.summary import Summary
from pipeline.report.text import Style, harmless, table
from pipeline.report.wording import about_payouts
from pipeline.words import clipped, counted

MAX_LINES = 45  # which leaves room for the notices
RESULT_LINES = 18  # kept for the results of histories, in a folder that has other files too
PLAYERS_SHOWN = 20
MAX_NOTICES = 6
CHANGES = ("new", "changed", "reloaded", "moved", "unchanged", "refused", "pruned")


def summary_lines(summary: Summary, style: Style) -> Iterator[str]:
    files, overview = summary.sources, summary._overview
    lines = list(_overview(overview, style)) if overview else []
    if overview:
        is_played = pl.col("source").is_in(list(overview.sources))
        lines[1:1] = _caveats(files.filter(is_played), style)
        files = files.remove(is_played & (pl.col("status") == "loaded"))
    for holds, count in sorted(Counter(summary._holds.values()).items()):
        lines.append(f"{style(counted(count, 'file'), 'strong')} of {holds}")
    lines += [""] * bool(lines)
    has_facts = pl.col("source").is_in(list(summary._holds))
    files = files.remove(has_facts & (pl.col("status") == "loaded"))
    room = MAX_LINES - 1 - len(lines)
    others = _files(files, summary, room - RESULT_LINES * bool(summary._results), style)
    if summary._results:
        lines += result_lines(summary._results, room - len(others), style)
    # The answers for Camel Cards and plain deals come first.
    yield from others + lines if _has_answers(files, summary) else lines + others
    if summary.changes:
        tally = Counter(summary.changes.values())
        parts = ", ".join(f"{tally[change]} {change}" for change in CHANGES if tally[change])
        yield f"{counted(tally.total(), 'file')}: {parts}"


def _has_answers(files: pl.DataFrame, summary: Summary) -> bool:
    played = summary._overview.sources if summary._overview else ()
    return any(source not in played for source in files.filter(pl.col("hands") > 0)["source"])


def _files(files: pl.DataFrame, summary: Summary, room: int, style: Style) -> list[str]:
    """A table for each file, or else a line."""
    if not len(files):
        return []
    blocks: list[str] = []
    for file in files.iter_rows(named=True) if len(files) <= room else ():
        blocks += [*_file(file, summary, style), ""]
    is_few = len(files) <= 3 and not summary._results
    if blocks and (len(blocks) <= room or is_few):
        return blocks
    return list(_many(files, summary, room, style))


def brief_notices(notices: list[str]) -> list[str]:
    """Many are gathered by what they say, whatever their files, names and numbers."""
    if len(notices) <= MAX_NOTICES + 2:
        return notices
    kinds: dict[str, list[str]] = {}
    for notice in notices:
        kind = re.sub(r"'.*'|[0-9]+", "", notice.partition("\n")[0].partition(": ")[2])[:40]
        kinds.setdefault(kind, []).append(notice.partition("\n")[0])
    gathered = [
        f"{first} (and {len(rest):,} more like it)" if rest else first
        for first, *rest in kinds.values()
    ]
    left = sum(map(len, list(kinds.values())[MAX_NOTICES:]))
    return gathered[:MAX_NOTICES] + [f"and {left:,} more notices"] * (left > 0)


def _caveats(files: pl.DataFrame, style: Style) -> Iterator[str]:
    """For figures that are summed over these files."""
    for status, said in (
        ("stale", "includes the earlier results of {} now refused"),
        ("partial", "partial: bad lines were skipped in {}"),
    ):
        if count := len(files.filter(status=status)):
            yield "  " + style(said.format(counted(count, "file")), "warning")


def _overview(overview: Overview, style: Style) -> Iterator[str]:
    hands = overview.hands
    loaded = f"{hands['loaded']:,} {'hand' if hands['loaded'] == 1 else 'hands'} loaded"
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


def _many(files: pl.DataFrame, summary: Summary, room: int, style: Style) -> Iterator[str]:
    """The sums, and then a line for each file that there is room for: faults, then new ones."""
    lines = [style(f"{files['hands'].sum():,} hands in {counted(len(files), 'file')}", "strong")]
    lines += _caveats(files, style)
    standings = summary.standings.join(files, "source", "semi")
    if len(standings) and room > 26:
        header = ["rules", "player", "wins", "splits", "losses"]
        sums = standings.group_by(header[:2]).agg(pl.col(header[2:]).sum())
        best = sums.sort("wins", *header[:2], descending=[True, False, False]).head(8).rows()
        rows = [(rules, clipped(player, 24), *counts) for rules, player, *counts in best]
        lines += [f"  {line}" for line in table(header, rows, "<<>>>")]
    has_several_rules = standings["rules"].n_unique() > 1
    is_old = pl.col("source").replace_strict(summary.changes) == "unchanged"
    first = files.sort(pl.col("status") == "loaded", is_old, "source")
    shown = first.head(max(room - len(lines) - 4, 3))
    for source, status, hands in shown.select("source", "status", "hands").rows():
        totals = summary.totals.filter(source=source).select("rules", "winnings").rows()
        wins = standings.filter(source=source).filter(pl.col("wins") == pl.col("wins").max())
        said = [f"{rules} {winnings}" for rules, winnings in totals]
        if len(wins):
            rules, count = wins["rules"].min(), wins["wins"][0]
            who, *tied = wins.filter(rules=rules)["player"]
            lead = f"{clipped(who, 24)} wins {count}"
            if tied:
                lead = f"{1 + len(tied)} players tie on {counted(count, 'win')}"
            said.append(lead + f" in {rules!s}" * has_several_rules)
        result = harmless(", ".join(said)) or counted(hands, "hand")
        if status in ("rejected", "stale"):
            result = style("refused", "error")
        elif status == "partial":
            result += "  " + style("partial", "warning")
        most = max(78 - len(result), 20) if status == "loaded" else len(source)
        name = source if len(source) <= most else "..." + source[3 - most :]
        lines.append(f"{harmless(name)}  {result}")
    yield from lines
    if len(shown) < len(files):
        yield f"Showing {len(shown)} of {len(files)} files. For all of them:"
        relations = [name for name in ("totals", "standings") if len(summary[name])] or ["sources"]
        yield from (f'  pipeline query "from {name}" --format csv' for name in relations)
    yield ""


def _file(file: dict[str, Any], summary: Summary, style: Style) -> Iterator[str]:
    source, status = file["source"], file["status"]
    name = style(harmless(source), "strong")
    if status in ("rejected", "stale"):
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
        lines = table(["rules", "total winnings"], totals.rows(), "<>")
    elif len(standings):
        header = ["rules", "player", "wins", "splits", "losses"]
        rows = [(r, clipped(p, 24), *counts) for r, p, *counts in standings.select(header).rows()]
        lines = table(header, rows, "<<>>>")
    else:
        if file["hands"]:
            yield '  lone hands, so no winners; see pipeline query "from showdowns"'
        return
    yield "  " + style(lines[0], "faint")
    yield from (f"  {line}{mark}" for line in lines[1:])
    if players > PLAYERS_SHOWN:
        best_few = f"the best {PLAYERS_SHOWN} of {players} players"
        yield f'  {best_few}; see pipeline query "from standings"'

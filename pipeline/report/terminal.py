"""The summary of a run, for a terminal. A path has a line to itself, so no number is squeezed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import polars as pl

from pipeline.report.summary import Summary
from pipeline.report.text import Style, harmless, table
from pipeline.words import clipped, counted

MAX_FILES = 50
MAX_PLAYERS = 20
CHANGES = ("new", "changed", "reloaded", "moved", "unchanged", "refused", "pruned")


def summary_lines(summary: Summary, style: Style) -> Iterator[str]:
    files = summary.sources
    if len(files) > MAX_FILES:
        is_old = pl.col("source").replace_strict(summary.changes) == "unchanged"
        first = files.sort(pl.col("status") == "loaded", is_old, "source").head(MAX_FILES)
        files = first.sort("source")
    for file in files.iter_rows(named=True):
        yield from _file(file, summary, style)
        yield ""
    if len(files) < len(summary.sources):
        yield f"Showing {len(files)} of {len(summary.sources)} files. For all of them:"
        relations = [name for name in ("totals", "standings") if len(summary[name])] or ["sources"]
        yield from (f'  pipeline query "from {name}" --format csv' for name in relations)
        yield ""
    if summary.changes:
        tally = Counter(summary.changes.values())
        parts = ", ".join(f"{tally[change]} {change}" for change in CHANGES if tally[change])
        yield f"{counted(tally.total(), 'file')}: {parts}"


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
    if players > MAX_PLAYERS:
        best = standings.sort("rules", "wins", "player", descending=[False, True, False])
        standings = best.group_by("rules", maintain_order=True).head(MAX_PLAYERS)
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
    if players > MAX_PLAYERS:
        yield f'  the best {MAX_PLAYERS} of {players} players; see pipeline query "from standings"'

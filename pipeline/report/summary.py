"""The summary of a run, as Polars frames."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.ledgers import Ledgers
from pipeline.report.notices import (
    Notice,
    ledger_notice,
    payout_notice,
    summary_notice,
    ties_notice,
)
from pipeline.report.overview import Overview, leaderboard_of, overview_of
from pipeline.report.results import Results, results_of
from pipeline.report.selection import Filters, Selection
from pipeline.report.views import Row
from pipeline.sources.findings import Reject
from pipeline.store import sql
from pipeline.store.load import Outcome
from pipeline.store.sql import Connection
from pipeline.words import counted

FRAMES = ("sources", "totals", "standings")
MAX_BAD_LINES = 5  # of each file


@dataclass(frozen=True)
class Summary:
    """The rows of this run's files, and what the command would have said about them."""

    sources: pl.DataFrame
    totals: pl.DataFrame
    standings: pl.DataFrame
    changes: dict[str, str]  # by source: new, changed, reloaded, moved, unchanged, refused, pruned
    notices: list[str]
    errors: list[str]
    removals: list[str]  # those of the notices that say what has left the database

    @property
    def ok(self) -> bool:
        return not self.errors

    def __getitem__(self, name: str) -> pl.DataFrame:
        return {"sources": self.sources, "totals": self.totals, "standings": self.standings}[name]


@dataclass(frozen=True)
class RunReport:
    """All that the command prints of a run. `pipeline.run` returns only the summary."""

    summary: Summary
    notices: list[Notice]  # all but the removals, which are never shortened
    other_contents: dict[str, str]  # by source, what is in it in place of hands, such as ledgers
    overview: Overview | None  # of hand histories
    results: Results | None  # only for a terminal
    leaderboard: pl.DataFrame | None  # only for JSON

    def as_json(self) -> Row:
        found: Row = {name: self.summary[name].to_dicts() for name in FRAMES}
        if self.overview and self.leaderboard is not None:
            found["hands"] = self.overview.hands
            found["omitted"] = self.overview.omitted
            found["payouts"] = self.overview.payouts
            found["differing"] = self.overview.differing
            found["leaderboard"] = self.leaderboard.to_dicts()
        return found


def summarise(db: Connection, outcome: Outcome, ties: str, form: str | None) -> RunReport:
    """Sum up a run, with the figures that `form` prints: table, json, or None for neither."""
    files = list(outcome.changes)
    sources = views.read(db, "sources", source=files).sort("source")
    totals = _as_integers(views.read(db, "totals", source=files).sort("source", "rules"))
    standings = _in_seat_order(views.read(db, "standings", source=files))
    fact_files = sql.frame(db, "figures/fact_files")
    ledgers = Ledgers(db, fact_files)

    overview = results = leaderboard = None
    has_facts = outcome.has_histories or bool(outcome.holds)
    if has_facts:
        selection = Selection(db, files + outcome.kept, Filters())
        history_files = fact_files.filter("has_histories")["source"].to_list()
        overview = overview_of(selection, history_files, outcome.kept)
        if form == "table":
            results = results_of(selection, ledgers.verdicts(), is_for_page=False)
        elif form == "json" and overview:
            leaderboard = leaderboard_of(selection)

    notices = [payout_notice(hand) for hand in overview.differing] if overview else []
    if len(totals) and (tied := views.read_private(db, "tied", files)["source"].to_list()):
        notices.append(ties_notice(tied, ties))
    notices += [Notice.about(source, text) for source, text in outcome.notices]
    notices += map(ledger_notice, ledgers.faults)
    if outcome.holds:
        doubts = views.read_private(db, "summary_doubts", list(outcome.holds))
        notices += map(summary_notice, doubts.to_dicts())
    skipped = _list_bad_lines(db, sources.filter(status="partial"))
    notices += [Notice(text, topic="bad lines") for text in skipped]

    errors = [f"{source}: {text}" for source, text in outcome.errors]
    errors += _list_bad_lines(db, sources.remove(status="partial"))
    has_pruned = "pruned" in outcome.changes.values()
    if not (errors or sources["hands"].sum() or has_facts or has_pruned):
        errors.append("no hands were found; give a file of hands, or a folder that holds some")

    removals = [f"{source}: {text}" for source, text in outcome.removals]
    texts = [notice.text for notice in notices] + removals
    summary = Summary(sources, totals, standings, outcome.changes, texts, errors, removals)
    return RunReport(summary, notices, outcome.holds, overview, results, leaderboard)


def first_bad_lines(db: Connection, files: pl.Series) -> pl.DataFrame:
    """Read the first few bad lines of each file."""
    rejects = views.read(db, "rejects", source=files)
    in_order = rejects.sort("source", "line", nulls_last=True, maintain_order=True)
    return in_order.group_by("source", maintain_order=True).head(MAX_BAD_LINES)


def _as_integers(totals: pl.DataFrame) -> pl.DataFrame:
    """Make the winnings integers, because Polars rounds a quotient of whole decimals.

    They take 128 bits if their sum needs that, since a sum of 64 bits would wrap round.
    """
    fits = sum(map(int, totals["winnings"].drop_nulls())) < 2**63
    return totals.with_columns(pl.col("winnings").cast(pl.Int64 if fits else pl.Int128))


def _in_seat_order(standings: pl.DataFrame) -> pl.DataFrame:
    """Sort standings by name, but with Player 2 before Player 10."""
    numbered = pl.col("player").str.extract("^(Player [0-9]+)$")
    return standings.sort("source", "rules", numbered.str.len_chars().fill_null(0), "player")


def _list_bad_lines(db: Connection, sources: pl.DataFrame) -> list[str]:
    """Write one message for each of these files that has bad lines."""
    faulty = sources.filter(pl.col("rejected") > 0)
    if faulty.is_empty():
        return []
    rejects = first_bad_lines(db, faulty["source"]).rows_by_key("source", named=True)
    messages = []
    for source, count in faulty.select("source", "rejected").rows():
        lines = [Reject(**row).located(source) for row in rejects[source]]
        if count > len(lines):
            more = counted(count - len(lines), "more bad line")
            lines.append(f'{source}: and {more}; see pipeline query "from rejects"')
        messages.append("\n".join(lines))
    return messages

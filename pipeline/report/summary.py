"""The summary of a run, as Polars frames."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pyarrow as pa

from pipeline.report.ledgers import ledger_faults, ledger_notices
from pipeline.report.overview import Overview, overview_of
from pipeline.report.results import Choice, Results, results_of
from pipeline.sources.findings import Reject
from pipeline.store import sql
from pipeline.store.load import Outcome
from pipeline.store.sql import Connection
from pipeline.words import and_others, counted

if TYPE_CHECKING:
    import polars as pl

FRAMES = ("sources", "totals", "standings")


@dataclass(frozen=True)
class Summary:
    """The rows of this run's files, and what the command would have said about them."""

    sources: "pl.DataFrame"
    totals: "pl.DataFrame"
    standings: "pl.DataFrame"
    changes: dict[str, str]  # by source: new, changed, reloaded, moved, unchanged, refused, pruned
    notices: list[str]
    errors: list[str]
    _overview: Overview | None = None  # not part of the Python API
    _holds: dict[str, str] = field(default_factory=dict)  # nor is this
    _results: Results | None = None  # nor this

    @property
    def ok(self) -> bool:
        return not self.errors

    def __getitem__(self, name: str) -> "pl.DataFrame":
        return {"sources": self.sources, "totals": self.totals, "standings": self.standings}[name]


def summarise(db: Connection, outcome: Outcome, ties: str, with_results: bool) -> Summary:
    """Sum up a run. The results of histories take time, and only a terminal shows them."""
    wanted = pa.table({"source": pa.array(list(outcome.changes), pa.string())})
    sources, totals, standings = (
        sql.frame(db, f"summary/{name}", wanted=wanted) for name in FRAMES
    )
    notices = [f"{source}: {text}" for source, text in outcome.notices]
    errors = [f"{source}: {text}" for source, text in outcome.errors]
    if len(totals) and (tied := sql.rows(db, "summary/tied", wanted=wanted)):
        notices.insert(0, _about_ties([row["source"] for row in tied], ties))

    overview = None
    if outcome.has_histories:
        overview = overview_of(db, list(outcome.changes), outcome.kept, for_json=not with_results)
    notices[:0] = [
        f"{row['source']}:{row['line']}: the payout differs from what the cards give; see pots"
        for row in (overview.differing if overview else ())
    ]
    ledgers = ledger_faults(db)
    notices += ledger_notices(ledgers or [])
    has_facts = outcome.has_histories or outcome.holds
    results = None
    if has_facts and with_results:
        files = [*outcome.changes, *outcome.kept]
        results = results_of(db, files, ledgers, Choice(), is_brief=True)

    faulty = sources.filter(sources["rejected"] > 0)
    rejects: dict[str, list[str]] = {}
    for row in sql.rows(db, "summary/rejects", wanted=wanted) if len(faulty) else []:
        source = row.pop("source")
        rejects.setdefault(source, []).append(Reject(**row).located(source))
    for source, status, count in faulty.select("source", "status", "rejected").iter_rows():
        lines = rejects[source]
        if count > len(lines):
            more = counted(count - len(lines), "more bad line")
            lines.append(f'{source}: and {more}; see pipeline query "from rejects"')
        (notices if status == "partial" else errors).append("\n".join(lines))
    has_pruned = "pruned" in outcome.changes.values()
    if not (errors or sources["hands"].sum() or has_facts or has_pruned):
        errors.append("no hands were found; give a file of hands, or a folder that holds some")
    return Summary(
        sources,
        totals,
        standings,
        outcome.changes,
        notices,
        errors,
        overview,
        outcome.holds,
        results,
    )


def _about_ties(sources: list[str], ties: str) -> str:
    if ties == "shared":
        how = "share a rank; --ties file-order gives them consecutive ranks, as a sort would"
    else:
        how = "are ranked in file order; --ties shared gives them the same rank"
    return f"{and_others(sources)}: identical hands {how}"

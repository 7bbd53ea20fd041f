"""A run: read each file that needs it, and carry out what `plan.py` decides."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from pipeline.errors import UsageError
from pipeline.read import (
    Discovery,
    FileFault,
    FileSource,
    Findings,
    Game,
    Histories,
    NoHands,
    NotRead,
    Reject,
    open_source,
    read_hands,
    require_flags_fit,
)
from pipeline.rules import RuleSet, Shape, traps
from pipeline.store import plan, scoring, sql
from pipeline.store.catalogue import Catalogue
from pipeline.store.moves import Moves
from pipeline.store.plan import Request, Settings, StoredFile
from pipeline.store.sources import source_name
from pipeline.store.sql import Connection
from pipeline.store.writer import Writer
from pipeline.words import counted, listed

# Told the bytes read so far, or None once reading is over and ranking begins.
Progress = Callable[[int | None], None]


@dataclass
class Outcome:
    changes: dict[str, str] = field(default_factory=dict)  # new, changed, unchanged, refused...
    notices: list[tuple[str, str]] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)  # of paths that are no source
    has_histories: bool = False


def load(
    db: Connection, database: Path, found: Discovery, request: Request, progress: Progress
) -> Outcome:
    """`database` is the real path of the file that `db` has open."""
    catalogue, outcome, home = Catalogue(db), Outcome(), database.parent
    named = [catalogue.meant_by(rules) for rules in request.options.rules]
    request = replace(request, options=replace(request.options, rules=named))
    outcome.notices += [(rules.name, trap) for rules in named for trap in traps(rules)]
    outcome.notices += [(source_name(path, home), text) for path, text in found.notices]
    outcome.errors += [(source_name(path, home), str(fault)) for path, fault in found.faults]
    paths = {source_name(path, home): path for path in found.files}
    for source in found.piped:
        if source in catalogue.files and not Settings.stored(catalogue.files[source]).is_piped:
            raise UsageError(f"{source} is the name of a stored file; give the frame another")
    moves = Moves(catalogue, database, paths)
    scoring.register(db, catalogue.rule_sets)
    with Writer(db) as writer:
        loader = _Loader(catalogue, writer, request, outcome, progress, source_name(database))
        for source, path in paths.items():
            loader.visit(path, source, found.files[path])
        for source, path in found.piped.items():
            loader.visit(path, source, named=True, is_piped=True)
        loader.require_fit()
    for book, sheets in found.workbooks.items():
        if not any(source_name(sheet, home) in outcome.changes for sheet in sheets):
            outcome.errors.append((source_name(book, home), "no hands in any of its sheets"))
    for reason, (first, *rest) in loader.not_read.items():
        others = f" and {counted(len(rest), 'other file')}" if rest else ""
        outcome.notices.append((first + others, reason))
    moves.finish(outcome.changes)
    outcome.changes |= dict.fromkeys(moves.drop_old_sheets(outcome.changes), "pruned")
    if request.prune:
        outcome.changes |= dict.fromkeys(moves.prune(found.folders), "pruned")
    outcome.notices += moves.notices()
    outcome.has_histories = any(catalogue.files[s].histories for s in paths if s in catalogue.files)
    progress(None)
    catalogue.write()
    if catalogue.histories_have_changed:
        sql.execute(db, "histories/find_repeats")
    if catalogue.new_rules_ids(bids=False):
        scoring.sum_deals(db, catalogue.first_new)
    if with_bids := catalogue.new_rules_ids(bids=True):
        scoring.rank_bids(db, catalogue.first_new, with_bids, request.ties)
    return outcome


@dataclass
class _Attempt:
    """One reading of a file. Its hands are stored as they come, and discarded if it is refused."""

    file_id: int
    findings: Findings = field(default_factory=Findings)
    rule_sets: dict[str, RuleSet] = field(default_factory=dict)
    hands: int = 0
    size: int | None = None
    sha256: str | None = None
    is_piped: bool = False
    is_whole: bool = False  # it was read to its end


@dataclass
class _Loader:
    catalogue: Catalogue
    writer: Writer
    request: Request
    outcome: Outcome
    progress: Progress
    database_path: str
    not_read: dict[str, list[str]] = field(default_factory=dict)  # the sources, by the reason
    done: int = 0  # bytes, of the files before this one
    flags: set[str] = field(default_factory=set)  # those that fit some file
    fitted: dict[str, Shape] = field(default_factory=dict)  # the rule sets that fit some file

    def visit(self, path: Path, source: str, named: bool, is_piped: bool = False) -> None:
        earlier = self.catalogue.files.get(source)
        attempt = _Attempt(self.catalogue.new_file_id(), is_piped=is_piped)
        try:
            with open_source(path) as file:
                attempt.size = file.size

                def sha256() -> str:
                    return file.sha256(lambda at: self.progress(self.done + at))

                if earlier and plan.may_keep(earlier, file.size, sha256, self.request):
                    self._report(plan.Decision("unchanged", earlier))
                    self.flags.update(Settings.stored(earlier).flags or ())
                    return
                self._read(file, attempt)
        except FileFault as fault:
            if isinstance(fault, NoHands) and not (named or (earlier and earlier.has_results)):
                if isinstance(fault, NotRead):
                    self.not_read.setdefault(str(fault), []).append(source)
                else:
                    self.outcome.notices.append((source, str(fault)))
                if earlier:
                    self.catalogue.remove(source)
                return
            attempt.findings.rejects = [Reject(fault.line, None, str(fault))]
            attempt.findings.rejected = 1
        finally:
            self.done += attempt.size or 0
            self.flags |= attempt.findings.flags
        decision = plan.after_reading(earlier, self._as_read(source, attempt), self.request)
        if (attempt.hands or attempt.findings.histories) and decision.change in (
            "refused",
            "unchanged",
        ):
            self.catalogue.discard_hands(attempt.file_id)
        self.catalogue.record(decision.record, attempt.findings.rejects)
        self._report(decision)

    def _read(self, file: FileSource, attempt: _Attempt) -> None:
        findings, request = attempt.findings, self.request

        def rules_ids(game: Game) -> list[int]:
            add = self.catalogue.add_scoring
            return [add(attempt.file_id, rules, request.ties) for rules in game.rule_sets]

        for batch in read_hands(file, request.options, findings):
            games = batch.games if isinstance(batch, Histories) else {"": batch.game}
            attempt.rule_sets |= {r.name: r for game in games.values() for r in game.rule_sets}
            if request.skip_bad_lines or not findings.rejected:
                if isinstance(batch, Histories):
                    ids = {dealt: rules_ids(game) for dealt, game in games.items()}
                    self.writer.add_histories(attempt.file_id, batch, ids)
                    attempt.hands += batch.hands
                elif len(batch.line):
                    self.writer.add(attempt.file_id, batch, rules_ids(batch.game))
                    attempt.hands += len(batch.line)
            self.progress(self.done + file.position)
        attempt.sha256 = file.sha256()
        file.check_unchanged()
        attempt.is_whole = True

    def _as_read(self, source: str, attempt: _Attempt) -> StoredFile:
        findings = attempt.findings
        self.fitted |= {name: rules.shape for name, rules in attempt.rule_sets.items()}
        is_good = attempt.is_whole and (self.request.skip_bad_lines or not findings.rejected)
        return StoredFile(
            attempt.file_id,
            source,
            ("partial" if findings.rejected else "loaded") if is_good else "rejected",
            attempt.hands,
            findings.rejected,
            findings.skipped,
            attempt.sha256,
            attempt.size,
            datetime.now(UTC).replace(tzinfo=None),
            Settings.of(
                self.request, attempt.rule_sets.values(), findings.flags, attempt.is_piped
            ).as_json(),
            findings.notices,
            findings.histories,
            self.database_path,
        )

    def _report(self, decision: plan.Decision) -> None:
        source, notices = decision.record.source, [*decision.record.notices, *decision.notices]
        self.outcome.changes[source] = decision.change
        self.outcome.notices += [(source, notice) for notice in notices]

    def require_fit(self) -> None:
        """Each flag and rule set named must fit a file."""
        require_flags_fit(self.request.options, self.flags)
        if not self.request.options.rules:
            return
        shapes = {rules.name: rules.shape for rules in self.catalogue.rule_sets.values()}
        for source, change in self.outcome.changes.items():
            if change == "unchanged":
                kept = Settings.stored(self.catalogue.files[source]).rules
                self.fitted |= {name: shapes[name] for name in kept if name in shapes}
        for rules in self.request.options.rules:
            if self.fitted and rules.name not in self.fitted:
                found = dict.fromkeys(map(str, self.fitted.values()))
                raise UsageError(
                    f"--rules {rules.name} fits no file: it takes {rules.shape}, "
                    f"and the files have {listed(found, 'or')}; name another, or leave it out"
                )

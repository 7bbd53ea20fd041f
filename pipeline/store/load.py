"""The steps of a run that write: load each file that needs it, rank, and derive."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from pipeline.disk import real_path
from pipeline.errors import UsageError
from pipeline.hands.flags import require_flags_fit
from pipeline.histories import Facts, Histories
from pipeline.options import Options
from pipeline.reading.ahead import Batches, Reading, Wanted, read_files, read_growth
from pipeline.rules import RuleSet, Shape, traps
from pipeline.sources.faults import NoHands, NotRead
from pipeline.sources.file import checksum, size_of
from pipeline.sources.findings import Reject
from pipeline.sources.folders import Discovery
from pipeline.store import derived, people, plan, scoring
from pipeline.store.catalogue import Catalogue
from pipeline.store.departures import account_for_departures
from pipeline.store.moves import Moves
from pipeline.store.passed_over import passed_over
from pipeline.store.plan import KEPT, Settings, StoredFile
from pipeline.store.reread import reread
from pipeline.store.sources import source_name
from pipeline.store.sql import Connection
from pipeline.store.writer import Writer
from pipeline.watcher import Watcher
from pipeline.words import and_others, listed
from pipeline.workers import Workers, spare_cores


@dataclass
class Outcome:
    """What became of a run's files."""

    catalogue: Catalogue
    changes: dict[str, str] = field(default_factory=dict)  # new, changed, unchanged, refused...
    notices: list[tuple[str, str]] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)  # of paths that are no source
    kept: list[str] = field(default_factory=list)  # the sources of hands that have left its files
    has_histories: bool = False
    holds: dict[str, str] = field(default_factory=dict)  # in place of hands, by source


def load_hands(
    db: Connection, path: Path, found: Discovery, options: Options, watcher: Watcher
) -> Outcome:
    """Store the hands of each file that is new or has changed. `path` is the database's."""
    database = real_path(path)
    catalogue, home = Catalogue(db), database.parent
    outcome = Outcome(catalogue)
    options = replace(options, rules=[catalogue.meant_by(rules) for rules in options.rules])
    outcome.notices += [(rules.name, trap) for rules in options.rules for trap in traps(rules)]
    outcome.notices += [(source_name(path, home), text) for path, text in found.notices]
    outcome.errors += [(source_name(path, home), str(fault)) for path, fault in found.faults]
    paths = {source_name(path, home): path for path in found.files}
    for source in found.piped:
        if source in catalogue.files and not Settings.stored(catalogue.files[source]).is_piped:
            raise UsageError(f"{source} is the name of a stored file; give the frame another")
    watcher.found(found.files)
    moves = Moves(catalogue, database, paths)
    scoring.register(db, catalogue.rule_sets)
    with Writer(db, workers := Workers(spare_cores())) as writer:  # which stops them
        loader = _Loader(catalogue, writer, options, outcome, watcher, found, source_name(database))
        loader.load(paths | found.piped, workers)
        loader.require_fit()
        loader.report_unread(home)
        moves.finish(outcome.changes)
        old_sheets = moves.drop_old_sheets(outcome.changes, options.prune)
        outcome.changes |= dict.fromkeys(old_sheets, "pruned")
        if options.prune:
            outcome.changes |= dict.fromkeys(moves.prune(found.folders, found.archives), "pruned")
        outcome.notices += moves.notices()
        outcome.notices += reread(db, catalogue, outcome.changes, writer, workers)
    outcome.notices += account_for_departures(db, catalogue, outcome.changes, options.prune)
    outcome.kept = [
        source
        for source, file in catalogue.files.items()
        if file.status == KEPT and file.file in outcome.changes
    ]
    outcome.has_histories = bool(outcome.kept) or any(
        catalogue.files[source].histories for source in outcome.changes.keys() & catalogue.files
    )
    watcher.ranking()
    catalogue.write()
    return outcome


def rank_hands(db: Connection, loaded: Outcome) -> None:
    """Classify and rank the new hands with bids. Deals were classified on their way in."""
    catalogue = loaded.catalogue
    if with_bids := catalogue.new_rules_ids(bids=True):
        scoring.rank_bids(db, with_bids)
    if catalogue.new_rules_ids(bids=False):
        scoring.sum_deals(db, catalogue.first_new, catalogue.grown)


def derive_tables(db: Connection, loaded: Outcome, options: Options) -> None:
    """Bring what is derived from hand histories and aliases up to date."""
    catalogue = loaded.catalogue
    if people.store_aliases(db, options.aliases) or catalogue.histories_have_changed:
        derived.refresh(db, catalogue.first_new, catalogue.grown)
    if loaded.has_histories:
        loaded.notices += people.notices(db, are_given=options.aliases is not None)


@dataclass
class _Loader:
    catalogue: Catalogue
    writer: Writer
    options: Options
    outcome: Outcome
    watcher: Watcher
    found: Discovery
    database_path: str
    not_read: dict[str, list[str]] = field(default_factory=dict)  # the sources, by the reason
    not_hands: dict[str, str] = field(default_factory=dict)  # the reason, by source
    done: int = 0  # bytes, of the files before this one
    flags: set[str] = field(default_factory=set)  # those that fit some file
    fitted: dict[str, Shape] = field(default_factory=dict)  # the rule sets that fit some file

    def load(self, paths: dict[str, Path], workers: Workers) -> None:
        kept = {source for source, path in paths.items() if self._may_keep(source, path)}
        others = {source: path for source, path in paths.items() if source not in kept}
        grown = {source for source, path in others.items() if self._has_grown(source, path)}
        wanted = [
            Wanted(path, self._must_be_tried(source, path))
            for source, path in others.items()
            if source not in grown
        ]
        readings = read_files(wanted, self.options, workers)
        for source, path in paths.items():
            if source in kept:
                earlier = self.catalogue.files[source]
                self._report(plan.Decision("unchanged", earlier))
                self.flags.update(Settings.stored(earlier).flags or ())
            else:
                read = self._resume(source, path, workers) if source in grown else next(readings)
                self._take(source, self._must_be_tried(source, path), *read)

    def _must_be_tried(self, source: str, path: Path) -> bool:
        """Say whether a file was named, or has loaded before."""
        earlier = self.catalogue.files.get(source)
        return self.found.files.get(path, True) or bool(earlier and earlier.has_results)

    def _may_keep(self, source: str, path: Path) -> bool:
        earlier = self.catalogue.files.get(source)
        if not (earlier and earlier.sha256) or not plan.has_same_settings(earlier, self.options):
            return False
        size = earlier.size or 0
        is_same = (
            checksum(path, size, lambda at: self.watcher.read(self.done + at)) == earlier.sha256
        )
        self.done += size * is_same
        return is_same

    def _has_grown(self, source: str, path: Path) -> bool:
        earlier = self.catalogue.files.get(source)
        if not (earlier and earlier.bookmark) or source in self.found.piped:
            return False
        is_larger = (size_of(path) or 0) > (earlier.size or 0)
        return is_larger and plan.has_same_settings(earlier, self.options)

    def _resume(self, source: str, path: Path, workers: Workers) -> tuple[Reading, Batches]:
        options, bookmark = self.options, self.catalogue.files[source].bookmark or ""
        growth = read_growth(path, options, workers, bookmark)
        return growth or next(read_files([Wanted(path)], options, workers))

    def _take(self, source: str, must_be_tried: bool, reading: Reading, batches: Batches) -> None:
        """A file's hands are stored as they come, and discarded if it is refused."""
        earlier, findings = self.catalogue.files.get(source), reading.findings
        start = earlier if findings.resume_at else None  # its stored hands stay
        file_id = start.file_id if start else self.catalogue.new_file_id()
        hands, rule_sets = self._write(file_id, reading, batches)
        if start:
            hands, rule_sets = hands + start.hands, rule_sets + self.catalogue.scored_with(start)
        fault = reading.fault
        self.done += reading.size or 0
        self.flags |= findings.flags
        if isinstance(fault, NoHands) and not must_be_tried:
            if isinstance(fault, NotRead):
                self.not_read.setdefault(str(fault), []).append(source)
            else:
                self.not_hands[source] = str(fault)
            if earlier:
                self.catalogue.remove(source)
            return
        if fault:
            findings.rejects, findings.rejected = [Reject(fault.line, None, str(fault))], 1
        self.fitted |= {rules.name: rules.shape for rules in rule_sets}
        is_good = not fault and (self.options.skip_bad_lines or not findings.rejected)
        is_piped = source in self.found.piped
        has_facts = findings.histories or findings.holds
        read = StoredFile(
            file_id,
            source,
            ("partial" if findings.rejected else "loaded") if is_good else "rejected",
            hands,
            findings.rejected,
            findings.skipped,
            reading.sha256,
            reading.size,
            datetime.now(UTC).replace(tzinfo=None),
            Settings.of(self.options, rule_sets, findings.flags, is_piped).as_json(),
            findings.notices,
            findings.histories,
            self.database_path,
            reader=plan.reader_digest() if has_facts else None,
            holds=findings.holds,
            bookmark=findings.bookmark,
        )
        decision = plan.after_reading(earlier, read, self.options)
        if (hands or has_facts) and not start and decision.change in ("refused", "unchanged"):
            self.catalogue.discard_hands(file_id)
        self.catalogue.record(decision.record, findings.rejects)
        self._report(decision)

    def _write(self, file_id: int, reading: Reading, batches: Batches) -> tuple[int, list[RuleSet]]:
        """Gives the number of hands, and the rule sets that score them."""
        hands, rule_sets = 0, dict[str, RuleSet]()
        for batch in batches:
            if isinstance(batch, Facts):
                self.writer.add_facts(file_id, batch)
                continue
            games = batch.games.values() if isinstance(batch, Histories) else [batch.game.rule_sets]
            rule_sets |= {rules.name: rules for game in games for rules in game}
            if self.options.skip_bad_lines or not reading.findings.rejected:
                if isinstance(batch, Histories):
                    rules_ids = self.catalogue.add_games(file_id, batch)
                    self.writer.add_histories(file_id, batch, rules_ids)
                    hands += batch.hands
                elif len(batch.line):
                    add, ties = self.catalogue.add_scoring, self.options.ties
                    ids = [add(file_id, rules, ties) for rules in batch.game.rule_sets]
                    self.writer.add(file_id, batch, ids)
                    hands += len(batch.line)
            self.watcher.read(self.done + reading.position)
        return hands, list(rule_sets.values())

    def _report(self, decision: plan.Decision) -> None:
        source, notices = decision.record.source, [*decision.record.notices, *decision.notices]
        self.outcome.changes[source] = decision.change
        if decision.record.holds and decision.record.has_results:
            self.outcome.holds[source] = decision.record.holds
        self.outcome.notices += [(source, notice) for notice in notices]

    def report_unread(self, home: Path) -> None:
        outcome = self.outcome
        for named, kind in ((self.found.workbooks, "sheets"), (self.found.archives, "members")):
            for file, parts in named.items():
                if not any(source_name(part, home) in outcome.changes for part in parts):
                    fault = f"no hands in any of its {kind}"
                    outcome.errors.append((source_name(file, home), fault))
        outcome.notices += [(and_others(files), reason) for reason, files in self.not_read.items()]
        outcome.notices += passed_over(self.not_hands, self.found.other_suffixes, home)

    def require_fit(self) -> None:
        """Each flag and rule set named must fit a file."""
        require_flags_fit(self.options, self.flags)
        if not self.options.rules:
            return
        shapes = {rules.name: rules.shape for rules in self.catalogue.rule_sets.values()}
        for source, change in self.outcome.changes.items():
            if change == "unchanged":
                kept = Settings.stored(self.catalogue.files[source]).rules
                self.fitted |= {name: shapes[name] for name in kept if name in shapes}
        for rules in self.options.rules:
            if self.fitted and rules.name not in self.fitted:
                found = dict.fromkeys(map(str, self.fitted.values()))
                raise UsageError(
                    f"--rules {rules.name} fits no file: it takes {rules.shape}, "
                    f"and the files have {listed(found, 'or')}; name another, or leave it out"
                )

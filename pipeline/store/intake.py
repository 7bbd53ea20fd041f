"""Read each file of a run that needs it, and make its plan."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pipeline.hands.batch import Hands
from pipeline.histories import Histories, unfinished_line
from pipeline.options import Options
from pipeline.reading.ahead import Batches, Reading, Wanted, read_files, read_growth
from pipeline.rules import RuleSet
from pipeline.sources.faults import NoHands
from pipeline.sources.file import checksum, size_of, starts_with
from pipeline.sources.findings import Reject
from pipeline.store.files import Settings, StoredFile, reader_digest
from pipeline.store.plan import Plan, Plans, after_reading, has_same_settings
from pipeline.store.writer import Writer
from pipeline.watcher import Watcher


class Input(NamedTuple):
    """A source of the run, and what is stored of it."""

    source: str
    path: Path
    is_named: bool
    is_piped: bool
    earlier: StoredFile | None

    @property
    def must_be_tried(self) -> bool:
        return self.is_named or (self.earlier is not None and self.earlier.has_results)


class Taken(NamedTuple):
    """What a file's batches held."""

    hands: int
    rule_sets: Mapping[str, RuleSet]
    first_line: int | None  # of its histories


def _starts_as_stored(given: Input) -> bool:
    """Say whether a file of histories still starts with all the bytes that were stored of it."""
    earlier = given.earlier
    if not (earlier and earlier.histories and earlier.size and earlier.sha256):
        return False
    return starts_with(given.path, earlier.size, earlier.sha256)


@dataclass
class Intake:
    options: Options
    writer: Writer
    watcher: Watcher
    database_path: str
    done: int = 0  # bytes, of the files before this one

    def plan(self, inputs: Iterable[Input]) -> Plans:
        """Give each input's plan, in order. The hands of those that are read go to the writer."""
        inputs = list(inputs)
        plans = {each.source: self._if_unchanged(each) for each in inputs}
        others = [each for each in inputs if not plans[each.source]]
        grown = {each.source for each in others if self._may_have_grown(each)}
        whole = [
            Wanted(each.path, each.must_be_tried) for each in others if each.source not in grown
        ]
        readings = read_files(whole, self.options, self.writer.workers)
        for each in others:
            reading = self._read_growth(each) if each.source in grown else next(readings)
            plans[each.source] = self._take(each, *reading)
        return {source: plan for source, plan in plans.items() if plan}

    def _if_unchanged(self, given: Input) -> Plan | None:
        """Plan to leave a file as it is stored, if it has the same content and settings."""
        earlier = given.earlier
        if not (earlier and earlier.sha256 and has_same_settings(earlier, self.options)):
            return None
        size = earlier.size or 0
        if checksum(given.path, size, self._show_progress) != earlier.sha256:
            return None
        self.done += size
        flags = Settings.stored(earlier).flags or ()
        return Plan(earlier, "unchanged", rule_sets=self._scored_with(earlier), flags=flags)

    def _show_progress(self, position: int) -> None:
        self.watcher.read(self.done + position)

    def _scored_with(self, file: StoredFile) -> list[RuleSet]:
        return self.writer.rule_sets.with_digests(Settings.stored(file).rules.values())

    def _may_have_grown(self, given: Input) -> bool:
        earlier = given.earlier
        if not (earlier and earlier.bookmark and earlier.has_results) or given.is_piped:
            return False
        if earlier.status == "stale":  # Its rows and bookmark are those of its last good reading.
            earlier = earlier._replace(status="loaded")
        is_larger = (size_of(given.path) or 0) > (earlier.size or 0)
        return is_larger and has_same_settings(earlier, self.options)

    def _read_growth(self, given: Input) -> tuple[Reading, Batches]:
        """Read only the histories that a file has gained, or else all of it."""
        assert given.earlier and given.earlier.bookmark
        workers = self.writer.workers
        growth = read_growth(given.path, self.options, workers, given.earlier.bookmark)
        if growth and (line := unfinished_line(given.earlier.bookmark)):
            self.writer.forget_omission(given.earlier.file_id, line)
        return growth or next(read_files([Wanted(given.path)], self.options, workers))

    def _take(self, given: Input, reading: Reading, batches: Batches) -> Plan:
        """Write a file's hands as they come. If it is refused, no plan will own those rows."""
        findings = reading.findings
        base = given.earlier if findings.resume_at else None  # A grown file keeps its rows.
        file_id = base.file_id if base else self.writer.new_file_id()
        hands, by_name, first_line = self._write(file_id, reading, batches)
        rule_sets = [*by_name.values(), *(self._scored_with(base) if base else ())]
        self.done += reading.size or 0
        fault = reading.fault
        if isinstance(fault, NoHands) and not given.must_be_tried:
            return Plan(None, flags=findings.flags, passed_over=fault)
        if fault:
            findings.rejects, findings.rejected = [Reject(fault.line, None, str(fault))], 1
        is_refused = fault or (findings.rejected and not self.options.skip_bad_lines)
        read = StoredFile(
            file_id=file_id,
            source=given.source,
            status="rejected" if is_refused else "partial" if findings.rejected else "loaded",
            hands=hands + (base.hands if base else 0),
            rejected=findings.rejected,
            skipped=findings.skipped,
            sha256=reading.sha256,
            size=reading.size,
            loaded_at=datetime.now(UTC).replace(tzinfo=None),
            settings=Settings.of(self.options, rule_sets, findings.flags, given.is_piped).as_json(),
            notices=findings.notices,
            histories=findings.histories,
            database_path=self.database_path,
            reader=reader_digest() if findings.histories or findings.holds else None,
            holds=findings.holds,
            bookmark=findings.bookmark,
        )
        return after_reading(given.earlier, read, self.options)._replace(
            rejects=findings.rejects,
            rule_sets=rule_sets,
            flags=findings.flags,
            first_new_line=first_line if base else None,
            has_only_grown=not (base or is_refused) and _starts_as_stored(given),
        )

    def _write(self, file_id: int, reading: Reading, batches: Batches) -> Taken:
        """Pass a file's batches to the writer, until it is plain that the file will be refused."""
        hands, first_line = 0, None
        rule_sets: dict[str, RuleSet] = {}
        for batch in batches:
            if isinstance(batch, Hands):
                hands += len(batch.line)
                rule_sets |= {rules.name: rules for rules in batch.game.rule_sets}
            elif isinstance(batch, Histories):
                hands += batch.hands
                rule_sets |= {rules.name: rules for game in batch.games.values() for rules in game}
                first_line = first_line or batch.first_line
            if self.options.skip_bad_lines or not reading.findings.rejected:
                self.writer.add(file_id, batch)
            self._show_progress(reading.position)
        return Taken(hands, rule_sets, first_line)

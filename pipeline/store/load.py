"""A run: decide for each file whether to load it, keep it or refuse it."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from pipeline.disk import open_input
from pipeline.errors import UsageError
from pipeline.read.discover import Discovery
from pipeline.read.faults import Account, FileFault, NoHands, Reject
from pipeline.read.file import HandFile, open_hands
from pipeline.read.game import Options
from pipeline.rules import RuleSet
from pipeline.store.ledger import Ledger, StoredFile
from pipeline.store.sources import Content, find_moves, source_name, source_path, whereabouts
from pipeline.store.sql import Connection
from pipeline.store.writer import Writer
from pipeline.version import __version__
from pipeline.words import counted, listed, some_of

# Told the bytes read so far, or None once reading is over and ranking begins.
Progress = Callable[[int | None], None]


@dataclass(frozen=True)
class Request:
    options: Options = field(default_factory=Options)
    ties: str = "shared"
    skip_bad_lines: bool = False
    full_refresh: bool = False
    prune: bool = False


@dataclass
class Outcome:
    changes: dict[str, str] = field(default_factory=dict)  # new, changed, unchanged, refused...
    notices: list[tuple[str, str]] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)  # of paths that are no source


def require_fit(found: Discovery, options: Options) -> None:
    """Each rule set named must fit a file. This reads only as many files' tops as it takes."""
    unused, shapes = set(options.rules), {}
    for path in found.files:
        if not unused:
            return
        with suppress(FileFault), open_hands(path, options, Account()) as file:
            if file.game:
                unused -= set(file.game.rule_sets)
                shapes[str(file.game.shape)] = True
    for rules in options.rules:
        if rules in unused and shapes:
            raise UsageError(
                f"--rules {rules.name} fits no file: it takes {rules.shape}, "
                f"and the files have {listed(shapes, 'or')}; name another, or leave it out"
            )


def load(
    db: Connection, home: Path, found: Discovery, request: Request, progress: Progress
) -> Outcome:
    """`home` is the database's folder."""
    ledger, outcome = Ledger(db), Outcome()
    outcome.notices += [(source_name(path, home), text) for path, text in found.notices]
    outcome.errors += [(source_name(path, home), str(fault)) for path, fault in found.faults]
    paths = {source_name(path, home): path for path in found.files}
    absent = whereabouts([source for source in ledger.files if source not in paths], home)
    moves = _follow_moves(ledger, paths, absent)
    with Writer(db) as writer:
        loader = _Loader(ledger, writer, request, outcome, progress)
        for source, path in paths.items():
            loader.visit(path, source, found.files[path])
    _tell_moves(moves, outcome)
    left = [old for old, new in absent.items() if new is None and old not in moves]
    if request.prune:
        here = {ledger.files[source].sha256 for source in outcome.changes} - {None}
        for source in left:
            path = source_path(source, home)
            # A folder that has gone cannot be named, so its copies of this run's files go too.
            is_copy = ledger.files[source].sha256 in here and not os.path.exists(path.parent)
            if is_copy or any(map(path.is_relative_to, found.folders)):
                ledger.remove(source)
                outcome.changes[source] = "pruned"
    outcome.notices += _about_copies(ledger, paths, set(left))
    progress(None)
    ledger.write()
    ledger.score()
    return outcome


def _follow_moves(
    ledger: Ledger, paths: dict[str, Path], absent: dict[str, str | None]
) -> dict[str, str]:
    if all(new == old for old, new in absent.items()):
        return {}

    def sha256_of(source: str) -> str | None:
        with suppress(OSError), open_input(paths[source]) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
        return None

    stored = {source: Content(file.size, file.sha256) for source, file in ledger.files.items()}
    sizes = {s: path.stat().st_size if os.path.isfile(path) else None for s, path in paths.items()}
    moves = find_moves(absent, stored, sizes, sha256_of)
    for old, new in moves.items():
        ledger.move(old, new)
    return moves


def _tell_moves(moves: dict[str, str], outcome: Outcome) -> None:
    for new in moves.values():
        if outcome.changes.get(new) == "unchanged":
            outcome.changes[new] = "moved"
    for old, new in list(moves.items())[:1]:
        verb = "has" if len(moves) == 2 else "have"
        others = f", and so {verb} {counted(len(moves) - 1, 'other file')}" * (len(moves) > 1)
        outcome.notices.append((new, f"has moved here from {old}{others}; each is stored once"))


def _about_copies(
    ledger: Ledger, in_run: Container[str], left: Container[str]
) -> Iterator[tuple[str, str]]:
    by_content = defaultdict(list)
    for source, file in ledger.files.items():
        if file.hands and file.status != "stale":
            by_content[file.sha256].append(source)
    for sources in by_content.values():
        first, *copies = sorted(sources, key=lambda source: (source not in in_run, source))
        if copies and first in in_run:
            fix = "remove a copy, and run with --prune"
            if all(copy in left for copy in copies):
                fix = "only this one is still on the disk, and --prune forgets what has left"
            yield first, f"is identical to {some_of(copies, 3)}, and each is stored; {fix}"


@dataclass
class _Loader:
    ledger: Ledger
    writer: Writer
    request: Request
    outcome: Outcome
    progress: Progress
    done: int = 0

    def visit(self, path: Path, source: str, named: bool) -> None:
        earlier, account = self.ledger.files.get(source), Account()
        now = datetime.now(UTC).replace(tzinfo=None)
        new = StoredFile(self.ledger.new_file_id(), source, loaded_at=now)
        try:
            with open_hands(path, self.request.options, account) as file:
                rule_sets = file.game.rule_sets if file.game else ()
                new.size, new.recipe = file.size, self._recipe(rule_sets)
                if earlier and self._is_unchanged(earlier, new, file):
                    self._report(earlier, "unchanged")
                    return
                self._stream(file, new, rule_sets)
        except FileFault as fault:
            if isinstance(fault, NoHands) and not (named or (earlier and earlier.hands)):
                self.outcome.notices.append((source, str(fault)))
                if earlier:
                    self.ledger.remove(source)
                return
            account.rejects = [Reject(fault.line, None, str(fault))]
            account.rejected = 1
        else:
            if self.request.skip_bad_lines or not account.rejected:
                self._accept(new, earlier, account)
                return
        finally:
            self.done += new.size or 0
        self._refuse(new, earlier, account)

    def _ties(self, rule_sets: Sequence[RuleSet]) -> str | None:
        return self.request.ties if rule_sets and rule_sets[0].shape.bids else None

    def _recipe(self, rule_sets: Sequence[RuleSet]) -> str:
        """All that a file's stored rows depend on, apart from its content."""
        recipe = {
            "release": __version__,
            "rules": {r.name: hashlib.sha256(r.definition.encode()).hexdigest() for r in rule_sets},
            "ties": self._ties(rule_sets),
            "skip_bad_lines": self.request.skip_bad_lines,
            "allow_shared_cards": self.request.options.allow_shared_cards,
        }
        return json.dumps(recipe, sort_keys=True)

    def _is_unchanged(self, earlier: StoredFile, new: StoredFile, file: HandFile) -> bool:
        return (
            not self.request.full_refresh
            and earlier.status in ("loaded", "partial")
            and (earlier.size, earlier.recipe) == (new.size, new.recipe)
            and earlier.sha256 == file.sha256(lambda at: self.progress(self.done + at))
        )

    def _stream(self, file: HandFile, new: StoredFile, rule_sets: Sequence[RuleSet]) -> None:
        games: dict[int, RuleSet] = {}
        for hands in file.batches():
            if len(hands.line) and (self.request.skip_bad_lines or not file.account.rejected):
                games = games or self.ledger.add_games(
                    new.file_id, rule_sets, self._ties(rule_sets)
                )
                self.writer.add(new.file_id, games, hands)
                new.hands += len(hands.line)
            self.progress(self.done + file.position)
        new.sha256 = file.sha256()
        file.check_unchanged()

    def _accept(self, new: StoredFile, earlier: StoredFile | None, account: Account) -> None:
        new.status = "partial" if account.rejected else "loaded"
        new.rejected, new.skipped, new.notices = account.rejected, account.skipped, account.notices
        self.ledger.record(new, account.rejects)
        if not earlier:
            self._report(new, "new")
            return
        same = (earlier.sha256, earlier.recipe, earlier.status) == (
            new.sha256,
            new.recipe,
            new.status,
        )
        self._report(new, "reloaded" if same else "changed")
        if earlier.hands and earlier.recipe and new.recipe:
            changes = _forgotten(json.loads(earlier.recipe), json.loads(new.recipe))
            self.outcome.notices += [(new.source, text) for text in changes]

    def _refuse(self, new: StoredFile, earlier: StoredFile | None, account: Account) -> None:
        if new.hands:
            self.ledger.discard_hands(new.file_id)
        kept = replace(new, hands=0, skipped=account.skipped)
        if earlier and earlier.hands:
            kept = replace(earlier, status="stale")
        kept.rejected, kept.notices = account.rejected, account.notices
        self.ledger.record(kept, account.rejects)
        self._report(kept, "refused")

    def _report(self, file: StoredFile, change: str) -> None:
        self.outcome.changes[file.source] = change
        self.outcome.notices += [(file.source, notice) for notice in file.notices]


def _forgotten(before: dict[str, str], after: dict[str, str]) -> list[str]:
    """Options are not remembered, so say what this run's have undone."""
    notices = []
    if dropped := [name for name in before["rules"] if name not in after["rules"]]:
        notices.append(f"dropped its results under {listed(dropped)}; --rules keeps a rule set")
    if before["ties"] and after["ties"] and before["ties"] != after["ties"]:
        notices.append(f"changed from --ties {before['ties']} to --ties {after['ties']}")
    return notices

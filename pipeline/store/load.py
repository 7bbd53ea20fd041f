"""The steps of a run that write. Loading makes one plan for each file, and then one write."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.disk import real_path
from pipeline.errors import UsageError
from pipeline.hands.flags import require_flags_fit
from pipeline.options import Options
from pipeline.rules import traps
from pipeline.sources.folders import Discovery
from pipeline.store import (
    corrections,
    derived,
    keep,
    moves,
    notices,
    people,
    prune,
    reread,
    scoring,
)
from pipeline.store.files import KEPT, stored_files
from pipeline.store.intake import Input, Intake
from pipeline.store.notices import Notice
from pipeline.store.plan import Plan, Plans, planned_files
from pipeline.store.rule_sets import RuleSetIds
from pipeline.store.sources import source_name
from pipeline.store.sql import Connection
from pipeline.store.write import News, first_new_id, write_plans
from pipeline.store.writer import Writer
from pipeline.watcher import Watcher
from pipeline.words import listed
from pipeline.workers import Workers, spare_cores


@dataclass
class Outcome:
    """What became of a run's files."""

    plans: Plans
    news: News
    notices: list[Notice]
    removals: list[Notice]  # the notices that something has gone, which nothing silences
    errors: list[Notice]  # of paths that are no source

    def __post_init__(self) -> None:
        self.changes = {source: plan.change for source, plan in self.plans.items() if plan.change}
        files = [file for file in planned_files(self.plans) if file.origin in self.changes]
        # These are the sources of the hands that have left the run's files.
        self.kept = [file.source for file in files if file.status == KEPT]
        self.has_histories = any(file.histories for file in files)
        self.holds = {
            file.source: file.holds
            for file in files
            if file.holds and file.has_results and file.status != KEPT
        }


def load_hands(
    db: Connection, path: Path, found: Discovery, options: Options, watcher: Watcher
) -> Outcome:
    """Store the hands of each file that is new or has changed. `path` is the database's."""
    database = real_path(path)
    home, here = database.parent, source_name(database)
    paths = {source_name(path, home): path for path in found.files}
    stored, rule_sets = stored_files(db), RuleSetIds(db)
    scoring.register(db, rule_sets.by_id)
    watcher.found(found.files)

    # Each stored file is to stay, under the name that it has today.
    moved, deleted = moves.locate(stored, paths, home)
    earlier = moves.renamed(stored, moved, paths, here)
    plans = {file.source: Plan(file) for file in earlier}

    # The writer stops the workers, and has the connection to itself until it is closed.
    with Writer(db, Workers(spare_cores()), rule_sets, first_new_id(stored)) as writer:
        read = Intake(options, writer, watcher, here).plan(_inputs(found, paths, plans))
        _require_fit(read, options)
        plans = read | {source: plan for source, plan in plans.items() if source not in read}
        rotated = moves.rotated_logs(plans)
        plans |= moves.with_moves(plans, moved, rotated)
        sheets = prune.old_sheets(plans, paths, home, options.prune)
        pruned = prune.deleted_files(plans, deleted, found, paths, home) if options.prune else []
        plans |= dict.fromkeys(sheets + pruned, Plan(None, "pruned"))
        outdated = reread.outdated_files(plans)
        played_again = reread.reread(db, outdated, writer)
    watcher.ranking()

    # Before any rows go, save those that no other file has.
    reread.carry_over(db, outdated, played_again)
    plans |= played_again
    lost = keep.losses(db, earlier, plans)
    to_keep = [loss for loss in lost if loss.lines and loss.file.source not in pruned]
    plans |= keep.keep(db, to_keep, plans, writer.new_file_id, path)

    rule_sets.store_new(db)
    news = write_plans(db, stored, plans, writer.written)
    rule_sets.require_one_meaning(db, path)
    said = [
        *((rules.name, trap) for rules in options.rules for trap in traps(rules)),
        *((source_name(path, home), text) for path, text in found.notices),
        *notices.about_each(plans),
        *notices.about_others(plans, found.other_suffixes, home),
        *moves.move_notice(moved | rotated),
        *notices.about_copies(plans, deleted, path),
        *reread.reread_notices(outdated, played_again),
    ]
    removals = [*notices.about_dropped(plans), *keep.removals(lost, pruned, sheets)]
    return Outcome(plans, news, said, removals, list(notices.errors(plans, found, home)))


def _inputs(found: Discovery, paths: dict[str, Path], plans: Plans) -> list[Input]:
    inputs = []
    for source, path in (paths | found.piped).items():
        earlier, is_piped = plans[source].file if source in plans else None, source in found.piped
        if is_piped and earlier and not earlier.is_piped:
            raise UsageError(f"{source} is the name of a stored file; give the frame another")
        inputs.append(Input(source, path, is_piped or found.files[path], is_piped, earlier))
    return inputs


def _require_fit(plans: Plans, options: Options) -> None:
    """Raise UsageError unless each flag and rule set that was named fits some file."""
    require_flags_fit(options, {flag for plan in plans.values() for flag in plan.flags})
    shapes = {rules.name: rules.shape for plan in plans.values() for rules in plan.rule_sets}
    for rules in options.rules:
        if shapes and rules.name not in shapes:
            found = listed(dict.fromkeys(map(str, shapes.values())), "or")
            raise UsageError(
                f"--rules {rules.name} fits no file: it takes {rules.shape}, "
                f"and the files have {found}; name another, or leave it out"
            )


def rank_hands(db: Connection, news: News) -> None:
    """Classify and rank the new hands with bids. Deals were classified on their way in."""
    if news.bids_rules_ids:
        scoring.rank_bids(db, news.bids_rules_ids)
    if news.has_deals:
        scoring.sum_deals(db, news.first_file_id, news.grown)


def derive_tables(db: Connection, news: News, has_new_settings: bool = False) -> None:
    """Bring what is derived from the files, aliases and corrections up to date."""
    if has_new_settings or news.has_changed_histories:
        derived.refresh(db, news.first_file_id, news.grown)
    elif news.has_deals or news.has_removed_files:
        derived.refresh_spellings(db)


def sum_up_histories(db: Connection, path: Path, loaded: Outcome, options: Options) -> None:
    """Store the aliases and corrections, derive the statistics, and note what is odd of them."""
    if ended := people.ended_aliases(db, options.aliases):
        loaded.removals.append(("players", f"ended the aliases {ended}"))
    loaded.removals += corrections.ended(db, options)
    home = real_path(path).parent
    has_new_aliases = people.store_aliases(db, options.aliases, home)
    has_new_corrections = corrections.store_corrections(db, options, home)
    derive_tables(db, loaded.news, has_new_aliases or has_new_corrections)
    if loaded.has_histories:
        loaded.notices += people.notices(db, are_given=options.aliases is not None)
        loaded.notices += corrections.guesses(db, loaded.changes)
    if loaded.has_histories or loaded.holds:
        loaded.notices += corrections.notices(db, options)

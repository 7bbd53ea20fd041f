"""When the code that reads exports changes, read those outside the run again from their texts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pipeline.histories import Facts, Histories, Text, play, read_facts_again
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.files import Settings, StoredFile, reader_digest
from pipeline.store.plan import Plan, Plans
from pipeline.store.rule_sets import RuleSetIds
from pipeline.store.sql import Connection
from pipeline.store.writer import Writer
from pipeline.words import and_others

TEXTS_A_TASK = 1000


class Task(NamedTuple):
    file_id: int
    texts: list[Text]
    rules: list[RuleSet]
    allow_shared_cards: bool


def outdated_files(plans: Plans) -> list[StoredFile]:
    """List the exports that other code read, and that the run does not have."""
    others = (plan.file for plan in plans.values() if plan.file and not plan.change)
    return [file for file in others if file.has_old_reader]


def reread(db: Connection, outdated: Sequence[StoredFile], writer: Writer) -> Plans:
    """Play the files' texts again, and give a plan for each file whose texts are all still good."""
    files = {file.file_id: file for file in outdated}
    new_ids = {file_id: writer.new_file_id() for file_id in files}
    hands, showdowns, failed = Counter[int](), Counter[int](), set[int]()
    for file_id, facts in _facts(db, [file.file_id for file in outdated if file.holds]):
        if facts is None:
            failed.add(file_id)
        for table in facts or ():
            writer.add(new_ids[file_id], table)
    of_hands = {file_id: file for file_id, file in files.items() if not file.holds}
    for file_id, batch in writer.workers.map(_play, _tasks(db, writer.rule_sets, of_hands)):
        if batch is None:
            failed.add(file_id)
        else:
            writer.add(new_ids[file_id], batch)
            hands[file_id] += batch.hands
            showdowns[file_id] += batch.showdowns
    plans = {}
    for file in outdated:
        bad_lines = file.rejected if file.status == "partial" and file.histories else 0
        again = file._replace(
            file_id=new_ids[file.file_id],
            hands=hands[file.file_id],
            skipped=file.histories - bad_lines - showdowns[file.file_id],
            # With no release, the file itself is read if a later run finds it.
            settings=Settings.stored(file)._replace(release="").as_json(),
            reader=reader_digest(),
        )
        if file.file_id not in failed:
            plans[file.source] = Plan(again)
    return plans


def carry_over(db: Connection, outdated: Sequence[StoredFile], plans: Plans) -> None:
    """Give the files that were read again their rows that have no text, such as bad lines."""
    renumbered = [
        {"old_id": old.file_id, "new_id": new.file_id}
        for old in outdated
        if old.source in plans and (new := plans[old.source].file)
    ]
    if renumbered:
        sql.execute(db, "load/carry_over", renumbered=sql.as_table(renumbered))


def reread_notices(outdated: Sequence[StoredFile], plans: Plans) -> Iterator[tuple[str, str]]:
    if plans:
        yield (
            and_others(sorted(plans)),
            "read again from the stored text, as the reader has changed",
        )
    if failed := sorted(file.source for file in outdated if file.source not in plans):
        reason = "left as it was, because the changed reader refuses some of its stored text"
        yield and_others(failed), reason


def _facts(db: Connection, file_ids: list[int]) -> Iterator[tuple[int, list[Facts] | None]]:
    """Read each stored summary and ledger of these files again."""
    if file_ids:
        with db.cursor() as cursor:
            for row in sql.rows(cursor, "load/texts", file_ids=file_ids):
                yield row.pop("file_id"), read_facts_again(Text(**row))


def _tasks(
    db: Connection, rule_sets: RuleSetIds, files: Mapping[int, StoredFile]
) -> Iterator[Task]:
    if not files:
        return
    # The writer's thread is using the run's own connection.
    with db.cursor() as cursor:
        sql.execute(cursor, "load/texts", file_ids=list(files))
        while rows := cursor.fetchmany(TEXTS_A_TASK):
            for file_id, some in groupby(rows, lambda row: row[0]):
                was = Settings.stored(files[file_id])
                named = rule_sets.with_digests(was.named or ())
                yield Task(file_id, [Text(*row[1:]) for row in some], named, was.allow_shared_cards)


def _play(task: Task) -> tuple[int, Histories | None]:
    """Play some texts. Give None if any is now a bad line, which could not be stored with it."""
    batch, bad = play(task.texts, task.rules, task.allow_shared_cards)
    return task.file_id, None if bad else batch

"""When the code that reads histories changes, read those outside the run again from their texts."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from pipeline.histories import Histories, Text, play
from pipeline.rules import RuleSet
from pipeline.store import sql
from pipeline.store.catalogue import Catalogue
from pipeline.store.plan import Settings, StoredFile, reader_digest
from pipeline.store.sql import Connection
from pipeline.store.writer import Writer
from pipeline.words import and_others
from pipeline.workers import Workers

TEXTS_A_TASK = 1000


class Task(NamedTuple):
    file_id: int
    texts: list[Text]
    rules: list[RuleSet]
    allow_shared_cards: bool


def reread(
    db: Connection, catalogue: Catalogue, in_run: Container[str], writer: Writer, workers: Workers
) -> Iterator[tuple[str, str]]:
    """Gives notices."""
    outdated = {
        file.file_id: file
        for source, file in catalogue.files.items()
        if file.has_old_reader and not file.holds and source not in in_run
    }
    new_ids = {file_id: catalogue.new_file_id() for file_id in outdated}
    hands, showdowns, failed = Counter[int](), Counter[int](), set[int]()
    for file_id, batch in workers.map(_play, _tasks(db, catalogue, outdated)):
        if batch is None:
            failed.add(file_id)
            continue
        writer.add_histories(new_ids[file_id], batch, catalogue.add_games(new_ids[file_id], batch))
        hands[file_id] += batch.hands
        showdowns[file_id] += batch.showdowns
    for file_id, file in outdated.items():
        if file_id in failed:
            catalogue.discard_hands(new_ids[file_id])
            continue
        skipped = file.histories - file.rejected * (file.status == "partial") - showdowns[file_id]
        # With no release, the file itself is read if a later run finds it.
        settings = Settings.stored(file)._replace(release="").as_json()
        now = file._replace(file_id=new_ids[file_id], hands=hands[file_id], skipped=skipped)
        catalogue.renumber(now._replace(settings=settings, reader=reader_digest()))
    for ids, said in (
        (outdated.keys() - failed, "read again from the stored text, as the reader has changed"),
        (failed, "left as it was, for the changed reader refuses some of its stored text"),
    ):
        if sources := sorted(outdated[file_id].source for file_id in ids):
            yield and_others(sources), said


def _tasks(db: Connection, catalogue: Catalogue, files: dict[int, StoredFile]) -> Iterator[Task]:
    if not files:
        return
    # The writer's thread is using the run's own connection.
    with db.cursor() as cursor:
        sql.execute(cursor, "load/texts", file_ids=list(files))
        while rows := cursor.fetchmany(TEXTS_A_TASK):
            for file_id, some in groupby(rows, lambda row: row[0]):
                was = Settings.stored(files[file_id])
                named = [r for r in catalogue.rule_sets.values() if r.digest in (was.named or ())]
                yield Task(file_id, [Text(*row[1:]) for row in some], named, was.allow_shared_cards)


def _play(task: Task) -> tuple[int, Histories | None]:
    """None if any is now a bad line, which could not be stored with its text."""
    batch, bad = play(task.texts, task.rules, task.allow_shared_cards)
    return task.file_id, None if bad else batch

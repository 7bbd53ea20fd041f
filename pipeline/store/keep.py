"""No hand leaves the database in silence.

A history, a summary or a ledger that its file no longer holds in full is kept, under a source of
its own. Of any other hands that go, the run says how many.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from pipeline.advice import forget_command
from pipeline.store import rows, sql
from pipeline.store.files import KEPT, StoredFile, kept_name
from pipeline.store.plan import Plan, Plans, planned_files
from pipeline.store.sql import Connection
from pipeline.words import counted, some_of

LEAVING = pa.schema({"file_id": pa.int32(), "successor": pa.int32()})
FILES_NAMED = 10


class Loss(NamedTuple):
    """What would be lost with a stored file's rows."""

    file: StoredFile
    lines: list[int]  # of the histories or facts that no other file has in full
    hands: int  # of which no copy at all would stay


def losses(db: Connection, earlier: Sequence[StoredFile], plans: Plans) -> list[Loss]:
    """Find what each stored file takes with it, if no plan keeps its rows or its content."""
    now = {file.source: file for file in planned_files(plans)}
    staying = {file.file_id for file in now.values()}
    leaving = [
        file
        for file in earlier
        if file.file_id not in staying
        and not (file.source in now and plans[file.source].has_only_grown)
        and (file.source not in now or now[file.source].sha256 != file.sha256)
    ]
    lost = {}
    if exports := [file for file in leaving if file.histories or file.holds]:
        successors = [now[f.source].file_id if f.source in now else None for f in exports]
        with sql.given(
            db,
            leaving=pa.table([[file.file_id for file in exports], successors], schema=LEAVING),
            staying=pa.table({"file_id": pa.array(list(staying), pa.int32())}),
        ):
            sql.execute(db, "load/corrected")
            found = sql.rows(db, "load/lost_histories") + sql.rows(db, "load/lost_facts")
        lost = {row["file_id"]: (row["lines"], row["hands"]) for row in found}
    return [
        Loss(file, *lost.get(file.file_id, ([], 0 if file.histories else file.hands)))
        for file in leaving
    ]


def keep(
    db: Connection,
    lost: Sequence[Loss],
    plans: Plans,
    new_file_id: Callable[[], int],
    database: Path,
) -> Plans:
    """Move what would be lost to new sources, and give their plans."""
    if not lost:
        return {}
    new_ids = [new_file_id() for _ in lost]
    moved = [
        {"file_id": loss.file.file_id, "line": line, "new_id": new_id}
        for loss, new_id in zip(lost, new_ids, strict=True)
        for line in loss.lines
    ]
    rows.move_lines(db, sql.as_table(moved))
    scored = {row["file_id"]: row for row in sql.rows(db, "load/kept_showdowns", file_ids=new_ids)}
    kept: Plans = {}
    for (file, lines, _), new_id in zip(lost, new_ids, strict=True):
        names = (kept_name(file.source, number) for number in count(1))
        name = next(name for name in names if name not in plans and name not in kept)
        found = scored.get(new_id, {"hands": 0, "showdowns": 0})
        histories = len(lines) if file.histories else 0
        new = StoredFile(
            file_id=new_id,
            source=name,
            status=KEPT,
            hands=found["hands"],
            skipped=histories - found["showdowns"],
            loaded_at=file.loaded_at,
            settings=file.settings,
            histories=histories,
            database_path=file.database_path,
            reader=file.reader,
            holds=file.holds,
        )
        kept[name] = Plan(new, notices=[_kept_notice(new, database)])
    return kept


def _kept_notice(kept: StoredFile, database: Path) -> str:
    what = f"some {kept.holds}" if kept.holds else counted(kept.histories, "stored hand")
    command = forget_command([kept.source], database)
    return (
        f"no longer holds {what} in full, now kept as {kept.source}; to remove that, run: {command}"
    )


def removals(
    lost: Sequence[Loss], deleted: Collection[str], sheets: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Say how many hands go with deleted files, with sheets, and with an earlier piped load."""
    for file, _, hands in lost:
        if file.is_piped and hands and not file.histories:
            yield file.source, f"replaces its earlier load, which drops {counted(hands, 'hand')}"
    for cause, sources in (("--prune", deleted), ("sheets that are gone or hidden", sheets)):
        if gone := {file.source: hands for file, _, hands in lost if file.source in sources}:
            files = [f"{source} ({hands})" for source, hands in sorted(gone.items())]
            names = some_of(files if len(files) > 1 else list(gone), FILES_NAMED)
            yield cause, f"removed {counted(sum(gone.values()), 'hand')} of {names}"

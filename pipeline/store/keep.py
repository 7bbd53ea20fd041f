"""No hand leaves the database in silence.

A history, a summary or a ledger that its file no longer holds is kept, under a source of its own.
Of any other hands that go, the run says how many.
"""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import pyarrow as pa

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
            found = sql.rows(db, "load/lost_histories") + sql.rows(db, "load/lost_facts")
        lost = {row["file_id"]: (row["lines"], row["hands"]) for row in found}
    return [
        Loss(file, *lost.get(file.file_id, ([], 0 if file.histories else file.hands)))
        for file in leaving
    ]


def keep(
    db: Connection, lost: Sequence[Loss], plans: Plans, new_file_id: Callable[[], int]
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
        kept[name] = Plan(new, notices=[_kept_notice(new)])
    return kept


def _kept_notice(kept: StoredFile) -> str:
    if kept.holds:
        return f"no longer has some {kept.holds}, now kept as {kept.source} until a --prune"
    hands = counted(kept.histories, "stored hand")
    return f"no longer holds {hands}, now kept as {kept.source}; --prune lets go of such hands"


def removal_notices(lost: Sequence[Loss], plans: Plans, prune: bool) -> list[tuple[str, str]]:
    """Say how many hands go with these files."""
    notices, pruned = [], {}
    for file, _, hands in lost:
        if plans[file.source].change == "pruned" or (prune and file.histories and hands):
            pruned[file.source] = hands
        elif file.is_piped and hands:
            dropped = counted(hands, "hand")
            notices.append((file.source, f"replaces its earlier load, which drops {dropped}"))
    if pruned:
        files = [f"{source} ({hands})" for source, hands in sorted(pruned.items())]
        names = some_of(files if len(files) > 1 else list(pruned), FILES_NAMED)
        cause = "--prune" if prune else "sheets that are gone or hidden"
        notices.append((cause, f"removed {counted(sum(pruned.values()), 'hand')} of {names}"))
    return notices

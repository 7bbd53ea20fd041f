"""Carry out the plans: one write makes the database agree with all of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from pipeline.store import rows, sql
from pipeline.store.files import Settings, StoredFile
from pipeline.store.plan import Plans, planned_files
from pipeline.store.sql import Connection


class News(NamedTuple):
    """What a write has added or removed, which is still to be ranked and derived from."""

    first_file_id: int  # of the files whose rows are all new
    grown: dict[int, int]  # the first new line of each file that has grown, by its id
    bids_rules_ids: list[int]  # the rule sets under which new hands with bids are to be ranked
    has_deals: bool
    has_changed_histories: bool
    has_removed_files: bool


def write_plans(
    db: Connection, stored: Sequence[StoredFile], plans: Plans, written: Mapping[int, set[int]]
) -> News:
    """Store each plan's file, and remove the rows that none owns.

    `written` has, for each file that the run has given rows, the rule sets that score them.
    """
    _remove_unowned(db, stored, plans, written)
    _store_files(db, stored, plans)
    files = {file.file_id: file for file in planned_files(plans) if file.status != "rejected"}
    scorings: list[dict[str, Any]] = [
        {"file_id": file_id, "rules_id": rules_id, "ties": Settings.stored(files[file_id]).ties}
        for file_id in sorted(files.keys() & written.keys())
        for rules_id in sorted(written[file_id])
    ]
    if scorings:
        sql.execute(db, "load/insert_scorings", new_scorings=sql.as_table(scorings))
    sql.execute(db, "load/forget_rule_sets")

    first, grown = first_new_id(stored), _grown(plans)
    new = [file for file_id, file in files.items() if file_id >= first or file_id in grown]
    return News(
        first_file_id=first,
        grown=grown,
        bids_rules_ids=sorted({row["rules_id"] for row in scorings if row["ties"]}),
        has_deals=any(file.hands and not Settings.stored(file).ties for file in new),
        has_changed_histories=bool(grown) or _exports(stored) != _exports(planned_files(plans)),
        has_removed_files=any(file.hands and file.file_id not in files for file in stored),
    )


def _remove_unowned(
    db: Connection, stored: Sequence[StoredFile], plans: Plans, written: Collection[int]
) -> None:
    """Remove the rows of the files that go, and those that a refused file has given."""
    status = {file.file_id: file.status for file in planned_files(plans)}
    gone = {file.file_id for file in stored if file.file_id not in status}
    with_rows = {*written, *(file.file_id for file in stored if file.status != "rejected")}
    refused = {file_id for file_id in with_rows if status.get(file_id, "rejected") == "rejected"}
    rows.forget(db, gone | refused)


def _store_files(db: Connection, stored: Sequence[StoredFile], plans: Plans) -> None:
    """Store what has changed of the files themselves, and their bad lines."""
    before = {file.file_id: file for file in stored}
    changed = [file for file in planned_files(plans) if file != before.get(file.file_id)]
    rows.forget(db, {file.file_id for file in changed} & before.keys(), ["files"])
    sql.insert(db, "files", [file._asdict() for file in changed])
    read = {p.file.file_id: p.rejects for p in plans.values() if p.file and p.rejects is not None}
    rows.forget(db, read.keys() & before.keys(), ["rejects"])
    rejects = [each._asdict() | {"file_id": id_} for id_, some in read.items() for each in some]
    sql.insert(db, "rejects", rejects)


def _grown(plans: Plans) -> dict[int, int]:
    return {p.file.file_id: p.first_new_line for p in plans.values() if p.file and p.first_new_line}


def first_new_id(stored: Sequence[StoredFile]) -> int:
    return 1 + max((file.file_id for file in stored), default=0)


def _exports(files: Sequence[StoredFile]) -> set[tuple[int, str]]:
    return {(file.file_id, file.source) for file in files if file.histories or file.holds}

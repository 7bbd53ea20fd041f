"""No hand leaves the database in silence. A history whose file no longer holds it is kept, under
a source of its own; of any other hands that go, the run says how many."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

import pyarrow as pa

from pipeline.store import sql
from pipeline.store.catalogue import Catalogue
from pipeline.store.plan import KEPT, Settings, StoredFile, kept_name
from pipeline.store.sql import Connection
from pipeline.words import counted, some_of

LEAVING = pa.schema({"file_id": pa.int32(), "successor": pa.int32()})
FILES_NAMED = 10


def account_for_departures(
    db: Connection, catalogue: Catalogue, changes: Mapping[str, str], prune: bool
) -> Iterator[tuple[str, str]]:
    """Once every file has been read, and before the catalogue is written. Gives notices."""
    is_pruned = {source for source, change in changes.items() if change == "pruned"}
    leaving = [file for file in catalogue.leaving() if file.has_results or file.source in is_pruned]
    if not leaving:  # which spares most runs the import of Arrow's compute functions
        return
    lost = _departing(db, catalogue, [file for file in leaving if file.histories])
    rows = Counter(lost["file_id"].to_pylist())
    last = Counter(lost.filter(lost["is_last"])["file_id"].to_pylist())
    pruned: dict[str, int] = {}
    to_keep = []
    for file in leaving:
        hands = last[file.file_id] if file.histories else file.hands
        if file.source in is_pruned or (prune and file.histories and hands):
            pruned[file.source] = hands
        elif Settings.stored(file).is_piped:
            if hands:
                yield (
                    file.source,
                    f"replaces its earlier load, which drops {counted(hands, 'hand')}",
                )
        elif rows[file.file_id] and not prune:
            to_keep.append(file)
    if to_keep:
        yield from _keep(db, catalogue, to_keep, lost, rows)
    overwritten = [f for f in leaving if f.holds and not Settings.stored(f).is_piped]
    if overwritten and not prune:
        yield from _keep_facts(db, catalogue, overwritten)
    if pruned:
        files = [f"{source} ({hands})" for source, hands in sorted(pruned.items())]
        names = some_of(files if len(files) > 1 else list(pruned), FILES_NAMED)
        yield (
            "--prune" if prune else "sheets that are gone or hidden",
            f"removed {counted(sum(pruned.values()), 'hand')} of {names}",
        )


def _departing(db: Connection, catalogue: Catalogue, files: list[StoredFile]) -> pa.Table:
    if not files:
        return pa.schema({"file_id": pa.int32(), "is_last": pa.bool_()}).empty_table()
    return sql.table(db, "load/departing", **_leaving_and_staying(catalogue, files))


def _leaving_and_staying(catalogue: Catalogue, files: list[StoredFile]) -> dict[str, pa.Table]:
    now = catalogue.files
    successors = [now[file.source].file_id if file.source in now else None for file in files]
    return {
        "leaving": pa.table([[file.file_id for file in files], successors], schema=LEAVING),
        "staying": pa.table({"file_id": pa.array([f.file_id for f in now.values()], pa.int32())}),
    }


def _free_name(catalogue: Catalogue, file: StoredFile) -> str:
    names = (kept_name(file.source, number) for number in count(1))
    return next(name for name in names if name not in catalogue.files)


def _keep_facts(
    db: Connection, catalogue: Catalogue, files: list[StoredFile]
) -> Iterator[tuple[str, str]]:
    """Summaries and ledgers count once however many files have them, so a file is kept whole."""
    inputs = _leaving_and_staying(catalogue, files)
    lacking = {row["file_id"] for row in sql.rows(db, "load/departing_facts", **inputs)}
    for file in files:
        if file.file_id in lacking:
            name = _free_name(catalogue, file)
            catalogue.restore(file._replace(source=name, status=KEPT, sha256=None, rejected=0))
            yield (
                file.source,
                f"no longer has some {file.holds}, now kept as {name} until a --prune",
            )


def _keep(
    db: Connection,
    catalogue: Catalogue,
    files: list[StoredFile],
    lost: pa.Table,
    rows: Counter[int],
) -> Iterator[tuple[str, str]]:
    ids = {file.file_id: catalogue.new_file_id() for file in files}
    new_ids = pa.array([ids.get(file_id) for file_id in lost["file_id"].to_pylist()], pa.int32())
    sql.execute(db, "load/keep", kept=lost.append_column("new_id", new_ids).drop_null())
    scored = sql.rows(db, "load/kept_showdowns", file_ids=list(ids.values()))
    showdowns = {row["file_id"]: row for row in scored}
    for file in files:
        new_id, histories = ids[file.file_id], rows[file.file_id]
        found = showdowns.get(new_id, {"hands": 0, "showdowns": 0, "rules_ids": []})
        for rules_id in found["rules_ids"]:
            catalogue.add_scoring(new_id, catalogue.rule_sets[rules_id])
        kept = StoredFile(
            file_id=new_id,
            source=_free_name(catalogue, file),
            status=KEPT,
            hands=found["hands"],
            skipped=histories - found["showdowns"],
            loaded_at=file.loaded_at,
            settings=file.settings,
            histories=histories,
            database_path=file.database_path,
            reader=file.reader,
        )
        catalogue.record(kept, ())
        yield (
            file.source,
            f"no longer holds {counted(histories, 'stored hand')}, now kept as {kept.source}; "
            "--prune lets go of such hands",
        )

"""Remove or move a file's rows, in whichever private tables hold some."""

from collections.abc import Collection, Iterable

import pyarrow as pa

from pipeline.store import sql
from pipeline.store.definitions import definitions
from pipeline.store.sql import Connection


def forget(db: Connection, file_ids: Collection[int], tables: Iterable[str] | None = None) -> None:
    """Delete the rows of these files, from the tables named or else from all."""
    if not file_ids:
        return
    with sql.given(db, gone=pa.table({"file_id": pa.array(list(file_ids), pa.int32())})):
        for table in tables or [row["name"] for row in sql.rows(db, "load/tables")]:
            db.execute(f"delete from _pipeline.{table} where file_id in (from gone)")


def move_lines(db: Connection, moved: pa.Table) -> None:
    """Give the facts of each `file_id` and `line` in `moved` to the file `new_id`."""
    left_out = {each.name for each in definitions()} | {"_pipeline.rejects"}
    with sql.given(db, moved=moved):
        for table in sql.rows(db, "load/tables"):
            name, line = f"_pipeline.{table['name']}", table["line"]
            if line and name not in left_out:
                db.execute(
                    f"update {name} as old set file_id = moved.new_id from moved "
                    f"where old.file_id = moved.file_id and {line} = moved.line"
                )
        sql.execute(db, "load/move_scorings")

"""A comment that many columns share is written once, in `sql/derived/shared_comments.sql`."""

from duckdb import ConstantExpression

from pipeline.store import sql
from pipeline.store.sql import Connection


def add_shared_comments(db: Connection, views: list[str]) -> None:
    """Give each column of these public views its name's usual comment, unless it has its own."""
    statements = (
        f'comment on column main.{row["view_name"]}."{row["column_name"]}" '
        f"is {ConstantExpression(row['meaning'])}"
        for row in sql.rows(db, "derived/shared_comments", views=views)
    )
    db.execute(";".join(statements))

"""SQL functions: `hand_category`, `hand_strength`, `hand_equity`, `starting_hand`, `in_range`."""

import re
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING, Any

from duckdb import list_type
from duckdb.func import FunctionNullHandling, PythonUDFType
from duckdb.sqltypes import BIGINT, BOOLEAN, DOUBLE, VARCHAR

from pipeline.store import sql
from pipeline.store.contents import Contents
from pipeline.store.sql import Connection

if TYPE_CHECKING:
    from pipeline.query.udfs import Udfs

# This matches any name like theirs, so that DuckDB can correct a misspelt one.
CALL = re.compile(r'(?i)\b(hand_\w+|starting_hand|in_range)"?\s*(\(|/\*|--)')
REACHES_OTHER_SQL = re.compile(
    r"(?i)\b(attach|import|query|json_execute_serialized_sql|duckdb_functions)\b"
)
_NUMBERS = count()


def are_called(statements: str) -> bool:
    return bool(CALL.search(statements))


def may_be_needed(statements: str, found: Contents) -> bool:
    """Tell whether the statements might call our functions, perhaps through a user's view.

    It is worth asking, because registering them imports NumPy, which is slower than most queries.
    """
    has_own_views = any(kind == "view" and found.is_users(n) for n, kind in found.kinds.items())
    return has_own_views or are_called(statements) or bool(REACHES_OTHER_SQL.search(statements))


def register(db: Connection, stored: list[dict[str, Any]]) -> None:
    """Give a connection our SQL functions. Their code is imported by the first call."""

    @cache
    def udfs() -> "Udfs":
        from pipeline.query.udfs import Udfs

        return Udfs(stored)

    create = partial(db.create_function, parameters=[VARCHAR] * 3, type=PythonUDFType.ARROW)
    # Connections to one file share their UDFs, so each needs names of its own.
    own = f"_udf{next(_NUMBERS)}"
    create(
        f"{own}_category",
        lambda cards, rules, board: udfs().category(cards, rules, board),
        return_type=VARCHAR,
    )
    create(
        f"{own}_strength",
        lambda cards, rules, board: udfs().strength(cards, rules, board),
        return_type=BIGINT,
    )
    hands = [list_type(VARCHAR), VARCHAR, VARCHAR]
    create(
        f"{own}_equity",
        lambda cards, rules, board: udfs().equity(cards, rules, board),
        parameters=hands,
        return_type=list_type(DOUBLE),
        null_handling=FunctionNullHandling.SPECIAL,
    )
    create(
        f"{own}_spelt", lambda cards: udfs().spelt(cards), parameters=[VARCHAR], return_type=VARCHAR
    )
    create(
        f"{own}_in_range",
        lambda hands, ranges: udfs().in_ranges(hands, ranges),
        parameters=[VARCHAR] * 2,
        return_type=BOOLEAN,
        null_handling=FunctionNullHandling.SPECIAL,
    )
    # There may be no database, so the schema's own macro is made again here.
    macro = sql.text("derived/macros/starting_hand")
    db.execute(macro.replace("macro _pipeline.", "temp macro _"))
    db.execute(sql.text("query/functions").replace("_udf", own))

"""Keep a user's query from writing files. A read-only connection guards only the database."""

import re
from collections.abc import Iterator

import duckdb

from pipeline.errors import PipelineError
from pipeline.store import sql
from pipeline.store.sql import Connection

WORD = re.compile(rb'"?\w+|.', re.DOTALL)


def lock_settings(db: Connection) -> None:
    """Lock every setting through which a query could write a file."""
    harmless = [row["name"] for row in sql.rows(db, "query/harmless_settings")]
    db.execute("set allowed_configs = ?", [harmless])
    db.execute("set lock_configuration = true")


def refuse_writes(statements: str) -> None:
    """Raise if a statement would write a file.

    This goes by the words and not the type, because a COPY may stand in a PREPARE or a WITH.
    """
    for words in _statements(statements):
        pairs = set(zip(words, [*words[1:], ""], strict=True))
        if ("export", "database") in pairs or _copies_out(words):
            raise PipelineError("a query cannot COPY or EXPORT; save its result with -o FILE")
        if "attach" in words and _asks_to_write([word.lstrip('"') for word in words]):
            raise PipelineError("a query can ATTACH only to read; leave out READ_WRITE")
        if (
            words[0] == "install"
            or pairs & {("force", "install"), ("update", "extensions"), ("persistent", "secret")}
            or (words[0] in ("create", "drop") and "secret" in words and "local_file" in words)
        ):
            raise PipelineError(
                "a query cannot install an extension or store a secret; use a DuckDB client"
            )


def _statements(text: str) -> Iterator[list[str]]:
    """Yield each statement's words and signs, in lower case. A quoted name keeps its first `"`."""
    data, words = text.encode(), []
    for start, kind in duckdb.tokenize(text):
        found = WORD.match(data, start)
        if found and kind != duckdb.token_type.comment:
            words.append(found[0].decode(errors="replace").lower())
        if words[-1:] == [";"]:
            yield words
            words = []
    if words:
        yield words


def _copies_out(words: list[str]) -> bool:
    """Tell whether COPY has a TO after it in the same brackets. A column named `copy` has none."""
    after_copy = [False]
    for before, word in zip(["", *words], words, strict=False):
        if word == "(":
            after_copy.append(False)
        elif word == ")" and len(after_copy) > 1:
            after_copy.pop()
        elif word == "copy":
            after_copy[-1] = True
        elif word == "to" and before != "similar" and after_copy[-1]:
            return True
    return False


def _asks_to_write(words: list[str]) -> bool:
    return any(
        word in ("read_write", "readwrite")
        or (word in ("read_only", "readonly") and after not in (",", ")", "true"))
        for word, after in zip(words, [*words[1:], ")"], strict=True)
    )

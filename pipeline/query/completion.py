"""The words that the prompt offers."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import duckdb

from pipeline import disk
from pipeline.errors import PipelineError
from pipeline.query import manual, saved
from pipeline.store import sql
from pipeline.store.connection import in_memory, open_file

COMMANDS = {
    ".schema [RELATION]": "List the relations, or the columns of one.",
    ".tables": "List the relations.",
    ".examples": "List the examples.",
    ".example NAME": "Show one, and run it.",
    ".show ID...": "Print stored hands.",
    ".save NAME": "Keep the last query that worked as a view.",
    ".help": "Show this.",
    ".quit": "Leave, as Ctrl-D does.",
}


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.users: dict[str, list[str]] = {}
        macros = re.findall(r"temp macro (\w+)", sql.text("query/functions"))
        with in_memory() as db:
            words = {row["word"]: row["kind"] for row in sql.rows(db, "query/words")}
        self.words = dict.fromkeys(macros, "function") | words
        self.look_again()

    @cached_property
    def ours(self) -> dict[str, list[str]]:
        """The columns of our relations. They are slow to find, so the prompt starts without."""
        return {name: list(columns) for name, columns in manual.columns().items()}

    def look_again(self) -> None:
        """Read the user's own relations afresh. If that fails, their next statement says why."""
        with (
            suppress(PipelineError, duckdb.Error),
            disk.OPENING,
            open_file(self.path, read_only=True) as db,
        ):
            self.users = saved.columns(db)

    def offers(self, before: str, after: str) -> tuple[str, dict[str, str]]:
        """Give the word begun before the cursor, and the words it may become, with their kinds."""
        is_command = before.lstrip().startswith(".")
        begun = re.split(r"\s" if is_command else r"\W", before)[-1]
        lead = before.removesuffix(begun).lower()
        choices = self._for_command(lead) if is_command else self._for_sql(lead, after.lower())
        return begun, {
            word: kind
            for word, kind in choices.items()
            if word.lower().startswith(begun.lower()) and word.isprintable()
        }

    def _for_command(self, lead: str) -> dict[str, str]:
        choices = {
            "": [usage.split()[0] for usage in COMMANDS],
            ".schema": [*self.ours, *self.users],
            ".example": [*manual.examples()],
            ".save": [*self.users],
        }
        return dict.fromkeys(choices.get(lead.strip(), []), "")

    def _for_sql(self, lead: str, after: str) -> dict[str, str]:
        relations = self.ours | self.users
        names = dict.fromkeys(relations, "relation")
        if re.search(r"\b(from|join|describe|summarize)\s+$", lead):
            return names
        owner = re.search(r"(\w+)\.$", lead)
        words = re.findall(r"\w+", f"{lead} {after}")
        words = [owner[1]] if owner and owner[1] in relations else words
        named = [name for name in relations if name.lower() in words] or relations
        columns = {column: "column" for name in named for column in relations[name]}
        others = {} if owner else names | self.words
        return columns | {word: kind for word, kind in others.items() if word not in columns}

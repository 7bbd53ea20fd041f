"""All that can be made again from the facts: the files of `sql/derived/` and `sql/views/`.

A file of macros or a view is a script. A derived table's file is the query that gives its rows.
If that has the condition `$in_batch`, each history's rows depend on that history alone.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from string import Template
from typing import NamedTuple

from pipeline.store import sql

# Of the tables in sql/facts/. To change one after a release, raise this: see `migration.py`.
FORMAT_VERSION = 4
FOLDERS = {
    "derived/macros": "macro",
    "derived/tables": "table",
    "derived/views": "view",
    "views": "view",
}
CREATES = re.compile(r"create or replace (?:macro|view) ([\w.]+)")
READS = re.compile(r"\b_pipeline\.\w+")


class Definition(NamedTuple):
    script: str  # its file in sql/
    kind: str
    names: tuple[str, ...]  # of what it makes, each with its schema
    digest: str  # of its text, and the texts of all that it reads

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def is_public(self) -> bool:
        return self.name.startswith("main.")

    @property
    def is_by_history(self) -> bool:
        return "$in_batch" in sql.text(self.script)

    def query(self, in_batch: str = "true") -> str:
        """Of a derived table."""
        return Template(sql.text(self.script)).safe_substitute(in_batch=in_batch)

    def as_view(self, temporary: bool = False) -> str:
        """A statement that makes it with no rows stored, and with no comments."""
        if self.kind == "table":
            return f"create view {self.name} as {self.query()}"
        statement = sql.text(self.script).partition("\ncomment on ")[0]
        return statement.replace("view main.", "temp view ", 1) if temporary else statement


@cache
def definitions() -> tuple[Definition, ...]:
    """Each comes after those that it reads."""
    found = {}
    for folder, kind in FOLDERS.items():
        for file in sorted((sql.FOLDER / folder).glob("*.sql")):
            script = f"{folder}/{file.stem}"
            names = CREATES.findall(sql.text(script)) or [f"_pipeline.{file.stem}"]
            found[script] = Definition(script, kind, tuple(names), "")
    home = {name: script for script, each in found.items() for name in each.names}
    reads = {
        script: sorted({home.get(n, script) for n in READS.findall(sql.text(script))} - {script})
        for script in found
    }
    order = list(TopologicalSorter(reads).static_order())
    for script in order:
        parts = [FORMAT_VERSION, sql.text(script), *(found[each].digest for each in reads[script])]
        if found[script].is_public:
            parts.append(sql.text("derived/shared_comments"))
        found[script] = found[script]._replace(digest=sha256(repr(parts).encode()).hexdigest()[:16])
    return tuple(found[script] for script in order)


def public_names() -> list[str]:
    return sorted(each.name.removeprefix("main.") for each in definitions() if each.is_public)

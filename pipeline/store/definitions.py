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

from pipeline.rules.built_in import BUILTINS
from pipeline.store import sql

# The version of the tables in sql/facts/. Raise it to change one: see `migration.py`.
FORMAT_VERSION = 4
KIND_OF_FOLDER = {
    "derived/macros": "macro",
    "derived/tables": "table",
    "derived/views": "view",
    "views": "view",
}
CREATES = re.compile(r"create or replace (?:macro|view) ([\w.]+)")
READS = re.compile(r"\b_pipeline\.\w+")


class Definition(NamedTuple):
    """One file that defines a view, a derived table or some macros."""

    script: str  # its file in sql/
    kind: str
    names: tuple[str, ...]  # what it makes, each with its schema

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
        """Give the query that fills a derived table."""
        return Template(sql.text(self.script)).safe_substitute(in_batch=in_batch)


def scripts_in(folder: str) -> list[str]:
    """List the files in a folder of `sql/`, by the names that `sql.text` takes."""
    return sorted(f"{folder}/{file.stem}" for file in (sql.FOLDER / folder).glob("*.sql"))


@cache
def definitions() -> tuple[Definition, ...]:
    """List the definitions, each after those that it reads."""
    found = {}
    for folder, kind in KIND_OF_FOLDER.items():
        for script in scripts_in(folder):
            table = "_pipeline." + script.removeprefix(f"{folder}/")
            names = CREATES.findall(sql.text(script)) or [table]
            found[script] = Definition(script, kind, tuple(names))
    home = {name: script for script, each in found.items() for name in each.names}
    reads = {
        script: sorted({home.get(n, script) for n in READS.findall(sql.text(script))} - {script})
        for script in found
    }
    return tuple(found[script] for script in TopologicalSorter(reads).static_order())


@cache
def schema_digest() -> str:
    """Sum up all that an upgrade depends on. A database with another digest needs an upgrade."""
    folders = ("facts", "derived", *KIND_OF_FOLDER)
    texts = {script: sql.text(script) for folder in folders for script in scripts_in(folder)}
    return sha256(repr([FORMAT_VERSION, BUILTINS, texts]).encode()).hexdigest()[:16]


def public_names() -> list[str]:
    return sorted(each.name.removeprefix("main.") for each in definitions() if each.is_public)

"""Players' names: none twice in a deal, and a notice where two may be one."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar
from unicodedata import normalize

import numpy as np

from pipeline.arrays import Ints
from pipeline.read.batch import Hands, Names
from pipeline.read.faults import Faults, Findings
from pipeline.words import counted, quoted

Batch = TypeVar("Batch")


def check_names(names: Names | None, first_row: Ints, rows: Ints, faults: Faults) -> None:
    """A player who sat twice in a deal would be counted twice in the standings."""
    if names is None:
        return
    keys = first_row * len(names.labels) + names.indexes
    if (keys[1:] > keys[:-1]).all():
        return
    order = np.argsort(keys, kind="stable")
    again = np.zeros(len(keys), bool)
    again[order[1:]] = np.diff(keys[order]) == 0
    faults.add(
        again & np.array([name is not None for name in names.labels])[names.indexes],
        lambda seat: (
            f"{quoted(str(names.labels[names.indexes[seat]]))} has two hands in one deal; "
            "give each player a name of their own"
        ),
        rows,
    )


def with_doubts(batches: Iterable[Batch], findings: Findings) -> Iterator[Batch]:
    """The same batches. After the last, it notes what is odd about the file's players."""
    hands = lone = 0
    names: set[str | None] = set()
    for batch in batches:
        if isinstance(batch, Hands):
            hands += len(batch.line)
            lone += 0 if batch.players is None else int((batch.players == 1).sum())
            names.update(batch.player.labels if batch.player else ())
        yield batch
    findings.notices += islice(_lookalikes(filter(None, names)), 3)
    if 0 < lone < hands:
        findings.notices.append(
            f"found {counted(lone, 'deal')} with a single player, left out of the standings"
        )


def _lookalikes(names: Iterable[str]) -> Iterator[str]:
    """`Ann`, `ANN.` and `2, Ann` may be one player or not: keep them apart, and say so."""
    seen: dict[str, str] = {}
    for name in sorted(names):
        plain = re.sub(r"^[0-9]+[,;.) ]+|\.$", "", normalize("NFKC", name).casefold())
        first = seen.setdefault(plain, name)
        if first != name:
            yield (
                f"{quoted(first)} and {quoted(name)} count as two players; "
                "if they are one, spell them alike"
            )

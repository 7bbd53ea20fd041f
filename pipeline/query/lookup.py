"""Find one stored history, by its id or its place."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.disk import real_path
from pipeline.errors import PipelineError
from pipeline.store import sql
from pipeline.store.sources import source_name
from pipeline.store.sql import Connection
from pipeline.words import quoted, some_of

PLACE = re.compile(r"(?s)(.+):([0-9]{1,15})")


class Found(NamedTuple):
    file_id: int
    line: int
    site: str | None
    hand_id: str | None
    reason: str | None  # why it was omitted
    source: str

    @property
    def place(self) -> str:
        return f"{self.source}:{self.line}"


def find_history(db: Connection, database: Path, wanted: str) -> Found:
    """Find the history that an id or a FILE:LINE names. FILE is a stored source or a path."""
    sources, line = [], 0
    if place := PLACE.fullmatch(wanted):
        sources = [place[1], source_name(real_path(place[1]), real_path(database).parent)]
        line = int(place[2])
    rows = sql.rows(db, "show/find", id=wanted.removeprefix("#"), sources=sources, line=line)
    found = [Found(**row) for row in rows]
    found = [each for each in found if place and each.source == place[1]] or found
    if len(found) == 1:
        return found[0]
    if found:
        places = some_of(
            [f"{each.place} ({each.site})" if each.site else each.place for each in found], 5
        )
        raise PipelineError(
            f"{len(found)} hands have the id {quoted(wanted)}: {places}; give one as FILE:LINE"
        )
    if not place:
        raise PipelineError(
            f"no stored hand has the id {quoted(wanted)}; give a hand_id of the relation "
            "histories, or its source and line as FILE:LINE"
        )
    for near in sql.rows(db, "show/nearest", sources=sources, line=line):
        raise PipelineError(
            f"no hand starts at {wanted}; the nearest is {near['source']}:{near['line']}"
        )
    raise PipelineError(f"no hand history of {place[1]} is stored; see the relation sources")


def counted_copy(db: Connection, history: Found) -> tuple[int, int]:
    """Give the file_id and line of the copy of a history that counts, which is the fullest."""
    if history.reason:
        raise PipelineError(
            f"the hand at {history.place} was omitted: {history.reason}; add --raw to see its text"
        )
    for row in sql.rows(db, "show/counted", file_id=history.file_id, line=history.line):
        return row["file_id"], row["line"]
    return history.file_id, history.line


def text_of(db: Connection, history: Found) -> str:
    for row in sql.rows(db, "show/text", file_id=history.file_id, line=history.line):
        return str(row["text"])
    raise PipelineError(
        f"the text of {history.place} was not kept: it is over 1 MiB, or an earlier release "
        "loaded it. To store it, run its file again"
    )

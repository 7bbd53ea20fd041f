"""Notices about a file's players."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import normalize

from pipeline.hands.batch import Hands
from pipeline.sources.findings import Findings
from pipeline.words import counted, quoted


def noting_players(batches: Iterable[Hands], findings: Findings) -> Iterator[Hands]:
    """Pass the batches on. After the last, note what is odd about their players."""
    hands = lone = 0
    names: set[str | None] = set()
    for batch in batches:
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
    """Point out names such as `Ann`, `Ann.` and `2, Ann`, which may be one player or not.

    Names that differ only in capitals are left to `sql/derived/tables/spellings.sql`.
    """
    seen: dict[str, str] = {}
    for name in sorted(names):
        plain = re.sub(r"^[0-9]+[,;.) ]+|\.$", "", normalize("NFKC", name).casefold())
        first = seen.setdefault(plain, name)
        if first.lower() != name.lower():
            yield (
                f"{quoted(first)} and {quoted(name)} count as two players; "
                "if they are one, spell them alike"
            )

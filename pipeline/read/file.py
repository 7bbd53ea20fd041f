"""One input file: find out what it is, then stream its hands."""

import hashlib
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO
from unicodedata import normalize

from pipeline.disk import IsDatabase, open_input
from pipeline.read.faults import Account, FileFault, NoHands
from pipeline.read.game import Game, Hands, Layout, Options
from pipeline.read.head import common_look, read_head, sample
from pipeline.read.lines import lines_layout
from pipeline.read.sniff import Look
from pipeline.read.stream import CHUNK_BYTES, blocks
from pipeline.read.table import table_layout
from pipeline.words import counted, quoted

WORKBOOK = "this is a spreadsheet workbook; save the sheet as CSV, and run that"
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
OLE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


class HandFile:
    """An open file whose game is known. `account` is complete once `batches` has been read."""

    def __init__(
        self, file: IO[bytes], path: Path, options: Options, account: Account, chunk_bytes: int
    ) -> None:
        self._file, self._path, self.account = file, path, account
        self._opened = self._marks()
        self.size = os.fstat(file.fileno()).st_size
        layout = _layout(file, path, options, account, chunk_bytes)
        self.game: Game | None = layout.game
        self._batches = layout.batches
        self._sha256: str | None = None

    @property
    def position(self) -> int:
        return self._file.tell()

    def sha256(self, progress: Callable[[int], None] = lambda _: None) -> str:
        if self._sha256 is None:
            digest, position = hashlib.sha256(), self._file.tell()
            self._file.seek(0)
            while chunk := self._file.read(8 * CHUNK_BYTES):
                digest.update(chunk)
                progress(self._file.tell())
            self._file.seek(position)
            self._sha256 = digest.hexdigest()
        return self._sha256

    def batches(self) -> Iterator[Hands]:
        hands = lone = 0
        names: set[str | None] = set()
        for batch in self._batches:
            hands += len(batch.line)
            lone += 0 if batch.players is None else int((batch.players == 1).sum())
            names.update(batch.player.labels if batch.player else ())
            yield batch
        self.account.notices += islice(_lookalikes(filter(None, names)), 3)
        if 0 < lone < hands:
            self.account.notices.append(
                f"found {counted(lone, 'deal')} with a single player, left out of the standings"
            )

    def _marks(self) -> list[tuple[int, ...]]:
        """By descriptor and by name. Each is compared only with itself: on Windows they differ."""
        both = os.fstat(self._file.fileno()), self._path.stat()
        return [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in both]

    def check_unchanged(self) -> None:
        if self._marks() != self._opened:
            raise FileFault(
                "the file changed while it was being read; run again once it is written"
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


@contextmanager
def open_hands(
    path: Path, options: Options, account: Account, chunk_bytes: int = CHUNK_BYTES
) -> Iterator[HandFile]:
    """Raises FileFault, here or while the hands are read, if the file is of no use as a whole."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileFault("this is not a regular file; save its content to one, and run that")
        with open_input(path) as file:
            yield HandFile(file, path, options, account, chunk_bytes)
    except IsDatabase:
        raise NoHands("no hands: this is a DuckDB database; name it with --db") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: OSError) -> FileFault:
    fix = "check its permissions" if isinstance(error, PermissionError) else "repair or remove it"
    return FileFault(f"cannot read it: {error.strerror or error}; {fix}")


def _layout(
    file: IO[bytes], path: Path, options: Options, account: Account, chunk_bytes: int
) -> Layout:
    start = file.read(4096)
    file.seek(0)
    name = path.name.lower().removesuffix(".gz")
    if start.startswith((OLE, ZIP)):
        parts = (b"[Content_Types].xml", b"xl/", b"_rels/", b"spreadsheet")
        if (
            start.startswith(OLE)
            or name.endswith(WORKBOOK_SUFFIXES)
            or any(p in start for p in parts)
        ):
            raise FileFault(WORKBOOK)
        raise NoHands(
            "no hands: this is a zip archive; unpack it, or if a workbook, save it as CSV"
        )
    if start.startswith(b"PAR1") and (name.endswith(".parquet") or b"\0" in start):
        from pipeline.read.parquet import parquet_blocks

        found, data = parquet_blocks(file)
        header, is_history = found, False
    elif name.endswith((".phh", ".phhs")):
        header, data, is_history = None, blocks(file, chunk_bytes), True
    else:
        try:
            header, data, is_history = read_head(blocks(file, chunk_bytes), options, account)
        except NoHands:
            if name.endswith(".parquet"):
                raise FileFault(
                    "cannot read it as Parquet; write or fetch the file again"
                ) from None
            raise

    if is_history:
        from pipeline.read.phh import phh_layout

        return phh_layout(data, options, account)
    if header is None:
        return lines_layout(data, options, account)
    first, data = sample(data)
    if len(header.names) in (10, 11) and common_look(first, options) is Look.UCI:
        return lines_layout(data, options, account)
    if not header.card_candidates():
        raise NoHands(
            f"no hands: found the columns {', '.join(header.names[:20])}; "
            "expected one named cards or hand, or player1, player2 and so on"
        )
    return table_layout(header, data, options, account)

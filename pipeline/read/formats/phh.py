"""PHH files, streamed a history at a time."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pipeline.read.batch import Game, Hands, Names
from pipeline.read.faults import Faults, Findings, NoHands
from pipeline.read.formats.format import Format, Input
from pipeline.read.histories.phh import Malformed, Showdown, Skipped, parse_history
from pipeline.read.scan.block import TOO_LONG, Block, numbered
from pipeline.read.scan.groups import Groups
from pipeline.read.scan.text import Spans
from pipeline.read.source.decode import CUT
from pipeline.read.validate import deals
from pipeline.read.validate.game import fitting
from pipeline.rules import builtin
from pipeline.words import counted

MAX_BYTES = 1 << 20
BATCH = 2000
SUFFIXES = (".phh", ".phhs")
KEY = re.compile(rb"""(?m)^[ \t]*(variant\s*=\s*["']|actions\s*=\s*\[)""")
HEADER = re.compile(rb"""(?m)^[ \t]*\[[ \t]*["']?[0-9]+["']?[ \t]*\][ \t]*(?:#.*)?$""")
CONTENT = re.compile(rb"(?m)^[ \t]*[^\s#]")


class Entry(NamedTuple):
    line: int
    text: str
    showdown: Showdown | None
    fault: str = ""


def _claims(given: Input) -> bool:
    return given.source.suffix in SUFFIXES or bool(KEY.search(given.source.opening))


def _read_file(given: Input) -> Iterator[Hands]:
    findings, options = given.findings, given.options
    entries = _entries(numbered(given.source.text()), findings)
    for entry in entries:
        if entry.showdown:
            default = builtin(entry.showdown.rules)
            rule_sets = fitting(options.rules, default.shape) or (default,)
            game = Game(rule_sets, options.allow_shared_cards)
            return _batches(chain([entry], entries), game, findings)
        findings.reject(entry.line, entry.text, entry.fault)
    if not findings.skipped and not findings.rejected:
        raise NoHands("no hands: the file holds no hand history")
    return iter(())


def _histories(blocks: Iterator[Block]) -> Iterator[tuple[int, bytes, bytes]]:
    """The line, header and body of each. Only enough of a body is kept to know it is too long."""
    line, header, body = 1, b"", bytearray()
    for block in blocks:
        done = 0
        for match in HEADER.finditer(block.data):
            yield line, header, bytes(body) + block.data[done : match.start()]
            line = int(block.lines[block.ends.searchsorted(match.start())])
            header, body, done = match[0], bytearray(), match.end()
        body += block.data[done : done + MAX_BYTES + 1 - len(body)]
    yield line, header, bytes(body)


def _entries(blocks: Iterator[Block], findings: Findings) -> Iterator[Entry]:
    """Showdowns and faults, in order. What is skipped is counted, and noted at the end."""
    skipped: Counter[str] = Counter()
    rules = None
    for line, header, body in _histories(blocks):
        if not header and len(body) <= MAX_BYTES and not CONTENT.search(body):
            continue
        text = (header + body[:1000]).decode(errors="replace").strip()
        try:
            if len(body) > MAX_BYTES:
                raise Malformed("the history is over 1 MiB; start each with a header such as [1]")
            if CUT in body:
                raise Malformed(TOO_LONG.partition(";")[0] + " in this history; split it")
            showdown = parse_history(body.decode())
            rules = rules or showdown.rules
            if showdown.rules != rules:
                raise Skipped(f"of another variant than the file's first ({rules})")
            yield Entry(line, text, showdown)
        except Malformed as fault:
            yield Entry(line, text, None, str(fault))
        except Skipped as why:
            skipped[str(why)] += 1
            findings.skipped += 1
    if skipped:
        reasons = ", ".join(f"{count} {why}" for why, count in skipped.most_common())
        findings.notices.append(
            f"skipped {counted(skipped.total(), 'history', 'histories')}: {reasons}"
        )


def _batches(entries: Iterator[Entry], game: Game, findings: Findings) -> Iterator[Hands]:
    while batch := list(islice(entries, BATCH)):
        yield _read(batch, game, findings)


def _read(batch: list[Entry], game: Game, findings: Findings) -> Hands:
    faults = Faults(np.array([entry.line for entry in batch]), lambda row: batch[row].text)
    faults.add(np.array([not entry.showdown for entry in batch]), lambda row: batch[row].fault)
    played = [entry.showdown or Showdown("", "", [], None) for entry in batch]
    seats = [(row, *player) for row, deal in enumerate(played) for player in deal.players]
    groups = Groups(
        Spans.of([cards for _, _, cards in seats]),
        np.array([row for row, _, _ in seats], np.int64),
        np.ones(len(seats), bool),
        Spans.of([deal.board for deal in played]),
        Names.of(pa.array([name for _, name, _ in seats], pa.large_string())),
    )
    ids = [f'{{"hand":{json.dumps(deal.hand_id)}}}' if deal.hand_id else None for deal in played]
    hands = deals.read_deals(groups, game, faults, pa.array(ids, pa.large_string()))
    findings.record(faults)
    return hands


FORMAT = Format(_claims, _read_file, SUFFIXES, cost=10)

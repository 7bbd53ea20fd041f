"""Files of hand histories. A new site is a module in `histories/`, and a format here."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import groupby

from pipeline.read.batch import Options
from pipeline.read.faults import NoHands, Reject
from pipeline.read.formats.format import Format, Input
from pipeline.read.histories.record import BAD_CARDS, Found, Malformed, Omitted
from pipeline.read.histories.rows import Histories
from pipeline.words import counted, listed

BATCH_BYTES = 1 << 20  # of text
PHH_SUFFIXES = (".phh", ".phhs")
PHH_KEY = re.compile(rb"""(?m)^[ \t]*(variant\s*=\s*["']|actions\s*=\s*\[)""")
POKERSTARS_HEADER = re.compile(rb" #(?<=(?:Hand|Game) #)[\w-]+:.*\d{4}[/-]\d\d?[/-]\d\d? ")


def _is_phh(given: Input) -> bool:
    source = given.source
    return source.suffix in PHH_SUFFIXES or (
        b"=" in source.opening and bool(PHH_KEY.search(source.opening))
    )


def _is_pokernow(given: Input) -> bool:
    opening = given.source.opening
    if b" hand #" not in opening and b" @ " not in opening:
        return False
    from pipeline.read.histories.pokernow import find_header

    return find_header(opening[:2000].decode(errors="replace").split("\n")) is not None


def _is_pokerstars(given: Input) -> bool:
    return bool(POKERSTARS_HEADER.search(_plain(given.source.opening)))


def _plain(text: bytes) -> bytes:
    """A web page or a mail program may have made some spaces non-breaking."""
    return text if text.isascii() else text.replace("\xa0".encode(), b" ")


def _format(site: str, claims: Callable[[Input], bool], suffixes: tuple[str, ...] = ()) -> Format:
    return Format(claims, lambda given: _read(site, given), suffixes, cost=10)


def _read(site: str, given: Input) -> Iterator[Histories]:
    """The site's module is imported only now, so that other files do not pay for its patterns."""
    findings, notes = given.findings, _Notes()
    text = given.source.text()
    text = map(notes.counting, text if site == "phh" else map(_plain, text))
    every = import_module(f"pipeline.read.histories.{site}").read(text)
    shares = (list(some) for _, some in groupby(every, lambda _: notes.size // BATCH_BYTES))
    play = partial(_play, site, given.options)
    for batch, rejects in (given.workers.map if given.workers else map)(play, shares):
        findings.histories += batch.count + len(batch.omissions) + len(rejects)
        for reject in rejects:
            findings.reject(*reject)
        yield notes.about(batch)
    if not findings.histories:
        raise NoHands("no hands: the file holds no hand history")
    findings.skipped = findings.histories - findings.rejected - notes.showdowns
    findings.notices += notes
    if site == "pokerstars" and (lost := notes.ends - findings.histories) > 0:
        findings.notices.append(
            f"passed over {counted(lost, 'hand')} whose first line is missing or damaged; "
            "export the file again"
        )


def _play(site: str, options: Options, some: list[Found]) -> tuple[Histories, list[Reject]]:
    batch, rejects = Histories(options), []
    for found in some:
        history = None
        try:
            history = found.parse()
            batch.add(found.line, history)
        except Malformed as fault:
            rejects.append(Reject(found.line, found.text.strip(), str(fault)))
        except Omitted as omitted:
            # PHH has a specification to hold a file to. A site's export is as the site wrote it.
            if site == "phh" and str(omitted).startswith(BAD_CARDS):
                reason = f"{str(omitted).partition(': ')[2]}; correct it"
                rejects.append(Reject(found.line, found.text.strip(), reason))
            else:
                batch.omit(found.line, str(omitted), history or omitted.history)
    return batch, rejects


class _Notes:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.rescored: dict[str, list[str]] = {}
        self.showdowns = self.insured = self.unsettled = self.ends = self.size = 0

    def counting(self, text: bytes) -> bytes:
        self.size += len(text)
        self.ends += text.count(b"\n*** SUMMARY")
        return text

    def about(self, batch: Histories) -> Histories:
        for _, reason, *_ in batch.omissions:
            self.reasons[reason.partition(":")[0]] += 1
        self.insured += batch.insured
        self.showdowns += batch.showdowns
        self.unsettled += batch.unsettled
        for dealt, game in batch.games.items():
            if others := [rules.name for rules in game.rule_sets if rules.name != dealt]:
                self.rescored[dealt] = others
        return batch

    def __iter__(self) -> Iterator[str]:
        if self.reasons:
            why = ", ".join(f"{reason} ({count})" for reason, count in self.reasons.most_common())
            yield f"omitted {counted(self.reasons.total(), 'hand')}: {why}"
        for dealt, others in self.rescored.items():
            yield f"its {dealt} showdowns are scored as {listed(others)}; the money stays as played"
        if self.insured:
            hands = counted(self.insured, "hand")
            yield f"all-in insurance was bought in {hands}; that is a side bet, and is not in net"
        if self.unsettled:
            hands = counted(self.unsettled, "hand")
            yield f"in {hands}, neither the cards nor the record tell who won, so net is null there"


PHH = _format("phh", _is_phh, PHH_SUFFIXES)
POKERNOW = _format("pokernow", _is_pokernow)
POKERSTARS = _format("pokerstars", _is_pokerstars)

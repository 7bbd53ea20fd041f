"""Read a file of hand histories, from any site in the list of `sites/`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from pipeline.histories.batch import Histories, play
from pipeline.histories.faults import Damaged, Why
from pipeline.histories.files.bookmark import Bookmark
from pipeline.histories.record import Text
from pipeline.histories.rows import OmissionRow
from pipeline.histories.sites import SITES, Site
from pipeline.options import Options
from pipeline.sources.faults import FileFault, NoHands
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.workers import Workers

BATCH_SIZE = 1 << 20  # characters of a file


def site_of(source: Source) -> Site | None:
    """Give the first site in the list that claims the file."""
    for site in SITES.values():
        if source.suffix in site.suffixes:
            return site
        opening = _with_plain_spaces(site, source.opening)
        if any(sign in opening for sign in site.signs) and site.reader.claims(opening):
            return site
    return None


def _with_plain_spaces(site: Site, text: str) -> str:
    """A web page or a mail program may have made some spaces of an export non-breaking."""
    return text if site.has_specification else text.replace("\xa0", " ")


def read_histories(
    site: Site, source: Source, options: Options, findings: Findings, workers: Workers | None
) -> Iterator[Histories]:
    """Cut the file into histories, and play them through a batch at a time."""
    source.allow_growth()
    bookmark = Bookmark(findings.resume_at)
    size = endings = 0

    def pieces() -> Iterator[str]:
        nonlocal size, endings
        for piece in (
            (each.text for each in source.pieces()) if site.has_lines else source.stretches()
        ):
            text = _with_plain_spaces(site, piece)
            size += len(text)
            endings += text.count(site.ending) if site.ending else 0
            yield text

    texts = bookmark.unread(_texts(site, pieces(), findings))
    shares = (list(some) for _, some in groupby(texts, lambda _: size // BATCH_SIZE))
    playing = partial(play, rules=options.rules, allow_shared_cards=options.allow_shared_cards)
    findings.histories = bookmark.passed
    cut_short, is_half_written = None, False
    for batch, bad in (workers.map if workers else map)(playing, shares):
        if bad and bad[-1].line == bookmark.last_line and source.has_grown():
            bad, is_half_written = bad[:-1], True  # The next run will find the rest of it.
        cut_short = _cut_short(batch, bookmark.last_line)
        findings.histories += len(batch.histories) + len(batch.omissions) + len(bad)
        for each in bad:
            findings.reject(each.line, each.text, each.reason)
        bookmark.tally.add(batch)
        yield batch
    if not findings.histories:
        raise NoHands("no hands: the file holds no hand history")
    findings.skipped = findings.histories - findings.rejected - bookmark.tally.showdowns
    findings.notices += bookmark.tally.notices(findings.histories, endings)
    if findings.rejected:
        findings.bookmark = None
    elif cut_short:
        others = bookmark.tally.without_omission(cut_short.line, cut_short.reason)
        findings.bookmark = bookmark.before_last(others)
    elif is_half_written:
        findings.bookmark = bookmark.before_last(bookmark.tally)
    else:
        findings.bookmark = bookmark.after_last()


def _cut_short(batch: Histories, line: int | None) -> OmissionRow | None:
    """Give the batch's omission on this line, if that history was cut short."""
    omissions = (row for row in batch.omissions if row.line == line)
    return next((row for row in omissions if row.reason.startswith(Why.CUT_SHORT.value)), None)


def _texts(site: Site, pieces: Iterator[str], findings: Findings) -> Iterator[Text]:
    try:
        for found in site.reader.cut(pieces):
            if isinstance(found, str):
                findings.notices.append(found)
            else:
                line, context, text = found
                yield Text(line, site.name, context, text)
    except Damaged as fault:
        raise FileFault(str(fault), fault.line) from None

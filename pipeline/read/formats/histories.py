"""Files of hand histories: a format for each site in the list of `pipeline/histories/sites/`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from pipeline.histories import SITES, Damaged, Histories, Site, Text, play
from pipeline.read.faults import FileFault, Findings, NoHands
from pipeline.read.formats.bookmark import Bookmark
from pipeline.read.formats.format import Format, Input

BATCH_BYTES = 1 << 20  # of a file


def _claims(site: Site, given: Input) -> bool:
    if given.source.suffix in site.suffixes:
        return True
    opening = _plain(site, given.source.opening)
    has_sign = any(sign in opening for sign in site.signs)
    return has_sign and site.reader.claims(opening.decode(errors="replace"))


def _plain(site: Site, text: bytes) -> bytes:
    """A web page or a mail program may have made some spaces of an export non-breaking."""
    return text if site.has_specification or text.isascii() else text.replace(b"\xc2\xa0", b" ")


def _read(site: Site, given: Input) -> Iterator[Histories]:
    findings, options, bookmark = given.findings, given.options, Bookmark(given.findings.resume_at)
    size = endings = 0

    def pieces() -> Iterator[str]:
        nonlocal size, endings
        for piece in given.source.text():
            piece = _plain(site, piece)
            size += len(piece)
            endings += piece.count(site.ending) if site.ending else 0
            yield piece.decode()

    texts = bookmark.unread(_texts(site, pieces(), findings))
    shares = (list(some) for _, some in groupby(texts, lambda _: size // BATCH_BYTES))
    playing = partial(play, rules=options.rules, allow_shared_cards=options.allow_shared_cards)
    findings.histories = bookmark.passed
    for batch, bad in (given.workers.map if given.workers else map)(playing, shares):
        findings.histories += len(batch.histories) + len(batch.omissions) + len(bad)
        for each in bad:
            findings.reject(each.line, each.text, each.reason)
        bookmark.tally.add(batch)
        yield batch
    if not findings.histories:
        raise NoHands("no hands: the file holds no hand history")
    findings.skipped = findings.histories - findings.rejected - bookmark.tally.showdowns
    findings.notices += bookmark.tally.notices(findings.histories, endings)
    findings.bookmark = None if findings.rejected else bookmark.saved()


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


def _format(site: Site) -> Format:
    return Format(partial(_claims, site), partial(_read, site), site.suffixes, cost=10)


SURE = [_format(site) for site in SITES.values() if not site.is_imitated]
IMITATED = [_format(site) for site in SITES.values() if site.is_imitated]

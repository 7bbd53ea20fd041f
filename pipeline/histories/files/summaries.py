"""Files of tournament summaries, of the sites in the list of `summaries/`."""

import re

from pipeline.histories.files.facts import Facts
from pipeline.histories.record import Text
from pipeline.histories.rows import SummaryRow
from pipeline.histories.summaries import summary_sites
from pipeline.histories.summaries.summary import Summary, with_entries_joined
from pipeline.sources.faults import FileFault
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source

HOLDS, READER = "tournament summaries", "summaries"
HAND = re.compile(r"(?m)^\s*Seat \d+: .*\(.*\d")


def has_summaries(source: Source) -> bool:
    """A title may look like a header, so the site's other lines must follow, and no hand lead."""
    text = source.opening.replace("\xa0", " ")
    for site in summary_sites() if "Tournament " in text else ():
        header = site.header.search(text) if site.sign in text else None
        if header and site.proof.search(text, header.end()):
            return not HAND.search(text, 0, header.start())
    return False


def read_summaries(text: str, findings: Findings, first_line: int = 1) -> list[Facts]:
    """Give the summaries' rows, and their texts."""
    text = text.replace("\xa0", " ")
    if hand := HAND.search(text):
        line = text.count("\n", 0, hand.end()) + 1
        raise FileFault("a hand follows a tournament summary; save them in separate files", line)
    headers = [(found, site) for site in summary_sites() for found in site.header.finditer(text)]
    if not headers:
        raise FileFault("it has no summary that can be read")
    headers.sort(key=lambda pair: pair[0].start())
    ends = [header.start() for header, _ in headers[1:]] + [len(text)]
    summaries: list[tuple[int, Summary]] = []
    line = first_line + text.count("\n", 0, headers[0][0].start())
    for (header, site), end in zip(headers, ends, strict=True):
        body = text[header.end() : end]
        if site.proof.search(body):
            summary = site.parse(header, body)
            summary.text = (header[0] + body).strip()
            summaries.append((line, summary))
            findings.notices += [f"the summary on line {line} {d}" for d in summary.doubts()]
        elif end == len(text) or _has_figures(body):
            findings.reject(
                line, header[0].partition("\n")[0], "this summary is cut short; save it again"
            )
        line += text.count("\n", header.start(), end)
    joined = list(with_entries_joined(summaries))
    rows = (row for line, summary in joined for row in summary.rows(line))
    texts = (Text(line, READER, None, summary.text) for line, summary in joined)
    return [Facts.of(HOLDS, "summaries", SummaryRow, rows), Facts.of(HOLDS, "texts", Text, texts)]


def _has_figures(body: str) -> bool:
    """An e-mail may give the header once more, as its subject."""
    return bool(re.search(r"(?i)buy-in|\d players", body))

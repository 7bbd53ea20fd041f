"""What a run says about a file of hand histories."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pipeline.histories.batch import Histories
from pipeline.histories.clock import SHARED
from pipeline.words import counted, listed, quoted

MOST_ZONES = 3


@dataclass
class Tally:
    """A tally counts what is odd in the batches of one file. It is saved as JSON."""

    reasons: dict[str, int] = field(default_factory=dict)
    rescored: dict[str, list[str]] = field(default_factory=dict)
    showdowns: int = 0
    insured: int = 0
    unsettled: int = 0
    first_omitted: int | None = None  # its line
    site: str | None = None  # of an omitted hand
    before_stray_text: list[int] = field(default_factory=list)
    doubtful_zones: list[str] = field(default_factory=list)

    def add(self, batch: Histories) -> None:
        for row in batch.omissions:
            reason = row.reason.partition(":")[0]
            self.reasons[reason] = self.reasons.get(reason, 0) + 1
            self.first_omitted = self.first_omitted or row.line
            self.site = self.site or row.site
        self.before_stray_text += batch.before_stray_text
        self.doubtful_zones = sorted(batch.doubtful_zones.union(self.doubtful_zones))
        self.insured += batch.insured
        self.showdowns += batch.showdowns
        self.unsettled += batch.unsettled
        for dealt, rule_sets in batch.games.items():
            if others := [rules.name for rules in rule_sets if rules.name != dealt]:
                self.rescored[dealt] = others

    def without_omission(self, line: int, reason: str) -> "Tally":
        """Give the tally as it was before its last history, which was omitted."""
        return replace(
            self,
            reasons=dict(Counter(self.reasons) - Counter([reason.partition(":")[0]])),
            first_omitted=None if self.first_omitted == line else self.first_omitted,
            before_stray_text=[each for each in self.before_stray_text if each != line],
        )

    def notices(self, found: int, endings: int) -> Iterator[str]:
        """`found` counts the file's histories, whatever became of them, and `endings` their ends,
        whether or not their starts were found."""
        if reasons := Counter(self.reasons):
            why = ", ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
            where = "the first is" if reasons.total() > 1 else "it is"
            hands = counted(reasons.total(), "hand")
            said = f"omitted {hands}: {why}; {where} on line {self.first_omitted}"
            is_all = self.site and reasons.total() == found
            yield f"{said}; no hand of this {self.site} file could be read" if is_all else said
        yield from map(_about_zone, self.doubtful_zones[:MOST_ZONES])
        for dealt, others in self.rescored.items():
            yield f"its {dealt} showdowns are scored as {listed(others)}; the money stays as played"
        if self.insured:
            hands = counted(self.insured, "hand")
            yield f"all-in insurance was bought in {hands}; that is a side bet, and is not in net"
        if self.unsettled:
            hands = counted(self.unsettled, "hand")
            yield f"in {hands}, neither the cards nor the record tell who won, so net is null there"
        if endings > found:
            hands = counted(endings - found, "hand")
            yield (
                f"passed over {hands} whose first line is missing or damaged; export the file again"
            )
        if lines := self.before_stray_text:
            more = f" and {counted(len(lines) - 1, 'other')}" if lines[1:] else ""
            yield (
                f"passed over text that cannot be read, after the hand on line {lines[0]}{more}; "
                "if it has hands from another site, language or encoding, they are not counted"
            )


def _about_zone(zone: str) -> str:
    fix = "replace it with an offset such as UTC+3"
    if regions := SHARED.get(zone.upper()):
        return f"{zone} may mean several time zones, and is taken for {regions[0]}; if not, {fix}"
    return f"the time zone {quoted(zone)} is not known, so its times stay as written; {fix}"

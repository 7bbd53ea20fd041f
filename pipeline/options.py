"""The options of a run, which the command line and `pipeline.run` both give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pipeline.aliases import Alias
from pipeline.corrections import GameCorrection, TournamentCorrection
from pipeline.defaults import DEFAULT_TIES, TIE_MODES
from pipeline.errors import UsageError

if TYPE_CHECKING:
    from pipeline.rules import RuleSet

Columns = Mapping[str, object] | str | Iterable[str]


@dataclass(frozen=True, eq=False)
class Options:
    rules: Sequence["RuleSet"] = ()  # those that the user named
    ties: str = DEFAULT_TIES
    skip_bad_lines: bool = False
    allow_shared_cards: bool = False
    columns: Sequence[str] = ()  # each is ROLE=COLUMNS
    pattern: str | None = None
    full_refresh: bool = False
    prune: bool = False
    memory_limit: str | None = None
    aliases: list[Alias] | None = None  # None leaves the stored ones as they are
    games: list[GameCorrection] | None = None  # likewise
    tournaments: list[TournamentCorrection] | None = None  # likewise

    def __post_init__(self) -> None:
        if self.ties not in TIE_MODES:
            expected = " or ".join(map(repr, TIE_MODES))
            raise UsageError(f"ties: found {self.ties!r}, expected {expected}")

    @property
    def flags(self) -> dict[str, str]:
        """The flags that say how a file is laid out, if they were given."""
        both = {"--column": " ".join(self.columns), "--pattern": self.pattern}
        return {flag: value for flag, value in both.items() if value}

    def has_rules_for(self, *, bids: bool, suited: bool) -> bool:
        return any((r.shape.bids, r.shape.suited) == (bids, suited) for r in self.rules)


def column_flags(columns: Columns | None) -> list[str]:
    """Write columns as `--column` takes them: `{"board": [1, 2, 3]}` is `board=1,2,3`."""
    if not isinstance(columns, Mapping):
        return [columns] if isinstance(columns, str) else list(columns or ())
    flags = []
    for role, given in columns.items():
        several = given if isinstance(given, list | tuple | range) else [given]
        flags.append(f"{role}={','.join(map(str, several))}")
    return flags

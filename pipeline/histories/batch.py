"""Play many texts into one batch of rows for the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa

from pipeline.cards import NAMES
from pipeline.histories.builder import Builder
from pipeline.histories.columns import Rows, as_table
from pipeline.histories.faults import Malformed, Omitted, Why
from pipeline.histories.record import MAX_HISTORY_BYTES, History, Text
from pipeline.histories.rows import ActionRow, EventRow, HistoryRow, OmissionRow, PlayerRow
from pipeline.histories.settle import Settled, settle
from pipeline.histories.sites import SITES
from pipeline.rules import RuleSet, builtin
from pipeline.words import quoted

TABLES = ("histories", "players", "actions", "omissions", "texts", "events")
ROWS_BYTES = 3000  # of a usual history
AT_A_TIME = 50

Fault: TypeAlias = Malformed | Omitted
Games: TypeAlias = dict[str, tuple[RuleSet, ...]]


class BadHistory(NamedTuple):
    """A history that counts as a bad line of its file."""

    line: int
    text: str
    reason: str


@dataclass
class Histories:
    histories: Rows[HistoryRow] = field(default_factory=lambda: Rows(HistoryRow))
    players: Rows[PlayerRow] = field(default_factory=lambda: Rows(PlayerRow))
    actions: Rows[ActionRow] = field(default_factory=lambda: Rows(ActionRow))
    omissions: Rows[OmissionRow] = field(default_factory=lambda: Rows(OmissionRow))
    events: Rows[EventRow] = field(default_factory=lambda: Rows(EventRow))
    # Of the histories and the omissions, but for any that is too long.
    texts: Rows[Text] = field(default_factory=lambda: Rows(Text))
    # The rule sets that score its showdowns, by the game that was dealt.
    games: Games = field(default_factory=dict)
    first_line: int = 0
    showdowns: int = 0
    hands: int = 0  # at those showdowns
    insured: int = 0
    unsettled: int = 0  # in which nothing tells who won
    doubtful_zones: set[str] = field(default_factory=set)
    before_stray_text: list[int] = field(default_factory=list)  # the lines of such histories
    nbytes: int = 0  # roughly

    def add(self, settled: Settled) -> None:
        row = settled.row
        self.histories.append(row)
        self.players.extend(settled.players)
        self.actions.extend(settled.actions)
        self.showdowns += row.hands_compared > 0
        self.hands += row.hands_compared
        self.unsettled += not row.is_judged and row.rake is None

    def omit(self, line: int, history: History, fault: Omitted) -> None:
        known_by = history.site, history.hand_id, history.played_at, history.id_lasts
        self.omissions.append(OmissionRow(line, str(fault), *known_by))


def play(
    texts: Iterable[Text], rules: Sequence[RuleSet] = (), allow_shared_cards: bool = False
) -> tuple[Histories, list[BadHistory]]:
    """Play each text through, and return the rows and the bad histories.

    `rules` score the showdowns that they fit.
    """
    batch, bad, texts = Histories(), [], iter(texts)
    # The processor is a fifth quicker at doing one step for many than every step for one.
    while some := list(islice(texts, AT_A_TIME)):
        batch.first_line = batch.first_line or some[0].line
        parsed = list(map(_parsed, some))
        outcomes = [
            fault or _settled(text, history, rules, allow_shared_cards, batch.games)
            for text, (history, fault) in zip(some, parsed, strict=True)
        ]
        for text, (history, _), outcome in zip(some, parsed, outcomes, strict=True):
            if isinstance(outcome, Settled):
                batch.add(outcome)
                if history.tournament_events:
                    batch.events.extend((text.line, *each) for each in history.tournament_events)
                batch.insured += history.is_insured
                if history.doubtful_zone:
                    batch.doubtful_zones.add(history.doubtful_zone)
            elif isinstance(outcome, Malformed):
                bad.append(BadHistory(text.line, text.text.strip(), str(outcome)))
                continue
            else:
                batch.omit(text.line, history, outcome)
            if history.has_stray_text:
                batch.before_stray_text.append(text.line)
            if len(text.text) <= MAX_HISTORY_BYTES:
                batch.texts.append(text)
                batch.nbytes += len(text.text) + ROWS_BYTES
    return batch, bad


def _parsed(text: Text) -> tuple[History, Fault | None]:
    """Return the history as far as it could be read, and the fault that stopped it, if any."""
    hand = Builder()
    try:
        SITES[text.reader].reader.parse(hand, text.text, text.context)
    except Exception as error:
        return hand.history, _as_fault(text, error)
    return hand.history, None


def _settled(
    text: Text, history: History, rules: Sequence[RuleSet], allow_shared_cards: bool, games: Games
) -> Settled | Fault:
    try:
        settled = settle(text.line, history, allow_shared_cards)
        if settled.row.hands_compared:
            _choose_rules(settled, rules, games)
    except Exception as error:
        return _as_fault(text, error)
    return settled


def _as_fault(text: Text, error: Exception) -> Fault:
    """Turn any error into a fault of this one hand, so that the others still load."""
    if isinstance(error, MemoryError):
        raise error
    if not isinstance(error, Malformed | Omitted):
        return Omitted(Why.UNFORESEEN, f"{type(error).__name__} {quoted(str(error))}")
    is_specified = SITES[text.reader].has_specification
    if is_specified and isinstance(error, Omitted) and error.why is Why.BAD_CARDS:
        return Malformed(f"{error.detail}; correct it")
    return error.with_traceback(None)


def _choose_rules(settled: Settled, named: Sequence[RuleSet], games: Games) -> None:
    """Note in `games` which rule sets score this showdown, and check its cards against them."""
    dealt = builtin(settled.row.rules)
    chosen = games.get(dealt.name) or tuple(r for r in named if r.shape == dealt.shape) or (dealt,)
    for rules in chosen:
        if outside := settled.compared.translate(None, rules.codes):
            card = NAMES[outside[0]]
            raise Malformed(f"{card} is not in the {rules.name} deck; use other --rules")
    games[dealt.name] = chosen


def as_tables(batches: Sequence[tuple[int, Histories]]) -> dict[str, pa.Table]:
    """Join the rows of the batches into Arrow tables. Each batch comes with its file_id."""
    file_ids = [file_id for file_id, _ in batches]
    tables = {
        name: as_table(file_ids, [getattr(batch, name) for _, batch in batches]) for name in TABLES
    }
    histories, actions = tables["histories"], tables["actions"]
    counts, street = histories["actions"].to_numpy(), actions["street"].to_numpy()
    line, second_street, first_row = (
        np.repeat(column, counts)
        for column in (histories["line"], histories["second_street"], np.cumsum(counts) - counts)
    )
    tables["actions"] = (
        actions.drop_columns("street")
        .append_column("line", [line])
        .append_column("step", [np.arange(len(actions)) - first_row + 1])
        .append_column("street", [np.where(street == 0, 0, second_street + street - 1)])
    )
    return tables

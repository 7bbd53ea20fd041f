"""A batch of histories that have been played through, as rows for the store."""

from array import array
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from pipeline.cards import MAX_PLAYERS, NAMES
from pipeline.layouts import MONEY_PLACES, STREETS
from pipeline.read.batch import Game, Hands, Names, Options
from pipeline.read.faults import FileFault
from pipeline.read.histories.money import payout
from pipeline.read.histories.positions import positions
from pipeline.read.histories.record import (
    BAD_CARDS,
    CUT_SHORT,
    UNBALANCED,
    History,
    Malformed,
    Omitted,
)
from pipeline.read.histories.replay import ACTION_FIELDS, Replay
from pipeline.read.histories.showdown import showdown
from pipeline.read.validate.game import fitting
from pipeline.rules import BUILTINS, RuleSet

NULL = -(1 << 63)
# The numbers of each kind of row. They are gathered flat, which is quick to fill and to convert.
NUMBERS = {
    "histories": "line game played_at big_blind players pot rake added chip is_judged showdown "
    "all_in_board actions later_streets",
    "players": "line seat hero stack cards vpip pfr paid stake is_all_in is_live mucked collected "
    "outside",
    "boards": "line run board",
    "actions": "street seat action amount all_in",
}
TEXTS = {
    "histories": "site hand_id rules table_name tournament currency identity",
    "players": "player position",
}
MONEY = "big_blind pot rake added chip stack paid stake collected outside amount"
OMISSION = pa.schema(
    {"file_id": pa.int32(), "line": pa.int64(), "reason": pa.string(), "site": pa.string()}
    | {"hand_id": pa.string(), "played_at": pa.timestamp("us"), "identity": pa.string()}
)


class Histories:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.numbers = {name: array("q") for name in NUMBERS}
        self.texts: dict[str, list[str | None]] = {name: [] for name in TEXTS}
        self.omissions: list[tuple[int, str, str | None, str | None, int | None, str | None]] = []
        self.games: dict[str, Game] = {}  # of the showdowns, by the name of the game dealt
        self.count = self.showdowns = self.hands = self.unsettled = self.insured = 0

    @property
    def nbytes(self) -> int:
        """Roughly."""
        return 8 * sum(map(len, self.numbers.values())) + 200 * len(self.omissions)

    def omit(self, line: int, reason: str, history: History | None) -> None:
        known = history or History(None, None, "", identity=None)
        about = known.site, known.hand_id, known.played_at, known.identity
        self.omissions.append((line, reason, *about))

    def add(self, line: int, history: History) -> None:
        """Raises Omitted or Malformed, and then adds nothing."""
        if len(set(history.names)) < len(history.names) or len(history.names) > MAX_PLAYERS:
            raise Omitted(f"{UNBALANCED}: its players cannot be told apart")
        replay = Replay(history)
        players = tuple(sorted(replay.dealt_in))
        if len(players) < 2:
            raise Omitted(f"{CUT_SHORT}: fewer than two players are dealt in")
        pot, rake, collected = payout(history, replay)
        rules, cards, boards, mucked, is_judged, hands, known = showdown(
            history, replay, collected, self._options
        )
        all_in_board = NULL if known is None else int.from_bytes(known, "little")
        poster, big_blind = replay.big_blind or (None, 0)
        if poster is None or (poster in replay.all_in and history.big_blind):
            big_blind = max(big_blind, history.big_blind or 0)
        later = (
            "flop" if rules.shape.board else "fourth" if rules.shape.cards == 7 else "first draw"
        )
        if replay.street > (4 if later == "fourth" else 3):
            raise Omitted(f"{BAD_CARDS}: it has more streets than {rules.name}")
        if hands:
            self._note_game(rules, b"".join([*boards, *(cards.get(w, b"") for w in replay.live)]))
        self.numbers["histories"].fromlist([
            line, BUILTINS.index(rules.name), _or_null(history.played_at), big_blind or NULL,
            len(players), pot, _or_null(rake), history.added, history.chip, is_judged, hands,
            all_in_board, len(replay.actions) // ACTION_FIELDS, STREETS.index(later),
        ])  # fmt: skip
        self.texts["histories"] += (
            history.site, history.hand_id, rules.name, history.table_name, history.tournament,
            history.currency, history.identity,
        )  # fmt: skip
        self.numbers["actions"].fromlist(replay.actions)
        for run, board in enumerate(boards or [b""], 1):
            self.numbers["boards"].fromlist([line, run, int.from_bytes(board, "little")])
        stakes = replay.stakes()
        places = positions(players, history.button, poster) if later != "fourth" else {}
        stacks, paid, vpip, pfr = history.stacks, replay.paid, replay.vpip, replay.pfr
        numbers: list[int] = []
        texts = self.texts["players"]
        for who in players:
            stack = stacks[who]
            numbers += (
                line, who, who == history.hero, NULL if stack is None else stack,
                int.from_bytes(cards[who], "little") if who in cards else 0, who in vpip,
                who in pfr, paid[who], stakes[who], who in replay.all_in, who not in replay.folded,
                mucked.index(who) + 1 if who in mucked else 0,
                collected[who] if collected else NULL, history.outside.get(who, 0),
            )  # fmt: skip
            texts += history.names[who], places.get(who)
        self.numbers["players"].fromlist(numbers)
        self.count += 1
        self.showdowns += bool(hands)
        self.hands += hands
        self.insured += history.is_insured
        self.unsettled += not (is_judged or collected)

    def as_hands(self) -> Hands:
        """The hands at its showdowns. Raises FileFault for several games or boards."""
        tables = {name: rows.to_pydict() for name, rows in as_tables([(0, self)]).items()}
        sizes = dict(zip(tables["histories"]["line"], tables["histories"]["showdown"], strict=True))
        boards = dict(zip(tables["boards"]["line"], tables["boards"]["board"], strict=True))
        if len(self.games) > 1 or len(boards) < len(tables["boards"]["line"]):
            raise FileFault("it has several games or boards, and no one answer; use `pipeline run`")
        players = {name: np.array(column) for name, column in tables["players"].items()}
        shown = (players["is_live"] == 1) & np.array([sizes[n] > 0 for n in players["line"]])
        line, (game,) = players["line"][shown], self.games.values()
        return Hands(
            game,
            line,
            players["cards"][shown],
            seat=np.arange(1, len(line) + 1) - line.searchsorted(line),
            players=np.array([sizes[n] for n in line]),
            board=np.array([boards[n] for n in line]) if game.shape.board else None,
            player=Names.of(pa.array(players["player"][shown].tolist())),
            mucked=players["mucked"][shown] > 0,
        )

    def _note_game(self, dealt: RuleSet, cards: bytes) -> None:
        game = self.games.get(dealt.name) or Game(
            fitting(self._options.rules, dealt.shape) or (dealt,)
        )
        for rules in game.rule_sets:
            if outside := cards.translate(None, rules.codes):
                raise Malformed(
                    f"{NAMES[outside[0]]} is not in the {rules.name} deck; use other --rules"
                )
        self.games[dealt.name] = game


def as_tables(batches: Sequence[tuple[int, Histories]]) -> dict[str, pa.Table]:
    """The rows of several batches, each of which has a file_id."""
    tables = {}
    for name, fields in NUMBERS.items():
        width = len(fields.split())
        rows = np.frombuffer(b"".join(each.numbers[name] for _, each in batches), np.int64)
        counts = [len(each.numbers[name]) // width for _, each in batches]
        columns = {
            "file_id": pa.array(np.repeat(np.array([id_ for id_, _ in batches], np.int32), counts))
        }
        for field, values in zip(fields.split(), rows.reshape(-1, width).T.copy(), strict=True):
            column = pa.array(values, mask=nulls if (nulls := values == NULL).any() else None)
            columns[field] = (
                column.view(pa.decimal64(18, MONEY_PLACES)) if field in MONEY.split() else column
            )
        texts = [text for _, each in batches for text in each.texts.get(name, ())]
        for at, field in enumerate(names := TEXTS.get(name, "").split()):
            columns[field] = pa.array(texts[at :: len(names)], pa.string())
        tables[name] = pa.table(columns)
    omitted = [(id_, *row) for id_, each in batches for row in each.omissions]
    tables["omissions"] = pa.Table.from_pylist(
        [dict(zip(OMISSION.names, row, strict=True)) for row in omitted], OMISSION
    )
    heads = tables["histories"]
    counts = heads["actions"].to_numpy()
    steps = np.arange(1, counts.sum() + 1) - np.repeat(np.cumsum(counts) - counts, counts)
    tables["actions"] = tables["actions"].append_column("step", [steps])
    for field in ("line", "later_streets"):
        tables["actions"] = tables["actions"].append_column(
            field, [np.repeat(heads[field].to_numpy(), counts)]
        )
    return tables


def _or_null(value: int | None) -> int:
    return NULL if value is None else value

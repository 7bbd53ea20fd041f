"""Check a solver's sorted list of hands."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np

from pipeline.cards import Ints, show, unpack
from pipeline.check.answer import Judgement, right_answers
from pipeline.check.mistakes import mistakes, order_of
from pipeline.check.replay import Replay, refusal
from pipeline.disk import open_input
from pipeline.errors import PipelineError, UsageError
from pipeline.explain import Hand, compare
from pipeline.read.bids import read_hands
from pipeline.read.faults import Account, FileFault
from pipeline.read.game import Game
from pipeline.read.lines import content_rows
from pipeline.read.stream import CHUNK_BYTES, Block, blocks
from pipeline.read.text import Spans
from pipeline.rules import RuleSet
from pipeline.words import counted

MOST_NAMED = 10


def check_ranking(replay: Replay, game: Game, path: Path) -> Judgement:
    """Under the rule set that the list comes closest to."""
    if not game.shape.bids:
        raise UsageError("--ranking is for games with bids; for showdowns, give --answer")
    lines, hands = _read_ranking(path, game)
    descents = {r: np.flatnonzero(np.diff(order_of(r)(hands, None)) < 0) for r in game.rule_sets}
    explained = {rules: _explaining(rules, hands) for rules in game.rule_sets}
    rules = min(
        game.rule_sets, key=lambda r: (len(descents[r]) > 0, not explained[r], len(descents[r]))
    )
    theirs, ours = Counter(hands.tolist()), Counter(replay.cards.tolist())
    missing, extra = (
        [show(unpack(h)) for h in c.elements()] for c in (ours - theirs, theirs - ours)
    )

    right = right_answers(replay, [rules])[0]
    correct = not (len(descents[rules]) or missing or extra)
    judgement = Judgement(correct, right.answer, rules.name, right.ties)
    judgement.details = {"out_of_order": None, "missing": missing, "extra": extra}
    say = judgement.paragraphs.append
    if correct:
        say(f"Right: all {counted(len(hands), 'hand')} are in order under {rules.name}.")
        return judgement
    say(f"Wrong: this is not the file's hands in order under {rules.name}.")
    for at in descents[rules][:1]:
        first, second = Hand(rules, int(hands[at])), Hand(rules, int(hands[at + 1]))
        pair = {"lines": lines[at : at + 2].tolist(), "cards": [str(first), str(second)]}
        judgement.details["out_of_order"] = pair | {"why": compare(first, second)}
        say(
            f"{path}:{lines[at]} has {first} before {second}, and the weakest should come first. "
            f"{compare(first, second)}"
        )
        for mistake_id, advice in explained[rules].items():
            judgement.mistakes.append(mistake_id)
            say(f"The mistake {mistake_id} gives exactly this order. {advice}")
    if missing:
        say(f"Missing from your list: {_some(missing)}. A dict keyed by hand loses repeats.")
    if extra:
        say(f"Extra in your list: {_some(extra)}. Print each hand as the file has it.")
    return judgement


def _explaining(rules: RuleSet, hands: Ints) -> dict[str, str]:
    return {
        mistake.id: mistake.advice
        for mistake in mistakes(rules)
        if any((np.diff(order(hands, None)) >= 0).all() for order in mistake.orders)
    }


def _some(hands: Sequence[str]) -> str:
    more = f" and {len(hands) - MOST_NAMED} more" if len(hands) > MOST_NAMED else ""
    return ", ".join(hands[:MOST_NAMED]) + more


def _read_ranking(path: Path, game: Game) -> tuple[Ints, Ints]:
    """Line numbers and hands. A bid or a rank beside a hand is passed over."""
    try:
        with open_input(path) as file:
            block = Block.join([Block(b"", 1), *blocks(BytesIO(file.read()), CHUNK_BYTES)])
    except OSError as error:
        raise UsageError(f"{path}: cannot read the ranking: {error.strerror}") from None
    except FileFault as fault:
        raise PipelineError(f"{path}: {fault}") from None
    rows, faults = content_rows(block)
    if not len(rows):
        raise PipelineError(f"{path}: no hands; list them one a line, weakest first")
    text, size, suited = rows.text, game.shape.cards, game.shape.suited
    last = rows.first_word + rows.word_count - 1

    def words(skip: int, count: int) -> Spans:
        first = np.minimum(rows.first_word + skip, last)
        ends = text.words(np.minimum(first + count - 1, last)).ends
        return Spans(text, text.words(first).starts, ends)

    def whole_hands(spans: Spans) -> int:
        return int((~spans.has_junk(suited) & (spans.card_count(suited) == size)).sum())

    columns = [words(skip, count) for skip in range(3) for count in (1, size)]
    hands = read_hands(max(columns, key=whole_hands), game, faults)
    # A first or last line with no hand in it is a header or a total. A lost hand is still missed.
    aside = faults.bad & ~faults.bad.all()
    aside[1:-1] = False
    faults.bad &= ~aside
    if faults.bad.any():
        account = Account()
        account.record(faults)
        raise refusal(path, account)
    return faults.lines[~aside], hands[~aside]

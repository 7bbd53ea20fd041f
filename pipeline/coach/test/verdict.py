"""Try a program on each trial, shrink the first that it fails, and say what is right and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pipeline.cards import Ints
from pipeline.coach.explain import Hand, compare
from pipeline.coach.test.program import Program, Reply
from pipeline.coach.test.trials import Trial, trials
from pipeline.rules import RuleSet
from pipeline.words import counted

MAX_SHRINKS = 40  # runs


@dataclass
class Verdict:
    passed: bool
    runs: int
    input: str | None = None
    expected: int | None = None
    got: int | None = None
    why: str = ""
    failure: str | None = None


def judge(program: Program, rules: RuleSet, seed: int) -> Verdict:
    lines, first = 0, None
    for trial in trials(rules, seed):
        if reply := _failure(program, trial):
            trial, reply = _shrunk(program, trial, reply)
            why = " ".join(filter(None, _why(trial, reply, program)))
            failure = reply.failure or "wrong answer"
            return Verdict(
                False, program.runs, trial.text(), trial.answer(), reply.answer, why, failure
            )
        lines, first = lines + len(trial.cards), first or trial
    why = f"It was right on all {lines:,} lines under {rules.name}."
    if first and first.bids is not None:
        # Identical hands may rank 1 and 2, or both 1, or both 2. The puzzle's input has none.
        bid, reply = int(first.bids[0]), program.ask(first.text() * 2)
        if reply.answer not in (2 * bid, 3 * bid, 4 * bid):
            why += " Beware: given one hand twice, it does not count both. That is not judged here."
    return Verdict(True, program.runs, why=why)


def _failure(program: Program, trial: Trial) -> Reply | None:
    reply = program.ask(trial.text())
    return None if reply.answer == trial.answer() else reply


def _shrunk(program: Program, trial: Trial, reply: Reply) -> tuple[Trial, Reply]:
    limit = program.runs + MAX_SHRINKS
    while True:
        for rows in _parts(len(trial.cards), overlap=trial.bids is not None):
            if program.runs < limit and (again := _failure(program, trial.take(rows))):
                trial, reply = trial.take(rows), again
                break
        else:
            return trial, reply


def _parts(count: int, overlap: bool) -> Iterator[Ints]:
    """Halves, which share a hand lest they part the two that matter; then all but an eighth."""
    rows = np.arange(count)
    if count > 1:
        yield rows[: count // 2 + (overlap and count > 2)]
        yield rows[count // 2 :]
    for gone in np.array_split(rows, min(count, 8)) if count > 2 else ():
        yield np.delete(rows, gone)


def _why(trial: Trial, reply: Reply, program: Program) -> Iterator[str]:
    yield reply.why
    rules, dealt, expected = trial.shape.rules, trial.hands(), trial.answer()
    assert dealt.board is not None
    hands = [
        Hand(rules, *codes)
        for codes in zip(dealt.cards.tolist(), dealt.board.tolist(), strict=True)
    ]
    if len(trial.cards) > 3:
        yield f"No smaller file than these {len(trial.cards)} lines was found to fail."
    elif trial.bids is None:
        for one, other in zip(hands[::2], hands[1::2], strict=True):
            yield compare(one, other)
            if one.low and other.low:
                yield f"For low, {compare(one.low, other.low)}"
            elif one.low or other.low:
                yield f"Only {one.low or other.low} has a low."
        yield f"So the first player wins {counted(expected, 'deal')} outright."
    else:
        yield from (compare(high, low) for low, high in pairwise(hands))
        terms = " + ".join(f"{rank} * {bid}" for rank, bid in enumerate(trial.bids.tolist(), 1))
        yield f"The weakest hand has rank 1, so the total is {terms} = {expected}."
        if reply.answer is not None and (expected - reply.answer) % 2**32 == 0:
            yield "That does not fit in 32 bits: sum it in 64."
    if expected > 1 and expected in reply.numbers and program.pick is None:
        place = reply.numbers.index(expected) + 1
        yield f"It did print {expected}; if that is its answer, add --pick {place}."

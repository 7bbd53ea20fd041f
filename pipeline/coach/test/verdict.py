"""What to say of a program: that it passed, or where it failed, what is right and why."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any

from pipeline.coach.explain import Hand, compare
from pipeline.coach.puzzles import PUZZLES, beyond_euler
from pipeline.coach.test.examiner import Examiner, Failure, Layout
from pipeline.coach.test.program import CRASH, Program
from pipeline.coach.test.trials import Trial, puzzle_trials, trials
from pipeline.rules import RuleSet, builtin
from pipeline.words import counted, quoted

IGNORES_INPUT = "It printed the same for different files, so it ignores its input."
NO_SUCH_FILE = re.compile(r"(?i)no such file|FileNotFound|ENOENT|(can.?t|not|to) open|argv\[1\]")


@dataclass
class Verdict:
    """A verdict is the result for one part of a puzzle, or for one rule set."""

    rules: str
    passed: bool | None  # none for a part that the program does not solve
    runs: int = 0
    input: str | None = None
    expected: int | None = None
    got: int | None = None
    why: str = ""
    failure: str | None = None
    stderr: str | None = None  # its last lines, after a crash
    part: int = 1
    has_read_input: bool = True  # If it has not, its answers say nothing about it.
    warnings: list[str] = field(default_factory=list)


@dataclass
class Report:
    parts: list[Verdict]
    runs: int

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for part in self.parts for warning in part.warnings))

    @property
    def passed(self) -> bool:
        return all(part.passed is not False for part in self.parts)

    def as_dict(self) -> dict[str, Any]:
        """Return the report for JSON, with the first failure at the top if there is one."""
        failed = [part for part in self.parts if part.passed is False][:1]
        why = " ".join(part.why for part in failed or self.parts)
        top = (failed or self.parts)[0]
        if top.stderr:
            why += f"\n\nIts last message was:\n{top.stderr}"
        return {
            "passed": self.passed,
            "runs": self.runs,
            "input": top.input,
            "expected": top.expected,
            "got": top.got,
            "why": why,
            "failure": top.failure,
            "parts": [asdict(part) for part in self.parts],
            "warnings": self.warnings,
        }


def judge_each(program: Program, rule_sets: list[RuleSet], seed: int) -> Report:
    parts = [
        replace(judge(program, rules, seed, is_alone=len(rule_sets) == 1), part=part)
        for part, rules in enumerate(rule_sets, 1)
    ]
    return Report(parts, program.runs)


def judge(program: Program, rules: RuleSet, seed: int, is_alone: bool = True) -> Verdict:
    """Judge a program under one rule set.

    If it is not alone, any --pick that is right will do, because only one answer can come last.
    """
    start, examiner, every = program.runs, Examiner(program), list(trials(rules, seed))
    program.expected_runs = start + len(every)
    failure = examiner.first_failure(every)
    if failure and (other := examiner.passing_otherwise([Layout(line_end="\r\n")], failure, every)):
        examiner, failure = other, None
    if failure:
        failure = examiner.shrunk(failure)
        verdict = failed(examiner, failure, every)
        if not verdict.has_read_input:
            return replace(verdict, runs=program.runs - start)
        if (pick := _right_pick(examiner, every)) and not is_alone:
            why = f"Number {pick} of those that it prints was right on every file."
            verdict = Verdict(rules.name, True, why=why)
        elif pick:
            verdict.why += f" Number {pick} of those that it prints was right on every file; "
            verdict.why += f"if that is its answer, add --pick {pick}."
        else:
            verdict.why = " ".join([verdict.why, *_puzzle_hints(program, failure, seed)])
    else:
        verdict = passed(examiner, rules)
        if (first := every[0]).bids is not None:
            # Identical hands may rank 1 and 2, or both 1, or both 2. The puzzle's input has none.
            bid, reply = int(first.bids[0]), program.ask(examiner.layout.text(first) * 2)
            if reply.answer not in (2 * bid, 3 * bid, 4 * bid):
                verdict.why += (
                    " Beware: given one hand twice, it does not count both."
                    " That is not judged here."
                )
    return replace(verdict, runs=program.runs - start)


def passed(examiner: Examiner, rules: RuleSet) -> Verdict:
    why = f"It was right on all {examiner.lines:,} lines under {rules.name}."
    return Verdict(rules.name, True, why=why, warnings=list(examiner.layout.warnings()))


def failed(examiner: Examiner, failure: Failure, others: Iterable[Trial]) -> Verdict:
    (trial, reply), program = failure, examiner.program
    verdict = Verdict(
        trial.shape.rules.name,
        passed=False,
        input=examiner.layout.text(trial),
        expected=trial.answer(),
        got=reply.answer,
        failure=reply.failure or "wrong answer",
        stderr=reply.stderr,
    )
    if not reply.failure and examiner.ignores_input(others):
        cause = IGNORES_INPUT
    elif NO_SUCH_FILE.search(reply.stderr or ""):
        cause = "It crashed, and seems unable to find a file."
    else:
        why = " ".join(filter(None, [reply.why, *_why(trial, reply.answer)]))
        return replace(verdict, why=why, warnings=list(examiner.layout.warnings()))
    return replace(verdict, why=f"{_how_to_give_input(program)} {cause}", has_read_input=False)


def _how_to_give_input(program: Program) -> str:
    if program.folder is None:
        return (
            "If your program opens a file of a fixed name, give that name, as in --input "
            "input.txt. If it takes the name as an argument, write {} there."
        )
    return (
        f"Is --input {quoted(program.folder.path)} the file that your program opens? It must be "
        "in the current folder or below it, and open the file by a relative path."
    )


def _right_pick(examiner: Examiner, every: list[Trial]) -> int | None:
    """Find a --pick that is right on every trial, since on one it may be right by chance."""
    if examiner.program.pick:
        return None
    for trial in every:
        if examiner.picks:
            examiner.ask(trial)
    return min(examiner.picks or (), default=None)


def _puzzle_hints(program: Program, failure: Failure, seed: int) -> Iterator[str]:
    """Say so if the program may solve the puzzle, which asks less than the rules do."""
    trial, reply = failure
    rules, expected = trial.shape.rules, trial.answer()
    puzzle = {"camel": "day7", "camel-joker": "day7", "poker": "euler54"}.get(rules.name)
    if puzzle is None or rules.definition != builtin(rules.name).definition:
        return
    if puzzle == "euler54" and beyond_euler(rules, trial.cards).any():
        euler = puzzle_trials(builtin(PUZZLES[puzzle][0]), seed)
        if not Examiner(program).first_failure(euler):
            yield "It fails only on a tie or a low ace, which Project Euler's problem leaves out."
            yield "To judge it by that problem, use --puzzle euler54."
    elif expected > 2 and expected in reply.printed.gist:
        yield f"It did print {expected}; --puzzle {puzzle} finds answers among other numbers."
    elif reply.failure == CRASH and not NO_SUCH_FILE.search(reply.stderr or ""):
        without = Examiner(program, Layout(has_final_newline=False)).ask(trial)
        if expected in without.printed.gist:
            yield f"It works if the file has no final newline, which --puzzle {puzzle} forgives."


def _why(trial: Trial, got: int | None) -> Iterator[str]:
    """Explain the right answer to a trial, a sentence at a time."""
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
        if got is not None and (expected - got) % 2**32 == 0:
            yield "That does not fit in 32 bits: sum it in 64."

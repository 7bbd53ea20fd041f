"""Judge a solution to a puzzle: find where it prints each answer, then try each part.

The plain files come first. Their hands differ in category, so that even a program with bugs is
likely to be right on them, and its answers show where it prints them.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from pipeline.coach.puzzles import PUZZLES
from pipeline.coach.test.examiner import Examiner, Layout
from pipeline.coach.test.printed import Place, Printed
from pipeline.coach.test.program import Program
from pipeline.coach.test.trials import Trial, plain_trials, puzzle_trials
from pipeline.coach.test.verdict import Report, Verdict, failed, passed
from pipeline.rules import RuleSet, builtin

PART_LABELS = [
    re.compile(rf"\b(part|answer|solution|task|star|p)[ _]?({names})( answer| result| is)*$")
    for names in ("1|one|i|a", "2|two|ii|b")
]


class Sample(NamedTuple):
    """A sample is what the program printed for a plain file, and each part's right answer."""

    printed: Printed
    answers: list[int]


def judge_puzzle(program: Program, puzzle: str, seed: int) -> Report:
    parts = [builtin(name) for name in PUZZLES[puzzle]]
    plain = [plain_trials(rules) for rules in parts]
    hard = [list(puzzle_trials(rules, seed)) for rules in parts]
    program.expected_runs = sum(map(len, [plain[0], *plain, *hard]))
    layout, samples = _layout(program, plain)
    verdicts = []
    found = _places(samples, len(parts))
    if [] in found:
        missing, solved = found.index([]), 1 - found.index([])
        examiner = Examiner(program, layout, found[solved])
        found[missing] = _other_part_places(examiner, samples[0].printed, hard[solved])
    for part, (rules, places) in enumerate(zip(parts, found, strict=True)):
        start = program.runs
        if places == []:
            program.expected_runs -= len(hard[part])
            why = f"No answer to part {part + 1} was found, so only part {2 - part} is judged."
            verdict = Verdict(rules.name, None, why=why)
        else:
            examiner = Examiner(program, layout, places)
            verdict = _judge_part(examiner, rules, plain[part] + hard[part])
        verdicts.append(replace(verdict, part=part + 1, runs=program.runs - start))
        if places is None or not verdict.has_read_input:  # Nothing tells the parts apart.
            shared = verdicts[-1]
            verdicts = [replace(shared, part=n, rules=r.name) for n, r in enumerate(parts, 1)]
            break
    return Report(verdicts, program.runs)


def _judge_part(examiner: Examiner, rules: RuleSet, every: list[Trial]) -> Verdict:
    failure = examiner.first_failure(every)
    if failure is None:
        return passed(examiner, rules)
    layouts = examiner.layout.with_other_ends() if examiner.places else []
    if other := examiner.passing_otherwise(layouts, failure, every):
        return passed(other, rules)
    return failed(examiner, examiner.shrunk(failure), every)


def _layout(program: Program, plain: list[list[Trial]]) -> tuple[Layout, list[Sample]]:
    """Find the first layout in which the program gets the plain files right, or else the best."""
    paddings = [False, True] if plain[0][0].bids is None else [False]
    tried = []
    usual = [Layout(is_padded=is_padded) for is_padded in paddings]
    for layout in (each for first in usual for each in (first, *first.with_other_ends())):
        samples = []
        for trials in zip(*plain, strict=True):
            reply = program.ask(layout.text(trials[0]))
            if reply.failure and (program.pick or not reply.has_numbers):
                break
            printed = Printed(str(reply.answer)) if program.pick else reply.printed
            samples.append(Sample(printed, [trial.answer() for trial in trials]))
        right = [_right_places(samples, part) for part in range(len(plain))]
        if len(samples) == len(plain[0]) and any(right):
            return layout, samples
        tried.append(((bool(_right_places(samples[:2], 0)), len(samples)), layout, samples))
        if reply.was_ended and not layout.has_final_newline:  # More tries would be slow.
            break
    return max(tried, key=lambda each: each[0])[1:]


def _right_places(samples: list[Sample], part: int) -> list[Place]:
    """List the places that have a part's right answer in every sample."""
    return [
        place
        for place in (samples[0].printed.places() if samples else ())
        if all(printed.value(place) == answers[part] for printed, answers in samples)
    ]


def _places(samples: list[Sample], parts: int) -> list[list[Place] | None]:
    """List where each part's answer may be: [] if it is not solved, and None if unknown."""
    if not samples:
        return [None] * parts
    first = samples[0].printed
    found = [_right_places(samples, part) for part in range(parts)]
    if parts == 2:
        # A number that is called part 2 answers part 2, though it may equal part 1's.
        named = [_labelled_places(first, part) for part in range(parts)]
        for part, other in ((0, 1), (1, 0)):
            rest = _places_apart(first, found[other], named[part])
            if named[part] and (rest or not found[other]):
                found[other] = rest
                found[part] = found[part] or named[part]
    for part in reversed(range(parts)):
        if not found[part]:
            taken = [place for places in found for place in places]
            found[part] = _wrong_answer_places(samples, taken)
    if not any(found):
        last = [number for number in first.numbers if not number.is_time] or first.numbers
        found[0] = [Place(None, first.numbers.index(last[-1]) - len(first.numbers))]
    return list(found)


def _other_part_places(examiner: Examiner, plain: Printed, hard: list[Trial]) -> list[Place]:
    """Find a try at the other part: a number that equals this part's only on plain files."""
    places = examiner.places or []
    if len({plain.at(place) for place in places}) < 2:
        return []
    trial = max(hard, key=lambda trial: len(trial.cards))
    printed, answer = examiner.ask(trial).printed, trial.answer()
    right = [place for place in places if printed.value(place) == answer]
    others = _places_apart(plain, places, right) if right else []
    return [place for place in others if _is_near(printed.value(place), answer)][:1]


def _is_near(value: int | None, answer: int) -> bool:
    return value is not None and answer / 3 <= value <= answer * 3


def _labelled_places(printed: Printed, part: int) -> list[Place]:
    """Find the number that is labelled as this part's answer, if there is one."""
    return [
        place
        for place in printed.places()
        if PART_LABELS[part].search(place.label or "")
        and (number := printed.at(place))
        and not number.is_time
    ][:1]


def _places_apart(printed: Printed, places: list[Place], others: list[Place]) -> list[Place]:
    """Keep the places whose numbers are not at any of the other places."""
    taken = {printed.at(place) for place in others}
    return [place for place in places if printed.at(place) not in taken]


def _wrong_answer_places(samples: list[Sample], taken: list[Place]) -> list[Place]:
    """Find the last number that looks like a wrong answer: near the right one on plain files.

    A copy of the other part's answer is not one, nor is a figure that is printed for each hand.
    """
    first = samples[0].printed

    def values(place: Place) -> list[int | None]:
        return [printed.value(place) for printed, _ in samples]

    def is_near(place: Place) -> bool:
        return all(
            _is_near(value, answers[0])
            for value, (_, answers) in zip(values(place), samples, strict=True)
        )

    def is_steady(place: Place) -> bool:
        return len({len(printed.by_label[place.label]) for printed, _ in samples}) == 1

    copies = [values(place) for place in taken]
    near = [
        place
        for place in first.places()
        if is_near(place) and (is_steady(place) or not taken) and values(place) not in copies
    ]
    near.sort(key=lambda place: -number.start if (number := first.at(place)) else 0)
    return near[:1]

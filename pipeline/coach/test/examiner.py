"""Give a program trials until it fails one, and shrink that one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Ints
from pipeline.coach.test.printed import Place
from pipeline.coach.test.program import HANG, NO_NUMBER, Program, Reply
from pipeline.coach.test.trials import MAX_LINES, Trial

MAX_SHRINKS = 40  # runs
MAX_SHRINKS_OF_A_HANG = 20  # enough to halve 1,000 lines down to one; each may take the timeout
LOST_DEAL = "2C 4D 6H 8S TC KD KH 3S 5C 9D\n"


class Layout(NamedTuple):
    """A layout says how to write a trial, because some programs read only one form of file."""

    has_final_newline: bool = True
    is_padded: bool = False  # to the length of Euler's file, with deals that add no win

    def text(self, trial: Trial) -> str:
        text = trial.text()
        if self.is_padded:
            text += LOST_DEAL * (MAX_LINES - len(trial.cards))
        return text if self.has_final_newline else text.removesuffix("\n")


class Failure(NamedTuple):
    trial: Trial
    reply: Reply


@dataclass
class Examiner:
    """An examiner gives a program trials, and learns where it prints its answer."""

    program: Program
    layout: Layout = field(default_factory=Layout)
    places: list[Place] | None = None  # where the answer may be; by default, as the program says
    lines: int = 0  # how many lines the program was right on
    picks: set[int] | None = None  # each --pick that would have been right on every file
    gists: set[int] = field(default_factory=set)
    answers: set[int] = field(default_factory=set)

    def ask(self, trial: Trial) -> Reply:
        """Run the program on a trial, and return its answer or why there is none."""
        reply, expected = self.program.ask(self.layout.text(trial)), trial.answer()
        whole = reply.printed.whole
        right = {pick for pick, number in enumerate(whole, 1) if number.value == expected}
        self.picks = right if self.picks is None else self.picks & right
        self.gists.add(hash((reply.failure, reply.printed.gist)))
        self.answers.add(expected)
        if self.places is None or self.program.pick or not reply.has_numbers:
            return reply
        values = [reply.printed.value(place) for place in self.places]
        if expected in values:
            return Reply(expected, printed=reply.printed)
        if values[0] is None:
            why = "It printed no number where its answer belongs."
            return Reply(None, NO_NUMBER, why, reply.printed)
        return Reply(values[0], printed=reply.printed)

    def first_failure(self, trials: Iterable[Trial]) -> Failure | None:
        for trial in trials:
            reply = self.ask(trial)
            if reply.answer != trial.answer():
                return Failure(trial, reply)
            self.lines += len(trial.cards)
            # To pass, one and the same place must be right on every file.
            if self.places and not self.program.pick:
                self.places = [at for at in self.places if reply.printed.value(at) == reply.answer]
        return None

    def shrunk(self, failure: Failure) -> Failure:
        """Find a smaller file that fails in the same way, so that a hang stays a hang."""
        is_hang = failure.reply.failure == HANG
        limit = self.program.runs + (MAX_SHRINKS_OF_A_HANG if is_hang else MAX_SHRINKS)
        while True:
            trial = failure.trial
            for rows in _parts(len(trial.cards), overlap=trial.bids is not None):
                if self.program.runs >= limit:
                    return failure
                reply = self.ask(part := trial.take(rows))
                if reply.answer != part.answer() and reply.failure == failure.reply.failure:
                    failure = Failure(part, reply)
                    break
            else:
                return failure

    def ignores_input(self, trials: Iterable[Trial]) -> bool:
        """Say whether the program printed the same for every file, and does for two more."""
        others = (trial for trial in trials if trial.answer() not in self.answers)
        for _ in range(2):
            if len(self.gists) == 1 and (trial := next(others, None)):
                self.ask(trial)
        return len(self.gists) == 1 < len(self.answers)


def _parts(count: int, overlap: bool) -> Iterator[Ints]:
    """Give the rows of smaller files to try: each half, and then all but an eighth.

    With `overlap` the halves share a hand, so that two neighbours that matter stay together.
    """
    rows = np.arange(count)
    if count > 1:
        yield rows[: count // 2 + (overlap and count > 2)]
        yield rows[count // 2 :]
    for gone in np.array_split(rows, min(count, 8)) if count > 2 else ():
        yield np.delete(rows, gone)

"""Give a program trials until it fails one, and shrink that one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pipeline.coach.puzzles import MAX_LINES
from pipeline.coach.test.printed import Place
from pipeline.coach.test.program import HANG, NO_NUMBER, Program, Reply
from pipeline.coach.test.trials import Trial

MAX_SHRINKS = 60  # runs
MAX_SHRINKS_OF_A_HANG = 20  # enough to halve 1,000 lines down to one; each may take the timeout
LOST_DEAL = "2C 4D 6H 8S TC KD KH 3S 5C 9D\n"


class Layout(NamedTuple):
    """A layout says how to write a trial, because some programs read only one form of file."""

    has_final_newline: bool = True
    is_padded: bool = False  # to the length of Euler's file, with deals that add no win
    line_end: str = "\n"

    def text(self, trial: Trial) -> str:
        text = trial.text()
        if self.is_padded:
            text += LOST_DEAL * (MAX_LINES - len(trial.cards))
        text = text if self.has_final_newline else text.removesuffix("\n")
        return text.replace("\n", self.line_end)

    def with_other_ends(self) -> list["Layout"]:
        """List the layouts that end their lines in a less usual way than this one."""
        return [
            self._replace(has_final_newline=newline, line_end=end)
            for end in dict.fromkeys([self.line_end, "\r\n"])
            for newline in dict.fromkeys([self.has_final_newline, False])
        ][1:]

    def warnings(self) -> Iterator[str]:
        """Say what is unusual about this layout, for a program that needs it."""
        if not self.has_final_newline:
            yield (
                "It fails on a file that ends with a newline, as the puzzle's does, "
                "so it was given files without one."
            )
        if self.line_end != "\n":
            yield (
                "It fails on lines that end with \\n alone, as the puzzle's do, "
                "so it was given Windows' line ends, \\r\\n."
            )
        if self.is_padded:
            yield (
                "It needs exactly 1,000 lines, "
                "so files were filled up with deals that player 1 loses."
            )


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

    def passing_otherwise(
        self, layouts: Iterable[Layout], failure: Failure, trials: list[Trial]
    ) -> "Examiner | None":
        """Find a layout in which the program passes the trial that it failed, and all others."""
        for layout in () if failure.reply.was_ended else layouts:
            other = Examiner(self.program, layout, self.places)
            if not other.first_failure([failure.trial]):
                other.lines = 0
                if not other.first_failure(trials):
                    return other
        return None

    def shrunk(self, failure: Failure) -> Failure:
        """Find a smaller file that fails in the same way, so that a hang stays a hang.

        Halving finds the shortest start of the file that fails. Its last line is needed, so that
        is kept, and the search goes on among the lines before it.
        """
        whole, kind = failure.trial, failure.reply.failure
        limit = self.program.runs + (MAX_SHRINKS_OF_A_HANG if kind == HANG else MAX_SHRINKS)

        def fails(rows: list[int]) -> bool:
            nonlocal failure
            if self.program.runs >= limit:
                return False
            reply = self.ask(part := whole.take(np.array(rows)))
            if is_alike := reply.answer != part.answer() and reply.failure == kind:
                failure = Failure(part, reply)
            return is_alike

        needed: list[int] = []
        enough = len(whole.cards)  # So many of the first lines fail, together with those needed.
        while enough:
            too_few = 0
            while enough - too_few > 1:
                half = (too_few + enough) // 2
                too_few, enough = (
                    (too_few, half) if fails([*range(half), *needed]) else (half, enough)
                )
            enough -= 1
            needed.insert(0, enough)
            # Most faults need one line, or one and its neighbour.
            if enough and (fails(needed) or (enough > 1 and fails([enough - 1, *needed]))):
                break
        return failure

    def ignores_input(self, trials: Iterable[Trial]) -> bool:
        """Say whether the program printed the same for every file, and does for two more."""
        others = (trial for trial in trials if trial.answer() not in self.answers)
        for _ in range(2):
            if len(self.gists) == 1 and (trial := next(others, None)):
                self.ask(trial)
        return len(self.gists) == 1 < len(self.answers)

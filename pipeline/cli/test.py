"""`pipeline test`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from pipeline import interrupts
from pipeline.cli import console, options
from pipeline.cli.options import examples
from pipeline.errors import UsageError
from pipeline.report.text import as_json, harmless, wrapped
from pipeline.words import counted

if TYPE_CHECKING:
    from pipeline.coach.test.verdict import Verdict

MAX_SHOWN = 10  # lines
EXAMPLES = examples(
    "test --puzzle day7 --input input.txt -- python solve.py",
    "test --rules camel-joker -- python solve.py {}",
    "test --puzzle euler54 --timeout 30 -- ./euler54",
)


@click.argument(
    "command",
    nargs=-1,
    required=True,
    metavar="-- COMMAND...",
    help="{} is the file; without it, the file is stdin.",
)
@click.option(
    "--puzzle",
    type=click.Choice(["day7", "euler54"]),
    help="Advent of Code 2023 day 7, or Project Euler 54.",
)
@click.option(
    "--rules",
    multiple=True,
    metavar="NAME|FILE",
    help="A rule set, in place of --puzzle. Repeatable.",
)
@click.option(
    "--input", "path", metavar="PATH", help="The file that the program opens. Yours is not changed."
)
@options.seed(default=0, help="For the random lines after the boundaries.")
@click.option(
    "--timeout", type=float, default=10, show_default=True, metavar="SECONDS", help="For each run."
)
@click.option(
    "--pick",
    type=options.AtLeast(1),
    metavar="N",
    help="The answer is the Nth number printed, not the last.",
)
@options.form
def test(
    command: tuple[str, ...],
    puzzle: str | None,
    rules: tuple[str, ...],
    path: str | None,
    seed: int,
    timeout: float,
    pick: int | None,
    form: str,
) -> None:
    """Find the smallest hard case that your program gets wrong."""
    if not timeout > 0:
        raise UsageError(f"--timeout: found {timeout:g}, expected some seconds, such as 10")
    if bool(puzzle) == bool(rules):
        raise UsageError(
            "give either --puzzle or --rules, as in --puzzle day7, --puzzle euler54 "
            "or --rules holdem"
        )
    from pipeline.coach.test.folder import Folder
    from pipeline.coach.test.program import Program
    from pipeline.coach.test.puzzle import judge_puzzle
    from pipeline.coach.test.verdict import judge_each
    from pipeline.rules import find_all

    interrupts.state.outcome = "; the program was ended"
    words = list(command)
    program = Program(words, timeout, pick, None if path is None else Folder(path, words))
    if puzzle:
        report = judge_puzzle(program, puzzle, seed)
    else:
        report = judge_each(program, find_all(rules), seed)
    if form == "json":
        console.say([as_json(report.as_dict())])
    else:
        word = console.style(*(("Passed", "good") if report.passed else ("Failed", "error")))
        runs, first = counted(report.runs, "run"), report.parts[0]
        # A fault that the parts share, such as a missing file, is told once.
        is_one = len({(part.input, part.why) for part in report.parts}) == 1 and (
            len(report.parts) == 1 or not report.passed
        )
        if is_one and report.passed:
            lines = [f"{word}, in {runs}.", wrapped(first.why)]
        elif is_one:
            lines = [f"{word} ({first.failure}), after {runs}. Given", *_failure(first)]
        else:
            lines = [f"{word}, {'in' if report.passed else 'after'} {runs}."]
            for part in report.parts:
                lines += ["", *_part(f"Part {part.part}" if puzzle else part.rules, part)]
        for warning in report.warnings:
            lines += ["", wrapped(f"Warning: {warning}")]
        console.say(lines)
    raise SystemExit(0 if report.passed else 1)


def _part(name: str, verdict: "Verdict") -> list[str]:
    if verdict.passed is False:
        return [f"{name} failed ({verdict.failure}). Given", *_failure(verdict)]
    return [wrapped(f"{name} {'passed' if verdict.passed else 'is not solved'}. {verdict.why}")]


def _failure(verdict: "Verdict") -> Iterator[str]:
    lines = (verdict.input or "").splitlines()
    more = ["... (--format json has it all)"] * (len(lines) > MAX_SHOWN)
    got = "gave no answer" if verdict.got is None else f"printed {verdict.got}"
    yield from ["", *(f"  {line}" for line in lines[:MAX_SHOWN] + more), ""]
    yield f"the answer is {verdict.expected}, and your program {got}."
    if verdict.stderr:
        yield from ["", "Its last message was:", ""]
        yield from (f"  | {harmless(line.expandtabs())}" for line in verdict.stderr.splitlines())
    yield from ["", wrapped(verdict.why)]

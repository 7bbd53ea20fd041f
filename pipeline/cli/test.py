"""`pipeline test`."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline import console, interrupts
from pipeline.cli import options
from pipeline.cli.options import examples, whole_number
from pipeline.cli.progress import part_done
from pipeline.errors import UsageError
from pipeline.report.text import as_json, harmless, wrapped
from pipeline.words import counted, quoted

if TYPE_CHECKING:
    from pipeline.coach.test.verdict import Report, Verdict

MAX_SHOWN = 10  # lines
EXAMPLES = examples(
    "test --puzzle day7 --input input.txt -- python solve.py",
    'test --rules camel-joker -- python solve.py "{}"',
    "test --puzzle euler54 --timeout 30 -- ./euler54",
)


def _seconds(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise typer.BadParameter(
            f"found {quoted(text)}, expected some seconds, such as 10"
        ) from None


def test(
    command: Annotated[
        list[str],
        typer.Argument(
            metavar="-- COMMAND...", help="{} is the file; without it, the file is stdin."
        ),
    ],
    puzzle: Annotated[
        str | None,
        options.PUZZLE,
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="A rule set, in place of --puzzle. Repeatable."),
    ] = None,
    path: Annotated[
        str | None,
        typer.Option(
            "--input", metavar="PATH", help="The file that the program opens. Yours is not changed."
        ),
    ] = None,
    seed: Annotated[int, options.seed("Changes the random cases, which are tried last.")] = 0,
    timeout: Annotated[
        float, typer.Option(parser=_seconds, metavar="SECONDS", help="How long each run may take.")
    ] = 10,
    pick: Annotated[
        int | None,
        typer.Option(
            parser=whole_number(least=1),
            metavar="N",
            help="The answer is the Nth number printed, not the last.",
        ),
    ] = None,
    form: options.Form = "table",
) -> None:
    """Find the smallest hard case that your program gets wrong."""
    if not timeout > 0:
        raise UsageError(f"--timeout: found {timeout:g}, expected some seconds, such as 10")
    if bool(puzzle) == bool(rules):
        raise UsageError(
            "give either --puzzle or --rules, as in --puzzle day7, --puzzle euler54 "
            "or --rules holdem"
        )
    from pipeline.coach.test.folder import copied_folder
    from pipeline.coach.test.program import Program
    from pipeline.coach.test.puzzle import judge_puzzle
    from pipeline.coach.test.verdict import judge_each
    from pipeline.rules import find_all

    interrupts.state.outcome = "; the program was ended"
    with (
        nullcontext() if path is None else copied_folder(path, command) as folder,
        part_done("Testing") as show_progress,
    ):
        program = Program(command, timeout, pick, folder, show_progress)
        if puzzle:
            report = judge_puzzle(program, puzzle, seed)
        else:
            report = judge_each(program, find_all(rules or []), seed)
    console.say([as_json(report.as_dict())] if form == "json" else _lines(report, bool(puzzle)))
    raise typer.Exit(0 if report.passed else 1)


def _lines(report: "Report", is_puzzle: bool) -> Iterator[str]:
    if unread := [part for part in report.parts if not part.has_read_input]:
        yield f"{console.style('Not tested', 'error')}: your program did not read its input."
        yield from ["", wrapped(unread[0].why), *_last_message(unread[0])]
        return
    word = console.style(*(("Passed", "good") if report.passed else ("Failed", "error")))
    runs, first = counted(report.runs, "run"), report.parts[0]
    # A fault that the parts share, such as a crash at the start, is told once.
    is_one = len({(part.input, part.why) for part in report.parts}) == 1 and (
        len(report.parts) == 1 or not report.passed
    )
    if is_one and report.passed:
        yield from [f"{word}, in {runs}.", wrapped(first.why)]
    elif is_one:
        yield from [f"{word} ({first.failure}), after {runs}. Given", *_failure(first)]
    else:
        yield f"{word}, {'in' if report.passed else 'after'} {runs}."
        for part in report.parts:
            yield from ["", *_part(f"Part {part.part}" if is_puzzle else part.rules, part)]
    for warning in report.warnings:
        yield from ["", wrapped(f"Warning: {warning}")]


def _part(name: str, verdict: "Verdict") -> list[str]:
    if verdict.passed is False:
        return [f"{name} failed ({verdict.failure}). Given", *_failure(verdict)]
    return [wrapped(f"{name} {'passed' if verdict.passed else 'is not solved'}. {verdict.why}")]


def _failure(verdict: "Verdict") -> Iterator[str]:
    every = (verdict.input or "").splitlines()
    lines = [line for line, _ in groupby(every)][:MAX_SHOWN]  # Padding is shown once.
    if len(lines) < len(every):
        lines.append(f"... ({len(every):,} lines in all; --format json has them)")
    got = "gave no answer" if verdict.got is None else f"printed {verdict.got}"
    yield from ["", *(f"  {line}" for line in lines), ""]
    yield f"the answer is {verdict.expected}, and your program {got}."
    yield from [*_last_message(verdict), "", wrapped(verdict.why)]


def _last_message(verdict: "Verdict") -> Iterator[str]:
    if verdict.stderr:
        yield from ["", "Its last message was:", ""]
        yield from (f"  | {harmless(line.expandtabs())}" for line in verdict.stderr.splitlines())

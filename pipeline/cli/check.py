"""`pipeline check`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.errors import UsageError
from pipeline.report.text import as_json, wrapped
from pipeline.words import quoted

if TYPE_CHECKING:
    from pipeline.coach.check.answer import Judgement

EXAMPLES = examples(
    "check input.txt --answer 250000000 --answer 251000000",
    "check input.txt --rules camel-joker --ranking sorted.txt",
)


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The input that you solved.")],
    answers: Annotated[
        list[str] | None,
        typer.Option(
            "--answer", metavar="N", help="Your total winnings, or player 1's wins. Repeatable."
        ),
    ] = None,
    ranking: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your hands, one a line, weakest first.")
    ] = None,
    rules: options.SeveralRules = None,
    allow_shared_cards: Annotated[
        bool, typer.Option("--allow-shared-cards", help=options.SHARED_CARDS)
    ] = False,
    columns: options.Columns = None,
    pattern: options.Pattern = None,
    form: options.Form = "table",
) -> None:
    """Check your answer, and name the mistake behind a wrong one."""
    if bool(answers) == (ranking is not None):
        raise UsageError("give either --answer N or --ranking FILE")
    numbers = list(map(_number, answers or []))
    from pipeline.coach.check.answer import check_answer
    from pipeline.coach.check.ranking import check_ranking
    from pipeline.coach.check.scoreboard import Scoreboard, read_whole
    from pipeline.options import Options
    from pipeline.rules import find_all

    asked = Options(
        find_all(rules or []),
        allow_shared_cards=allow_shared_cards,
        columns=columns or [],
        pattern=pattern,
    )
    game, hands, notices = read_whole(file, asked)
    for notice in notices:
        console.notify(notice)
    scoreboard = Scoreboard(hands)
    judged = [check_answer(scoreboard, game.rule_sets, number) for number in numbers]
    if ranking:
        judged = [check_ranking(scoreboard, game, ranking)]
    worst = min(judged, key=lambda found: found.correct)

    if form == "json":
        each = [{"answer": n} | _as_dict(found) for n, found in zip(numbers, judged, strict=False)]
        console.say([as_json(_as_dict(worst) | ({"answers": each} if each[1:] else {}))])
    else:
        console.say(["\n\n".join(map(_as_text, judged))])
    raise typer.Exit(0 if worst.correct else 1)


def _as_dict(found: "Judgement") -> dict[str, object]:
    keys = ("correct", "expected", "rules", "ties", "mistakes")
    return {key: getattr(found, key) for key in keys} | found.details


def _as_text(found: "Judgement") -> str:
    word, rest = "\n\n".join(map(wrapped, found.paragraphs)).split(" ", 1)
    return f"{console.style(word, 'good' if found.correct else 'error')} {rest}"


def _number(text: str) -> int:
    if not re.fullmatch(r"-?([0-9]{1,60}|[0-9]{1,3}([,_][0-9]{3}){1,20})", text.strip()):
        raise UsageError(f"--answer: found {quoted(text)}, expected a whole number, such as 6440")
    return int(text.replace(",", ""))

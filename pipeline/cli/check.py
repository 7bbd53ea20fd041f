"""`pipeline check`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.errors import UsageError
from pipeline.report.text import as_json, wrapped
from pipeline.words import quoted

EXAMPLES = examples(
    "check input.txt --answer 250000000",
    "check input.txt --rules camel-joker --ranking sorted.txt",
)


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The input that you solved.")],
    answer: Annotated[
        str | None, typer.Option(metavar="N", help="Your total winnings, or first player's wins.")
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
    if (answer is None) == (ranking is None):
        raise UsageError("give either --answer N or --ranking FILE")
    number = _number("0" if answer is None else answer)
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
    if ranking:
        found = check_ranking(Scoreboard(hands), game, ranking)
    else:
        found = check_answer(Scoreboard(hands), game.rule_sets, number)

    if form == "json":
        keys = ("correct", "expected", "rules", "ties", "mistakes")
        console.say([as_json({key: getattr(found, key) for key in keys} | found.details)])
    else:
        word, rest = "\n\n".join(map(wrapped, found.paragraphs)).split(" ", 1)
        console.say([f"{console.style(word, 'good' if found.correct else 'error')} {rest}"])
    raise typer.Exit(0 if found.correct else 1)


def _number(text: str) -> int:
    if not re.fullmatch(r"-?([0-9]{1,60}|[0-9]{1,3}([,_][0-9]{3}){1,20})", text.strip()):
        raise UsageError(f"--answer: found {quoted(text)}, expected a whole number, such as 6440")
    return int(text.replace(",", ""))

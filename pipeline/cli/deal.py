"""`pipeline deal`."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import examples, whole_number
from pipeline.cli.output import STDOUT, save
from pipeline.errors import UsageError
from pipeline.words import listed

EXAMPLES = examples(
    "deal --puzzle day7 --seed 7 -o input.txt",
    "deal --puzzle euler54 --tricky -o exam.txt",
    "deal --rules holdem --count 50 --players 6",
)


def deal(
    rules: Annotated[str | None, options.RULES] = None,
    puzzle: Annotated[str | None, options.PUZZLE] = None,
    count: Annotated[
        int | None,
        typer.Option(
            parser=whole_number(least=1),
            metavar="N",
            help="Lines to write. Optional with --puzzle or --tricky.",
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(parser=whole_number(), metavar="N", help="Players in a showdown. Default: 2."),
    ] = None,
    seed: Annotated[int | None, options.seed("The same seed gives the same file.")] = None,
    tricky: Annotated[
        bool, typer.Option("--tricky", help="A small file that catches the known mistakes.")
    ] = False,
    output: Annotated[Path, options.output("Where to write; - is stdout.")] = STDOUT,
) -> None:
    """Write random input for a puzzle or a rule set. Run it for the answer key."""
    if bool(puzzle) == bool(rules):
        raise UsageError("give either --puzzle or --rules, as in --puzzle day7 or --rules holdem")
    if puzzle and players is not None:
        raise UsageError("--players: the puzzle decides that; leave it out")
    if count is None and not (tricky or puzzle):
        raise UsageError("give --count N, the number of lines to write")
    if output.suffix.lower() in (".gz", ".parquet", ".phh", ".phhs", ".toml"):
        raise UsageError(f"{output}: deal writes plain lines; choose a name that ends in .txt")
    from pipeline.coach.deal import dealer
    from pipeline.coach.puzzles import MAX_LINES, PUZZLES
    from pipeline.rules import find

    if (tricky or puzzle) and (count or 0) > MAX_LINES:
        what = "a puzzle's file" if puzzle else "a tricky file"
        raise UsageError(f"--count: {what} has {MAX_LINES} lines at most; lower it")
    shape = dealer.DealShape.of(find(PUZZLES[puzzle][-1] if puzzle else str(rules)), players)
    if seed is None:
        seed = secrets.randbelow(10**6)
        console.notify(f"dealt with --seed {seed}")
    plainly = dealer.deal_for_euler if puzzle == "euler54" else dealer.deal
    pieces: Iterable[str] = plainly(shape, count or MAX_LINES, seed)
    if tricky:
        from pipeline.coach.deal.tricky import deal_tricky

        text, alike = deal_tricky(shape, count or 0, seed, puzzle)
        pieces, lines = [text], text.count("\n")
        if count and lines != count:
            console.notify(f"wrote {lines} lines, not {count}: that is what the tricks take")
        if alike:
            console.notify(f"under these rules, no file was found that sets apart {listed(alike)}")
    save(pieces, output)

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

MAX_TRICKY = 1000
EXAMPLES = examples(
    "deal --rules camel --count 1000 --seed 7 -o input.txt",
    "deal --rules holdem --count 50 --players 6",
    "deal --rules camel-joker --tricky -o exam.txt",
)


def deal(
    rules: Annotated[str, options.RULES],
    count: Annotated[
        int | None,
        typer.Option(
            parser=whole_number(least=1),
            metavar="N",
            help="Lines to write. Optional with --tricky.",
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
    """Write random input for a rule set. Run it for the answer key."""
    if count is None and not tricky:
        raise UsageError("give --count N, the number of lines to write")
    if tricky and (count or 0) > MAX_TRICKY:
        raise UsageError(f"--count: a tricky file has {MAX_TRICKY} lines at most; lower it")
    if output.suffix.lower() in (".gz", ".parquet", ".phh", ".phhs", ".toml"):
        raise UsageError(f"{output}: deal writes plain lines; choose a name that ends in .txt")
    from pipeline.coach.deal import dealer
    from pipeline.rules import find

    shape = dealer.DealShape.of(find(rules), players)
    if seed is None:
        seed = secrets.randbelow(10**6)
        console.notify(f"dealt with --seed {seed}")
    pieces: Iterable[str] = dealer.deal(shape, count or 0, seed)
    if tricky:
        from pipeline.coach.deal.tricky import deal_tricky

        text, alike = deal_tricky(shape, count or 0, seed)
        pieces, lines = [text], text.count("\n")
        if count and lines != count:
            console.notify(f"wrote {lines} lines, not {count}: that is what the tricks take")
        if alike:
            console.notify(f"under these rules, no file was found that sets apart {listed(alike)}")
    save(pieces, output)

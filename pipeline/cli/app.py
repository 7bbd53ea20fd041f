"""The commands, gathered. Each imports its heavy parts only when it runs."""

from typing import Annotated

import typer

from pipeline.cli import (
    check,
    deal,
    equity,
    explain,
    players,
    query,
    report,
    rules,
    run,
    schema,
    show,
    test,
)
from pipeline.cli.options import examples
from pipeline.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "run input.txt",
        'query "from rankings order by winnings desc limit 5"',
        "check input.txt --answer 250000000",
        "explain KK677 KTJJT --rules camel-joker",
    ),
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pipeline {__version__}")
        raise typer.Exit


@app.callback()
def pipeline(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn files of card hands into answers: Camel Cards, poker, hand histories, your own games."""


for module in (
    run,
    query,
    schema,
    show,
    report,
    players,
    rules,
    explain,
    equity,
    check,
    test,
    deal,
):
    app.command(epilog=module.EXAMPLES)(getattr(module, module.__name__.rpartition(".")[2]))

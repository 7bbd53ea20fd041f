"""The commands, gathered. Each imports its heavy parts only when it runs."""

from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from pipeline import console
from pipeline.cli import (
    check,
    deal,
    equity,
    explain,
    forget,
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
    context_settings={"help_option_names": ["--help", "-h"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    epilog=examples(
        "run input.txt",
        'query "from camel_cards order by winnings desc limit 5"',
        "check input.txt --answer 250000000",
        "explain KK677 KTJJT --rules camel-joker",
    ),
)


class Command(TyperCommand):
    """A command whose help shows its arguments as we wrote them.

    Typer would add their Python types, and braces, which mean the input file to `pipeline test`.
    """

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, TyperOption)]
        if arguments := self._arguments():
            with formatter.section("Arguments"):
                formatter.write_dl(arguments)
        with formatter.section("Options"):
            formatter.write_dl([each.get_help_record(ctx) for each in options])

    def _arguments(self) -> list[tuple[str, str]]:
        arguments = [each for each in self.params if isinstance(each, TyperArgument)]
        return [(each.metavar or "", each.help or "") for each in arguments]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        console.say([f"pipeline {__version__}"])
        raise typer.Exit


@app.callback()
def pipeline(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn files of card hands into answers: Camel Cards, poker, hand histories, your own games."""


app.command(cls=Command, epilog=run.EXAMPLES)(run.run)
app.command(cls=Command, epilog=query.EXAMPLES)(query.query)
app.command(cls=Command, epilog=schema.EXAMPLES)(schema.schema)
app.command(cls=Command, epilog=show.EXAMPLES)(show.show)
app.command(cls=Command, epilog=report.EXAMPLES)(report.report)
app.command(cls=Command, epilog=players.EXAMPLES)(players.players)
app.command(cls=Command, epilog=forget.EXAMPLES)(forget.forget)
app.command(cls=Command, epilog=rules.EXAMPLES)(rules.rules)
app.command(cls=Command, epilog=explain.EXAMPLES)(explain.explain)
app.command(cls=Command, epilog=equity.EXAMPLES)(equity.equity)
app.command(cls=Command, epilog=check.EXAMPLES)(check.check)
app.command(cls=Command, epilog=test.EXAMPLES)(test.test)
app.command(cls=Command, epilog=deal.EXAMPLES)(deal.deal)

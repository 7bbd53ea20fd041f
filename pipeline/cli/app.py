"""The commands, gathered. Each imports its heavy parts only when it runs."""

import click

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


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In our order, and not the alphabet's."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # `exits.py` says what became of the command, so Click need not
            raise SystemExit(130) from None


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "run input.txt",
        'query "from rankings order by winnings desc limit 5"',
        "check input.txt --answer 250000000",
        "explain KK677 KTJJT --rules camel-joker",
    ),
)
@click.version_option(__version__, message="pipeline %(version)s", help="Show the version.")
def app() -> None:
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

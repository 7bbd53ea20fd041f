"""`pipeline rules`."""

from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import examples
from pipeline.report.text import as_json

EXAMPLES = examples("rules", "rules deuces-wild", "rules my-game.toml --format csv")


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="A rule set, or a rule file.")
    ] = None,
    form: Annotated[
        str, options.choice(options.ROW_FORMATS, "--format", help="The output format.")
    ] = "table",
) -> None:
    """List the rule sets, or show one with its exact odds."""
    from pipeline.odds import odds
    from pipeline.report.rulebook import catalog_lines, catalog_rows, rule_set_lines
    from pipeline.rules import find, traps

    chosen = None if name is None else find(name)
    if form == "table":
        console.say(rule_set_lines(chosen, console.style) if chosen else catalog_lines())
        return
    for trap in traps(chosen) if chosen else ():
        console.notify(trap)
    rows = [row._asdict() for row in odds(chosen)] if chosen else catalog_rows()
    if form == "json":
        console.say([as_json(rows)])
        return
    from pipeline.cli.query import emit
    from pipeline.query.statements import as_relation

    with as_relation(rows) as relation:
        emit(relation, form, None, raw=False)

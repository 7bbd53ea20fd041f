"""`pipeline schema`."""

from typing import Annotated

import typer

from pipeline.cli.options import examples

EXAMPLES = examples("schema", "schema camel_cards")


def schema(
    relation: Annotated[
        str | None, typer.Argument(metavar="[RELATION]", help="Show this one's columns.")
    ] = None,
) -> None:
    """List the relations that a query can read, or the columns of one. It needs no database."""
    from pipeline.query import glossary

    if relation is None:
        glossary.show_relations()
    else:
        glossary.show_relation(relation)

"""`pipeline explain`."""

from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import as_typed, examples
from pipeline.report.text import as_json, table, wrapped

EXAMPLES = examples(
    "explain KK677 KTJJT --rules camel-joker",
    'explain "5H 5C 6S 7S KD 2C 3S 8S 8D TD"',
    'explain AhKd QsQc --board "Qh Jh Th"',
)


def explain(
    hands: options.Hands,
    rules: Annotated[str | None, options.RULES] = None,
    board: Annotated[str | None, typer.Option(metavar="CARDS", help="The shared cards.")] = None,
    form: options.Form = "table",
) -> None:
    """Say what each hand is, and why one beats another."""
    from pipeline.coach import explain as explaining
    from pipeline.rules import find

    hands, board = explaining.split_deals(list(map(as_typed, hands))), board and as_typed(board)
    chosen = explaining.infer_rules(hands, board) if rules is None else find(rules)
    rows = explaining.explain(chosen, hands, board)
    if form == "json":
        console.say([as_json(rows)])
        return
    columns = ["place", "cards", "category"] + ["best_cards"] * (
        chosen.shape.board or chosen.rainbow or chosen.shape.cards > chosen.hand_size
    )
    columns += ["low_place", "low_cards"] * bool(chosen.low)
    header = [column.replace("_", " ") for column in columns]
    cells = [[row[column] or "-" for column in columns] for row in rows]
    if any(row["wild"] for row in rows):
        header.append("wild")
        cells = [
            [*some, ", ".join(dict.fromkeys(r["wild"]))]
            for some, r in zip(cells, rows, strict=True)
        ]
    top, *lines = table(header, cells, ">" + "<" * (len(header) - 1))
    console.say([f"Under {chosen.name}:", "", console.style(top, "faint"), *lines, ""])
    reasons = dict.fromkeys(row["why"] for row in sorted(rows, key=lambda row: row["place"]))
    if chosen.low:
        by_low = sorted(rows, key=lambda row: row["low_place"] or len(rows) + 1)
        reasons |= dict.fromkeys(row["low_why"] for row in by_low)
    console.say(map(wrapped, reasons))

"""`pipeline equity`."""

from typing import Annotated

import typer

from pipeline import console
from pipeline.cli import options
from pipeline.cli.options import as_typed, examples, whole_number
from pipeline.defaults import SAMPLES
from pipeline.report.text import as_json, table

EXAMPLES = examples(
    "equity AhKh QsQd",
    "equity AKs QQ",
    "equity AhKh TT+,AQs+ --board Qh7h2c",
    "equity AhAd KsKc --board 2c7d9h --dead Kd",
    "equity As2d3h Kc7c4d --rules razz",
)


def equity(
    hands: options.Hands,
    board: Annotated[str, typer.Option(metavar="CARDS", help="The shared cards so far.")] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that cannot come.")] = "",
    rules: Annotated[str | None, options.RULES] = None,
    samples: Annotated[
        int,
        typer.Option(
            parser=whole_number(least=1),
            metavar="N",
            help="Deals to try, where there are too many to count.",
        ),
    ] = SAMPLES,
    seed: Annotated[int, options.seed("The same seed gives the same deals.")] = 0,
    form: options.Form = "table",
) -> None:
    """Deal the missing cards, and give each hand's share of the pot.

    A hold'em hand may be a range, such as AKs or "TT+, AQs+, A2s-A5s".
    """
    from pipeline.cli.progress import part_done
    from pipeline.hands.arguments import read_some_cards
    from pipeline.odds import Deal, equities, range_equities
    from pipeline.odds.question import likely_rules, read_player
    from pipeline.rules import find

    *hands, board, dead = map(as_typed, (*hands, board, dead))
    chosen = find(rules or likely_rules(hands, board))
    players = [read_player(chosen, text) for text in hands]
    known = tuple(player.cards for player in players if player.cards is not None)
    deal = Deal(chosen, known, read_some_cards(chosen, board), read_some_cards(chosen, dead))
    deal.check(ranges=len(players) - len(known))
    with part_done("Dealing") as progress:
        if len(known) == len(players):
            found = equities(deal, samples, seed, progress)
        else:
            ranges = [(player.name, player.hands) for player in players]
            found = range_equities(deal._replace(hands=()), ranges, samples, seed, progress)

    shown = [player.name for player in players]
    if form == "json":
        rows = zip(shown, found, strict=True)
        console.say(
            [as_json([{"cards": c, **row._asdict(), "rules": chosen.name} for c, row in rows])]
        )
        return
    cells = [(c, *(f"{x:.2%}" for x in row[:3])) for c, row in zip(shown, found, strict=True)]
    top, *lines = table(["cards", "equity", "win", "tie"], cells, "<>>>")
    error = max(row.error or 0 for row in found)
    how = "exactly" if found[0].exact else f"from {samples} deals, to within {error:.2%}"
    console.say([f"Under {chosen.name}, {how}:", "", console.style(top, "faint"), *lines])

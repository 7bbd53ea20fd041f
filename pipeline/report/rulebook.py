"""Rule sets, described for a terminal."""

from collections.abc import Iterator

from pipeline.defaults import SAMPLES
from pipeline.odds import Odds, inversions, odds
from pipeline.report.text import Style, estimate, percent, table, upper_bound, wrapped
from pipeline.rules import BUILTINS, RuleSet, builtin, defaults, traps
from pipeline.words import counted, listed


def catalog_rows() -> list[dict[str, object]]:
    return [
        {
            "name": rules.name,
            "scoring": rules.scoring,
            "default": rules in defaults(),
            "description": rules.description,
        }
        for rules in map(builtin, BUILTINS)
    ]


def catalog_lines() -> Iterator[str]:
    rows = [
        (f"{r['name']}{' *' if r['default'] else ''}", r["description"]) for r in catalog_rows()
    ]
    yield from table([], rows, "<<")
    yield ""
    yield "* Used by default on the files that it fits."
    yield "`pipeline rules NAME` shows one. A TOML file of your own works in place of NAME."


def rule_set_lines(rules: RuleSet, style: Style) -> Iterator[str]:
    yield style(wrapped(f"{rules.name}: {rules.description}".removesuffix(": ")), "strong")
    yield ""
    yield from table([], _facts(rules), "<<")
    yield ""
    rows = odds(rules)
    first = "category, weakest first" if rules.wins == "highest" else "category, worst first"
    if rows[0].exact:
        cells = [(row.category, row.hands, percent(row.probability), _one_in(row)) for row in rows]
        total = ("all", sum(row.hands or 0 for row in rows), "", "")
        top, *lines = table([first, "hands", "probability", "1 in"], [*cells, total], "<>>>")
    else:
        guesses = [(row.category, estimate(row.probability), _one_in(row)) for row in rows]
        top, *lines = table([first, "estimate", "1 in"], guesses, "<>>")
    yield from (style(top, "faint"), *lines)
    notes = [f"Warning: {trap}." for trap in traps(rules)]
    if not rows[0].exact:
        notes.append(
            f"Note: these are estimates, from {SAMPLES} seeded deals with a full board. "
            "The last digit of each may be off."
        )
    if (low := rules.low_half) and low.qualifier:
        share = 1 - odds(low)[0].probability
        said = percent(share) if odds(low)[0].exact else f"about {estimate(share)}"
        notes.append(f"Note: {said} of hands have a low.")
    if rules.wins == "highest":  # in lowball, the worst hands are the rare ones
        notes += [
            f"Note: {row.category} outranks {listed(weaker.category for weaker in rarer)}, but is "
            f"commoner ({row.hands} hands to {listed(str(weaker.hands) for weaker in rarer)})."
            for row, rarer in inversions(rows)
        ]
    if never := [row.category for row in rows if row.hands == 0]:
        notes.append(f"Note: no hand makes {listed(never, 'or')}.")
    if notes:
        yield from ("", *map(wrapped, notes))


def _one_in(row: Odds) -> str:
    if row.exact:
        return f"{1 / row.probability:.1f}" if row.probability else "-"
    bound = upper_bound(row.probability)
    two_digits = float(f"{1 / (bound or row.probability):.2g}")
    return f"{'>' if bound else ''}{two_digits:g}"


def _facts(rules: RuleSet) -> Iterator[tuple[str, str]]:
    yield "deal", str(rules.shape)
    if rules.shape.board:
        least, most = rules.hole_counts[0], rules.hole_counts[-1]
        own = f"exactly {least}" if least == most else f"{least} to {most}"
        yield "hand", f"the best {rules.hand_size} cards, {own} of them the player's own"
    elif rules.shape.cards > rules.hand_size:
        yield "hand", f"the best {rules.hand_size} cards"
    if rules.rainbow:
        yield "play", "only cards of different ranks and suits"
    qualifier = (rules.low_half or rules).qualifier
    or_better = f", with no pair and no rank above {qualifier}" if qualifier else ""
    if rules.wins == "lowest":
        yield "wins", f"the lowest hand{'' if rules.low else or_better}"
    if rules.low:
        yield "half the pot", f"the best {rules.low.name} hand{or_better}"
    yield "ranks", f"{rules.ranks}, {'weakest' if rules.wins == 'highest' else 'lowest'} first"
    yield "suits", rules.suits or "none; any number of each rank, and order counts"
    jokers = [counted(rules.jokers, "joker")] if rules.jokers else []
    if wild := [*rules.wild, *jokers]:
        yield "wild", listed(wild)
    if rules.ranks.endswith("A") and rules.has_straights:
        yield "ace", "high, or low in a straight" if rules.has_wheel else "never low"
    by_group = "larger groups first, then kickers, high to low"
    yield "tie-break", by_group if rules.tiebreak == "by-group" else "card by card, as dealt"

"""The page's figures of each rule set, from the files of Camel Cards and plain deals.

Hand histories are left out, because their showdowns are no fair sample of the categories.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from pipeline.odds import odds
from pipeline.report import views
from pipeline.report.views import Values
from pipeline.rules import RuleSet
from pipeline.store.sql import Connection

MAX_PLAYERS = 20
MAX_HANDS = 5


@dataclass(frozen=True)
class RuleSetFigures:
    rules: RuleSet
    categories: pl.DataFrame  # strongest first
    players: pl.DataFrame  # those with most wins
    player_count: int
    strongest: pl.DataFrame
    exact: bool  # or else the probabilities are estimates


def rule_set_figures(
    db: Connection, rules: RuleSet, standings: pl.DataFrame, files: Values
) -> RuleSetFigures:
    """Work out a rule set's section of the page, from these files and their standings."""
    players = (
        standings.filter(rules=rules.name)
        .group_by("player")
        .agg(pl.col("deals", "wins", "splits", "losses").sum())
        .sort("wins", "player", descending=[True, False])
    )
    counts = _count_by_category(db, rules, files)
    return RuleSetFigures(
        rules=rules,
        categories=_beside_the_odds(rules, counts),
        players=players.head(MAX_PLAYERS),
        player_count=len(players),
        strongest=_strongest(db, rules, files),
        exact=odds(rules)[0].exact,
    )


def _hands(
    db: Connection, rules: RuleSet, files: Values, columns: list[str], **among: Values
) -> Iterator[pl.DataFrame]:
    """Read the hands that a rule set scores, in batches."""
    view = "rankings" if rules.shape.bids else "showdowns"
    return views.batches(db, view, columns, rules=[rules.name], source=files, **among)


def _count_by_category(db: Connection, rules: RuleSet, files: Values) -> pl.DataFrame:
    if rules.shape.bids:
        column, sums = "winnings", {"winnings": pl.col("winnings").sum()}
    else:
        share = pl.col("share")
        column, sums = "share", {"contested": share.count(), "wins": (share == 1).sum()}
    hands = _hands(db, rules, files, ["type_key", column])
    return views.tally(hands, ["type_key"], hands=pl.len(), **sums)


def _beside_the_odds(rules: RuleSet, counts: pl.DataFrame) -> pl.DataFrame:
    """List every category with its probability and its counts, the strongest first."""
    categories = pl.DataFrame(
        [(level, row.category, row.probability) for level, row in enumerate(odds(rules), 1)],
        {"type_key": pl.Int64, "category": pl.String, "probability": pl.Float64},
        orient="row",
    )
    return (
        categories.join(counts, "type_key", "left")
        .with_columns(pl.col(counts.columns).fill_null(0))
        .with_columns(observed=pl.col("hands") / pl.col("hands").sum())
        .sort("type_key", descending=True)
    )


def _strongest(db: Connection, rules: RuleSet, files: Values) -> pl.DataFrame:
    """Find the first hand of each of the greatest strengths, and how many hands are as strong."""
    # The strengths are found first, because spelling out every hand's cards is slow.
    batches = _hands(db, rules, files, ["strength"])
    greatest = pl.concat(batch["strength"].unique().top_k(MAX_HANDS) for batch in batches)
    strengths = greatest.drop_nulls().unique().top_k(MAX_HANDS)

    place = ["source", "line"] if rules.shape.bids else ["source", "line", "seat"]
    cards = "cards" if rules.shape.bids else "best_cards"

    def first_of_each(hands: pl.DataFrame) -> pl.DataFrame:
        in_order = hands.with_columns(pl.col("hands").sum().over("strength")).sort(place)
        return in_order.unique("strength", keep="first")

    batches = _hands(db, rules, files, ["strength", "category", cards, *place], strength=strengths)
    candidates = pl.concat(first_of_each(batch.with_columns(hands=1)) for batch in batches)
    return first_of_each(candidates).rename({cards: "cards"}).sort("strength", descending=True)

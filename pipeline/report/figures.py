"""The parts of the page that no filter applies to: files, rule sets and the shuffle."""

from dataclasses import dataclass

import polars as pl

from pipeline.report import views
from pipeline.report.fairness import Fairness, fairness_of
from pipeline.report.joker import JokerEffect, joker_effect
from pipeline.report.rule_sets import RuleSetFigures, rule_set_figures
from pipeline.report.summary import first_bad_lines
from pipeline.report.views import Row
from pipeline.rules import BUILTINS, RuleSet
from pipeline.store.rule_sets import stored_rule_sets
from pipeline.store.sql import Connection

# These keep the page under 1 MB, whatever the database holds.
MAX_FILES = 250
MAX_FILES_WITH_BAD_LINES = 30
MAX_RESULTS_A_FILE = 8
MAX_RULE_SETS = 12


@dataclass(frozen=True)
class Figures:
    sources: pl.DataFrame  # the plain files, and any others that have faults
    hands: int  # in the plain files
    files: list[Row]  # those shown, each with its totals, standings and bad lines
    rule_sets: list[RuleSetFigures]
    rule_set_count: int
    joker: JokerEffect | None
    fairness: Fairness | None


def figures_of(db: Connection, sources: pl.DataFrame, fact_files: pl.DataFrame) -> Figures:
    """Work out the figures. A file is plain if it has Camel Cards or deals, and no histories."""
    is_plain = ~pl.col("source").is_in(fact_files["source"].implode())
    plain = sources.filter(is_plain)
    listed = sources.filter(is_plain | (pl.col("status") != "loaded"))
    totals = views.read(db, "totals", source=plain["source"])
    standings = views.read(db, "standings", source=plain["source"])

    rule_sets = sorted(stored_rule_sets(db).values(), key=_built_ins_first)
    if len(fact_files):
        in_plain_files = {*totals["rules"], *_rules_of_deals(db, plain["source"])}
        rule_sets = [rules for rules in rule_sets if rules.name in in_plain_files]
    return Figures(
        sources=listed,
        hands=int(plain["hands"].sum()),
        files=_with_results(db, listed.head(MAX_FILES), totals, standings),
        rule_sets=[
            rule_set_figures(db, rules, standings, plain["source"])
            for rules in rule_sets[:MAX_RULE_SETS]
        ],
        rule_set_count=len(rule_sets),
        joker=joker_effect(db),
        fairness=fairness_of(views.read(db, "fairness")),
    )


def _built_ins_first(rules: RuleSet) -> tuple[int, str]:
    return (*BUILTINS, rules.name).index(rules.name), rules.name


def _rules_of_deals(db: Connection, files: pl.Series) -> pl.Series:
    """Name the rule sets that score these files' deals. Lone hands have no standings to ask."""
    deals = views.batches(db, "showdowns", ["rules"], source=files)
    return views.tally(deals, ["rules"], hands=pl.len())["rules"]


def _with_results(
    db: Connection, files: pl.DataFrame, totals: pl.DataFrame, standings: pl.DataFrame
) -> list[Row]:
    """Give each file its totals, its best standings and its first bad lines."""
    best = (
        standings.with_columns(standings=pl.len().over("source"))
        .sort("rules", "wins", "player", descending=[False, True, False])
        .group_by("source", maintain_order=True)
        .head(MAX_RESULTS_A_FILE)
    )
    rejects = first_bad_lines(db, files["source"].head(MAX_FILES_WITH_BAD_LINES))
    return [
        file
        | {
            "totals": totals.filter(source=file["source"]).sort("rules").to_dicts(),
            "standings": best.filter(source=file["source"]).to_dicts(),
            "rejects": rejects.filter(source=file["source"]).to_dicts(),
        }
        for file in files.to_dicts()
    ]

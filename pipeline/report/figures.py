"""The report's figures of files and rule sets. DuckDB aggregates; Polars shapes the results."""

from dataclasses import dataclass

import polars as pl
import pyarrow as pa

from pipeline.odds import odds
from pipeline.report.fairness import Fairness, fairness_of
from pipeline.report.overview import Row
from pipeline.rules import BUILTINS, RuleSet
from pipeline.store import sql
from pipeline.store.rule_sets import stored_rule_sets
from pipeline.store.sql import Connection

# These keep the page under 1 MB, whatever the database holds.
MAX_FILES = 250
MAX_FILES_WITH_BAD_LINES = 30
MAX_RESULTS_A_FILE = 8
MAX_RULE_SETS = 12
PLAYERS_SHOWN = 20
MAX_HANDS = 5


@dataclass(frozen=True)
class RuleSetFigures:
    rules: RuleSet
    categories: pl.DataFrame  # strongest first
    players: pl.DataFrame
    strongest: pl.DataFrame
    exact: bool  # or else the probabilities are estimates


@dataclass(frozen=True)
class Figures:
    sources: pl.DataFrame  # the plain files, and any others that have faults
    hands: int  # in the plain files
    files: list[Row]  # those shown, each with its totals, standings and bad lines
    rule_sets: list[RuleSetFigures]
    rule_set_count: int
    joker_moves: pl.DataFrame
    joker_movers: pl.DataFrame
    fairness: Fairness | None


def gather(db: Connection, sources: pl.DataFrame, fact_files: list[str]) -> Figures:
    is_plain = ~pl.col("source").is_in(pl.Series(fact_files, dtype=pl.String).implode())
    sources = sources.filter(is_plain | (pl.col("status") != "loaded"))
    sql.execute(db, "report/plain_files")
    sql.execute(db, "report/joker_effect")
    counts = sql.frame(db, "report/categories")
    players = sql.frame(db, "report/players", most=PLAYERS_SHOWN)
    strongest = sql.frame(db, "report/strongest", most=MAX_HANDS)
    stored = sorted(stored_rule_sets(db).items(), key=lambda item: _position(item[1]))
    if fact_files:
        stored = [item for item in stored if item[0] in counts["rules_id"]]
    rule_sets = [
        RuleSetFigures(
            rules,
            _categories(rules, counts.filter(rules_id=rules_id)),
            players.filter(rules=rules.name),
            strongest.filter(rules_id=rules_id),
            odds(rules)[0].exact,
        )
        for rules_id, rules in stored[:MAX_RULE_SETS]
    ]
    return Figures(
        sources,
        int(sources.filter(is_plain)["hands"].sum()),
        _files(db, sources.head(MAX_FILES)),
        rule_sets,
        len(stored),
        sql.frame(db, "report/joker_moves"),
        sql.frame(db, "report/joker_movers", most=MAX_HANDS),
        fairness_of(sql.frame(db, "report/fairness")),
    )


def _position(rules: RuleSet) -> tuple[int, str]:
    return (*BUILTINS, rules.name).index(rules.name), rules.name


def _categories(rules: RuleSet, counts: pl.DataFrame) -> pl.DataFrame:
    exact = pl.DataFrame(
        [(level, row.category, row.probability) for level, row in enumerate(odds(rules), 1)],
        {"level": pl.Int32, "category": pl.String, "probability": pl.Float64},
        orient="row",
    )
    return (
        exact.join(counts.drop("rules_id"), on="level", how="left")
        .with_columns(pl.col("hands", "winnings", "contested", "wins").fill_null(0))
        .with_columns(observed=pl.col("hands") / pl.col("hands").sum())
        .sort("level", descending=True)
    )


def _files(db: Connection, shown: pl.DataFrame) -> list[Row]:
    wanted = pa.table({"source": pa.array(shown["source"].to_list(), pa.string())})
    totals = sql.frame(db, "summary/totals", wanted=wanted)
    rejects = sql.frame(db, "summary/rejects", wanted=wanted)
    standings = sql.frame(db, "report/file_standings", most=MAX_RESULTS_A_FILE)
    return [
        file
        | {
            "totals": totals.filter(source=file["source"]).to_dicts(),
            "standings": standings.filter(source=file["source"]).to_dicts(),
            "rejects": rejects.filter(source=file["source"]).to_dicts()
            if index < MAX_FILES_WITH_BAD_LINES
            else [],
        }
        for index, file in enumerate(shown.to_dicts())
    ]

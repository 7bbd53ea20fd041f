"""How plays are added up. Money is summed only within a book: one site, kind and currency."""

import polars as pl

from pipeline.report.views import Row

BOOK = ("site", "kind", "currency")

LUCK = pl.col("net") - pl.col("expected_net")
EXPECTED_BB = pl.col("expected_net").cast(pl.Float64) / pl.col("big_blind").cast(pl.Float64)
IS_PLAY_MONEY = pl.col("kind").eq_missing("play money")  # Real money comes first in every list.

# These can be tallied a batch at a time. `with_known_sums` finishes them.
SUMS = {
    "hands": pl.len(),
    "unsettled": pl.col("net").null_count(),
    "net": pl.col("net").sum(),
    "luck": LUCK.sum(),
    "with_luck": LUCK.count(),
    "as_hero": pl.col("hero").sum(),
}

# Big blinds won in 100 hands, with the 95% margin of that, and the hands that it rests on.
WIN_RATE = {
    "bb_per_100": 100 * pl.col("net_bb").mean(),
    "expected_bb_per_100": 100 * EXPECTED_BB.mean(),
    "margin": 196 * pl.col("net_bb").std() / pl.col("net_bb").count().sqrt(),
    "rated": pl.col("net_bb").count(),
}


def with_known_sums(tallied: pl.DataFrame) -> pl.DataFrame:
    """Finish a tally of `SUMS`: a net or luck that no hand gives is null, not 0."""
    return tallied.with_columns(
        net=pl.when(pl.col("unsettled") < pl.col("hands")).then("net"),
        luck=pl.when(pl.col("with_luck") > 0).then("luck"),
        hero=pl.col("as_hero") > 0,
    )


def known_sum(amounts: pl.Expr) -> pl.Expr:
    """Sum the amounts, or give null if none is known. Polars would give 0."""
    return pl.when(amounts.count() > 0).then(amounts.sum())


def same_as(row: Row, *columns: str) -> pl.Expr:
    """Match the rows that equal `row` in these columns. Null equals null, as a site may be."""
    return pl.all_horizontal(pl.col(column).eq_missing(row[column]) for column in columns)

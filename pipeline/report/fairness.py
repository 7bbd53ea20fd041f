"""A plain verdict on the tests of the shuffle."""

from typing import NamedTuple

import polars as pl

from pipeline.report.views import Row
from pipeline.words import counted

FALSE_ALARMS = 0.01  # the share of reports on fair deals that doubt them, however many tests
MAX_TESTS = 10


class Fairness(NamedTuple):
    is_doubted: bool
    verdict: str
    reason: str
    tests: list[Row]  # those shown, each with `fails`
    total: int


def fairness_of(tests: pl.DataFrame) -> Fairness | None:
    """Judge the rows of the view `fairness`, and list the most doubtful first."""
    if tests.is_empty():
        return None
    tests = tests.sort("p_value", -pl.col("cards"), "source", "site", "test", nulls_last=True)
    made = len(tests) - tests["p_value"].null_count()
    bar = FALSE_ALARMS / max(made, 1)  # Bonferroni's correction
    tests = tests.with_columns(fails=(pl.col("p_value") < bar).fill_null(False))
    failed = int(tests["fails"].sum())
    allowing = f"With {counted(made, 'test')}, one fails only if its p-value is below {bar:.2g}."
    if not made:
        verdict = "Too few hands to tell."
        reason = "A test needs five of each card: about 130 hands of hold'em, or 26 poker deals."
    elif failed:
        verdict = f"The deal does not look fair: {failed} of {counted(made, 'test')} failed."
        reason = f"{allowing} Hands that were chosen, sorted or repeated fail too."
    else:
        verdict, reason = "No sign of an unfair deal.", "A slight bias needs many hands to show."
    return Fairness(failed > 0, verdict, reason, tests.head(MAX_TESTS).to_dicts(), len(tests))

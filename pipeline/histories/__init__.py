"""Hand histories: a file's text in; rows for the store out. It knows no database.

Other packages import from here and from nowhere below. A history goes through these in turn:

    files/      tells what kind of export a file is
    sites/      cuts a file into a `Text` for each history, and reads one into the builder
    grammar     matches a site's lines against its table of patterns
    builder     makes the `History` of `record.py`, in the words that all sites share
    settle      checks it, with `replay`, `pots`, `payout` and `showdown`, and gives its `rows`
    batch       gathers the rows of many

Tournament summaries hold no hands, and are read in `summaries/`.
Who should have won is left to SQL.
"""

from pipeline.histories.batch import Histories, as_tables, play
from pipeline.histories.files.bookmark import unfinished_line
from pipeline.histories.files.exports import is_export, read_export, read_facts_again, read_sheet
from pipeline.histories.files.facts import Facts
from pipeline.histories.files.other_sites import refuse_unknown_export
from pipeline.histories.record import Text
from pipeline.histories.sites import SUFFIXES
from pipeline.histories.unfinished import bets_so_far

__all__ = [
    "SUFFIXES",
    "Facts",
    "Histories",
    "Text",
    "as_tables",
    "bets_so_far",
    "is_export",
    "play",
    "read_export",
    "read_facts_again",
    "read_sheet",
    "refuse_unknown_export",
    "unfinished_line",
]

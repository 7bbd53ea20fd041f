"""The steps of a run, in order."""

from pipeline.disk import PathLike
from pipeline.hands.flags import check_flags
from pipeline.options import Options
from pipeline.reading.inputs import Inputs, find_sources
from pipeline.report.summary import RunReport, summarise
from pipeline.store.connection import database_path
from pipeline.store.load import load_hands, rank_hands, sum_up_histories
from pipeline.store.schema import prepare
from pipeline.store.transaction import transaction
from pipeline.watcher import Watcher


def run(
    inputs: Inputs, db: PathLike | None, options: Options, watcher: Watcher, form: str | None
) -> RunReport:
    """Turn files of hands into answers. Either the whole run is stored, or none of it."""
    check_flags(options)
    path = database_path(db)
    with (
        find_sources(inputs, path) as sources,
        transaction(path, options.memory_limit, watcher.stored) as database,
    ):
        upgraded = prepare(database, path)
        # 1. Load the hands into DuckDB. `reading/reader.py` chooses how to read each file, and
        # `hands/line.py` reads a line.
        loaded = load_hands(database, path, sources, options, watcher)
        # 2. A Python UDF classifies them, and 3. RANK() orders them by its two keys.
        # `classify/udf.py` is the UDF, and `sql/rank/bids.sql` calls it and ranks.
        rank_hands(database, loaded.news)
        # Hand histories have statistics and sessions too.
        sum_up_histories(database, path, loaded, options)
        loaded.notices[:0] = [(str(path), notice) for notice in upgraded]
        # 4. Polars makes the summary.
        return summarise(database, loaded, options.ties, form)

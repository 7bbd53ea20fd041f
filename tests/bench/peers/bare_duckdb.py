"""Store the file in a fresh database: no checks, no line numbers, no ranks."""

import sys

import duckdb

with duckdb.connect(sys.argv[2]) as db:
    db.execute("set enable_progress_bar = false")
    db.execute(
        "create table hands as from read_csv($path, delim = ' ', header = false,"
        " columns = {'cards': 'varchar', 'bid': 'bigint'})",
        {"path": sys.argv[1]},
    )
    print(db.sql("select count(*) from hands").fetchall()[0][0])

"""Lines and tables in; valid hands and rejects out. It knows no database.

Start with `line.py`, which reads one line, and `tables/row.py`, which reads one row of a table.
`bulk.py` takes the clean ones many at a time. `text.py` and `tables/table.py` read whole files.
"""

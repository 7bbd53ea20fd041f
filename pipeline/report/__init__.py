"""The figures of a run or a database, made in Polars, and shown in a terminal or on a page.

`views.py` reads the public views. `summary.py` and `terminal.py` make and print the summary of a
run, and `page.py` makes the HTML report.
"""

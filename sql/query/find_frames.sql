-- A query may name a Python variable that holds a frame, as in plain DuckDB.
set python_enable_replacements = true;

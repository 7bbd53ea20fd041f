-- The progress bar would print to stdout, and a query must not see Python's variables as tables.
set enable_progress_bar = false;
set python_enable_replacements = false;

"""Results for people and programs: Polars frames, the terminal, files and HTML."""

"""The database: opening it, loading files into it, and querying it."""

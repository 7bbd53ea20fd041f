"""Run a solver's own program on files made to find its bugs."""

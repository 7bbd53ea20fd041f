"""The floor for any tool built on these libraries: Python starting and importing them."""

import duckdb
import numpy
import polars
import pyarrow
import typer

assert duckdb and numpy and polars and pyarrow and typer

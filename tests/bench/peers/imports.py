"""The floor for any tool built on these libraries: Python starting and importing them."""

import click
import duckdb
import numpy
import polars
import pyarrow

assert click and duckdb and numpy and polars and pyarrow

"""The `pipeline` command: parse, call, print."""

from pipeline.cli.exits import main

__all__ = ["main"]

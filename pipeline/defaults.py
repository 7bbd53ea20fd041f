"""Defaults that the command line shares with the code behind it. Nothing heavy is imported."""

from typing import Final, Literal, get_args

Ties = Literal["shared", "file-order"]
TIE_MODES: tuple[Ties, ...] = get_args(Ties)
DEFAULT_TIES: Final = "shared"
DATABASE = "hands.duckdb"
SAMPLES = 200_000  # deals to try, where there are too many to count

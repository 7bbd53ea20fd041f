"""The errors that users are meant to see. Each names the place and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class PipelineError(Exception):
    """A fault in the data, the query or the database."""


class UsageError(PipelineError):
    """A fault in what was asked for: a path, an option or a rule file."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), list(choices), n=1)
    return f" (did you mean {close[0]}?)" if close else ""

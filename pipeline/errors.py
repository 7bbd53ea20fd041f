"""The errors that users are meant to see. Each names the place and the fix."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


class PipelineError(Exception):
    """A fault in the data, the query or the database."""


class UsageError(PipelineError):
    """A fault in what was asked for: a path, an option or a rule file."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Suggest a choice that has the word as a part, as camel-joker has joker, or a near one."""
    by_letters = {choice.lower(): choice for choice in choices}
    as_part = re.compile(rf"(?<![^\W_]){re.escape(word.lower())}(?![^\W_])")
    wholes = filter(as_part.search, by_letters) if word.strip() else ()
    same = [word.lower()] if word.lower() in by_letters else []
    close = [*same, *wholes] or get_close_matches(word.lower(), by_letters, n=1)
    return f" (did you mean {by_letters[close[0]]}?)" if close else ""

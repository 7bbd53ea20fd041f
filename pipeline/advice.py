"""Commands that we advise, written so that they can be pasted into a shell."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from pipeline.defaults import DATABASE


def as_argument(text: str) -> str:
    """Quote a word of a command. Double quotes are preferred, because every shell takes them."""
    if re.fullmatch(r"[\w./=+:-]+", text):
        return text
    if os.name == "nt":
        return _for_windows(text)
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'


def _for_windows(text: str) -> str:
    """PowerShell expands `$` in double quotes, and cmd.exe, which sets PROMPT, knows no others."""
    if re.search('["$`]', text) and "PROMPT" not in os.environ:
        return "'" + text.replace("'", "''") + "'"
    return '"' + text.replace('"', '""') + '"'


def forget_command(sources: Iterable[str], database: Path) -> str:
    """Write the command that forgets these sources."""
    words = list(sources)
    if any(word.startswith("-") for word in words):
        words.insert(0, "--")
    if database != Path(DATABASE):
        words[:0] = ["--db", database.as_posix()]
    return " ".join(["pipeline forget", *map(as_argument, words)])

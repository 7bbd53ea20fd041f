"""Turn DuckDB's errors into messages for the user, with a hint where we have one."""

import re
from collections.abc import Iterator
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.query import manual
from pipeline.words import listed

# How DuckDB's messages start. Further on they may quote the user's own text.
NEEDS_TO_WRITE = re.compile(
    r"""Invalid Input Error: Cannot execute statement of type "\w+" on database .* read-only mode"""
    r"|Binder Error: Can only (update|delete from) base table"
    r"|Catalog Error: \S+ is not an? table"
)
LOCKED_SETTING = re.compile(
    r'Invalid Input Error: Cannot (?:change|reset) configuration option "(\w+)"'
)
OUR_ERROR = re.compile(
    r"Invalid Input Error: Python exception occurred while executing the UDF[^:]*: "
    r"(?:PipelineError|UsageError): (.*)"
)
UNKNOWN_COLUMN = re.compile(
    r'Binder Error: (?:Referenced column|.* does not have a column named) "(\w+)"'
)
AVERAGE_OF_FLAG = re.compile(r"Binder Error: No function matches .* '(\w+)\(BOOLEAN\)'")
MAKES_VIEW = re.compile(r"(?i)\bcreate\s+(or\s+replace\s+)?view\b")
EXCERPT = re.compile(r"(?m)^(LINE \d+: )(.*)\n( *\^+)")


def explain_failure(
    error: Exception, statements: str, path: Path, how_to_save: str
) -> PipelineError:
    """Give the error that the user should see for a failure of these statements."""
    message = EXCERPT.sub(lambda found: _at_users_line(found, statements), str(error))
    if message.startswith("Out of Memory Error"):
        return PipelineError("out of memory; raise --memory-limit, or ask for less at once")
    if ours := OUR_ERROR.match(message):
        return PipelineError(ours[1])
    if setting := LOCKED_SETTING.match(message):
        return PipelineError(
            f"a query cannot change {setting[1]}, because it may write no file except with -o; "
            "use a DuckDB client for that"
        )
    if NEEDS_TO_WRITE.match(message):
        fix = "use a DuckDB client for that"
        if MAKES_VIEW.search(statements):
            fix = f"to keep a view, {how_to_save}"
        return PipelineError(f"a query cannot change the database; {fix}")
    return PipelineError("\n".join([message, *_hints(message, path)]))


def _hints(message: str, path: Path) -> Iterator[str]:
    if message.startswith("Catalog Error: Table"):
        if not path.exists():
            yield f"There is no database at {path} yet."
        yield f"A run makes these relations: {', '.join(manual.relations())}."
    elif unknown := UNKNOWN_COLUMN.match(message):
        column = unknown[1].lower()
        if having := [name for name in manual.relations() if column in manual.columns()[name]]:
            yield f"The column {column} is in {listed(having)}."
    elif call := AVERAGE_OF_FLAG.match(message):
        yield f"A flag is true or false. For its rate, add ::int, as in {call[1]}(three_bet::int)."


def _at_users_line(excerpt: re.Match[str], statements: str) -> str:
    """Renumber the line that an error quotes, because DuckDB puts lines of its own above it."""
    label, shown, carets = excerpt.groups()
    text = shown.removeprefix("...").removesuffix("...").strip()
    numbers = [n for n, line in enumerate(statements.split("\n"), 1) if text in line]
    if not numbers:
        return ""
    ours = f"LINE {numbers[-1]}: "
    return f"{ours}{shown}\n{' ' * len(ours)}{carets[len(label) :]}"

"""`pipeline query`."""

import shutil
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline import console, interrupts
from pipeline.cli import options
from pipeline.cli.options import as_typed, examples
from pipeline.cli.output import STDOUT, replacing, save
from pipeline.cli.settings import chosen_database
from pipeline.disk import open_input
from pipeline.errors import UsageError
from pipeline.report.text import harmless, harmless_json
from pipeline.words import decoded

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

FORMAT_OF_SUFFIX = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".md": "markdown",
    ".markdown": "markdown",
    ".parquet": "parquet",
    ".txt": "table",
}
EXAMPLES = examples(
    'query "select source, sum(winnings), sum(joker_winnings) from camel_cards group by source"',
    'query "from showdowns where share < 1" -o losers.parquet',
    "query --example split_pots --format markdown",
    'query "from plays where hero" --save mine',
    "query",
)


def query(
    sql: Annotated[
        str | None,
        typer.Argument(
            metavar="[SQL|-]", help="The query, or - for stdin. With none, a prompt opens."
        ),
    ] = None,
    db: options.Database = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Read the query from a file.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show an example, and run it.")
    ] = None,
    lists_examples: Annotated[bool, typer.Option("--examples", help="List the examples.")] = False,
    view: Annotated[
        str | None, typer.Option("--save", metavar="NAME", help="Keep the query as a view.")
    ] = None,
    form: Annotated[
        str | None,
        options.choice(
            options.ROW_FORMATS, "--format", help="Default: table, or by the suffix of -o."
        ),
    ] = None,
    output: Annotated[Path | None, options.output("Write a file; also .parquet, .csv.gz.")] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="In CSV and TSV, put no ' before text like =1+1.")
    ] = False,
    memory_limit: options.MemoryLimit = None,
) -> None:
    """Ask the database a question in SQL.

    `pipeline schema` lists the relations and their columns.
    The functions are hand_category(cards, rules), hand_strength(cards, rules),
    hand_equity(hands, rules), starting_hand(cards) and in_range(hand, range).
    """
    if lists_examples:
        from pipeline.query.glossary import show_examples

        show_examples()
        return
    if (sql, file, example, view, output) == (None,) * 5 and _is_at_a_terminal():
        _open_prompt(db, form, raw, memory_limit)
        return

    from pipeline.query import saved
    from pipeline.query.statements import answer, connect_for
    from pipeline.store.connection import database_path, spill_folder

    output = None if output == STDOUT else output
    statements = _statements(sql, file, example)
    form = _format(form, output)
    path = database_path(chosen_database(db))
    interrupts.state.drafts += (spill_folder(path),)
    with connect_for(statements, path, output, memory_limit, console.notify) as reading:
        answer(reading, statements, path, partial(emit, form=form, output=output, raw=raw), view)
    if view is not None:
        interrupts.state.outcome = "; the view may not have been saved"
        for notice in saved.keep(path, view, statements):
            console.notify(notice)


def _is_at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _open_prompt(db: Path | None, form: str | None, raw: bool, memory_limit: str | None) -> None:
    from pipeline.query.prompt import open_prompt
    from pipeline.store.connection import database_path

    show = partial(emit, form=form or "table", output=None, raw=raw)
    open_prompt(database_path(chosen_database(db)), show, memory_limit)


def _statements(sql: str | None, file: Path | None, example: str | None) -> str:
    """Get the SQL from wherever the arguments say that it is."""
    if example is not None:
        if sql is not None or file:
            raise UsageError("--example is a query already; leave out the SQL or --file")
        from pipeline.query import manual

        text = manual.example(example).text
        print(text, file=sys.stderr, flush=True)
        return text
    if (sql is None) == (file is None):
        raise UsageError(
            'give the SQL, or - for stdin, or --file, as in: pipeline query "from totals"'
        )
    if sql not in (None, "-"):
        return as_typed(str(sql))
    try:
        with open_input(file) if file else nullcontext(sys.stdin.buffer) as source:
            return decoded(source.read())
    except OSError as error:
        raise UsageError(f"{file}: cannot read the query: {error.strerror}") from None
    except UnicodeError:
        raise UsageError(f"{file or 'stdin'}: the query is not UTF-8; save it as UTF-8") from None


def _format(form: str | None, output: Path | None) -> str:
    """Choose the output format, by --format or else by the suffix of -o."""
    name = output.name.lower() if output else ""
    by_suffix = FORMAT_OF_SUFFIX.get(Path(name.removesuffix(".gz")).suffix) if output else "table"
    if by_suffix == "parquet" and name.endswith(".gz"):
        raise UsageError(f"{output}: Parquet is compressed already; leave out .gz")
    if by_suffix == "parquet" and form:
        raise UsageError(f"{output} would not hold Parquet; leave out --format, or rename it")
    if form := form or by_suffix:
        return form
    raise UsageError(f"{output}: give --format, or a name ending in {', '.join(FORMAT_OF_SUFFIX)}")


def emit(result: "DuckDBPyRelation", form: str, output: Path | None, raw: bool) -> None:
    """Print a result in a format, or write it to the file that -o names."""
    from pipeline.query import formats

    if output and form == "parquet":
        with replacing(output) as draft:
            formats.write_parquet(result, draft)
        return
    pieces: Iterable[str]
    is_cut = False
    if form == "table" and not output and sys.stdout.isatty():
        from pipeline.query.fit import fitted

        fit = partial(fitted, room=shutil.get_terminal_size().columns)
        lines, is_cut = formats.as_table(result, formats.MAX_TABLE_ROWS, fit)
        pieces = (f"{line}\n" for line in lines)
    elif form == "table":
        lines, is_cut = formats.as_table(result, None if output else formats.MAX_TABLE_ROWS)
        pieces = (f"{line}\n" for line in lines)
    elif form in ("csv", "tsv"):
        pieces = formats.as_delimited(result, "," if form == "csv" else "\t", raw)
    elif form == "markdown":
        pieces = (harmless(piece, keep="\n") for piece in formats.as_markdown(result))
    else:
        pieces = (formats.as_json_array if form == "json" else formats.as_json_lines)(result)

    if output:
        save(pieces, output)
    elif not sys.stdout.isatty():
        console.write(pieces)
    elif form.startswith("json"):
        console.write(map(harmless_json, pieces))
    else:
        console.write(harmless(piece, keep="\n\t") for piece in pieces)
    if is_cut:
        console.notify(
            f"showing only the first {formats.MAX_TABLE_ROWS} rows; "
            "for all of them, use --format csv or -o FILE"
        )

"""The SQL prompt. It reads the entries, and `worker.py` runs them."""

import os
import signal
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import duckdb
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from pipeline import console, interrupts
from pipeline.errors import PipelineError, UsageError, did_you_mean
from pipeline.query import glossary, manual
from pipeline.query.completion import COMMANDS, Vocabulary
from pipeline.query.show import show_hands
from pipeline.query.statements import Show
from pipeline.query.worker import Setup, Worker
from pipeline.report.text import harmless
from pipeline.store.connection import in_memory, limit_memory
from pipeline.words import quoted

HISTORY = "~/.pipeline_history"
KEYS = {
    "Enter": "Run the SQL if it ends with ; or else start another line.",
    "Tab": "Complete a relation, a column or a function.",
    "Up, Ctrl-R": "Recall an earlier entry, or search for one.",
    "Ctrl-C": "Cancel the statement.",
}
BARE_COMMANDS = {"help": ".help", "quit": ".quit", "exit": ".quit", ".exit": ".quit"}


def open_prompt(path: Path, show: Show, memory_limit: str | None) -> None:
    """Read and run entries until the user leaves. `show` prints a result."""
    with in_memory() as db:
        limit_memory(db, memory_limit)  # A faulty one is a usage error, at once.
    # Ctrl-C is a key while the user types, and after that it is for the statement's process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    console.say(
        [harmless(f"{path}: end SQL with ; and press Enter. Try .help, or Ctrl-D to leave.")]
    )
    if not path.exists():
        console.notify(f"there is no database at {path} yet; make one with `pipeline run FOLDER`")
    with closing(Worker(Setup(path, show, memory_limit))) as worker:
        Prompt(path, worker).loop()


class Prompt:
    def __init__(self, path: Path, worker: Worker) -> None:
        self.path, self.worker = path, worker
        self.vocabulary = Vocabulary(path)
        self.last_query = ""
        self.session: PromptSession[str] = PromptSession(
            "sql> ",
            multiline=True,
            prompt_continuation="...> ",
            history=_history(),
            completer=_Completer(self.vocabulary),
            complete_while_typing=False,
            key_bindings=_keys(),
        )

    def loop(self) -> None:
        while True:
            try:
                entry = self.session.prompt(handle_sigint=False)
                if (command := _command(entry)) == [".quit"]:
                    return
                if command:
                    self._run_command(command[0], " ".join(command[1:]))
                elif entry.strip():
                    self._run(entry.encode(errors="replace").decode())
            except EOFError:
                return
            except KeyboardInterrupt:
                if interrupts.state.caught:  # It was told to stop, and not by the key.
                    raise
            except PipelineError as error:
                console.complain(str(error))

    def _run(self, statements: str) -> None:
        if self.worker.run(statements):
            self.last_query = statements

    def _run_command(self, command: str, name: str) -> None:
        match command:
            case ".help":
                glossary.show(COMMANDS | KEYS)
            case ".schema" | ".tables":
                self._show_schema(name)
            case ".examples" | ".example" if not name:
                glossary.show_examples()
            case ".examples" | ".example":
                text = manual.example(name).text
                console.say([text])
                self._run(text)
            case ".show":
                if not name:
                    raise UsageError("give a hand's id, or several, as in .show 1008")
                show_hands(self.path, name.split())
            case ".save":
                if not (name and self.last_query):
                    raise UsageError("run a query, and then give it a name, as in .save best")
                self.worker.run(self.last_query, view=name)
                self.vocabulary.look_again()
            case _:
                hint = did_you_mean(command, (usage.split()[0] for usage in COMMANDS))
                raise UsageError(f"unknown command {quoted(command)}{hint}; .help lists them")

    def _show_schema(self, name: str) -> None:
        self.vocabulary.look_again()
        users = {
            each: f"Yours: {', '.join(columns)}."
            for each, columns in self.vocabulary.users.items()
            if name.lower() in ("", each.lower())
        }
        if not name:
            glossary.show_relations(users)
        elif users:
            glossary.show(users)
        else:
            glossary.show_relation(name)


class _Completer(Completer):
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, after = document.text_before_cursor, document.text_after_cursor
        begun, offers = self.vocabulary.offers(before, after)
        return (Completion(word, -len(begun), display_meta=kind) for word, kind in offers.items())


def is_whole(entry: str) -> bool:
    """Tell whether an entry is ready to run. A semicolon in a string or a comment ends nothing."""
    if not entry.strip() or _command(entry):
        return True
    data = entry.encode(errors="replace")
    tokens = duckdb.tokenize(data.decode())
    starts = [start for start, kind in tokens if kind != duckdb.token_type.comment]
    return bool(starts) and data.startswith(b";", starts[-1])


def _command(entry: str) -> list[str]:
    """Give the words of a command such as `.schema pots`, or none if the entry is SQL."""
    text = entry.strip().removesuffix(";")
    text = BARE_COMMANDS.get(text.lower(), text)
    return text.split() if text.startswith(".") else []


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def enter(event: KeyPressEvent) -> None:
        if is_whole(event.current_buffer.text):
            event.current_buffer.validate_and_handle()
        else:
            event.current_buffer.newline(copy_margin=False)

    return keys


def _history() -> History:
    file = os.path.expanduser(HISTORY)
    try:
        os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError as error:
        console.notify(f"cannot write {file}: {error.strerror}; the history ends when you leave")
        return InMemoryHistory()
    return FileHistory(file)

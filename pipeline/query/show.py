"""Print stored hands, for `pipeline show` and the prompt's `.show`."""

from collections.abc import Sequence
from pathlib import Path

from pipeline import console
from pipeline.query.lookup import Found, counted_copy, find_history, text_of
from pipeline.report.text import harmless
from pipeline.store.reading import own_reading
from pipeline.store.sql import Connection


def show_hands(path: Path, wanted: Sequence[str], raw: bool = False) -> None:
    """Print the hands that these ids or places name. If one cannot be shown, none is."""
    with own_reading(path, notify=console.notify) as db:
        hands = ["\n".join(_lines(db, find_history(db, path, each), raw)) for each in wanted]
    console.say(["\n\n\n".join(hands)])


def _lines(db: Connection, found: Found, raw: bool) -> list[str]:
    if raw:
        return [harmless(text_of(db, found).strip("\n"), keep="\n\t")]
    from pipeline.report.story import story

    return story(db, *counted_copy(db, found), card=console.card)

"""The HTML report: one page that needs nothing else."""

import math
import re
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

import jinja2
import polars as pl
from markupsafe import Markup, escape

from pipeline.cards import JOKER
from pipeline.report import views, wording
from pipeline.report.figures import MAX_RESULTS_A_FILE, figures_of
from pipeline.report.ledgers import Ledgers
from pipeline.report.overview import overview_of
from pipeline.report.parts import check_matches, describe_filters, parts_of
from pipeline.report.player import STATISTICS
from pipeline.report.results import results_of
from pipeline.report.selection import Filters, Selection
from pipeline.report.story import story
from pipeline.report.text import estimate, harmless, percent
from pipeline.rules import RuleSet, builtin
from pipeline.store import sql
from pipeline.store.sql import Connection
from pipeline.version import __version__
from pipeline.words import clipped, counted

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Face(NamedTuple):
    rank: str
    suit: str
    is_red: bool
    is_wild: bool


class LogScale(NamedTuple):
    """A scale from 100% down to a power of ten, so that the rarest category has room too."""

    decades: int

    @classmethod
    def fitting(cls, categories: pl.DataFrame) -> "LogScale":
        shares = [*categories["observed"], *categories["probability"]]
        return cls(max(2, math.ceil(-math.log10(min(filter(None, shares), default=1)))))

    def x(self, share: float) -> str:
        return f"{100 + 100 * math.log10(share) / self.decades:.1f}%"

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """List each power of ten, and its label if there is room for one."""
        step = 1 if self.decades <= 3 else 2 if self.decades <= 6 else 3
        return [
            (10.0**-n, "" if n % step else f"{10.0 ** (2 - n):.{max(0, n - 2)}f}%")
            for n in range(self.decades + 1)
        ]


def render(db: Connection, title: str, filters: Filters) -> str:
    """Make the page for the whole database, or for the part of it that the filters leave."""
    sources = views.read(db, "sources").sort(pl.col("status") == "loaded", "source")
    files = sources["source"].to_list()
    fact_files = sql.frame(db, "figures/fact_files")
    history_files = fact_files.filter("has_histories")["source"].to_list()
    selection = Selection(db, files, filters)
    is_whole = filters == Filters()
    results = None
    if len(fact_files) or not is_whole:
        verdicts = Ledgers(db, fact_files).verdicts()
        results = results_of(selection, verdicts, is_for_page=True)
        check_matches(results, filters)
    template = _environment(db, files, filters).get_template("report.html")
    page = template.render(
        title=title,
        scope=describe_filters(filters),
        sources=sources,
        # Files, rule sets and the shuffle have no dates or people to choose by.
        plain=figures_of(db, sources, fact_files) if is_whole else None,
        overview=overview_of(selection, history_files, kept=[]),
        results=results,
        parts=parts_of(selection, results) if results else [],
        version=__version__,
        joker_rules=builtin("camel-joker"),
        most_results=MAX_RESULTS_A_FILE,
    )
    return re.sub(r"(?m)^ +", "", page)


def _environment(db: Connection, files: list[str], filters: Filters) -> jinja2.Environment:
    """Set up Jinja, with the functions that the templates call."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pipeline.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    environment.filters |= {
        "brief": _brief,
        "clipped": clipped,
        "estimate": estimate,
        "minute": lambda time: f"{time:%Y-%m-%d %H:%M}" if time else "",
        "money": wording.money,
        "path": partial(_short_path, _common_folder(files)),
        "percent": percent,
        "tick": _tick,
    }
    environment.globals |= vars(wording) | {
        "STATISTICS": STATISTICS,
        "counted": counted,
        "faces": _faces,
        "filters": filters,
        "log_scale": LogScale.fitting,
        "poker_rules": builtin("poker"),
        "story": cache(partial(_story, db, filters.club)),
    }
    return environment


def _story(db: Connection, is_for_club: bool, source: str, line: int) -> Markup:
    def card(name: str) -> str:
        return Markup('<b class="lose">{}</b>' if name[-1] in "dh" else "<b>{}</b>").format(name)

    (file,) = sql.rows(db, "show/file_id", source=source)
    is_whole = not is_for_club
    lines = story(db, file["file_id"], line, card, escape, hole_cards=is_whole, ids=is_whole)
    return Markup("<br>".join(lines))  # a line of the page loses its indent


def _tick(amount: float) -> str:
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(amount) >= size:
            return f"{amount / size:g}{letter}"
    return f"{amount:g}"


def _brief(number: float) -> str:
    if abs(number) >= 999.5:
        return f"{number / 1000:+.0f}k"
    return f"{number:+.0f}" if round(number) else "0"


def _common_folder(files: list[str]) -> str:
    """Return the folder that holds every file, with its last slash."""
    levels = zip(*(source.split("/")[:-1] for source in files), strict=False)
    return "".join(
        f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels)
    )


def _short_path(folder: str, source: str, most: int = 120) -> str:
    """Name a file from within `folder`. A long name keeps its end."""
    source = source.removeprefix(folder)
    return source if len(source) <= most else "…" + source[1 - most :]


def _faces(cards: str, rules: RuleSet) -> list[Face]:
    return [
        Face("JK", "★", False, True)
        if card == JOKER
        else Face(
            card[0].replace("T", "10") if rules.suits else card,
            SUIT_SYMBOLS.get(card[1:], ""),
            card[1:] in ("D", "H"),
            rules.is_wild(card),
        )
        for card in (cards.split() if rules.suits else cards)
    ]

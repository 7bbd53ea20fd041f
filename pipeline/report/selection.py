"""Which hand histories the results cover: those of some files, between two days."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import polars as pl

from pipeline.report import views
from pipeline.report.sums import BOOK
from pipeline.report.views import Values
from pipeline.store.sql import Connection

PLACE = ("source", "line")  # which identifies a hand
HAND_COLUMNS = (*PLACE, *BOOK, "tournament", "session", "played_at")


class Filters(NamedTuple):
    """The options of `pipeline report` that narrow the page."""

    players: tuple[str, ...] = ()  # who take the place of the heroes
    since: date | None = None
    until: date | None = None
    club: bool = False  # every site is a club, and no player has a section

    def is_in_days(self, moment: pl.Expr) -> pl.Expr:
        """Match the times from `since` to `until`. With neither, an unknown time matches too."""
        if not (self.since or self.until):
            return pl.lit(True)
        return moment.dt.date().is_between(self.since or date.min, self.until or date.max)

    @property
    def is_played_in_days(self) -> pl.Expr:
        """Match hands by their day. A PokerNow night stays whole, so that its ledger applies."""
        is_night = pl.col("site") == "PokerNow"
        return self.is_in_days(pl.when(is_night).then("session").otherwise("played_at"))


class Selection:
    """The hands of some files. Each counts once, even if the copy that counts is elsewhere."""

    def __init__(self, db: Connection, files: list[str], filters: Filters) -> None:
        self.db, self.files, self.filters = db, files, filters
        repeats = views.read_private(db, "repeats", files)
        self.repeated = len(repeats)
        copies = repeats.select(source="counted_source", line="counted_line").drop_nulls()
        self._elsewhere = copies.remove(pl.col("source").is_in(files))

    def plays(self, columns: Sequence[str], **among: Values) -> Iterator[pl.DataFrame]:
        """Yield the plays of these hands in batches, whatever their day, with their PLACE."""
        sources = [*self.files, *self._elsewhere["source"].unique()]
        columns = list(dict.fromkeys([*PLACE, *columns]))
        for batch in views.batches(self.db, "plays", columns, source=sources, **among):
            yield batch.filter(pl.col("source").is_in(self.files))
            yield batch.join(self._elsewhere, PLACE, "semi")

    def cash_plays(self, columns: Sequence[str], **among: Values) -> Iterator[pl.DataFrame]:
        """Yield the plays of the wanted days, outside tournaments, with HAND_COLUMNS too."""
        for batch in self.plays([*HAND_COLUMNS, *columns], **among):
            yield batch.filter(pl.col("tournament").is_null(), self.filters.is_played_in_days)

    def tournament_plays(self, columns: Sequence[str], **among: Values) -> Iterator[pl.DataFrame]:
        """Yield the plays in tournaments, whatever their day, with HAND_COLUMNS too."""
        return self.plays([*HAND_COLUMNS, *columns], kind=["tournament"], **among)

    def hands(self) -> pl.DataFrame:
        """Return one row of HAND_COLUMNS for each hand, whatever its day."""
        # A hand's plays may be in several batches.
        return pl.concat(batch.unique(PLACE) for batch in self.plays(HAND_COLUMNS)).unique(PLACE)

    def with_cards(self, plays: pl.DataFrame) -> pl.DataFrame:
        """Add `cards`, `board` and `rival` to a few plays, and keep their order.

        `rival` is the hand that was shown down by the opponent who did best.
        """
        columns = [*PLACE, "player", "cards", "board", "showdown", "net"]
        seated = views.read(self.db, "plays", columns, source=plays["source"], line=plays["line"])
        play = [*PLACE, "player"]
        rivals = (
            plays.select(play)
            .join(seated.filter("showdown"), PLACE, suffix="_rival")
            .filter(pl.col("player") != pl.col("player_rival"))
            .sort("net", "player_rival", descending=[True, False], nulls_last=True)
            .group_by(play)
            .agg(rival=pl.col("cards").first())
        )
        cards = seated.select(*play, "cards", "board").join(rivals, play, "left")
        return plays.join(cards, play, "left", maintain_order="left")

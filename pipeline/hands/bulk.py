"""The fast path: Polars takes the clean lines of a large file many at a time.

The plain function reads a line near the top, which becomes the model. A line is clean if it is
the model with other cards or another bid in it. Every other line goes to the plain function, so
nothing here words a fault, and a test holds that both give the same hands.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.arrays import Bytes, Ints, Mask, pack_codes
from pipeline.cards import CODES, RANKS, SUITS
from pipeline.hands.batch import Hands, Names, as_hands
from pipeline.hands.bids import MAX_DIGITS
from pipeline.hands.entry import BadLine, Entry, Game
from pipeline.hands.line import read_line
from pipeline.sources.source import Line, Piece
from pipeline.spelling import has_cards

MODELS_TRIED = 20
SHORT_CARDS = re.compile(rf"(?ai)(?<!\w)(?:[{RANKS}][{SUITS}])+(?!\w)")

# A card's code is the sum of what its rank's letter and its suit's letter are worth.
WORTH = np.zeros(256, np.uint8)
for _rank in RANKS:
    WORTH[[ord(_rank), ord(_rank.lower())]] = CODES[_rank]
for _suit in SUITS:
    WORTH[[ord(_suit), ord(_suit.lower())]] = CODES["A" + _suit] - CODES["A"]


class Taken(NamedTuple):
    hands: Hands  # those of the clean lines
    is_clean: Mask  # for each line


def split_piece(piece: Piece, game: Game) -> tuple[Hands, list[Line]]:
    """Give the hands of a piece's clean lines, and all its other lines."""
    texts = pl.Series([piece.text[:-1]]).str.split("\n")[0]
    lines = np.arange(piece.first, piece.first + len(texts))
    hands, is_clean = take_clean(texts, lines, lambda index: read_line(texts[index], game), game)
    return hands, list(map(Line, lines[~is_clean].tolist(), texts.filter(~is_clean).to_list()))


def take_clean(
    texts: pl.Series | list[str], lines: Ints, read: Callable[[int], Entry], game: Game
) -> Taken:
    """Read the clean ones among these texts. `read` is the plain function, given an index."""
    texts = pl.Series(texts, dtype=pl.String)
    take = _take_bids if game.shape.bids else _take_deals
    for index in range(min(MODELS_TRIED, len(texts))):
        with suppress(BadLine):
            if taken := take(texts, lines, texts[index], read(index), game):
                return taken
    return Taken(as_hands(game, []), np.zeros(len(texts), bool))


def _take_bids(texts: pl.Series, lines: Ints, model: str, _: Entry, game: Game) -> Taken | None:
    """Take lines like `32T3K 765`, with the model's separator."""
    size, ranks = game.shape.cards, _in_every(rules.ranks for rules in game.rule_sets)
    hand, bid = f"[{ranks}{ranks.lower()}]{{{size}}}", f"[0-9]{{1,{MAX_DIGITS}}}"
    like = None if game.shape.suited else re.fullmatch(rf"{hand}(\W){bid}", model)
    if not like:
        return None
    is_clean = texts.str.contains(f"^{hand}{pl.escape_regex(like[1])}{bid}$")
    clean = texts.filter(is_clean)
    cards = pack_codes(WORTH[_letters(clean.str.head(size), size)])
    bids = clean.str.slice(size + 1).cast(pl.Int64).to_numpy()
    return Taken(Hands(game, lines[is_clean.to_numpy()], cards, bids), is_clean.to_numpy())


def _take_deals(texts: pl.Series, lines: Ints, model: str, deal: Entry, game: Game) -> Taken | None:
    """Take lines that have other cards where the model has its own."""
    places = _places(model, deal) if game.shape.suited else None
    if places is None:
        return None
    ranks = _in_every(rules.ranks for rules in game.rule_sets)
    suits = _in_every(rules.suits for rules in game.rule_sets)
    # Beside names, a word such as `Thad` is in doubt, so there a rank must be a capital.
    card = f"[{ranks}{'' if ':' in model else ranks.lower()}][{suits}{suits.lower()}]"
    pattern = card.join(map(pl.escape_regex, _between(model, places)))
    is_clean = texts.str.contains(f"^{pattern}$").to_numpy().copy()

    letters = _letters(texts.filter(is_clean), len(model.encode()))
    at = np.array([len(model[:place].encode()) for place in places])
    codes = WORTH[letters[:, at]] + WORTH[letters[:, at + 1]]
    is_sound = _are_different(codes)
    if not is_sound.all():
        is_clean[is_clean], codes = is_sound, codes[is_sound]
    return Taken(_like(deal, codes, lines[is_clean], game), is_clean)


def _places(model: str, deal: Entry) -> list[int] | None:
    """Find where each card of a deal stands: the players' in turn, and then the board's.

    Give None unless each is written once, in two letters, and no other card is on the line.
    """
    starts = [at for word in SHORT_CARDS.finditer(model) for at in range(*word.span(), 2)]
    place_of = {CODES[model[at : at + 2].upper()]: at for at in starts}
    dealt = b"".join(deal.hands) + deal.board
    if sorted(place_of) != sorted(dealt) or len(starts) != len(dealt):
        return None
    return None if any(map(has_cards, _between(model, starts))) else [place_of[c] for c in dealt]


def _between(model: str, places: Sequence[int]) -> list[str]:
    """Give the text before, between and after the cards at these places."""
    starts = sorted(places)
    ends = [0, *(start + 2 for start in starts)]
    return [model[end:start] for end, start in zip(ends, [*starts, len(model)], strict=True)]


def _in_every(decks: Iterable[str]) -> str:
    """Give the ranks, or the suits, that all of these decks have."""
    return "".join(sorted(set.intersection(*map(set, decks))))


def _letters(texts: pl.Series, width: int) -> Bytes:
    """Lay out texts of one length as a row of bytes each."""
    return texts.cast(pl.Binary).bin.reinterpret(dtype=pl.Array(pl.UInt8, width)).to_numpy()


def _are_different(codes: Bytes) -> Mask:
    """Say of each row whether no card is in it twice. Each card has a bit of its own."""
    # Suited cards have codes from 17 to 77, so no two are 64 apart.
    bits = np.uint64(1) << (codes % 64).astype(np.uint64)
    are_different: Mask = np.bitwise_count(np.bitwise_or.reduce(bits, axis=1)) == codes.shape[1]
    return are_different


def _like(deal: Entry, codes: Bytes, lines: Ints, game: Game) -> Hands:
    """Make deals that have the model's players, and a row of `codes` each."""
    players, size = len(deal.hands), game.shape.cards
    own = [pack_codes(codes[:, seat * size : (seat + 1) * size]) for seat in range(players)]
    board = pack_codes(codes[:, players * size :]).repeat(players) if deal.board else None
    seats = np.tile(np.arange(players), len(lines))
    return Hands(
        game,
        line=lines.repeat(players),
        cards=np.stack(own, axis=1).ravel(),
        seat=seats + 1,
        players=np.full(len(seats), players),
        board=board,
        player=Names(deal.names, seats) if deal.names else None,
    )

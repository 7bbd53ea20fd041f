"""Cut up a file in PokerStars' English text, which GGPoker and many smaller sites write too."""

import re
from collections.abc import Iterable, Iterator

from pipeline.histories.builder import Builder
from pipeline.histories.record import MAX_HISTORY_BYTES
from pipeline.histories.sites import coinpoker, pokerstars_hand
from pipeline.histories.sites.pokerstars_hand import SEAT
from pipeline.histories.sites.pokerstars_time import TIME
from pipeline.histories.split import split

NUMBER = re.compile(r" #(?<=(?:Hand|Game) #)[\w-]+:")
DATED = re.compile(rf"{NUMBER.pattern}.*\d{{4}}[/-]\d\d?[/-]\d\d? ")
BRAND = re.compile(r"\ufeff?[ \t]*[A-Za-z0-9][\w .'-]{0,40} (?:Hand|Game)")
COINPOKER = re.compile(r"\W*CoinPoker Hand #\d+: +(?:NLH|PLO|[^(\n]*\(₮[^)\n]*\) \d)")
TIMED = re.compile(f".*[ -]{TIME}")
CHAT = re.compile(r'\n.+ said, ".*')


def claims(opening: str) -> bool:
    """Tell whether the file has a header and a table. A title alone may look like a header."""
    header = DATED.search(opening)
    return bool(header and (SEAT.search(opening) or "\nTable '" in opening[header.end() :]))


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, None, str]]:
    texts = split(pieces, _starts)
    # Something may come before the first, such as the top of an e-mail. With seats, it was a hand.
    line, top = next(texts)
    if top.count("\nSeat ") > 1 and "\n*** SUMMARY" not in top:
        yield line, None, top
    for line, text in texts:
        if len(text) <= MAX_HISTORY_BYTES:
            text = (CHAT.sub("", text) if ' said, "' in text else text).rstrip()
        yield line, None, text


def _starts(text: str) -> Iterator[int]:
    """Yield the offset of each history. After a crash, one may start in the middle of a line."""
    for found in NUMBER.finditer(text):
        line = text.rfind("\n", 0, found.start()) + 1
        before = text[line : found.start()]
        if (within := before.rfind("PokerStars")) >= 0:
            if ' said, "' not in before:
                yield line + within
        elif BRAND.fullmatch(before) and TIMED.match(text, found.end()):
            yield line


def parse(hand: Builder, text: str, context: str | None) -> None:
    if COINPOKER.match(text):
        coinpoker.parse(hand, text)
    else:
        pokerstars_hand.read(hand, text)
        hand.collect_by_seat(pokerstars_hand.seats_payouts(text))
